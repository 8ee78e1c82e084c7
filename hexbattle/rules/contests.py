"""Quick contests, and the feint."""

from hexbattle.rules import derived
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.success import Attempt, attempt, contested
from hexbattle.rules.table import Table


def contest(
    table: Table, first: str, first_score: int, second: str, second_score: int
) -> tuple[Attempt, Attempt]:
    """Both roll, and the higher margin wins."""
    ours = table.roll("contest", first, contested, first_score)
    return ours, table.roll("resist", second, contested, second_score)


def best_weapon_skill(fighter: Fighter) -> int:
    """With what it holds or was born with; DX if that is nothing."""
    character = fighter.character
    weapons = (*fighter.held, *(weapon for weapon in character.weapons if weapon.natural))
    skills = [derived.plain_skill(character, w, mode) for w in weapons for mode in w.modes if mode.is_melee]
    return max(skills, default=character.dx)


def feint_margin(table: Table, feinter: Fighter, skill: int, foe: Fighter) -> int:
    """What comes off the foe's defenses."""
    return table.stage(feint_contest, feinter.id, skill, foe.id, feint_resistance(foe))


def feint_resistance(fighter: Fighter) -> int:
    shield = fighter.character.level("Shield") if fighter.character.shield else 0
    return max(best_weapon_skill(fighter), shield, fighter.character.dx)


def feint_contest(table: Table, feinter: str, skill: int, foe: str, resistance: int) -> int:
    """Unlike other contests it asks whether each roll is made, and a 17 or 18 never is."""
    feint = table.roll("contest", feinter, attempt, skill)
    guard = table.roll("resist", foe, attempt, resistance)
    return max(0, feint.margin - max(0, guard.margin))
