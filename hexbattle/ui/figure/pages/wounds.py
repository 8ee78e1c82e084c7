"""The pages that take HP and give them back: damage with no attacker, and healing."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight import health
from hexbattle.battle.figure import Figure
from hexbattle.messages import Msg, Problem
from hexbattle.rules.arms import Damage, parse_damage
from hexbattle.rules.damage import Force, hit_on, wound_of
from hexbattle.rules.dice import Dice, parse_dice
from hexbattle.rules.locations import Aim, has_locations, known_locations
from hexbattle.rules.table import Table
from hexbattle.text import notation, tr
from hexbattle.text.labels import capital, location_name
from hexbattle.text.wording import minus
from hexbattle.ui.figure.pages.page import Page, caption, narrow
from hexbattle.ui.figure.parts import names
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import button, tip

_MOST_LISTED = 6


def read_damage(text: str) -> Damage:
    """With no type, it is crushing."""
    if not text.strip():
        raise Problem(Msg("Type the damage, like 2d+1 cut, or just a number."))
    with suppress(Problem):
        return Damage(None, parse_dice(text), "cr")
    damage = parse_damage(text)
    if damage.base:
        raise Problem(Msg("With no attacker there is no thrust or swing: type the dice."))
    return damage


def read_healing(text: str) -> Dice:
    if not text.strip():
        raise Problem(Msg("Type the HP to give back, or dice like 1d-2."))
    dice = parse_dice(text)
    if dice.full <= 0:
        raise Problem(Msg("That would heal nothing."))
    return dice


def heal(session: Session, ids: Sequence[str], dice: Dice) -> None:
    title = tr("Heal by {dice}", dice=notation(dice))
    session.roll(title, lambda battle, table: health.heal(battle, ids, dice, table))


def restore(session: Session, ids: Sequence[str]) -> None:
    session.roll(tr("Rolls between turns"), lambda battle, table: health.restore(battle, ids, table))


def _span(least: int, most: int) -> str:
    return minus(least) if least == most else f"{minus(least)}…{minus(most)}"


def _listed(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _MOST_LISTED else [*lines[:_MOST_LISTED], "…"]


class DamagePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Damage"), tr("Apply damage"))
        self.damage = self.field(tr("Damage"), notation("2d+1 cr"))
        self.location = narrow(QComboBox(), capital(tr("hit location")))
        self.cause = self.field(tr("Cause, for the log"), tr("A falling rock"))
        self.ignores_dr = tip(QCheckBox(tr("DR does not protect")), tr("For poison, cold or drowning"))
        self._places: list[tuple[Aim, str]] = []
        self.location.activated.connect(self.check)
        self.ignores_dr.toggled.connect(self.check)
        cause = caption(tr("Cause, for the log")), self.cause
        self.lay_out(self.damage, self.location, self.ignores_dr, *cause, first=self.damage)

    def follow(self) -> None:
        rules, figures = self.session.battle.rules, self.session.selected
        unreal = {"torso", "eye_slit", "weapon"}
        aims: list[Aim] = [
            "torso",
            "random",
            *(part for part in known_locations(rules) if part not in unreal),
        ]
        is_beast = all(figure.character.body == "beast" for figure in figures)
        places = [(aim, capital(location_name(aim, "beast" if is_beast else "", rules))) for aim in aims]
        if places != self._places:
            chosen, self._places = self.location.currentData(), places
            self.location.clear()
            for aim, name in places:
                self.location.addItem(name, aim)
            self.location.setCurrentIndex(max(0, self.location.findData(chosen)))
        self.location.setVisible(any(has_locations(figure, rules) for figure in figures))
        super().follow()

    def plan(self) -> tuple[str, Callable[[], object]]:
        damage, at, ids = read_damage(self.damage.text()), self.location.currentData(), self.session.selection
        cause, ignores_dr = self.cause.text().strip(), self.ignores_dr.isChecked()
        is_fixed = self.session.battle.rules.damage == "fixed" and damage.dice.count
        lines = [notation(damage)]
        if is_fixed:
            lines = [
                tr(
                    "{dice} averages {amount}",
                    dice=notation(damage),
                    amount=minus(self.session.battle.rules.book.average(damage.dice)),
                )
            ]
        figures = self.session.selected[: _MOST_LISTED + 1]
        lines += _listed([line for f in figures if (line := self._foreseen(f, damage, at, ignores_dr))])

        def edit(battle: Battle, table: Table) -> Change:
            return health.harm(battle, ids, damage, at, table, cause=cause, ignores_dr=ignores_dr)

        title = f"{cause or tr('Damage')}: {notation(damage)}"
        return "\n".join(lines), partial(self.session.roll, title, edit)

    def _foreseen(self, figure: Figure, damage: Damage, at: Aim, ignores_dr: bool) -> str:
        rules, dice = self.session.battle.rules, damage.dice
        location = at if has_locations(figure, rules) else "torso"
        if location == "random":
            return ""
        hit = hit_on(figure, Force(damage), location, rules)
        hit = hit._replace(dr=0) if ignores_dr else hit
        amounts = (
            (rules.book.average(dice),) * 2
            if rules.damage == "fixed"
            else (dice.result(dice.count), dice.full)
        )
        least, most = (wound_of(hit, amount) for amount in amounts)
        injury = _span(least.injury, most.injury)
        return tr("{name}: DR {dr}, injury {injury}", name=names([figure]), dr=most.dr, injury=injury)


class HealPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Healing"), tr("Heal"))
        self.amount = self.field(tr("HP to give back"), notation("1d-2"))
        self.fully = button(
            tr("Heal fully"),
            self._restore,
            tooltip=tr("All HP and FP come back, and crippled limbs mend. The dead stay dead."),
        )
        self.lay_out(self.amount, self.fully, first=self.amount)

    def plan(self) -> tuple[str, Callable[[], object]]:
        battle = self.session.battle
        hurt = [figure for figure in self.session.selected if health.can_heal(figure)]
        if not hurt:
            raise Problem(Msg("Nobody here has a wound that can be healed."))
        dice, lines = read_healing(self.amount.text()), []
        for figure in hurt[: _MOST_LISTED + 1]:
            hp = battle.hp(figure)
            least, most = (
                hp + min(figure.lost, max(0, gain)) for gain in (dice.result(dice.count), dice.full)
            )
            change = tr("HP {before} → {after}", before=minus(hp), after=_span(least, most))
            lines.append(f"{names([figure])}: {change}")
        return "\n".join(_listed(lines)), partial(heal, self.session, [figure.id for figure in hurt], dice)

    def _restore(self) -> None:
        self.closed.emit()
        restore(self.session, self.session.selection)
