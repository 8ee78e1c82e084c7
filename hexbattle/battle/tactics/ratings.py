"""How good each of a figure's blows would be. The answers are kept."""

from dataclasses import replace
from functools import cached_property, lru_cache

from hexbattle.battle.tactics import blows
from hexbattle.battle.tactics.blows import Pick
from hexbattle.battle.tactics.duties import ready_strikes
from hexbattle.battle.tactics.stances import TARGET
from hexbattle.memo import Same, remembered
from hexbattle.rules.attack import Blow, judge, why_not_reach
from hexbattle.rules.contests import feint_resistance
from hexbattle.rules.fighter import Fighter, Focus, focus_on
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Orders, Situation, Strike


class Rating:
    """One weapon and mode. Each answer is worked out when it is first asked for."""

    def __init__(self, number: int, blow: Blow) -> None:
        self.number, self._blow = number, blow  # its place among the `ready_strikes`

    @cached_property
    def guarded(self) -> Pick:
        return blows.guarded(self._blow)

    @cached_property
    def all_out(self) -> Pick:
        blow = self._blow
        if blow.situation.has_run:
            blow = self._judged(blow.attacker, replace(blow.orders, all_out="damage"))
        return blows.all_out(blow)

    @cached_property
    def undefended(self) -> float:
        return blows.undefended(self._blow)

    @cached_property
    def after_aim(self) -> "Rating":
        attacker = self._blow.attacker
        steadier = attacker.but(aim=Focus(target=TARGET, amount=focus_on(attacker.aim, TARGET) + 1))
        return Rating(self.number, self._judged(steadier, self._blow.orders))

    @cached_property
    def after_feint(self) -> float:
        blow = self._blow
        return blows.after_feint(blow, feint_resistance(blow.target)) if blow.tries else 0

    def _judged(self, attacker: Fighter, orders: Orders) -> Blow:
        return judge(attacker, self._blow.target, self._blow.situation, orders, self._blow.rules)


def ratings(
    attacker: Fighter, target: Fighter, rules: RuleSet, placed: Situation, retreats: bool
) -> list[Rating]:
    """Of each ready strike that reaches. The fighters come from `as_attacker` and `as_target`."""
    return _rater(attacker, target, Same(rules), _simplified(placed), retreats)


@lru_cache(maxsize=4096)
def _simplified(placed: Situation) -> Situation:
    """The attacker will turn to its foe first, and whether that retreats is given apart."""
    has_closed_in = placed.has_closed_in and placed.yards == 0
    return replace(placed, is_wild=False, can_retreat=True, has_closed_in=has_closed_in)


@remembered(records=2, kept=8192, answers=64)
def _rater(
    attacker: Fighter, target: Fighter, same: Same[RuleSet], placed: Situation, retreats: bool
) -> list[Rating]:
    rules = same.record

    def judged(strike: Strike) -> Blow:
        aimed = replace(placed, is_at_hex=True) if strike.mode.spreads else placed
        return judge(attacker, target, aimed, Orders(replace(strike, retreat=retreats)), rules)

    return [
        Rating(number, judged(strike))
        for number, strike in enumerate(ready_strikes(attacker, rules))
        if not why_not_reach(attacker, strike.weapon, strike.mode, placed)
    ]
