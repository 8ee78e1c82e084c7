"""A fighter with only the fields that one half of judging a blow reads.

Fighters that agree in those give the very same object, so the answer for one serves them all. The other
fields are absent, not left at their defaults: a new rule that reads one fails at once, until it is listed.
"""

from collections.abc import Callable
from operator import attrgetter

from hexbattle.memo import remembered
from hexbattle.rules.character import Character
from hexbattle.rules.fighter import KIT, Fighter, Posture

_CONDITION = ("id", "posture", "stunned", "unconscious", "dead", "held_by", "pinned")


def _aspect(*names: str) -> Callable[[Fighter], Fighter]:
    """These fields, and those of the kit."""
    read = attrgetter(*names)

    @remembered(kept=4096)
    def shared(kit: Fighter, *values: object) -> Fighter:
        return Fighter.only(
            **{name: getattr(kit, name) for name in KIT}, **dict(zip(names, values, strict=True))
        )

    return lambda fighter: shared(fighter.kit, *read(fighter))


attacking = _aspect(*_CONDITION, "fallen", "shock", "shock_doubled", "aim", "evaluate", "feint")
defending = _aspect(*_CONDITION, "surprised", "maneuver", "guard", "blocks", "parries", "shield_ready")


def outline(target: Fighter) -> Fighter:
    """What an attacker's skill and choices depend on, unless it strikes at the weapon."""
    return _outline(target.character, target.id, target.name, target.posture, target.has_tumbled)


@remembered(kept=4096)
def _outline(character: Character, id: str, name: str, posture: Posture, has_tumbled: bool) -> Fighter:
    return Fighter.only(character=character, id=id, name=name, posture=posture, has_tumbled=has_tumbled)
