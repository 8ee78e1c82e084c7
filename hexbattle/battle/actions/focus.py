"""The maneuvers that prepare an attack on one foe: Aim, Evaluate and Feint."""

from collections.abc import Iterable
from typing import Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.outcome import Chances, Outcome, chances_of
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.fight.maneuvers import declare
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Maneuvered
from hexbattle.frozen import frozen
from hexbattle.messages import Msg
from hexbattle.rules import hands
from hexbattle.rules.attack import first_that_reaches, why_not_reach
from hexbattle.rules.attack_skill import MOST_EVALUATION, effective_skill
from hexbattle.rules.contests import feint_margin
from hexbattle.rules.facts import Feinted
from hexbattle.rules.fighter import Focus
from hexbattle.rules.options import Occasion
from hexbattle.rules.situation import Orders, Strike
from hexbattle.rules.table import Table


@frozen
class _AtFoe(Action):
    aims_at = "figure"

    def obstacle(self, battle: Battle) -> Msg | None:
        return Msg("a figure cannot attack itself") if self.target == self.figure else None

    def _strikes(self, battle: Battle) -> list[Strike]:
        weapons = hands.at_hand(self.actor(battle), battle.rules)
        return [Strike(weapon, mode) for weapon in weapons for mode in weapon.modes]

    def _why_not_strike(self, battle: Battle, strike: Strike) -> Msg | None:
        figure = self.actor(battle)
        return hands.why_not_ready(figure, strike.weapon, strike.mode) or why_not_reach(
            figure, strike.weapon, strike.mode, situation(battle, figure, self.subject(battle))
        )


@frozen
class Aim(_AtFoe):
    key = "aim"
    name = Msg("Aim")
    icon = "aim"
    meaning = Msg("Gives the weapon's Acc, and further turns may add to it. Defending spoils it.")
    maneuver = "aim"

    def title(self, battle: Battle) -> Msg:
        target = battle.find(self.target)
        return Msg("Aim at {name}", name=target.name) if target else self.name

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        if most := battle.rules.book.most_extra_aim:
            return (Msg("Each further turn adds +1, up to +{most}.", most=most),)
        return (Msg("Further turns add nothing in these rules."),)

    def refusal(self, battle: Battle) -> Msg | None:
        strike = next((strike for strike in self._strikes(battle) if not strike.mode.is_melee), None)
        if strike is None:
            return Msg("{name} holds nothing to shoot or throw", name=self.actor(battle).name)
        return self._why_not_strike(battle, strike)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        foe, figure = self.subject(battle), self.begun(battle)
        focus = _one_more_turn(figure.aim, foe)
        return Outcome(declare(battle, figure.but(aim=focus), Maneuvered("aim", turns=focus.amount), foe))


@frozen
class Evaluate(_AtFoe):
    key = "evaluate"
    name = Msg("Evaluate")
    icon = "eye"
    meaning = Msg("+1 a turn to the next attack on that foe, up to +{most}.", most=MOST_EVALUATION)
    maneuver = "evaluate"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id)] if battle.rules.book.evaluate else []

    def title(self, battle: Battle) -> Msg:
        target = battle.find(self.target)
        return Msg("Evaluate {name}", name=target.name) if target else self.name

    def refusal(self, battle: Battle) -> Msg | None:
        return None if battle.rules.book.evaluate else Msg("these rules have no Evaluate maneuver")

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        foe, figure = self.subject(battle), self.begun(battle)
        focus = _one_more_turn(figure.evaluate, foe)
        headline = Maneuvered("evaluate", turns=focus.amount)
        return Outcome(declare(battle, figure.but(evaluate=focus), headline, foe))


@frozen
class Feint(_AtFoe):
    key = "feint"
    name = Msg("Feint")
    icon = "feint"
    meaning = Msg("A contest of skill. The margin comes off the foe's defenses next turn.")
    maneuver = "feint"

    def title(self, battle: Battle) -> Msg:
        target = battle.find(self.target)
        return Msg("Feint at {name}", name=target.name) if target else self.name

    def refusal(self, battle: Battle) -> Msg | None:
        return self._why_not_strike(battle, self._strike(battle))

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        foe, figure = self.subject(battle), self.begun(battle)
        margin = feint_margin(table, figure, self._skill(battle), foe)
        table.note(Feinted(foe.id, margin=margin))
        figure = figure.but(feint=Focus(target=foe.id, amount=margin) if margin else None, evaluate=None)
        change = declare(battle, figure, Maneuvered("feint"), foe, table.take_facts())
        return Outcome(change, "success" if margin else "failure")

    def chances(self, battle: Battle) -> Chances | None:
        figure, foe, skill = self.actor(battle), self.subject(battle), self._skill(battle)
        return chances_of(lambda table: "success" if feint_margin(table, figure, skill, foe) else "failure")

    def _strike(self, battle: Battle) -> Strike:
        figure = self.actor(battle)
        melee = [s.weapon.but(modes=(s.mode,)) for s in self._strikes(battle) if s.mode.is_melee]
        weapons = hands.armed(melee) or [hands.bare_hands(battle.rules)]
        return first_that_reaches(figure, weapons, situation(battle, figure, self.subject(battle)))

    def _skill(self, battle: Battle) -> int:
        figure, foe, strike = self.actor(battle), self.subject(battle), self._strike(battle)
        placed = situation(battle, figure, foe)
        return effective_skill(Occasion(figure, foe, placed, Orders(strike), strike, battle.rules)).total


def _one_more_turn(focus: Focus | None, foe: Figure) -> Focus:
    """The count starts again if the last turns were spent on another foe."""
    spent = focus.amount if focus and focus.target == foe.id else 0
    return Focus(target=foe.id, amount=spent + 1)
