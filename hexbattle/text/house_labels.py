"""The plain name of every switch and every field of the rule book. The editor is built from these.

A new house option takes a field in `Edition`, a label here, and its Russian.
"""

from collections.abc import Mapping
from typing import NamedTuple

from hexbattle.text.catalog import later


class Label(NamedTuple):
    title: str
    note: str = ""
    choices: Mapping[str, str] = {}  # the names of its values, or of a table's keys
    blank: str = ""  # what it means to give no value


SWITCHES = {
    "edition": Label(later("Edition"), choices={"3e": later("Classic 3e"), "4e": later("Fourth edition")}),
    "damage": Label(
        later("Damage"), choices={"rolled": later("Rolled damage"), "fixed": later("Fixed damage")}
    ),
    "hit_locations": Label(later("Hit locations"), later("Off: every blow strikes the torso.")),
    "shock": Label(later("Shock"), later("Injury lowers skill on the next turn.")),
    "tactical": Label(later("Facing and tactical movement"), later("Arcs and turning costs.")),
    "maneuver_limits": Label(later("Maneuver limits"), later("An Attack allows one step, and so on.")),
    "knockback": Label(later("Knockback"), later("A heavy blow pushes its target back.")),
    "block_two_thirds": Label(
        later("Block at two thirds of Shield"), later("In place of a half. Third edition only.")
    ),
    "tech_level": Label(later("Tech level"), later("Decides how much First Aid heals.")),
}
MEANINGS = {
    "3e": later("Passive defense, Dodge equal to Move, HP equal to HT."),
    "4e": later("No passive defense; HP equal to ST. Wounds are kept."),
    "rolled": later("Damage dice are rolled after each hit."),
    "fixed": later("A hit does average damage; a miss or a defense off by 1 grazes."),
}

DAMAGE_TYPES = {
    "cr": later("Crushing"),
    "cut": later("Cutting"),
    "imp": later("Impaling"),
    "pi-": later("Small piercing"),
    "pi": later("Piercing"),
    "pi+": later("Large piercing"),
    "pi++": later("Huge piercing"),
    "burn": later("Burning damage"),
    "cor": later("Corrosion"),
    "tox": later("Toxic"),
    "fat": later("Fatigue damage"),
}
_ST_OR_HT = {"st": later("ST"), "ht": later("HT")}
_NO_LIMIT = later("no limit")

