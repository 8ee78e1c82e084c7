"""What follows from a sheet and a fighter's state: HP, Speed, load, Move, thrust and swing."""

from dataclasses import replace

from hexbattle.memo import by_sheet, remembered
from hexbattle.rules.arms import Damage
from hexbattle.rules.book.edition import STRONGEST, basic_lift
from hexbattle.rules.character import Character
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import SHIELDS, Mode, Weapon
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.light import TOTAL_DARKNESS
from hexbattle.rules.ruleset import RuleSet

DOUBLED_SHOCK_CAP = 8


def full_hp(character: Character, rules: RuleSet) -> int:
    return character.hp if character.hp is not None else int(getattr(character, rules.book.hp_from))


def full_fp(character: Character, rules: RuleSet) -> int:
    return character.fp if character.fp is not None else int(getattr(character, rules.book.fp_from))


def hp(fighter: Fighter, rules: RuleSet) -> int:
    return full_hp(fighter.character, rules) - fighter.lost


def fp(fighter: Fighter, rules: RuleSet) -> int:
    return full_fp(fighter.character, rules) - fighter.fatigue


def speed(character: Character) -> float:
    return character.speed if character.speed is not None else (character.dx + character.ht) / 4


def basic_move(character: Character) -> int:
    return character.move if character.move is not None else int(speed(character))


def shield_weight(character: Character) -> float:
    if character.shield is None:
        return 0
    return SHIELDS[character.shield].weight if character.shield_weight is None else character.shield_weight


def weapon_weight(character: Character) -> float:
    return sum(weapon.weight for weapon in character.weapons)


def load(character: Character, rules: RuleSet) -> float:
    """Pounds carried."""
    worn = float(rules.book.armor_weight)
    things = weapon_weight(character)
    things += sum(armor.weight if armor.natural else armor.weight * worn for armor in character.armor)
    return round(things + shield_weight(character) + character.gear_weight, 4)


def load_limits(character: Character, rules: RuleSet) -> list[float]:
    """The most that it carries at encumbrance 0, 1, 2 and 3."""
    book = rules.book
    st = max(0, character.st + (character.offsets.lift if book.sheet_offsets else 0))
    unit = st if book.load_by == "st" else basic_lift(st)
    return [round(unit * float(book.load_limits[level]), 4) for level in range(4)]


@by_sheet
def encumbrance(character: Character, rules: RuleSet) -> int:
    """0 (none) to 4."""
    return _encumbrance_under(load(character, rules), character, rules)


def _encumbrance_under(pounds: float, character: Character, rules: RuleSet) -> int:
    return sum(pounds > limit for limit in load_limits(character, rules))


@remembered(records=2, kept=4096)
def rank(character: Character, rules: RuleSet, first_weapons_weight: float | None) -> tuple[float, int, int]:
    """The higher acts first. Wounds, effects and dropped weapons play no part, so the order stays put."""
    book = rules.book
    if not book.move_breaks_ties:
        return speed(character), 0, character.dx
    carried = load(character, rules)
    if first_weapons_weight is not None:
        carried = round(carried - weapon_weight(character) + first_weapons_weight, 4)
    level = _encumbrance_under(carried, character, rules)
    return speed(character), book.loaded_move(basic_move(character), level), character.dx


def shock_penalty(fighter: Fighter, rules: RuleSet) -> int:
    """What the pain of fresh wounds adds to its own actions: a negative number, or 0."""
    if not (fighter.shock and rules.shock) or fighter.character.has("high_pain_threshold"):
        return 0
    points, cap = fighter.shock // hp_per_shock(fighter.character, rules), rules.book.shock_cap
    if cap is not None:
        points = min(points, max(cap, min(2 * cap, DOUBLED_SHOCK_CAP)) if fighter.shock_doubled else cap)
    return -2 * points if fighter.character.has("low_pain_threshold") else -points


