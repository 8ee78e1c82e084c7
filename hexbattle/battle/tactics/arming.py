"""Keeping the right weapon in hand, and the right distance for it."""

from hexbattle.battle.actions.moving import Move
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.fight.readying import Readying
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.occupancy import distance
from hexbattle.battle.tactics import blows
from hexbattle.battle.tactics.outlook import Outlook, Plan, Plans
from hexbattle.battle.tactics.ways import can_walk, farthest_from, has_way_to, reach_of
from hexbattle.memo import Same, remembered
from hexbattle.messages import Msg
from hexbattle.rules import derived, hands
from hexbattle.rules.attack import judge
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Orders, Situation, Strike

_MUCH_BETTER = 1.6  # Drawing costs a turn.
_TURNS_TO_SHOOT = 4  # how far off, in turns of the foe's Move, it pays to take up a bow


def changing_weapons(outlook: Outlook) -> Plans:
    """A blade when a foe is upon an archer, a bow when no blade will reach, and a much better blade."""
    figure, rules = outlook.figure, outlook.battle.rules
    if not outlook.foes or len(figure.character.weapons) < 2 or figure.is_in_hold or not figure.held:
        return
    foe, held = outlook.foes[0], figure.held
    yards = distance(figure, foe)
    stowed = [w for w in figure.character.weapons if not w.natural and all(w is not own for own in held)]
    if not any(mode.is_melee for weapon in held for mode in weapon.modes):
        if yards <= 1 and hands.reload_left(figure, held[0]):
            yield from _drawing_the_best(outlook, stowed, 0, Msg("there is no time to reload"))
        return
    bow = next((w for w in stowed if hands.missile_mode(w) and hands.is_usable(w)), None)
    if bow and not any(map(hands.missile_mode, held)) and yards > 1:
        mode = hands.missile_mode(bow)
        is_in_range = mode and mode.range and yards <= mode.range.maximum.yards(figure.character.st)
        is_far = yards > _TURNS_TO_SHOOT * max(1, derived.move(foe, rules))
        if is_in_range and (is_far or not any(has_way_to(outlook, other.hex) for other in outlook.foes)):
            yield Plan(Ready(figure.id, readying=Readying("draw", bow)), Msg("no foe is within a walk"))
    if stowed and yards <= 1 and not figure.crippled:
        now = max(_worth(figure.character, foe.character, Same(rules), weapon.id) for weapon in held)
        yield from _drawing_the_best(outlook, stowed, now, Msg("it does much more against this foe"))


def backing_off(outlook: Outlook) -> Plans:
    """An archer that has shot or loaded keeps away from the foes that could reach it, and keeps its line."""
    battle, figure = outlook.battle, outlook.figure
    weapon = next(iter(figure.held), None)
    if weapon is None or not hands.missile_mode(weapon) or not hands.is_usable(weapon) or figure.steps:
        return
    near = [foe for foe in outlook.foes if distance(figure, foe) <= derived.move(foe, battle.rules) + 1]
    near = [foe for foe in near if not any(map(hands.missile_mode, foe.held))]
    if near and figure.maneuver != "aim" and can_walk(outlook) and not hands.reloads_standing_still(weapon):
        places = (h for h in reach_of(outlook).hexes() if not is_line_blocked(battle.map, h, near[0].hex))
        if place := farthest_from(outlook, near, places):
            yield Plan(Move(figure.id, hex=place), Msg("to keep its range"))


def _drawing_the_best(outlook: Outlook, stowed: list[Weapon], to_beat: float, why: Msg) -> Plans:
    figure, foe = outlook.figure, outlook.foes[0]
    rated = [(_worth(figure.character, foe.character, Same(outlook.battle.rules), w.id), w) for w in stowed]
    worth, weapon = max(rated, key=lambda pair: pair[0], default=(0, None))
    if weapon and worth > to_beat * _MUCH_BETTER:
        yield Plan(Ready(figure.id, readying=Readying("draw", weapon)), why)


@remembered(records=2, kept=4096)
def _worth(character: Character, foe: Character, same: Same[RuleSet], weapon_id: str) -> float:
    """Of a turn with this weapon in melee, when both are unhurt."""
    weapon, rules = character.weapon(weapon_id), same.record
    assert weapon
    fighter = Fighter(name="", character=character, gear=()).with_state(weapon, held=True)
    target, worths = Fighter(id="foe", name="", character=foe), [0.0]
    for mode in weapon.modes:
        if mode.reach and mode.is_known:
            placed = Situation(mode.reach.yards[-1])
            worth = blows.guarded(judge(fighter, target, placed, Orders(Strike(weapon, mode)), rules)).worth
            worths.append(worth if hands.can_strike_twice(fighter, weapon, mode, rules) else worth / 2)
    return max(worths)
