"""What lasts on a fighter, and what a poison or a spell can lay on one."""

from typing import Annotated, Literal, get_args

from pydantic import ValidatorFunctionWrapHandler, WrapValidator

from hexbattle.messages import Msg, Problem
from hexbattle.model import Bonus, Count, Model, Name
from hexbattle.rules.dice import Dice
from hexbattle.rules.light import Radius

Limb = Literal["weapon_arm", "shield_arm", "weapon_hand", "shield_hand", "near_leg", "far_leg", "foot"]
EffectKind = Literal[
    "named", "crippled", "off_balance", "dazed", "blinded", "eye_blinded", "deafened", "scarred"
]
# The conditions that can simply be given. The others follow from wounds or maneuvers.
Affliction = Literal[
    "stunned",
    "unconscious",
    "dead",
    "lying",
    "kneeling",
    "sitting",
    "surprised",
    "dazed",
    "off_balance",
    "blinded",
    "eye_blinded",
    "deafened",
    "scarred",
]
AFFLICTIONS: tuple[Affliction, ...] = get_args(Affliction)


class Effect(Model):
    """Something that lasts: a critical's result, a crippled limb, or a `named` spell or fire."""

    kind: EffectKind = "named"
    name: Name = ""
    limb: Limb | None = None  # the one that is crippled
    turns: Count | None = None  # of the figure's own that it has yet to begin; None lasts until removed
    for_fight: bool = False  # ends with the fight
    attack: Bonus = 0
    defense: Bonus = 0
    move: Bonus = 0
    dr: Bonus = 0
    injury: Dice | None = None  # at the start of each turn
    light: Radius = 0  # of the glow about its bearer
    spell: Name = ""  # the id of the `SpellOn` that it ends with

    def renews(self, old: "Effect") -> bool:
        """Whether it takes the place of that one."""
        return old.kind == self.kind == "named" and old.name.casefold() == self.name.casefold()


def _either(value: object, read: ValidatorFunctionWrapHandler) -> object:
    """Reads the one kind that was meant, so that a fault is not reported once for each."""
    if isinstance(value, dict | Effect):
        return Effect.model_validate(value)
    name = "_".join(str(value).casefold().replace("-", " ").split())
    if name not in AFFLICTIONS:
        shown = {"name": str(value)[:40], "known": ", ".join(AFFLICTIONS)}
        raise Problem(Msg("“{name}” is not a condition that can be given; these are: {known}", **shown))
    return read(name)


# A condition's name, or a named effect.
Inflicted = Annotated[Affliction | Effect, WrapValidator(_either)]
