"""How the editions differ: one record each, which the procedures read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from hexbattle.rules.dice import Dice
from hexbattle.rules.ruleset import RuleSet


def _dice(row: str) -> list[Dice]:
    return [Dice(int(count), int(adds or 0)) for count, _, adds in (d.partition("d") for d in row.split())]


STRONGEST = 40  # above it, the sheet gives thrust and swing
# From ST 9 up.
_THRUST = _dice(
    "1d-2 1d-2 1d-1 1d-1 1d 1d 1d+1 1d+1 1d+2 1d+2 2d-1 2d-1 2d 2d 2d+1 2d+1 2d+2 2d+2 "
    "3d-1 3d-1 3d 3d 3d+1 3d+1 3d+2 3d+2 4d-1 4d-1 4d 4d 4d+1 4d+1"
)
_SWING = _dice(
    "1d-1 1d 1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d 3d+1 3d+2 4d-1 4d 4d+1 4d+2 5d-1 5d "
    "5d+1 5d+1 5d+2 5d+2 6d-1 6d-1 6d 6d 6d+1 6d+1 6d+2 6d+2 7d-1 7d-1"
)


def _strength_table(weak_thrust: str, weak_swing: str) -> Callable[[int], tuple[Dice, Dice]]:
    rows = list(zip(_dice(weak_thrust) + _THRUST, _dice(weak_swing) + _SWING, strict=True))
    return lambda st: rows[min(max(st, 1), len(rows)) - 1]


def basic_lift(st: int) -> float:
    lift = st * st / 5
    return round(lift) if lift >= 10 else lift


@dataclass(frozen=True)
class Edition:
    # The sheet
    hp_from: Literal["st", "ht"]
    fp_from: Literal["st", "ht"]
    strength: Callable[[int], tuple[Dice, Dice]]  # thrust and swing
    strength_cap: int | None  # times the weapon's minimum ST
    load_limits: Callable[[int], list[float]]
    loaded_move: Callable[[int, int], int]
    is_reeling: Callable[[int, int], bool]
    halve: Callable[[int], int]
    has_offsets: bool
    move_breaks_ties: bool

    # The attack
    punch_adds: int
    shock_cap: int | None
    all_out_damage: Callable[[int], int]  # from the number of dice
    all_out_ranged_skill: int | None  # if set, this bonus is the only ranged All-Out Attack
    on_the_move: int
    parries_on_the_move: bool
    has_evaluate: bool
    has_snap_shots: bool
    most_extra_aim: int
    half_damage_at_range: bool  # at the half-damage range itself, not only beyond it
    acc_at_any_range: bool
    size_counts: bool

    # Defense and injury
    has_pd: bool
    has_guard: bool  # All-Out Defense may take +2 to one defense
    unbalanced_needs_ready: bool
    only_parrying_weapon_breaks: bool
    has_one_knockdown_roll: bool
    stun_ends_at_start: bool
    death_step: Callable[[int], int]  # HP between death checks, from full HP
    consciousness_worsens: bool


THIRD = Edition(
    hp_from="ht",
    fp_from="st",
    strength=_strength_table("0d 0d 0d 0d 1d-5 1d-4 1d-3 1d-3", "0d 0d 0d 0d 1d-5 1d-4 1d-3 1d-2"),
    strength_cap=None,
    load_limits=lambda st: [st * times for times in (2, 4, 6, 12)],
    loaded_move=lambda move, encumbrance: move - encumbrance,
    is_reeling=lambda hp, full: hp <= 3,
    halve=lambda number: number // 2,
    has_offsets=False,
    move_breaks_ties=True,
    punch_adds=-2,
    shock_cap=None,
    all_out_damage=lambda dice: 2,
    all_out_ranged_skill=None,
    on_the_move=-5,
    parries_on_the_move=True,
    has_evaluate=False,
    has_snap_shots=True,
    most_extra_aim=3,
    half_damage_at_range=False,
    acc_at_any_range=False,
    size_counts=False,
    has_pd=True,
    has_guard=False,
    unbalanced_needs_ready=True,
    only_parrying_weapon_breaks=False,
    has_one_knockdown_roll=False,
    stun_ends_at_start=True,
    death_step=lambda full: 5,
    consciousness_worsens=False,
)

FOURTH = Edition(
    hp_from="st",
    fp_from="ht",
    strength=_strength_table(
        "1d-6 1d-6 1d-5 1d-5 1d-4 1d-4 1d-3 1d-3", "1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2"
    ),
    strength_cap=3,
    load_limits=lambda st: [basic_lift(st) * times for times in (1, 2, 3, 6)],
    loaded_move=lambda move, encumbrance: move * (5 - encumbrance) // 5,
    is_reeling=lambda hp, full: hp * 3 < full,
    halve=lambda number: (number + 1) // 2,
    has_offsets=True,
    move_breaks_ties=False,
    punch_adds=-1,
    shock_cap=4,
    all_out_damage=lambda dice: max(2, dice),
    all_out_ranged_skill=1,
    on_the_move=-4,
    parries_on_the_move=False,
    has_evaluate=True,
    has_snap_shots=False,
    most_extra_aim=2,
    half_damage_at_range=True,
    acc_at_any_range=True,
    size_counts=True,
    has_pd=False,
    has_guard=True,
    unbalanced_needs_ready=False,
    only_parrying_weapon_breaks=True,
    has_one_knockdown_roll=True,
    stun_ends_at_start=False,
    death_step=lambda full: max(1, full),
    consciousness_worsens=True,
)


def edition(rules: RuleSet) -> Edition:
    return {"3e": THIRD, "4e": FOURTH}[rules.edition]
