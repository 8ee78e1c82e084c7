"""The page of spells, and the form of one spell."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QListWidgetItem, QWidget

from hexbattle.messages import Msg, Problem
from hexbattle.rules.character import Character
from hexbattle.rules.effects import Effect
from hexbattle.rules.light import MAX_RADIUS
from hexbattle.rules.names import name_id
from hexbattle.rules.revision import with_spell
from hexbattle.rules.skills import HIGHEST_LEVEL, LOWEST_LEVEL
from hexbattle.rules.spells import LONGEST_TIME, MOST_ENERGY, MOST_SPELLS, Spell, parse_cost
from hexbattle.storage import starter
from hexbattle.text import term, tr
from hexbattle.text.isolation import isolated
from hexbattle.text.spells import SPELL_KINDS, spell_summary
from hexbattle.ui import theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.editor.codecs import Codec
from hexbattle.ui.editor.follow_up import NAMED, effect_kind, effect_kinds, named_effect
from hexbattle.ui.editor.form import SHEET, Form, Lens
from hexbattle.ui.editor.list_page import ItemForm, ListPage
from hexbattle.ui.editor.panel import card, titled
from hexbattle.ui.editor.picker import picker, shelve
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, column, flow, icon_button, row

SPELLS = SHEET["spells"]
_WIDE = 104
_LIGHT = codecs.optional(codecs.integer(0, MAX_RADIUS), 0)
_TURNS = codecs.integer(1, LONGEST_TIME)


def blank_spell() -> Spell:
    return Spell(name=tr("New spell"))


def _maintenance() -> Codec:
    words = {"half": tr("half"), "same": tr("same")}

    def parse(text: str) -> object:
        typed = text.strip().casefold()
        word = next((key for key, shown in words.items() if typed in (key, shown)), None)
        if word is None and not typed.isdecimal():
            raise Problem(Msg("maintenance is half, same, or a number from 0 to {most}", most=MOST_ENERGY))
        return word or codecs.integer(0, MOST_ENERGY).parse(typed)

    return codecs.optional(Codec(lambda value: words.get(value, str(value)), parse))


def _checked(index: int) -> Lens:
    """Refuses a spell that no file could hold, and a name that another of the character's has."""

    def put(character: Character, changed: Spell) -> Character:
        others = (*character.spells[:index], *character.spells[index + 1 :])
        is_renamed = changed.name != character.spells[index].name
        if is_renamed and any(name_id(other.name) == name_id(changed.name) for other in others):
            raise Problem(Msg("the spell “{name}” is listed twice", name=changed.name))
        return SPELLS[index].put(character, changed)

    # The fields of a spell that was just removed are read once more.
    spell = Lens(lambda sheet: sheet.spells[index] if index < len(sheet.spells) else Spell(name=""), put)
    return spell.checked()


def _answer(spell: Lens, key: str) -> Lens:
    """A number that the card has yet to ask for shows as an empty field. Typing one answers it."""

    def get(character: Character) -> Any:
        return None if key in spell.get(character).asks else spell[key].get(character)

    def put(character: Character, value: Any) -> Character:
        now: Spell = spell.get(character)
        others = tuple(asked for asked in now.asks if asked != key)
        if value is None and key in ("cost", "time"):
            return spell["asks"].put(character, (*others, key))
        return spell.put(character, now.but(asks=others, **{key: value}))

    return Lens(get, put)


