"""The table of traits that the rules play. A sheet writes each as text, such as `night_vision 5`."""

from collections.abc import Mapping
from dataclasses import field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.rules.arms import DamageType, damage_type_of
from hexbattle.rules.book.rows import Location
from hexbattle.rules.roll_kinds import Bonuses, to_attacks, to_defenses, to_ht_rolls


@frozen
class TraitKind:
    title: Msg
    meaning: Msg  # `{level}` and `{subject}` are filled in when it is shown
    levels: range | None = None  # those that are offered; the first is the usual one
    least: int = 1  # the lowest level that a sheet may have
    has_subject: bool = False  # a damage type or a bane, written before the level
    bonuses: Bonuses = field(default_factory=dict)  # for each level
    changes_injury: bool = False  # `rules.tolerance` reads it, and the next three
    wounding: Mapping[DamageType, Fraction] = field(default_factory=dict)  # in place of the ordinary ones
    lacks: tuple[Location, ...] = ()
    wounds_as: Mapping[Location, Location] = field(default_factory=dict)
    also_called: tuple[str, ...] = ()  # on sheets, besides its title in either language


def _piercing(*divisors: int) -> dict[DamageType, Fraction]:
    """From what impaling and huge piercing are divided by, down to small piercing."""
    huge, large, plain, small = (Fraction(1, divisor) for divisor in divisors)
    return {"imp": huge, "pi++": huge, "pi+": large, "pi": plain, "pi-": small}


_LEVELS = range(1, 101)

TRAITS: dict[str, TraitKind] = {
    "combat_reflexes": TraitKind(
        Msg("Combat Reflexes"), Msg("+1 to every active defense."), bonuses=to_defenses(1)
    ),
    "high_pain_threshold": TraitKind(
        Msg("High Pain Threshold"),
        Msg("No shock, and in fourth edition +3 to the knockdown roll."),
        bonuses={"stagger": 3},
    ),
    "ambidextrous": TraitKind(Msg("Ambidexterity"), Msg("No penalty for the off hand.")),
    "one_eye": TraitKind(
        Msg("One Eye"), Msg("−1 to melee attacks, −3 to ranged ones."), bonuses={"melee": -1, "ranged": -3}
    ),
    "blind": TraitKind(Msg("Blindness"), Msg("Attacks at −6, whatever the light."), bonuses=to_attacks(-6)),
    "unliving": TraitKind(
        Msg("Unliving"),
        Msg("Impaling and piercing injure less, except in the brain, eyes, neck and vitals."),
        changes_injury=True,
        wounding=_piercing(1, 2, 3, 5),
    ),
    "homogenous": TraitKind(
        Msg("Homogenous"),
        Msg("Impaling and piercing injure much less, and no part is more tender than another."),
        changes_injury=True,
        wounding=_piercing(2, 3, 5, 10),
        also_called=("Homogeneous",),
    ),
    "diffuse": TraitKind(
        Msg("Diffuse"),
        Msg("A point or a bullet injures at most 1, and anything else but a blast at most 2."),
        changes_injury=True,
    ),
    "no_brain": TraitKind(
        Msg("No Brain"),
        Msg("A blow to the brain or the eye wounds as one to the head."),
        changes_injury=True,
        wounds_as={"brain": "head", "eye": "head", "eye_slit": "head"},
    ),
    "no_vitals": TraitKind(
        Msg("No Vitals"),
        Msg("A blow to the vitals or the groin wounds as one to the torso."),
        changes_injury=True,
        wounds_as={"vitals": "torso", "groin": "torso"},
    ),
    "no_head": TraitKind(
        Msg("No Head"),
        Msg("It has no head, brain or eyes to strike."),
        changes_injury=True,
        lacks=("head", "brain", "eye", "eye_slit"),
    ),
    "no_neck": TraitKind(
        Msg("No Neck"), Msg("It has no neck to strike."), changes_injury=True, lacks=("neck",)
    ),
    "no_limbs": TraitKind(
        Msg("No Limbs"),
        Msg("It has no arms or legs to strike."),
        changes_injury=True,
        lacks=("weapon_arm", "shield_arm", "weapon_hand", "shield_hand", "near_leg", "far_leg", "foot"),
    ),
    "no_eyes": TraitKind(
        Msg("No Eyes"), Msg("It has no eyes to strike."), changes_injury=True, lacks=("eye", "eye_slit")
    ),
    "vulnerability": TraitKind(
        Msg("Vulnerability"),
        Msg("Injury from {subject} is multiplied by {level}."),
        range(2, 101),
        has_subject=True,
        changes_injury=True,
    ),
    "immune": TraitKind(
        Msg("Immunity"), Msg("It takes no injury from {subject}."), has_subject=True, changes_injury=True
    ),
    "damage_reduction": TraitKind(
        Msg("Damage Reduction"),
        Msg("Injury is divided by {level}, rounded up."),
        range(2, 1001),
        changes_injury=True,
    ),
    "unnatural": TraitKind(Msg("Unnatural"), Msg("It dies at minus its full HP, with no roll.")),
    "hard_to_kill": TraitKind(
        Msg("Hard to Kill"), Msg("+{level} to death rolls."), _LEVELS, bonuses={"death": 1}
    ),
    "hard_to_subdue": TraitKind(
        Msg("Hard to Subdue"),
        Msg("+{level} to rolls to stay standing and conscious."),
        _LEVELS,
        bonuses={"knockdown": 1, "stagger": 1, "knockout": 1, "consciousness": 1},
    ),
    "fit": TraitKind(Msg("Fit"), Msg("+{level} to every HT roll."), _LEVELS, bonuses=to_ht_rolls(1)),
    "low_pain_threshold": TraitKind(
        Msg("Low Pain Threshold"),
        Msg("Double shock, and −4 to the knockdown roll."),
        bonuses={"knockdown": -4, "stagger": -4},
    ),
    "regeneration": TraitKind(
        Msg("Regeneration"), Msg("{level} HP come back as each of its turns begins."), range(1, 10_001)
    ),
    "night_vision": TraitKind(
        Msg("Night Vision"), Msg("Darkness that is not total counts {level} less."), _LEVELS
    ),
    "dark_vision": TraitKind(Msg("Dark Vision"), Msg("Darkness never counts."), also_called=("Infravision",)),
    "peripheral_vision": TraitKind(
        Msg("Peripheral Vision"),
        Msg("It defends its sides at no penalty, and its rear at −2 without a block."),
    ),
    "vision_360": TraitKind(
        Msg("360° Vision"), Msg("It defends its sides and rear at no penalty, but cannot block behind it.")
    ),
    "magery": TraitKind(
        Msg("Magery"),
        Msg("A missile spell grows by {level} energy a turn, for up to three turns."),
        _LEVELS,
        least=0,
        also_called=("Magical Aptitude",),
    ),
    "magic_resistance": TraitKind(
        Msg("Magic Resistance"),
        Msg("Spells are cast on it at −{level}, and it resists them at +{level}."),
        _LEVELS,
    ),
    "flight": TraitKind(
        Msg("Flight"), Msg("Terrain costs it nothing more, and it does not fall into a drop while conscious.")
    ),
    "extra_attack": TraitKind(
        Msg("Extra Attack"), Msg("Blows more with each Attack or All-Out Attack: {level}."), range(1, 21)
    ),
    "weapon_master": TraitKind(
        Msg("Weapon Master"),
        Msg("Half the penalty for a Rapid Strike and for further parries."),
        also_called=("Trained by a Master",),
    ),
    "heroic_archer": TraitKind(
        Msg("Heroic Archer"),
        Msg("With a bow: Acc without aiming, no penalty on the move, and quicker reloading."),
    ),
}


