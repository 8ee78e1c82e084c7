"""The page of skills: those learned, and the defaults of those that the weapons need."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QWidget

from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NOTES
from hexbattle.rules.character import Character
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import ATTRIBUTES as ATTRIBUTE_IDS
from hexbattle.rules.skills import HIGHEST_LEVEL, LOWEST_LEVEL, Attribute, built_in_skills, described
from hexbattle.text import say, signed, term, tr
from hexbattle.text.sheets import ATTRIBUTES, DIFFICULTIES
from hexbattle.ui import theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.editor.fields import Field, complete
from hexbattle.ui.editor.form import SHEET, Form, Lens
from hexbattle.ui.editor.panel import Panel
from hexbattle.ui.editor.skill_lists import Typed, read_skills, with_skills
from hexbattle.ui.editor.totals import NONE
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, button, column, row, scrolled

SKILLS = SHEET["skills"]
_AT_FIRST = 20  # rows; a wizard has hundreds, which would take seconds to build


def skill_names(character: Character) -> list[str]:
    return [term(skill.name) for skill in (*built_in_skills().values(), *character.skills)]


def _name(index: int) -> Lens:
    def rename(character: Character, name: str) -> Character:
        skill = character.skills[index]
        if character.learned(name) not in (None, skill):
            raise Problem(Msg("the skill “{name}” is listed twice", name=name))
        return SKILLS[index].put(character, described(skill.but(name=name)))

    return Lens(SKILLS[index]["name"].get, rename)


class SkillsPage(QWidget):
    """One field both finds a skill in a long list and adds new ones."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form, self._table = form, SkillTable(form)
        self._entry = QLineEdit(
            maxLength=LONGEST_NOTES,
            placeholderText=tr("Find or add a skill: First Aid 12. A list can be pasted"),
        )
        self._entry.setAccessibleName(tr("New skill"))
        complete(self._entry, skill_names(form.character))
        self._entry.textChanged.connect(self._narrow)
        self._table.level_entered.connect(self._ask_for_next)
        # Later, since a completion may still be on its way into the field.
        self._entry.returnPressed.connect(lambda: QTimer.singleShot(0, self, self._learn))
        top = row(self._entry, button(tr("Add"), self._learn, icon="add"))
        top.setContentsMargins(14, 14, 14, 0)
        self.setLayout(column(top, scrolled(self._table), spacing=0))

    def _narrow(self, text: str) -> None:
        with suppress(Problem):  # it is explained on Enter
            typed = read_skills(text, self._form.character)
            self._table.narrow(typed[0].name if len(typed) == 1 else "")

    def _ask_for_next(self) -> None:
        self._entry.setFocus()
        self._entry.selectAll()

    def _learn(self) -> None:
        try:
            typed = read_skills(self._entry.text(), self._form.character)
        except Problem as problem:
            self._form.refused.emit(say(problem.message))
            return
        if typed:
            self._entry.clear()
            self._entry.setFocus()
            self._table.learn(typed)


