"""Every number, table and switch that an edition settles. A house rule may change any of them."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from hexbattle.model import Model
from hexbattle.rules.arms import DamageType
from hexbattle.rules.book.rows import (
    Criticals,
    Fumble,
    Limit,
    Location,
    Modifier,
    Part,
    RandomLocation,
    Strength,
)
from hexbattle.rules.book.values import Chart, DieWorth, Multiplier, MultiplierOrZero, Portion, times
from hexbattle.rules.dice import Dice

STRONGEST = 40  # above this ST, the sheet gives thrust and swing
# The names of the fields are those of `rules.house` in a file, so they never change.
Path = tuple[str, ...]


class Edition(Model):
    model_config = ConfigDict(defer_build=True)  # Only a house rule needs its schema besides the book's.

    # Damage
    critical_damage: Literal["table", "maximum"]
    armor_beats_average: bool
    average_die: DieWorth
    graze: Portion
    nick: Portion
    wounding: dict[DamageType, Multiplier]
    criticals: Criticals
    fumbles: Chart[Fumble]
    locations: dict[Location, Part]
    random_location: Chart[RandomLocation]
    eye_always_reaches_brain: bool  # otherwise only a missile, or an impaling or piercing blow, does
    through_the_eye: Multiplier  # for a blow that reaches the brain that way
    tight_beams: bool  # may aim at the eyes and the vitals, and are x2 on the vitals
    toxic_by_location: bool
    weak_blows_meet_dr_1: bool  # an armor divisor under 1 meets DR 1 where there is none
    blunt_trauma: bool

    # The sheet
    hp_from: Literal["st", "ht"]
    fp_from: Literal["st", "ht"]
    strength: dict[Annotated[int, Field(ge=1, le=STRONGEST)], Strength]
    strength_cap: Annotated[Limit, Field(ge=1)] | None  # times the weapon's minimum ST
    load_by: Literal["st", "basic_lift"]
    load_limits: dict[Annotated[int, Field(ge=0, le=3)], Multiplier]  # of that, by encumbrance
    load_slows_by: Literal["points", "fifths"]
    armor_weight: MultiplierOrZero
    sheet_offsets: bool  # what an imported sheet has beyond our results counts
    move_breaks_ties: bool

    # The attack
    punch_adds: Modifier
    all_out_damage_per_die: bool  # +1 a die, if that is more than +2
    all_out_ranged_skill: Modifier
    all_out_ranged_skill_only: bool
    on_the_move: Modifier
    evaluate: bool
    snap_shots: bool
    most_extra_aim: Limit
    half_damage_at_range: bool  # at the half-damage range itself, not only beyond it
    acc_at_any_range: bool
    size_for_shots: bool
    size_in_melee: bool
    shots_on_the_move: Literal["wild", "bulk"]
    shots_fumble_by_margin: bool  # on any miss by 10, not only on 17 or 18
    attack_options: bool

    # Defense
    passive_defense: bool
    shield_db: bool
    dodge_from: Literal["move", "speed"]
    defense_base: Modifier  # added to half the skill, for Parry and Block
    two_thirds_parries: bool  # of a staff or a fencing weapon, in place of a bonus and a load penalty
    further_parries: Literal["limited", "penalized"]
    all_out_blocks: Limit
    guard: bool  # All-Out Defense may take +2 to one defense
    retreat_bonus: Modifier  # to a block or an ordinary parry
    retreat_lasts: bool  # against all of that foe's blows; and it takes being on one's feet and not stunned
    close_combat_limits: bool
    block_against_flail: Modifier
    fencing_parries_flail: bool
    parries_thrown: bool
    parries_on_the_move: bool
    unbalanced_needs_ready: bool  # otherwise it stays ready, but cannot parry after attacking
    only_parrying_weapon_breaks: bool

    # Holds and slams
    grapple_by: Literal["attack", "contest"]
    two_handed_hold: Modifier  # to the holder's ST against breaking free, like the next two
    one_handed_pin: Modifier
    two_handed_pin: Modifier
    skill_resists_takedown: bool  # otherwise only ST does
    st_resists_strangling: bool  # otherwise only HT does
    slam_by: Literal["attack", "contest"]

    # Injury
    shock_cap: Limit | None
    shock_by_tenths: bool  # at 20 HP or more
    reeling: Literal["at_three", "under_a_third"]
    halving_rounds_up: bool
    one_knockdown_roll: bool
    eye_blinded_over: Literal["two", "a_tenth"]
    stun_ends_at_start: bool
    death_rolls_every: Literal["five", "full_hp"]
    consciousness_worsens: bool
    fatigue_below_zero: bool

    # Knockback, falls and jumps
    knockback_points: Annotated[Limit, Field(ge=1)] | None  # of damage for each yard; None is ST - 2
    any_cut_knocks_back: bool  # otherwise only one that DR stops
    falls_by: Literal["yards", "velocity"]
    armor_in_a_fall: Limit | None  # the most DR that worn armor gives
    jumps_by: Literal["st", "move"]

    def thrust_and_swing(self, st: int) -> Strength:
        return self.strength[min(max(st, 1), STRONGEST)]

    def average(self, dice: Dice) -> int:
        """Fixed damage's value of these dice: their worth, rounded up, plus the adds."""
        return dice.result(-times(-dice.count, self.average_die))

    def loaded_move(self, move: int, encumbrance: int) -> int:
        slowed = move - encumbrance if self.load_slows_by == "points" else move * (5 - encumbrance) // 5
        return max(1, slowed)

    def is_low(self, left: int, full: int) -> bool:
        """Whether so few HP or FP are left that Move and Dodge are halved."""
        return left <= 3 if self.reeling == "at_three" else left * 3 < full

    def halve(self, number: int) -> int:
        return (number + 1) // 2 if self.halving_rounds_up else number // 2

    def all_out_damage(self, dice: Dice) -> int:
        return max(2, dice.count) if self.all_out_damage_per_die else 2


class Book(Edition):
    """The rules that a battle is played by. `RuleSet.book` makes one of each, so it is hashed by identity."""

    is_fixed: bool  # fixed damage
    changed: frozenset[Path]  # by house rules

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other


def basic_lift(st: int) -> float:
    lift = st * st / 5
    return round(lift) if lift >= 10 else lift
