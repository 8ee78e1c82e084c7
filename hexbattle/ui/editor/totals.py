"""The strip of numbers that follow from the sheet, each with its explanation."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout

from hexbattle.rules import derived
from hexbattle.rules.defense import block_score, dodge_score, parry_score, parrying_weapons, shield_pd
from hexbattle.rules.locations import protection
from hexbattle.text import notation, number, term, tr
from hexbattle.text.sheets import ENCUMBRANCES, pounds
from hexbattle.ui import theme
from hexbattle.ui.editor.panel import Panel
from hexbattle.ui.widgets import PlainLabel, column, row, tip

NONE = "—"
Shown = tuple[object, str]  # a value and why


class Totals(Panel):
    def build(self) -> QLayout:
        tiles: dict[str, Callable[[], Shown]] = {
            tr("HP"): self._hp,
            tr("Speed"): self._speed,
            tr("Move"): self._move,
            tr("Dodge"): self._dodge,
            tr("Parry"): self._parry,
            tr("Block"): self._block,
            tr("Thrust / swing"): self._damage,
            tr("Load"): self._load,
        }
        return row(*(self._tile(title, shown) for title, shown in tiles.items()), spacing=5)

    def _tile(self, title: str, shown: Callable[[], Shown]) -> QFrame:
        value, caption = (
            PlainLabel(size=theme.LARGE + 2, bold=True),
            PlainLabel(title, tone="muted", size=theme.SMALL),
        )
        value.setAccessibleName(tr("Total: {name}", name=title))
        for label in (value, caption):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tile = QFrame()
        theme.mark(tile, "card")
        tile.setLayout(column(value, caption, spacing=0, margin=5))
        self.follow(partial(self._fill, tile, value, shown))
        return tile

    def _fill(self, tile: QFrame, label: PlainLabel, shown: Callable[[], Shown]) -> None:
        value, why = shown()
        label.setText(str(value))
        tip(tile, why)

    def _hp(self) -> Shown:
        usual = tr("HP is ST.") if self.form.book.hp_from == "st" else tr("HP is HT.")
        character = self.form.character
        return derived.full_hp(character, self.form.rules), usual if character.hp is None else _overridden()

    def _speed(self) -> Shown:
        character = self.form.character
        why = tr("(DX + HT) / 4. The fastest acts first.") if character.speed is None else _overridden()
        return number(derived.speed(character)), why

    def _move(self) -> Shown:
        basic = derived.basic_move(self.form.character)
        why = tr("Basic Move {move}, with {encumbrance}.", move=basic, encumbrance=self._encumbrance())
        return derived.move(self.form.fighter, self.form.rules), why

    def _dodge(self) -> Shown:
        why = tr("Dodge is Move.") if self.form.book.dodge_from == "move" else tr("Speed + 3 − encumbrance.")
        why = why if self.form.character.dodge is None else _overridden()
        return self._defense(dodge_score(self.form.fighter, self.form.rules), why)

    def _parry(self) -> Shown:
        fighter, rules = self.form.fighter, self.form.rules
        for weapon, mode in parrying_weapons(fighter, rules):
            skill = derived.plain_skill(fighter.character, weapon, mode)
            why = tr("{weapon}: from skill {level}.", weapon=term(weapon.name), level=skill)
            return self._defense(parry_score(fighter, weapon, mode, rules), why)
        return NONE, tr("What it starts with in hand cannot parry.")

    def _block(self) -> Shown:
        character = self.form.character
        if character.shield is None:
            return NONE, tr("It has no shield.")
        why = tr("{weapon}: from skill {level}.", weapon=term("Shield"), level=character.level("Shield"))
        return self._defense(block_score(self.form.fighter, self.form.rules), why)

    def _damage(self) -> Shown:
        character, rules = self.form.character, self.form.rules
        both = f"{notation(derived.thrust(character, rules))} / {notation(derived.swing(character, rules))}"
        if character.thrust or character.swing:
            return both, _overridden()
        return both, tr("From ST. The table ends at ST 40: above it, type thrust and swing yourself.")

    def _load(self) -> Shown:
        character = self.form.character
        limits = " / ".join(map(number, derived.load_limits(character, self.form.rules)))
        why = tr(
            "Now {encumbrance}. The levels end at {limits} lb.",
            encumbrance=self._encumbrance(),
            limits=limits,
        )
        return pounds(derived.load(character, self.form.rules)), why

    def _encumbrance(self) -> str:
        return tr(ENCUMBRANCES[derived.encumbrance(self.form.character, self.form.rules)])

    def _defense(self, score: int, why: str) -> Shown:
        if not self.form.book.passive_defense:
            return score, why + "\n" + tr("Combat Reflexes, the shield's DB and the offset are included.")
        fighter = self.form.fighter
        pd = protection(fighter, "torso", "cut", self.form.rules)[0] + shield_pd(
            fighter, self.form.rules, "front"
        )
        bonuses = tr("Combat Reflexes is included. After the plus is the PD of torso and shield.")
        return f"{score}+{pd}" if pd else score, f"{why}\n{bonuses}"


def _overridden() -> str:
    return tr("Typed on the sheet, in place of the usual value.")
