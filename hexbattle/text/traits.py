"""Traits in words."""

from typing import get_args

from hexbattle.rules.arms import DamageType
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Mode
from hexbattle.rules.names import folded
from hexbattle.rules.traits import TRAITS, Trait, parse_trait
from hexbattle.text.catalog import tr, trn
from hexbattle.text.isolation import isolated
from hexbattle.text.wording import in_every_language, notation, say, term


def trait_name(trait: Trait) -> str:
    """Such as `Night Vision 5` or `Vulnerability (cr) 2`."""
    subject = f" ({subject_name(trait.subject)})" if trait.subject else ""
    return say(trait.kind.title) + subject + (f" {trait.level}" if trait.kind.levels else "")


def trait_meaning(trait: Trait) -> str:
    return tr(trait.kind.meaning.template, level=trait.level, subject=subject_name(trait.subject))


def played_parts(character: Character) -> list[str]:
    """What a sheet has beyond plain numbers, for the report on an import."""
    parts = [trait_name(parse_trait(text)) for text in character.traits]
    if character.footprint > 1:
        parts.append(trn("stands in {n} hex", "stands in {n} hexes", character.footprint))
    if any(piece.flexible for piece in character.armor):
        parts.append(tr("flexible armor"))
    if character.spells:
        parts.append(tr("spells: {count}", count=len(character.spells)))
    for weapon in character.weapons:
        if kinds := dict.fromkeys(kind for mode in weapon.modes for kind in _special(mode)):
            parts.append(f"{isolated(term(weapon.name))} ({', '.join(kinds)})")
    return list(dict.fromkeys(parts))


def _special(mode: Mode) -> list[str]:
    has = {
        tr("bursts"): mode.rof.is_burst,
        tr("blast"): mode.damage and mode.damage.is_explosive,
        tr("area"): mode.area,
        tr("cone"): mode.cone,
        tr("follow-up"): mode.follow_up,
    }
    return [name for name, is_there in has.items() if is_there]


def subject_name(subject: str) -> str:
    """A type of damage, or a bane, which may be the GM's own words."""
    return notation(subject) if subject in get_args(DamageType) else term(subject)


def general_meaning(name: str) -> str:
    """Of a key of `TRAITS`, before its level and subject are known."""
    return tr(TRAITS[name].meaning.template, level="N", subject="…")


def traits_matching(query: str) -> list[str]:
    """The keys of those with all these words: first in a name of either language, then in the meaning."""
    wanted, ranked = folded(query), []
    for key, kind in TRAITS.items():
        names = [folded(name) for name in (*in_every_language(kind.title), *kind.also_called, key)]
        places = (" ".join(names), " ".join((*names, folded(general_meaning(key)))))
        in_name, anywhere = (all(word in place for word in wanted.split()) for place in places)
        if anywhere:
            begins = any(name.startswith(wanted) for name in names)
            ranked.append((wanted not in names, not begins, not in_name, folded(say(kind.title)), key))
    return [key for *_, key in sorted(ranked)]