class SkillTable(Panel):
    level_entered = Signal()

    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self._levels: dict[int, Field] = {}
        self._query = ""
        self._most = _AT_FIRST
        self._last_learned = ""
        self._shown: list[int] = []
        self._hidden = 0
        self._lacking: tuple[str, ...] = ()

    def narrow(self, query: str) -> None:
        self._query, self._most = query.strip().casefold(), _AT_FIRST
        self.refresh()

    def shape(self) -> object:
        # Renaming a skill may change what is listed, but its field must outlast the typing.
        if not self.form.is_typing:
            skills = self.form.character.skills
            found = [i for i, s in enumerate(skills) if self._query in f"{s.name} {term(s.name)}".casefold()]
            rest = found[self._most :]
            self._shown = found[: self._most] + [
                i for i in rest if name_id(skills[i].name) == self._last_learned
            ]
            self._hidden, self._lacking = len(found) - len(self._shown), self._unlearned()
        return self._shown, self._hidden, self._lacking

    def build(self) -> QLayout:
        page = column(margin=14, spacing=8)
        self._levels = {}
        if self._shown:
            page.addLayout(self._table())
        if self._hidden:
            page.addLayout(
                row(button(tr("Show more ({count} left)", count=self._hidden), self._show_more), STRETCH)
            )
        if self._lacking:
            page.addSpacing(6)
            page.addWidget(Heading(tr("Used by default")))
        for name in self._lacking:
            default = self.label(partial(self._default, name), tone="")
            page.addLayout(
                row(default, button(tr("Learn"), partial(self.learn, [Typed(name)])), STRETCH, spacing=12)
            )
        page.addStretch(1)
        return page

    def _table(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(2, 96)
        for place, title in enumerate(
            (tr("Skill"), tr("Level"), "", tr("Attribute"), tr("Difficulty"), tr("Points"))
        ):
            grid.addWidget(PlainLabel(title, tone="muted", size=theme.SMALL), 0, place)
        attributes = {None: NONE} | {key: tr(name) for key, name in ATTRIBUTES.items()}
        difficulties = {None: NONE} | {key: tr(name) for key, name in DIFFICULTIES.items()}
        for line, index in enumerate(self._shown, 1):
            skill = SKILLS[index]
            self._levels[index] = self.field(
                tr("Level"), skill["level"], codecs.integer(LOWEST_LEVEL, HIGHEST_LEVEL)
            )
            self._levels[index].returnPressed.connect(partial(self._leave_level, self._levels[index]))
            controls = (
                self.field(tr("Skill"), _name(index), codecs.NAME, None),
                self._levels[index],
                self.label(partial(self._relative, index)),
                self.choice(tr("Attribute"), skill["attribute"], attributes),
                self.choice(tr("Difficulty"), skill["difficulty"], difficulties),
                self.field(
                    tr("Points"),
                    skill["points"],
                    codecs.optional(codecs.AMOUNT),
                    help=tr("Points spent on it, for training."),
                    usual=str,
                ),
                self.remover(tr("Remove the skill"), SKILLS.dropping(index)),
            )
            for place, control in enumerate(controls):
                grid.addWidget(control, line, place, Qt.AlignmentFlag.AlignVCenter)
        return grid

    def _relative(self, index: int) -> str:
        skill = self.form.character.skills[index]
        return self._beside(skill.attribute, skill.level) if skill.attribute else ""

    def _default(self, name: str) -> str:
        level = self.form.character.level(name)
        return f"{term(name)}: {level} ({self._beside('dx', level)})"

    def _beside(self, attribute: Attribute, level: int) -> str:
        """Such as DX+2."""
        above = level - self.form.character.attribute(attribute)
        return tr(ATTRIBUTES[attribute]) + (signed(above) if above else "")

    def _unlearned(self) -> tuple[str, ...]:
        character = self.form.character
        used = [mode.skill or weapon.skill for weapon in character.weapons for mode in weapon.modes]
        names = {name_id(name): name for name in (*used, *["Shield"] * bool(character.shield)) if name}
        return tuple(
            name for key, name in names.items() if key not in ATTRIBUTE_IDS and not character.learned(name)
        )

    def _show_more(self) -> None:
        self._most += 2 * _AT_FIRST
        self.refresh()

    def _leave_level(self, field: Field) -> None:
        if not field.fault:
            self.level_entered.emit()

    def learn(self, typed: list[Typed]) -> None:
        """Adds or changes them. One skill with no level is asked for it."""
        self.form.settle()
        self._last_learned, self._query = name_id(typed[-1].name), ""
        self.form.apply(lambda character: with_skills(character, typed))
        self.refresh()
        index = [name_id(skill.name) for skill in self.form.character.skills].index(self._last_learned)
        field = self._levels[index]
        if len(typed) == 1 and typed[0].level is None:
            field.setFocus()
            field.selectAll()
        self.scroll_to(field)
