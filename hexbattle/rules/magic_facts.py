"""What the log keeps of a spell, under its headline."""

from typing import Literal, get_args

from hexbattle.rules.fact import OWN, Fact, Own, fact

Mishap = Literal[
    "caller", "drained", "reversed", "on_caster", "on_friend", "fizzle", "dazzle", "stun", "burn", "forgotten"
]
MISHAPS: tuple[Mishap, ...] = get_args(Mishap)


@fact("spell_lost", OWN)
class SpellLost(Fact):
    """A caster has been thrown off a spell that it had begun."""

    spell: Own[str]


@fact("backfire")
class Backfire(Fact):
    """A suggestion to the GM after a critical failure. Nothing of it is played."""

    mishap: Mishap


@fact("to_resist")
class ToResist(Fact):
    """The caster's margin, which the roll that follows has to match."""

    margin: int


@fact("missile_in_hand", OWN)
class MissileInHand(Fact):
    damage: Own[str | None] = None


@fact("healing_rolled", OWN)
class HealingRolled(Fact):
    """What the dice of a healing come to with their adds."""

    dice: Own[str]
    amount: Own[int]


MagicFact = SpellLost | Backfire | ToResist | MissileInHand | HealingRolled
