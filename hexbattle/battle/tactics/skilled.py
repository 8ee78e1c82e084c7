"""The skilled tactic: the blow that does most for the least risk, by the exact odds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.focus import Aim, Feint
from hexbattle.battle.actions.maneuvers import AllOutDefense
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.fight.engagement import arc, charge, situation
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving import movement
from hexbattle.battle.occupancy import distance, distance_to
from hexbattle.battle.tactics import blows, plain
from hexbattle.battle.tactics.arming import backing_off, changing_weapons
from hexbattle.battle.tactics.blows import Pick
from hexbattle.battle.tactics.duties import melee_distances, ready_strikes, readying, standing
from hexbattle.battle.tactics.magic import best_spell
from hexbattle.battle.tactics.orders import catches_a_friend, orders_for
from hexbattle.battle.tactics.outlook import Outlook, Plan, Plans
from hexbattle.battle.tactics.threats import Danger, danger_to
from hexbattle.battle.tactics.ways import can_walk, closing, facing, places_to_strike, reach_of
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.rules import derived, hands
from hexbattle.rules.attack import Blow, judge, why_not_reach
from hexbattle.rules.contests import feint_resistance
from hexbattle.rules.fighter import Focus, focus_on
from hexbattle.rules.situation import Situation, Strike

_FOES_WEIGHED = 3
_A_QUIET_TURN = 0.02  # the risk that counts even when no foe is near, so that ratios stay sane
_BETTER = 1.15  # how much more a blow must be worth before it walks for it
_DYING = 0.5  # A foe at 0 HP or less may fall by itself.
_WORTH_A_SHOT = 0.02
_HARD_TO_HIT = 0.12  # Only a blow that is worth less can gain by a Feint.
_MOST_AIM = 3  # turns


class _Chance(NamedTuple):
    """A blow that it could strike in this turn, from where it stands or after a walk."""

    merit: float  # its worth for each share of itself that the figure risks
    pick: Pick
    blow: Blow
    foe: Figure
    place: Hex | None = None


def plans(outlook: Outlook, is_reckless: bool = False) -> Plans:
    figure = outlook.figure
    if figure.has_acted:
        yield from backing_off(outlook)
        yield from plain.plans(outlook)
        return
    yield from changing_weapons(outlook)
    turn = _Turn(outlook, is_reckless)
    if not plain.is_armed(outlook, turn.strikes):
        yield from readying(outlook)
    if all(strike.mode.is_melee for strike in turn.strikes):
        yield from standing(figure)
    chance, spell = turn.best(), best_spell(outlook)
    if spell and spell.worth > (chance.pick.worth if chance else _WORTH_A_SHOT):
        yield spell.plan
    if chance:
        yield from turn.taking(chance)
    yield from readying(outlook)
    yield from standing(figure)
    yield from closing(outlook, any(not strike.mode.is_melee for strike in turn.strikes))
    yield from plain.plans(outlook)
    if not is_reckless and turn.danger.guarded > 0:
        yield Plan(AllOutDefense(figure.id), Msg("it has no blow to strike, and a foe is near"))


class _Turn:
    def __init__(self, outlook: Outlook, is_reckless: bool) -> None:
        self.outlook, self.is_reckless = outlook, is_reckless
        self.battle, self.figure, self.rules = outlook.battle, outlook.figure, outlook.battle.rules
        self.strikes = ready_strikes(self.figure, self.rules)

    @cached_property
    def danger(self) -> Danger:
        return danger_to(self.outlook)

    def best(self) -> _Chance | None:
        foes = self.outlook.foes[:_FOES_WEIGHED]
        here = [chance for foe in foes for chance in self._from_here(foe)]
        found = max(here, key=lambda chance: chance.merit, default=None)
        if self.figure.steps or self.figure.is_in_hold or not can_walk(self.outlook):
            return found
        least = found.merit * _BETTER if found else 0
        walks = (chance for foe in foes for chance in self._after_walks(foe) if chance.merit > least)
        return max(walks, key=lambda chance: chance.merit, default=found)

    def taking(self, chance: _Chance) -> Plans:
        figure, foe, (_, pick, blow, _, place) = self.figure, chance.foe, chance
        if place:
            is_flank = blow.situation.arc != "front"
            why = Msg("to get at the flank of {name}") if is_flank else Msg("to strike {name}")
            yield Plan(Move(figure.id, hex=place), Msg(why.template, name=foe.name))
            return
        yield from facing(self.outlook, foe)
        if not pick.all_out:
            yield from self._preparing(blow, pick, foe)
        if blow.strike.mode.is_melee or pick.worth >= _WORTH_A_SHOT:
            strike = replace(blow.strike, at=pick.at)
            orders = orders_for(self.outlook, foe, strike, blow.situation, pick.all_out, dict(pick.options))
            yield Plan(Attack(figure.id, foe.id, orders=orders), self._why(pick))

    def _why(self, pick: Pick) -> Msg:
        if not pick.all_out:
            return Msg("of all its blows, this one does the most harm")
        if self.is_reckless:
            return Msg("it is reckless")
        return Msg("an All-Out Attack gains more than going without a defense will cost")

    def _from_here(self, foe: Figure) -> Iterator[_Chance]:
        yards = distance(self.figure, foe)
        if any(not s.mode.is_melee or yards in self._reach(s) for s in self.strikes):
            placed = situation(self.battle, self.figure, foe)
            yield from self._chances(foe, replace(placed, is_wild=False) if placed.is_wild else placed, None)

    def _after_walks(self, foe: Figure) -> Iterator[_Chance]:
        """The cheapest hex for each side of the foe and each distance, the longest reach first."""
        figure, rules = self.figure, self.rules
        distances, yards = melee_distances(figure, self.strikes), distance(figure, foe)
        distances = distances - {0} or distances
        if not distances or (not rules.tactical and yards == max(distances)):
            return
        if yards - max(distances) > movement.allowance(self.battle, figure)[1]:
            return
        search, placed = reach_of(self.outlook), situation(self.battle, figure, foe)
        seen = {(placed.arc, yards)} if yards in distances and not placed.blocks_blows else set()
        places = places_to_strike(self.outlook, foe, distances)
        for place in sorted(places, key=lambda place: -distance_to(foe, place)):
            side, there = arc(self.battle, foe, place), distance_to(foe, place) - search.walker.radius
            # A foe that sees it run round to its back turns in time.
            if (side, there) in seen or (side == "rear" and placed.arc == "front"):
                continue
            has_run = rules.limits_maneuvers and figure.hex.distance(place) > 1
            has_overrun = has_run and (search.cost(place) or 0) > charge(figure, rules)
            seen.add((side, there))
            moved = Situation(there, side, placed.light, has_run=has_run, has_overrun=has_overrun)
            yield from self._chances(foe, replace(moved, can_retreat=placed.can_retreat), place)

    def _chances(self, foe: Figure, placed: Situation, place: Hex | None) -> Iterator[_Chance]:
        weight = _DYING if derived.hp(foe, self.rules) <= 0 else 1
        for strike in self.strikes:
            if (place and not strike.mode.is_melee) or why_not_reach(
                self.figure, strike.weapon, strike.mode, placed
            ):
                continue
            orders = orders_for(self.outlook, foe, strike, placed)
            if catches_a_friend(self.outlook, Attack(self.figure.id, foe.id, orders=orders)):
                continue
            blow = judge(self.figure, foe, placed, orders, self.rules)
            if not self.is_reckless and (pick := blows.guarded(blow)).worth:
                merit = weight * pick.worth / (self.danger.guarded + _A_QUIET_TURN)
                yield _Chance(merit, pick, blow, foe, place)
            if placed.has_run:
                blow = judge(self.figure, foe, placed, replace(orders, all_out="damage"), self.rules)
            if (pick := blows.all_out(blow)).worth:
                risk = 0 if self.is_reckless else self.danger.exposed(foe, pick.worth)
                yield _Chance(weight * pick.worth / (risk + _A_QUIET_TURN), pick, blow, foe, place)

    def _preparing(self, blow: Blow, pick: Pick, foe: Figure) -> Plans:
        """A turn spent on an Aim or a Feint must more than pay for the blow that it replaces."""
        figure, weapon, mode = self.figure, blow.strike.weapon, blow.strike.mode
        if not mode.is_melee:
            turns = focus_on(figure.aim, foe.id)
            steady = figure.but(aim=Focus(target=foe.id, amount=turns + 1))
            aimed = blows.guarded(judge(steady, foe, blow.situation, blow.orders, self.rules))
            cycle = 1 + turns + (hands.reload_turns(weapon, mode) if mode.shots == 1 else 0)
            is_worth_it = aimed.worth * cycle > pick.worth * (cycle + 1) and aimed.worth >= _WORTH_A_SHOT
            if is_worth_it and turns < _MOST_AIM and distance(figure, foe) > derived.move(foe, self.rules):
                yield Plan(Aim(figure.id, foe.id), Msg("the better shot is worth the wait"))
        elif self._is_feint_better(blow, pick):
            yield Plan(Feint(figure.id, foe.id), Msg("{name} defends too well", name=foe.name))

    def _is_feint_better(self, blow: Blow, pick: Pick) -> bool:
        if not blow.tries or self.figure.feint or blow.situation.has_run or pick.worth >= _HARD_TO_HIT:
            return False
        return blows.after_feint(blow, feint_resistance(blow.target)) > 2 * pick.worth

    def _reach(self, strike: Strike) -> tuple[int, ...]:
        return hands.reach_now(self.figure, strike.weapon, strike.mode)