_DAMAGE = {
    "wounding": Label(
        later("Wounding"),
        later("What passes DR is multiplied by this, unless the location or a trait has its own multiplier."),
        DAMAGE_TYPES,
    ),
    "critical_damage": Label(
        later("A critical hit"),
        choices={"table": later("rolls on the table"), "maximum": later("does maximum damage")},
    ),
    "armor_beats_average": Label(
        later("Armor beats the average blow"),
        later("With rolled damage, a blow injures only if its mean is more than DR. Criticals are exempt."),
    ),
    "average_die": Label(later("A die's worth"), later("For fixed damage. The sum is rounded up.")),
    "graze": Label(
        later("A graze's share"), later("For fixed damage: the attack or the defense is off by 1.")
    ),
    "nick": Label(later("A nick's share"), later("For fixed damage: both are off by 1.")),
}
_ATTACK = {
    "punch_adds": Label(later("A punch's damage"), later("Added to thrust.")),
    "all_out_damage_per_die": Label(
        later("All-Out Attack gives +1 damage a die"), later("If that is more than the usual +2.")
    ),
    "all_out_ranged_skill": Label(later("All-Out Attack's bonus to a shot")),
    "all_out_ranged_skill_only": Label(
        later("An all-out shot has only that bonus"), later("No extra damage, and no second shot.")
    ),
    "on_the_move": Label(later("An attack on the move"), later("Added to skill.")),
    "evaluate": Label(later("The Evaluate maneuver")),
    "snap_shots": Label(
        later("Snap shots"), later("An unaimed shot is at −4 if skill is under the weapon's SS.")
    ),
    "most_extra_aim": Label(later("The most that further Aim adds")),
    "half_damage_at_range": Label(
        later("Damage is halved at the half-damage range itself"), later("Off: only beyond it.")
    ),
    "acc_at_any_range": Label(later("Acc counts at any range"), later("Off: not past half-damage range.")),
    "size_for_shots": Label(later("The target's size counts for a shot")),
    "size_in_melee": Label(
        later("Size counts in melee"), later("The target's less the attacker's, at most +4.")
    ),
    "shots_on_the_move": Label(
        later("A shot on the move"),
        choices={"wild": later("is as wild as a blow"), "bulk": later("takes −2, or the weapon's Bulk")},
    ),
    "shots_fumble_by_margin": Label(
        later("A shot that misses by 10 fumbles"), later("Otherwise only a 17 or an 18 can.")
    ),
    "attack_options": Label(
        later("Options of attack and defense"), later("Deceptive Attack, Rapid Strike and the rest.")
    ),
    "tight_beams": Label(
        later("A tight beam can aim at the eyes and the vitals"), later("It is ×2 on the vitals.")
    ),
}
_DEFENSE = {
    "passive_defense": Label(
        later("Passive defense"), later("Armor and shields add their PD to the defense roll.")
    ),
    "shield_db": Label(later("A shield adds its DB to active defenses")),
    "dodge_from": Label(
        later("Dodge equals"), choices={"move": later("Move"), "speed": later("Speed + 3 − encumbrance")}
    ),
    "defense_base": Label(later("The base of Parry and Block"), later("Added to half the skill.")),
    "two_thirds_parries": Label(
        later("A staff or a fencing weapon parries at two thirds"),
        later("Off: a staff has a bonus, and load hinders fencing."),
    ),
    "further_parries": Label(
        later("Further parries in a turn"),
        choices={"limited": later("are limited in number"), "penalized": later("take a penalty")},
    ),
    "all_out_blocks": Label(later("Blocks a turn with All-Out Defense")),
    "guard": Label(later("All-Out Defense may take +2 to one defense")),
    "retreat_bonus": Label(later("A retreat's bonus"), later("To a block or an ordinary parry.")),
    "retreat_lasts": Label(
        later("A retreat serves against all of that foe's blows"),
        later("But the stunned, sitting and kneeling have none."),
    ),
    "close_combat_limits": Label(
        later("Close combat limits defenses"), later("No block, and no parry with a long weapon.")
    ),
    "block_against_flail": Label(later("A block against a flail")),
    "fencing_parries_flail": Label(later("A fencing weapon can parry a flail")),
    "parries_thrown": Label(later("Thrown weapons can be parried")),
    "parries_on_the_move": Label(later("A parry is allowed after an attack on the move")),
    "unbalanced_needs_ready": Label(
        later("An unbalanced weapon needs a Ready"),
        later("Off: it stays ready, but cannot parry after attacking."),
    ),
    "only_parrying_weapon_breaks": Label(
        later("Only the parrying weapon can break"), later("Off: whichever is much the lighter.")
    ),
}
_AGAINST_BREAKING_FREE = later("Added to the holder's ST against breaking free.")
_HOLDS = {
    "grapple_by": Label(
        later("A grapple is"), choices={"attack": later("an attack"), "contest": later("a contest")}
    ),
    "two_handed_hold": Label(later("A hold with two hands"), _AGAINST_BREAKING_FREE),
    "one_handed_pin": Label(later("A pin with one hand"), _AGAINST_BREAKING_FREE),
    "two_handed_pin": Label(later("A pin with two hands"), _AGAINST_BREAKING_FREE),
    "skill_resists_takedown": Label(later("Grappling skill resists a takedown"), later("Off: only ST does.")),
    "st_resists_strangling": Label(later("ST resists strangling"), later("Off: only HT does.")),
    "slam_by": Label(
        later("A slam is"), choices={"attack": later("an attack"), "contest": later("a contest")}
    ),
}
_INJURY = {
    "shock_cap": Label(later("The greatest shock penalty"), blank=_NO_LIMIT),
    "reeling": Label(
        later("Move and Dodge are halved"),
        choices={"at_three": later("at 3 HP"), "under_a_third": later("under a third of HP")},
    ),
    "halving_rounds_up": Label(later("That half is rounded up")),
    "one_knockdown_roll": Label(
        later("One HT roll decides stun, falling and knockout"),
        later("Off: a major wound always stuns, and the others have a roll each."),
    ),
    "stun_ends_at_start": Label(
        later("The roll to shake off stun starts the turn"), later("Off: it ends the turn.")
    ),
    "eye_blinded_over": Label(
        later("An eye is blinded by injury over"),
        choices={"two": later("2 HP"), "a_tenth": later("a tenth of HP")},
    ),
    "eye_always_reaches_brain": Label(
        later("Any blow to the eye reaches the brain"), later("Off: only a point or a missile does.")
    ),
    "through_the_eye": Label(later("The multiplier for reaching the brain through the eye")),
    "toxic_by_location": Label(later("A location multiplies toxic damage")),
    "weak_blows_meet_dr_1": Label(later("An armor divisor under 1 meets at least DR 1")),
    "blunt_trauma": Label(
        later("Blunt trauma"), later("A heavy blow injures through flexible armor that stops it.")
    ),
    "knockback_points": Label(later("Damage for each yard of knockback"), blank=later("ST − 2")),
    "any_cut_knocks_back": Label(
        later("Any cut knocks back"), later("Off: only crushing does, and a cut that DR stops.")
    ),
    "falls_by": Label(
        later("The damage of a fall goes by"),
        choices={"yards": later("a die for each yard"), "velocity": later("velocity and HP")},
    ),
    "armor_in_a_fall": Label(later("The most DR of worn armor in a fall"), blank=_NO_LIMIT),
    "jumps_by": Label(
        later("A jump's length in feet"), choices={"st": later("ST − 3"), "move": later("2 × Move − 3")}
    ),
    "shock_by_tenths": Label(
        later("The big feel less shock"), later("From 20 HP up, it is −1 for each tenth of them.")
    ),
    "fatigue_below_zero": Label(
        later("FP can go below 0"), later("Each one then costs 1 HP. Otherwise a figure collapses at 0.")
    ),
    "death_rolls_every": Label(
        later("Below −HP, death is rolled for"),
        choices={"five": later("every 5 HP"), "full_hp": later("at each multiple of HP")},
    ),
    "consciousness_worsens": Label(
        later("Staying conscious gets harder"), later("−1 for each full HP below 0.")
    ),
}
_SHEET = {
    "hp_from": Label(later("HP equal"), choices=_ST_OR_HT),
    "fp_from": Label(later("FP equal"), choices=_ST_OR_HT),
    "strength_cap": Label(
        later("The most ST that counts for damage"), later("Times the weapon's minimum ST."), blank=_NO_LIMIT
    ),
    "load_by": Label(
        later("Load is measured in"), choices={"st": later("ST"), "basic_lift": later("Basic Lift")}
    ),
    "load_limits": Label(
        later("Load limits"),
        later("The most pounds at each level of encumbrance, as so many times that measure."),
        {
            "0": later("no encumbrance"),
            "1": later("light encumbrance"),
            "2": later("medium encumbrance"),
            "3": later("heavy encumbrance"),
        },
    ),
    "load_slows_by": Label(
        later("Each level of encumbrance takes"),
        choices={"points": later("1 from Move"), "fifths": later("a fifth of Move")},
    ),
    "armor_weight": Label(later("Worn armor's weight is multiplied by")),
    "sheet_offsets": Label(
        later("An imported sheet's own bonuses count"),
        later("What it gives beyond the numbers worked out here."),
    ),
    "move_breaks_ties": Label(later("At equal Speed, the greater Move acts first")),
}

