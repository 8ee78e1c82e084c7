"""What the map knows about an attack, and what the GM chooses for it."""

from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache
from typing import Literal

from hexbattle.frozen import frozen
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.locations import Aim

Arc = Literal["front", "left", "right", "rear"]
AllOut = Literal["skill", "damage", "double", "feint"]


@frozen
class Situation:
    yards: int = 1
    arc: Arc = "front"  # of the defender, that the attack comes from
    light: int = 0
    cover: int = 0
    foes_between: int = 0
    others_between: int = 0
    is_wild: bool = False  # the target is not in front of the attacker
    has_run: bool = False  # the attacker moved more than a step
    has_overrun: bool = False  # and more than an All-Out Attack allows
    blocks_blows: bool = False
    blocks_shots: bool = False
    has_closed_in: bool = False  # the attacker has come to its hex in this turn
    can_retreat: bool = True
    entangled: str | None = None  # the id of the other in the target's hold, if the attacker is outside it
    is_stray: bool = False  # the blow has missed that other figure, and is rolled again at this one
    is_at_hex: bool = False  # the target only stands in for a hex


# Equal ones are mostly one object, and so a blow that has been judged before is known again.
shared_situation = lru_cache(maxsize=8192)(Situation)


@frozen
class Strike:
    """One blow's choices. A defense is `dodge`, `block`, `parry`, `parry:ID`, `none`, or None: the best."""

    weapon: Weapon
    mode: Mode
    at: Aim = "torso"
    defense: str | None = None
    second_defense: str | None = None
    retreat: bool = False
    target: str | None = None  # the id of a later blow's target, if that is not the first blow's
    banes: tuple[str, ...] = ()  # what the weapon is, beyond its type of damage, such as silver
    shots: int | None = None  # None: all that it can fire


@frozen
class Orders:
    """The choices for a whole attack. The GM's modifiers replace those of the same reason."""

    first: Strike
    all_out: AllOut | None = None
    # By the blow's number, from 1. A later blow that is not here repeats the first as far as it can.
    later: Mapping[int, Strike] = field(default_factory=dict)
    skill_modifiers: Mapping[str, int] = field(default_factory=dict)
    defense_modifiers: Mapping[str, int] = field(default_factory=dict)
    options: Mapping[str, int] = field(default_factory=dict)  # keys of `OPTIONS`, with their levels
    spares_the_fallen: bool = False  # a later blow is not struck at one whom an earlier has put down
    divers: tuple[str, ...] = ()  # the ids of those who dive if a blast, an area or a cone reaches them
    all_dive: bool = False  # so does any other who can, wherever it lands, but for the attacker
    non_divers: frozenset[str] = frozenset()  # the ids of those whom `all_dive` leaves out