def hp_per_shock(character: Character, rules: RuleSet) -> int:
    """How many HP it loses for each point of shock."""
    return max(1, full_hp(character, rules) // 10) if rules.book.shock_by_tenths else 1


def felt_darkness(character: Character, light: int) -> int:
    """The penalty that this light is to its eyes. Night Vision is no help in total darkness."""
    if not light or character.has("dark_vision"):
        return 0
    return light if light <= TOTAL_DARKNESS else min(0, light + character.trait_level("night_vision"))


def is_tired(fighter: Fighter, rules: RuleSet) -> bool:
    """So short of FP that Move and Dodge are halved."""
    if not fighter.fatigue:
        return False
    full = full_fp(fighter.character, rules)
    return full > 0 and rules.book.is_low(full - fighter.fatigue, full)


def is_reeling(fighter: Fighter, rules: RuleSet) -> bool:
    """So badly hurt that Move and Dodge are halved."""
    return rules.book.is_low(hp(fighter, rules), full_hp(fighter.character, rules))


def move(fighter: Fighter, rules: RuleSet) -> int:
    """Hexes a turn, with load, wounds and effects."""
    yards = _move(fighter.character, rules, fighter.lost, fighter.fatigue)
    return max(0, yards + sum(effect.move for effect in fighter.effects) if fighter.effects else yards)


@remembered(records=2, kept=4096)
def _move(character: Character, rules: RuleSet, lost: int, fatigue: int) -> int:
    book = rules.book
    fighter = Fighter.model_construct(name="", character=character, lost=lost, fatigue=fatigue)
    yards = book.loaded_move(basic_move(character), encumbrance(character, rules))
    if book.sheet_offsets:
        yards += character.offsets.move
    for is_slowed in (is_reeling, is_tired):
        if yards > 0 and is_slowed(fighter, rules):
            yards = max(1, book.halve(yards))
    return yards


def thrust(character: Character, rules: RuleSet, st: int | None = None) -> Dice:
    return character.thrust or rules.book.thrust_and_swing(character.st if st is None else st).thrust


def swing(character: Character, rules: RuleSet, st: int | None = None) -> Dice:
    return character.swing or rules.book.thrust_and_swing(character.st if st is None else st).swing


def min_st(weapon: Weapon, mode: Mode) -> int:
    return weapon.min_st if mode.min_st is None else mode.min_st


@by_sheet
def damage(character: Character, weapon: Weapon, mode: Mode, rules: RuleSet) -> Damage | None:
    """The mode's damage in this character's hands, in plain dice."""
    if mode.damage is None:
        return None
    dice, st = mode.damage.dice, _striking_st(character, weapon, mode, rules)
    if mode.damage.base:
        dice += (swing if mode.is_swung else thrust)(character, rules, st)
    if mode.max and mode.max.mean < dice.mean:
        dice = mode.max
    return replace(mode.damage, base=None, dice=dice)


@by_sheet
def is_off_the_table(character: Character, weapon: Weapon, mode: Mode, rules: RuleSet) -> bool:
    """Whether the damage needs a thrust or swing that neither the sheet nor the table gives."""
    if mode.damage is None or mode.damage.base is None or mode.max:
        return False
    own = character.swing if mode.is_swung else character.thrust
    return own is None and _striking_st(character, weapon, mode, rules) > STRONGEST


def _striking_st(character: Character, weapon: Weapon, mode: Mode, rules: RuleSet) -> int:
    times, least = rules.book.strength_cap, min_st(weapon, mode)
    return min(character.st, times * least) if times and least else character.st


@by_sheet
def plain_skill(character: Character, weapon: Weapon, mode: Mode) -> int:
    """The skill with this mode, before any modifier."""
    return character.level(mode.skill or weapon.skill, mode.thrown) + mode.skill_offset


def weakness(character: Character, weapon: Weapon, mode: Mode) -> int:
    """The penalty for ST under the weapon's minimum."""
    return min(0, character.st - min_st(weapon, mode))
