"""The character's traits, each with its level, subject and meaning. All comes from the table of traits."""

from functools import partial
from typing import Any, get_args

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QWidget

from hexbattle.messages import Msg, Problem
from hexbattle.rules.arms import DamageType
from hexbattle.rules.character import MOST_REMINDERS, Character
from hexbattle.rules.names import name_in
from hexbattle.rules.traits import TRAITS, Trait, parse_trait
from hexbattle.text import say, tr
from hexbattle.text.traits import subject_name, trait_meaning, trait_name
from hexbattle.ui import theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.editor.fields import Field
from hexbattle.ui.editor.form import SHEET, Form, Lens
from hexbattle.ui.editor.panel import Panel, card
from hexbattle.ui.editor.trait_search import TraitSearch
from hexbattle.ui.widgets import PlainLabel, column, row

WRITTEN = SHEET["traits"]
_DAMAGE_TYPES: tuple[str, ...] = get_args(DamageType)
_LONGEST_SUBJECT = 60


def _subject(text: str) -> str:
    if not text.strip():
        raise Problem(Msg("type a kind of damage, or a bane such as silver"))
    return name_in("en", text.strip())


_SUBJECT = codecs.Codec(subject_name, _subject, longest=_LONGEST_SUBJECT)


def _traits(character: Character) -> list[Trait]:
    return [parse_trait(text) for text in character.traits]


def _place_of(character: Character, wanted: Trait) -> int | None:
    """Where the character has that trait already, at whatever level."""
    alike = (n for n, trait in enumerate(_traits(character)) if trait._replace(level=wanted.level) == wanted)
    return next(alike, None)


def _part(index: int, part: str) -> Lens:
    """The level or the subject of one trait."""

    def put(character: Character, value: Any) -> Character:
        before = _traits(character)[index]
        trait = parse_trait(str(before._replace(**{part: value})))
        if trait.subject != before.subject and _place_of(character, trait) is not None:
            raise Problem(Msg("“{name}” is listed already", name=subject_name(trait.subject)))
        return WRITTEN[index].put(character, str(trait))

    return Lens(lambda character: getattr(_traits(character)[index], part), put)


def traits_box(form: Form) -> QLayout:
    search, listed = TraitSearch(), TraitList(form)
    search.chosen.connect(listed.add)
    search.refused.connect(form.refused)
    listed.after_typing = search
    return column(search, listed, spacing=4)


class TraitList(Panel):
    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self.after_typing: QWidget = self  # takes the keyboard once a trait's last field is entered
        self._fields: dict[int, list[Field]] = {}

    def shape(self) -> object:
        return [trait.name for trait in _traits(self.form.character)]

    def build(self) -> QLayout:
        self._fields = {}
        return column(*(self._line(*entry) for entry in enumerate(_traits(self.form.character))), spacing=3)

    def add(self, name: str, level: int | None) -> None:
        """One that the character has already only takes the level. What was not typed is then asked for."""
        self.form.settle()
        character, kind = self.form.character, TRAITS[name]
        trait = Trait(name, (kind.levels[0] if kind.levels else 1) if level is None else level)
        if kind.has_subject:
            with_subjects = [trait._replace(subject=subject) for subject in _DAMAGE_TYPES]
            trait = next(
                (one for one in with_subjects if _place_of(character, one) is None), with_subjects[0]
            )
        index = _place_of(character, trait)
        if index is None and len(character.traits) >= MOST_REMINDERS:
            self.form.refused.emit(tr("there is room for {limit} lines", limit=MOST_REMINDERS))
            return
        if index is None:
            index = 0  # under the search, so that both stay in view however long the list is
            self.form.apply(WRITTEN.setting((str(trait), *character.traits)))
        elif level is not None:
            self.form.apply(WRITTEN[index].setting(str(trait)))
        else:
            self.form.said.emit(tr("“{name}” is listed already", name=trait_name(_traits(character)[index])))
        if (fields := self._fields[index]) and (kind.has_subject or level is None):
            self._ask(fields[0])

    def _line(self, index: int, trait: Trait) -> QWidget:
        kind, title = trait.kind, say(trait.kind.title)
        self._fields[index] = fields = []
        if kind.has_subject:
            help = tr("A kind of damage, or a bane such as silver, which the attack card then asks about.")
            fields.append(
                self.field(tr("{name}: against", name=title), _part(index, "subject"), _SUBJECT, 84, help)
            )
            fields[-1].offer(map(subject_name, (*_DAMAGE_TYPES, "silver")))
        if kind.levels:
            levels = codecs.integer(kind.least, kind.levels[-1])
            fields.append(self.field(tr("{name}: level", name=title), _part(index, "level"), levels, 44))
        for field, following in zip(fields, [*fields[1:], None], strict=False):
            # Later, since a completion may still be on its way into the field.
            field.returnPressed.connect(
                partial(QTimer.singleShot, 0, field, partial(self._leave, field, following))
            )
        name = PlainLabel(title, bold=True, wrap=True)
        top = row(
            name, *fields, self.remover(tr("Remove: {name}", name=title), WRITTEN.dropping(index)), spacing=4
        )
        top.setStretchFactor(name, 1)
        meaning = PlainLabel(tone="muted", size=theme.SMALL, wrap=True)
        self.follow(lambda: meaning.setText(trait_meaning(_traits(self.form.character)[index])))
        lines = column(top, meaning, spacing=0)
        frame = card(lines)
        lines.setContentsMargins(8, 2, 2, 5)
        return frame

    def _leave(self, field: Field, following: Field | None) -> None:
        if following and not field.fault:
            self._ask(following)
        elif not field.fault:
            self.after_typing.setFocus()

    def _ask(self, field: Field) -> None:
        field.setFocus()
        field.selectAll()
        self.scroll_to(field)