class SpellForm(ItemForm):
    def __init__(self, form: Form, is_known: bool = True) -> None:
        """A spell in the library is known by nobody, and so has no level."""
        super().__init__(form)
        self._is_known = is_known

    def shape(self) -> object:
        spells = self.form.character.spells
        self.index = max(0, min(self.index, len(spells) - 1))
        spell = spells[self.index] if spells else None
        return spell and (self.index, spell.kind, isinstance(spell.effect, Effect))

    def build(self) -> QLayout:
        if not self.form.character.spells:
            hint = tr("No spells yet. Add a ready one, or drop a GCS spell list on the library.")
            return column(PlainLabel(hint, tone="muted", wrap=True), STRETCH, margin=14)
        spell, now = _checked(self.index), self.form.character.spells[self.index]
        name = titled(self.field(tr("Name"), spell["name"], codecs.NAME, None))
        level = [titled(self.field(tr("Level"), spell["level"], codecs.integer(LOWEST_LEVEL, HIGHEST_LEVEL)))]
        kinds = {kind: tr(title) for kind, title in SPELL_KINDS.items()}
        kind = titled(self.choice(tr("Kind"), spell["kind"], kinds))
        top = row(name, *(level if self._is_known else []), kind, spacing=8)
        top.setStretchFactor(name, 1)
        notes = self.lines(tr("Notes"), spell["notes"], codecs.NOTE)
        notes.setFixedHeight(52)
        parts = {tr("Casting"): self._casting(spell, now), tr("What it does"): self._does(spell, now)}
        cards = [
            card(column(Heading(title), *(flow(*map(titled, line), spacing=8) for line in lines), spacing=6))
            for title, lines in parts.items()
        ]
        return column(top, *cards, titled(notes), STRETCH, spacing=8, margin=14)

    def _casting(self, spell: Lens, now: Spell) -> list[list[QWidget]]:
        def asked(name: str, key: str, codec: Codec, help: str, usual: str = "") -> QWidget:
            def shown() -> str:
                return "?" if key in spell.get(self.form.character).asks else usual

            return self.field(name, _answer(spell, key), codecs.optional(codec), _WIDE, help, shown)

        help = tr("Such as 2, 1-3 or 1+. For an area, that of one hex. If it is empty, the card asks once.")
        cost = asked(tr("Energy"), "cost", Codec(str, parse_cost), help)
        if now.kind == "missile":
            span = self.field(
                tr("Range"), spell["range"], codecs.optional(codecs.RANGE), _WIDE, usual=lambda: "25/50"
            )
            acc = self.field(tr("Acc"), spell["acc"], codecs.BONUS)
            return [[cost, span, acc, self.field(tr("Skill"), spell["skill"], codecs.NAME, 2 * _WIDE)]]
        upkeep = tr("A number, half or same. If it is empty, the spell cannot be maintained.")
        resist = tr("Such as HT or Will-1.")
        return [
            [
                cost,
                asked(tr("Turns to cast"), "time", _TURNS, tr("Halved at level 20.")),
                asked(tr("Lasts, turns"), "duration", _TURNS, tr("With this, the spell stays on."), "—"),
                asked(tr("To maintain"), "maintain", _maintenance(), upkeep, "—"),
                self.field(tr("Resisted by"), spell["resist"], codecs.RESISTANCE, _WIDE, resist, lambda: "—"),
            ]
        ]

    def _does(self, spell: Lens, now: Spell) -> list[list[QWidget]]:
        damage = self.field(tr("Damage"), spell["damage"], codecs.DAMAGE, _WIDE, usual=lambda: "—")
        help = tr("Damage and healing are for each so many points of energy.")
        per = self.field(tr("Per energy"), spell["per"], codecs.integer(1, MOST_ENERGY), _WIDE, help)
        if now.kind == "missile":
            return [[damage, per]]
        heal = self.field(tr("Healing"), spell["heal"], codecs.DICE, _WIDE, usual=lambda: "—")
        light = self.field(tr("Light, yd"), spell["light"], _LIGHT, _WIDE)
        kind = effect_kind(spell)
        # A new named effect goes by the spell's own name.
        chosen = Lens(
            kind.get,
            lambda sheet, key: (
                spell["effect"].put(sheet, Effect())
                if key == NAMED != kind.get(sheet)
                else kind.put(sheet, key)
            ),
        )
        effect: list[QWidget] = [self.choice(tr("Effect"), chosen, effect_kinds())]
        if isinstance(now.effect, Effect):
            named = named_effect(spell)
            bonuses = {"attack": tr("Attack"), "defense": tr("Defense"), "move": tr("Move"), "dr": tr("DR")}
            effect += [self.field(title, named[key], codecs.BONUS, 64) for key, title in bonuses.items()]
            effect.append(self.field(tr("Injury a turn"), named["injury"], codecs.DICE, 88))
        return [[damage, heal, per, light], effect]


class SpellsPage(ListPage):
    def __init__(self, form: Form) -> None:
        super().__init__(tr("Spells"), SpellForm(form), MOST_SPELLS)
        self._list.setFont(theme.font(theme.SMALL + 1))
        add = picker(tr("Add a spell"), blank_spell(), starter.spells().values(), spell_summary, self._take)
        keep = partial(shelve, form, lambda: form.character.spells[self._details.index].but(level=10))
        tools = [
            icon_button("library", tr("Save the spell to the library"), keep),
            icon_button(
                "remove", tr("Remove the spell"), lambda: form.apply(SPELLS.dropping(self._details.index))
            ),
        ]
        self._lay_out(add, tools)

    def _count(self) -> int:
        return len(self._form.character.spells)

    def _describe(self, lines: Sequence[QListWidgetItem]) -> None:
        for line, spell in zip(lines, self._form.character.spells, strict=True):
            line.setText(f"{isolated(term(spell.name))} · {spell.level}")

    def _take(self, spell: Spell) -> None:
        """One that the character knows already is only shown."""
        self._form.settle()
        if self._form.character.spell(spell.name) is None:
            self._form.apply(lambda character: with_spell(character, spell))
        names = [name_id(known.name) for known in self._form.character.spells]
        self._choose(names.index(name_id(spell.name)))
