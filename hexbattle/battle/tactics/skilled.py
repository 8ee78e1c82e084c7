"""The skilled tactic: the blow that does most for the least risk, by the exact odds."""

from collections.abc import Iterator
from typing import NamedTuple

from hexbattle.battle.actions.focus import Aim, Feint
from hexbattle.battle.actions.maneuvers import AllOutDefense
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.fight.engagement import arc, charge, situation
from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance, distance_to
from hexbattle.battle.sight.light import light_at
from hexbattle.battle.tactics import plain
from hexbattle.battle.tactics.arming import backing_off, changing_weapons
from hexbattle.battle.tactics.arms import arms_of
from hexbattle.battle.tactics.blows import Pick
from hexbattle.battle.tactics.duties import readying, standing
from hexbattle.battle.tactics.magic import best_spell
from hexbattle.battle.tactics.orders import attack_with, foes_struck, orders_for, retreats
from hexbattle.battle.tactics.outlook import Outlook, Plan, Plans
from hexbattle.battle.tactics.ratings import Rating, ratings
from hexbattle.battle.tactics.stances import as_attacker, as_target
from hexbattle.battle.tactics.threats import Danger
from hexbattle.battle.tactics.ways import (
    can_walk,
    closing,
    facing,
    places_to_strike,
    reach_of,
    steps_to_strike,
)
from hexbattle.hexes import Hex
from hexbattle.hexes.footprints import radius_of
from hexbattle.messages import Msg
from hexbattle.rules import derived, hands
from hexbattle.rules.fighter import focus_on
from hexbattle.rules.situation import Situation, shared_situation

_FOES_WEIGHED = 3
_A_QUIET_TURN = 0.02  # the risk that counts even when no foe is near, so that ratios stay sane
_BETTER = 1.2  # how much more a blow must be worth before it walks for it
_DYING = 0.5  # A foe at 0 HP or less may fall by itself.
_WORTH_A_SHOT = 0.02
_POINT_BLANK = 2  # yards
_HARD_TO_HIT = 0.12  # Only a blow that is worth less can gain by a Feint.
_MOST_AIM = 3  # turns


class _Opening(NamedTuple):
    """A blow that it could strike in this turn, from where it stands or after a walk."""

    merit: float  # its worth for each share of itself that the figure risks
    pick: Pick
    rating: Rating
    foe: Figure
    placed: Situation
    place: Hex | None = None


def plans(outlook: Outlook, is_reckless: bool = False) -> Plans:
    figure = outlook.figure
    if figure.has_acted:
        yield from backing_off(outlook)
        yield from plain.plans(outlook)
        return
    yield from changing_weapons(outlook)
    turn = _Turn(outlook, is_reckless)
    if not turn.is_armed:
        yield from readying(outlook)
    if not turn.can_shoot:
        yield from standing(figure)
    opening = turn.best()
    spell = None if figure.steps else best_spell(outlook)  # One that has walked has chosen already.
    if spell and spell.worth > (opening.pick.worth if opening else _WORTH_A_SHOT):
        yield spell.plan
    if opening:
        yield from turn.taking(opening)
    yield from readying(outlook)
    yield from standing(figure)
    pace = _pace(outlook)
    if not (pace and figure.steps):
        yield from closing(outlook, turn.can_shoot, pace)
    if opening or not figure.steps:
        yield from plain.plans(outlook)
    for foe in outlook.foes[:1]:
        yield from facing(outlook, foe)
        if not is_reckless and distance(figure, foe) <= 2:
            yield Plan(AllOutDefense(figure.id), Msg("it has no blow to strike, and a foe is near"))


