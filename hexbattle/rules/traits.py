"""The table of traits that the rules play. A sheet writes each as text, such as `night_vision 5`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hexbattle.messages import Msg, Problem
from hexbattle.rules.roll_kinds import Bonuses, to_attacks, to_defenses


@dataclass(frozen=True)
class TraitKind:
    title: Msg
    meaning: Msg  # `{level}` and `{subject}` are filled in when it is shown
    levels: range | None = None  # those that it can have; the first is the usual one
    has_subject: bool = False  # a damage type or a bane, written before the level
    bonuses: Bonuses = field(default_factory=dict)  # for each level
    also_called: tuple[str, ...] = ()  # on sheets, besides its title in either language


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
    if levels and rest and (digits := rest[-1].lstrip("x×+")).lstrip("-").isdecimal():
        level, rest = int(digits[:9]), rest[:-1]
        if level not in levels:
            limits = {"least": levels[0], "most": levels[-1]}
            raise Problem(
                Msg("the level of “{text}” must be from {least} to {most}", text=text[:60], **limits)
            )
    if bool(rest) != TRAITS[name].has_subject:
        sample = str(Trait(name, level, "burn" if TRAITS[name].has_subject else ""))
        raise Problem(Msg("write “{text}” like {sample}", text=text[:60], sample=sample))
    return Trait(name, level, " ".join(rest))


@lru_cache(maxsize=1024)
def trait_levels(written: tuple[str, ...]) -> Mapping[str, int]:
    """By name. Of a trait that is listed twice, the higher level counts."""
    return {trait.name: trait.level for trait in sorted(map(parse_trait, written), key=lambda t: t.level)}
