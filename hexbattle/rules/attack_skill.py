"""The effective skill of an attack, modifier by modifier."""

from hexbattle.rules import derived, hands
from hexbattle.rules.blasts import HEX_BONUS
from hexbattle.rules.bursts import volley_of
from hexbattle.rules.equipment import Mode
from hexbattle.rules.fighter import Fighter, focus_on
from hexbattle.rules.locations import to_hit
from hexbattle.rules.modifiers import modifiers
from hexbattle.rules.options import OPTIONS, Occasion, in_force
from hexbattle.rules.ranges import range_penalty
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score, score

ALL_OUT_SKILL = 4
WILD_SKILL = 9
SNAP_SHOT = -4
MOST_EVALUATION = 3
MOST_SIZE_BONUS = 4


def effective_skill(occasion: Occasion) -> Score:
    attacker, target, situation, orders, strike, rules, _ = occasion
    character, weapon, mode = attacker.character, strike.weapon, strike.mode
    found = modifiers(attacker, "melee" if mode.is_melee else "ranged", rules)
    darkness = derived.felt_darkness(character, situation.light)
    if found.get("blind", 0) >= darkness:  # Only the worse of the two counts.
        found = {"light": darkness} | found | {"blind": 0}
    if _is_off_hand(occasion) and not character.has("ambidextrous"):
        found["off_hand"] = -4
    found["weak"] = derived.weakness(character, weapon, mode)
    found["location"] = to_hit(target, occasion.at, rules)
    found["cover"] = situation.cover
    if situation.entangled:
        found["entangled"] = -2
    is_running = situation.has_overrun if orders.all_out else situation.has_run
    found |= _in_melee(occasion, is_running) if mode.is_melee else _at_range(occasion, is_running)
    if situation.is_at_hex and not mode.cone:
        found["at_hex"] = HEX_BONUS
    if situation.is_wild:
        found["wild"] = -5
    if orders.options:
        found |= {name: level * OPTIONS[name].skill(occasion) for name, level in in_force(occasion).items()}

    # These two depend on the skill after all the others.
    base, changed = derived.plain_skill(character, weapon, mode), orders.skill_modifiers
    is_unaimed = not mode.is_melee and rules.book.snap_shots and not focus_on(attacker.aim, target.id)
    if is_unaimed and score(base, found, changed).total < mode.ss:
        found["snap_shot"] = SNAP_SHOT
    if found.get("wild") and changed.get("wild") != 0:
        found["wild_limit"] = min(0, WILD_SKILL - score(base, found, changed).total)
    return score(base, found, changed)


def is_past_half_range(attacker: Fighter, mode: Mode, yards: int, rules: RuleSet) -> bool:
    if mode.range is None or mode.range.half is None:
        return False
    half = mode.range.half.yards(attacker.character.st)
    return yards >= half if rules.book.half_damage_at_range else yards > half


def _is_off_hand(occasion: Occasion) -> bool:
    weapon = occasion.strike.weapon
    is_second_fist = (
        hands.is_fists(weapon) and occasion.place == 1 and "dual_weapon" in occasion.orders.options
    )
    return is_second_fist or occasion.attacker.state(weapon).off_hand


def _in_melee(occasion: Occasion, is_running: bool) -> dict[str, int]:
    attacker, target, book = occasion.attacker, occasion.target, occasion.rules.book
    found = {"wild": book.on_the_move} if is_running else {}
    if attacker.character.shield == "large":
        found["large_shield"] = -2
    if book.size_in_melee and not occasion.situation.is_at_hex:
        found["size"] = min(MOST_SIZE_BONUS, target.character.size - attacker.character.size)
    if occasion.orders.all_out == "skill":
        found["all_out"] = ALL_OUT_SKILL
    found["evaluate"] = min(MOST_EVALUATION, focus_on(attacker.evaluate, target.id))
    found["in_the_way"] = -4 * occasion.situation.foes_between
    return found


def _at_range(occasion: Occasion, is_running: bool) -> dict[str, int]:
    attacker, target, situation, orders, strike, rules, _ = occasion
    book, mode = rules.book, strike.mode
    is_heroic = hands.is_heroic_with(attacker, strike.weapon, mode)
    turns_aimed = focus_on(attacker.aim, target.id)
    found = {}
    if is_running and (is_heroic or book.shots_on_the_move == "bulk"):
        found["on_the_move"] = 0 if is_heroic else min(-2, mode.bulk)
    else:
        acc = (
            mode.acc
            if book.acc_at_any_range or not is_past_half_range(attacker, mode, situation.yards, rules)
            else 0
        )
        if is_running:
            found["wild"] = book.on_the_move
        if turns_aimed:
            found["aim"] = acc + min(turns_aimed - 1, book.most_extra_aim)
        elif is_heroic:
            found["heroic_archer"] = acc
    found["range"] = range_penalty(situation.yards)
    found["burst"] = volley_of(attacker, strike, situation.yards).bonus
    if book.size_for_shots:
        found["size"] = target.character.size
    if orders.all_out == "skill":
        found["all_out"] = book.all_out_ranged_skill
    found["in_the_way"] = -4 * (situation.foes_between + situation.others_between)
    return found