class _Turn:
    def __init__(self, outlook: Outlook, is_reckless: bool) -> None:
        self.outlook, self.is_reckless, self.danger = outlook, is_reckless, Danger(outlook)
        self.battle, self.figure, self.rules = outlook.battle, outlook.figure, outlook.battle.rules
        self.strikes, self.distances, self.can_shoot, self.is_armed = arms_of(self.figure, self.rules)

    def best(self) -> _Opening | None:
        foes, found = self.outlook.foes[:_FOES_WEIGHED], None
        for foe in foes:
            if self.can_shoot or distance(self.figure, foe) in self.distances:
                placed = situation(self.battle, self.figure, foe)
                found = _better(found, self._at(foe, placed))
        if self.figure.steps or self.figure.is_in_hold or not self.distances or not can_walk(self.outlook):
            return found
        least, walk = found.merit * _BETTER if found else 0, None
        for foe in foes:
            for placed, place in self._walks(foe, least):
                walk = _better(walk, self._at(foe, placed, place))
        return walk if walk and walk.merit > least else found

    def taking(self, opening: _Opening) -> Plans:
        figure, (_, pick, rating, foe, placed, place) = self.figure, opening
        strike = self.strikes[rating.number]
        if place:
            flanking = Msg("to get at the flank of {name}", name=foe.name)
            why = Msg("to strike {name}", name=foe.name) if placed.arc == "front" else flanking
            yield Plan(Move(figure.id, hex=place), why)
            return
        yield from facing(self.outlook, foe)
        if not (self.is_reckless or (pick.all_out and strike.mode.is_melee)):
            yield from self._preparing(opening)
        # A poor shot is kept until walking nearer can do no more for it.
        if strike.mode.is_melee or pick.worth >= _WORTH_A_SHOT or placed.yards <= _POINT_BLANK:
            orders = orders_for(self.outlook, foe, strike, placed, pick.all_out, pick.at, pick.options)
            yield Plan(attack_with(self.outlook, foe, orders), self._why(pick))

    def _why(self, pick: Pick) -> Msg:
        if not pick.all_out:
            return Msg("of all its blows, this one does the most harm")
        if self.is_reckless:
            return Msg("it is reckless")
        return Msg("an All-Out Attack gains more than going without a defense will cost")

    def _walks(self, foe: Figure, least: float) -> Iterator[tuple[Situation, Hex]]:
        """The cheapest hex on each side of the foe, at the longest reach that it can have there."""
        figure, rules, distances = self.figure, self.rules, self.distances - {0} or self.distances
        yards, longest = distance(figure, foe), max(distances)
        if yards - longest > derived.move(figure, rules):
            return
        light, now = light_at(self.battle, foe.hex), arc(self.battle, foe, figure.hex)
        if least and not rules.tactical:
            # Finding the way is slow, so it first asks whether the blow would be worth it.
            hoped = None if yards == longest else self._at(foe, shared_situation(longest, light=light))
            if hoped is None or hoped.merit <= least:
                return
        find = steps_to_strike if least and rules.limits_maneuvers else places_to_strike
        seen = {now} if least and yards == longest else set()
        for place in sorted(find(self.outlook, foe, distances), key=lambda place: -distance_to(foe, place)):
            side, has_run = arc(self.battle, foe, place), figure.hex.distance(place) > 1
            has_run = has_run and rules.limits_maneuvers
            # A foe that sees it run round to its back turns in time.
            if (side in seen and (has_run or least or not rules.limits_maneuvers)) or (side, now) == (
                "rear",
                "front",
            ):
                continue
            seen.add(side)
            has_overrun = has_run and (reach_of(self.outlook).cost(place) or 0) > charge(figure, rules)
            there = distance_to(foe, place) - radius_of(figure.character.footprint)
            yield shared_situation(there, side, light, has_run=has_run, has_overrun=has_overrun), place

    def _at(self, foe: Figure, placed: Situation, place: Hex | None = None) -> _Opening | None:
        figure, rules = self.figure, self.rules
        fighters = as_attacker(figure, foe.id, rules), as_target(foe, rules)
        share, found = _DYING if derived.hp(foe, rules) <= 0 else 1, None
        for rating in ratings(*fighters, rules, placed, retreats(self.outlook, foe, placed)):
            strike = self.strikes[rating.number]
            if place and not strike.mode.is_melee:
                continue
            if not (weight := share * foes_struck(self.outlook, foe, strike)):
                continue
            if not self.is_reckless and (pick := rating.guarded).worth:
                merit = weight * pick.worth / (self.danger.guarded + _A_QUIET_TURN)
                found = _better(found, _Opening(merit, pick, rating, foe, placed, place))
            if (pick := rating.all_out).worth:
                risk = 0 if self.is_reckless else self.danger.exposed(foe, pick.worth)
                merit = weight * pick.worth / (risk + _A_QUIET_TURN)
                found = _better(found, _Opening(merit, pick, rating, foe, placed, place))
        return found

    def _preparing(self, opening: _Opening) -> Plans:
        """A turn spent on an Aim or a Feint must more than pay for the blow that it replaces."""
        figure, foe, rating, worth = self.figure, opening.foe, opening.rating, opening.pick.worth
        weapon, mode = self.strikes[rating.number].weapon, self.strikes[rating.number].mode
        if mode.is_melee:
            may_feint = worth < _HARD_TO_HIT and not figure.feint and not opening.placed.has_run
            if may_feint and rating.after_feint > 2 * worth:
                yield Plan(Feint(figure.id, foe.id), Msg("{name} defends too well", name=foe.name))
        elif (turns := focus_on(figure.aim, foe.id)) < _MOST_AIM:
            cycle = 1 + turns + (hands.reload_turns(weapon, mode) if mode.shots == 1 else 0)
            has_time = distance(figure, foe) > derived.move(foe, self.rules)
            aimed = rating.after_aim.all_out if opening.pick.all_out else rating.after_aim.guarded
            if has_time and aimed.worth > max(_WORTH_A_SHOT, worth * (cycle + 1) / cycle):
                yield Plan(Aim(figure.id, foe.id), Msg("the better shot is worth the wait"))


def _pace(outlook: Outlook) -> int | None:
    """While the foe is far off it keeps to the Move of the slowest ally beside it, not to arrive alone."""
    figure, rules = outlook.figure, outlook.battle.rules
    move = derived.move(figure, rules)
    if not outlook.foes or distance(figure, outlook.foes[0]) <= move + 2:
        return None
    beside = (ally for ally in outlook.allies if ally.takes_turns and distance(figure, ally) <= 2 * move)
    slowest = min(derived.move(ally, rules) for ally in beside)
    return max(slowest, (move + 1) // 2) if slowest < move else None


def _better(first: _Opening | None, second: _Opening | None) -> _Opening | None:
    return second if first is None or (second and second.merit > first.merit) else first