# The editor's pages of options, in order.
SECTIONS = {
    later("Damage"): _DAMAGE,
    later("Attacks and shots"): _ATTACK,
    later("Defenses"): _DEFENSE,
    later("Holds and slams"): _HOLDS,
    later("Shock, stun and death"): _INJURY,
    later("The sheet and load"): _SHEET,
}

# The tables, by where they are in the book.
TABLES = {
    ("criticals", "body"): Label(later("Critical hits: body")),
    ("criticals", "head"): Label(later("Critical hits: head")),
    ("fumbles",): Label(later("Fumbles")),
    ("locations",): Label(
        later("Locations and crippling"), later("A limb is crippled by injury over its share of HP.")
    ),
    ("random_location",): Label(later("Random location"), later("Where a blow lands when nobody aims it.")),
    ("strength",): Label(later("Damage from ST")),
}
WOUNDING_BY_LOCATION = Label(
    later("Wounding by location"),
    later("A number here replaces the ordinary multiplier, which is shown faintly."),
)

# The fields of the tables' rows.
COLUMNS = {
    "text": Label(later("In your words")),
    "damage": Label(later("Damage"), choices={"normal": later("as usual"), "full": later("full damage")}),
    "times": Label(later("Multiplied by")),
    "dr": Label(
        later("DR"),
        choices={
            "whole": later("counts in full"),
            "half": later("half, rounded down"),
            "half_up": later("half, rounded up"),
            "none": later("does not count"),
        },
    ),
    "effect": Label(later("Effect"), blank=later("no effect")),
    "if_wounded": Label(later("Only if it wounds")),
    "most": Label(later("Injury at most"), later("Unless the blow is crushing."), blank=_NO_LIMIT),
    "from_behind": Label(later("From the rear"), blank=later("the same")),
    "off_trunk": Label(
        later("Off the trunk"), later("Anywhere but the torso and vitals."), blank=later("the same")
    ),
    "thrust": Label(later("Thrust")),
    "swing": Label(later("Swing")),
}
PART_COLUMNS = {
    "exists": Label(later("In use"), later("Whether it can be aimed at.")),
    "to_hit": Label(later("To hit")),
    "dr": Label(later("Bone DR")),
    "cripples": Label(later("Crippled over"), later("A share of HP."), blank=later("never")),
    "knockdown": Label(later("Knockdown"), later("Added to the one HT roll after a major wound here.")),
    "pointed_only": Label(later("Points only"), later("Only impaling and piercing attacks can aim at it.")),
    "near_miss": Label(
        later("A miss by 1 strikes the torso"),
        choices={
            "never": later("never"),
            "swung": later("with a swing"),
            "pointed": later("with a point"),
            "always": later("always"),
        },
    ),
}