class Trait(NamedTuple):
    """One trait of a character."""

    name: str  # a key of `TRAITS`
    level: int = 1
    subject: str = ""

    @property
    def kind(self) -> TraitKind:
        return TRAITS[self.name]

    def __str__(self) -> str:
        level = str(self.level) if self.kind.levels else ""
        return " ".join(filter(None, (self.name, self.subject, level)))


@lru_cache(maxsize=1024)
def parse_trait(text: str) -> Trait:
    """`Night Vision 5` is as good as `night_vision 5`. A level that is left out is the usual one."""
    words = text.casefold().split()
    length = next((n for n in range(len(words), 0, -1) if "_".join(words[:n]) in TRAITS), 0)
    if not length:
        raise Problem(
            Msg("“{text}” is no trait that is played; there are: {names}", text=text[:60], names=(*TRAITS,))
        )
    name, rest = "_".join(words[:length]), words[length:]
    levels = TRAITS[name].levels
    level = levels[0] if levels else 1
    if levels and rest and (digits := rest[-1].lstrip("x×+")).removeprefix("-").isdecimal():
        level, rest = int(digits[:9]), rest[:-1]
        if not TRAITS[name].least <= level <= levels[-1]:
            limits = {"least": TRAITS[name].least, "most": levels[-1]}
            raise Problem(
                Msg("the level of “{text}” must be from {least} to {most}", text=text[:60], **limits)
            )
    if bool(rest) != TRAITS[name].has_subject:
        sample = str(Trait(name, level, "burn" if TRAITS[name].has_subject else ""))
        raise Problem(Msg("write “{text}” like {sample}", text=text[:60], sample=sample))
    subject = " ".join(rest)
    return Trait(name, level, damage_type_of(subject) or subject)


@lru_cache(maxsize=1024)
def trait_levels(written: tuple[str, ...]) -> Mapping[str, int]:
    """By name. Of a trait that is listed twice, the higher level counts."""
    return {trait.name: trait.level for trait in sorted(map(parse_trait, written), key=lambda t: t.level)}
