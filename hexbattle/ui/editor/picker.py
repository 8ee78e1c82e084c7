"""Taking equipment from the library, and putting it there."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QMenu, QPushButton

from hexbattle.messages import Problem
from hexbattle.rules.equipment import Armor, Weapon
from hexbattle.rules.spells import Spell
from hexbattle.storage.library import Filed, Library, Thing
from hexbattle.text import say, term, tr
from hexbattle.text.library import filed_text
from hexbattle.ui.editor.form import Form
from hexbattle.ui.widgets import button, menu_text

Item = TypeVar("Item", Weapon, Armor, Spell)


def picker(
    title: str,
    blank: Item,
    starter: Iterable[Item],
    summary: Callable[[Item], str],
    take: Callable[[Item], object],
) -> QPushButton:
    """A button with a menu of the starter equipment and the GM's own, of the kind of `blank`."""
    result = button(title, icon="add")
    menu = QMenu(result)
    result.setMenu(menu)

    def fill() -> None:
        menu.clear()
        for group in (starter, Library().things(type(blank))):
            for item in sorted(group, key=lambda item: term(item.name).casefold()):
                menu.addAction(
                    f"{menu_text(term(item.name))}\t{menu_text(summary(item))}", partial(take, item)
                )
            menu.addSeparator()
        menu.addAction(tr("A blank one"), partial(take, blank))

    menu.aboutToShow.connect(fill)
    return result


def shelve(form: Form, thing: Callable[[], Thing]) -> None:
    form.settle()
    _file(form, lambda: Library().save(thing(), shown_name=term(thing().name)))


def _file(form: Form, save: Callable[[], Filed]) -> None:
    try:
        filed = save()
    except Problem as problem:
        form.refused.emit(say(problem.message))
        return
    form.said.emit(filed_text([filed]))
    if filed.rival:
        form.offered.emit(
            tr("Replace the other"), lambda: _file(form, lambda: Library().replace_rival(filed))
        )
