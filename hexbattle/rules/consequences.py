"""What the rules decide but only the map can carry out. `battle.fight.aftermath` applies each."""

from hexbattle.frozen import frozen
from hexbattle.rules.equipment import Weapon


@frozen
class Drop:
    """A weapon comes to the ground, at its owner's feet or at those of the one it was thrown at."""

    who: str
    weapon: Weapon
    thrown_at: str | None = None
    fired: int = 0  # shots since it was loaded


@frozen
class Retreat:
    """A defender steps back from its attacker."""

    who: str
    attacker: str


@frozen
class Push:
    """Knockback: straight away from the attacker, or from the hex at the center of its blast."""

    who: str
    attacker: str
    yards: int
    center: tuple[int, int] | None = None


Consequence = Drop | Retreat | Push
