"""The strikes that a tactic may choose among."""

from typing import NamedTuple

from hexbattle.memo import by_sheet
from hexbattle.rules import hands
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Strike


class Arms(NamedTuple):
    """What a figure could strike with now."""

    strikes: list[Strike]
    distances: frozenset[int]  # of those in melee
    can_shoot: bool
    is_armed: bool  # It has something better than bare hands ready, or owns nothing better.


def arms_of(figure: Fighter, rules: RuleSet) -> Arms:
    """Throwing its only weapon away, or kicking when it has a sword, is never the usual thing."""
    return _arms_of(figure.kit, rules)


@by_sheet
def _arms_of(figure: Fighter, rules: RuleSet) -> Arms:
    usable, held = filter(hands.is_usable, hands.at_hand(figure, rules)), figure.held
    weapons = [weapon for weapon in usable if not needs_a_spell(figure.character, weapon)]
    strikes = [
        Strike(weapon, mode)
        for weapon in hands.armed(weapons)
        for mode in weapon.modes
        if mode.is_known and not (mode.thrown and any(other.is_melee for other in weapon.modes))
        if not hands.why_not_ready(figure, weapon, mode)
    ]
    return Arms(
        strikes,
        frozenset(yards for s in strikes for yards in hands.reach_now(figure, s.weapon, s.mode)),
        can_shoot=any(not strike.mode.is_melee for strike in strikes),
        is_armed=any(strike.weapon in held for strike in strikes) if held else not figure.character.weapons,
    )


def needs_a_spell(character: Character, weapon: Weapon) -> bool:
    """A sheet may list a spell such as Flame Jet among its attacks too. A tactic gets no magic for free."""
    is_named = weapon.natural and any(spell.name == weapon.name for spell in character.spells)
    return is_named and weapon in character.weapons
