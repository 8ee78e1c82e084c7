"""A sheet's totals as ordinary fields, and as offsets wherever our rules would show another number."""

import math

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.notation import read_dice
from hexbattle.importers.sheet import FOURTH_EDITION, Attack
from hexbattle.messages import Msg
from hexbattle.model import whole
from hexbattle.rules import derived
from hexbattle.rules.book.edition import STRONGEST, basic_lift
from hexbattle.rules.character import Character
from hexbattle.rules.defense import parry_score
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fighter import Fighter

_MOST_LIFT = 1000
_MOST_STEPS = 20
_NEEDED = {
    "st": "ST",
    "dx": "DX",
    "iq": "IQ",
    "ht": "HT",
    "hp": "HP",
    "basic_speed": "Basic Speed",
    "basic_move": "Basic Move",
}
SCORES = (*_NEEDED, "fp", "will", "per")


def from_attributes(values: dict[str, float], doubts: Doubts) -> Character:
    """The keys are those of `SCORES` that the sheet has."""
    if absent := tuple(title for key, title in _NEEDED.items() if key not in values):
        doubts.warn(Msg("The sheet lacks these, so they have their usual values: {names}.", names=absent))
    if negative := tuple(_NEEDED.get(key, key.upper()) for key, value in values.items() if value < 0):
        doubts.warn(Msg("Below 0 on the sheet, and taken as 0: {names}.", names=negative))
    scores = {key: max(0, int(value)) for key, value in values.items() if not key.startswith("basic_")}
    character = Character.model_validate(scores)
    character = character.but(
        # The sheet's HP and FP hold in third edition too, where they would come from other attributes.
        hp=derived.full_hp(character, FOURTH_EDITION),
        will=None if character.will == character.iq else character.will,
        per=None if character.per == character.iq else character.per,
    )
    if (speed := max(0, values.get("basic_speed", derived.speed(character)))) != derived.speed(character):
        character = character.but(speed=whole(speed))
    if (move := max(0, int(values.get("basic_move", speed)))) != derived.basic_move(character):
        character = character.but(move=move)
    return character


def with_basic_damage(character: Character, thrust: str, swing: str, doubts: Doubts) -> Character:
    for key, text, ours in (("thrust", thrust, derived.thrust), ("swing", swing, derived.swing)):
        dice = read_dice(text)
        if dice is None:
            doubts.warn(Msg("Basic damage “{dice}” cannot be rolled; our table is used.", dice=text))
        elif character.st > STRONGEST or dice != ours(character, FOURTH_EDITION):
            character = character.but(**{key: dice})
    return character


def with_load(character: Character, pounds: float) -> Character:
    """What its weapons, armor and shield leave of the sheet's load is other gear."""
    return character.but(gear_weight=max(0, round(pounds - derived.load(character, FOURTH_EDITION), 4)))


def with_lift(fighter: Fighter, lift: float) -> Fighter:
    st = fighter.character.st
    if lift == basic_lift(st):
        return fighter
    lifting_st = round(math.sqrt(5 * max(0, lift)))
    return with_offsets(fighter, lift=max(-_MOST_LIFT, min(_MOST_LIFT, lifting_st - st)))


def load_level(pounds: float, lift: float) -> int:
    """The encumbrance that a sheet with this Basic Lift shows, from 0 to 4."""
    return sum(pounds > round(lift * float(times), 4) for times in FOURTH_EDITION.book.load_limits.values())


def with_offsets(fighter: Fighter, **more: int) -> Fighter:
    offsets = fighter.character.offsets
    offsets = offsets.but(**{name: getattr(offsets, name) + amount for name, amount in more.items()})
    return fighter.but(character=fighter.character.but(offsets=offsets))


def with_move(fighter: Fighter, move: int) -> Fighter:
    # Wounds halve the offset along with Move, so it may take several steps to get there.
    for _ in range(_MOST_STEPS):
        missing = move - derived.move(fighter, FOURTH_EDITION)
        if not missing:
            break
        fighter = with_offsets(fighter, move=missing)
    return fighter


def with_parries(fighter: Fighter, weapon: Weapon, lines: tuple[Attack, ...], db: int) -> Weapon:
    modes = tuple(
        mode
        if line.parry is None or not mode.is_melee
        else mode.but(parry_offset=line.parry + db - parry_score(fighter, weapon, mode, FOURTH_EDITION))
        for mode, line in zip(weapon.modes, lines, strict=True)
    )
    return weapon.but(modes=modes)
