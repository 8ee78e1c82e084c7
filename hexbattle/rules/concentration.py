"""Keeping a spell of several turns going."""

from hexbattle.rules.fighter import F
from hexbattle.rules.magic_facts import SpellLost
from hexbattle.rules.success import check_grade
from hexbattle.rules.table import Table

_DISTRACTION = -3  # to Will


def distract(table: Table, fighter: F) -> F:
    """A caster who is hurt or defends rolls to keep its spell."""
    if fighter.casting is None:
        return fighter
    will = fighter.character.attribute("will") + _DISTRACTION
    if (
        fighter.stunned
        or fighter.is_down
        or table.roll("concentration", fighter.id, check_grade, will) != "made"
    ):
        return lose_spell(table, fighter)
    return fighter


def lose_spell(table: Table, fighter: F) -> F:
    if fighter.casting is None:
        return fighter
    table.note(SpellLost(fighter.id, spell=fighter.casting.spell))
    return fighter.but(casting=None)
