"""How good each of a figure's blows would be. The answers are kept."""

from dataclasses import replace

from hexbattle.battle.tactics import blows
from hexbattle.battle.tactics.arms import arms_of
from hexbattle.battle.tactics.blows import Pick
from hexbattle.battle.tactics.orders import orders_of
from hexbattle.battle.tactics.stances import after_aiming
from hexbattle.memo import by_identities, once
from hexbattle.rules.attack import Blow, judge, why_not_reach
from hexbattle.rules.contests import feint_resistance
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Orders, Situation, Strike, shared_situation


class Rating:
    """One weapon and mode. Each answer is worked out when it is first asked for."""

    def __init__(self, number: int, blow: Blow) -> None:
        self.number, self._blow = number, blow  # its place among the strikes of its `Arms`

    @once
    def guarded(self) -> Pick:
        return blows.guarded(self._blow)

    @once
    def all_out(self) -> Pick:
        blow = self._blow
        if blow.situation.has_run:
            first = blow.orders.first
            blow = self._judged(
                blow.attacker, orders_of(first.weapon, first.mode, "torso", first.retreat, "damage", ())
            )
        return blows.all_out(blow)

    @once
    def undefended(self) -> float:
        return blows.undefended(self._blow)

    @once
    def after_aim(self) -> "Rating":
        return Rating(self.number, self._judged(after_aiming(self._blow.attacker), self._blow.orders))

    @once
    def after_feint(self) -> float:
        blow = self._blow
        return blows.after_feint(blow, feint_resistance(blow.target)) if blow.tries else 0

    def _judged(self, attacker: Fighter, orders: Orders) -> Blow:
        return judge(attacker, self._blow.target, self._blow.situation, orders, self._blow.rules)


def ratings(
    attacker: Fighter, target: Fighter, rules: RuleSet, placed: Situation, retreats: bool
) -> list[Rating]:
    """Of each ready strike that reaches. The fighters come from `as_attacker` and `as_target`."""
    return _rater(attacker, target, rules, _simplified(placed), retreats)


@by_identities(8192)
def _simplified(placed: Situation) -> Situation:
    """The attacker will turn to its foe first, and whether that retreats is given apart."""
    has_closed_in = placed.has_closed_in and placed.yards == 0
    changes = {"is_wild": False, "can_retreat": True, "has_closed_in": has_closed_in}
    return shared_situation(**(vars(placed) | changes))


@by_identities(32768)
def _rater(
    attacker: Fighter, target: Fighter, rules: RuleSet, placed: Situation, retreats: bool
) -> list[Rating]:
    def judged(strike: Strike) -> Blow:
        aimed = replace(placed, is_at_hex=True) if strike.mode.spreads else placed
        return judge(
            attacker, target, aimed, orders_of(strike.weapon, strike.mode, "torso", retreats, None, ()), rules
        )

    return [
        Rating(number, judged(strike))
        for number, strike in enumerate(arms_of(attacker, rules).strikes)
        if not why_not_reach(attacker, strike.weapon, strike.mode, placed)
    ]
