"""Traits in words."""

from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Mode
from hexbattle.rules.traits import Trait, parse_trait
from hexbattle.text.catalog import tr, trn
from hexbattle.text.isolation import isolated
from hexbattle.text.wording import notation, say, term


def trait_name(trait: Trait) -> str:
    """Such as `Night Vision 5` or `Vulnerability (cr) 2`."""
    subject = f" ({notation(trait.subject)})" if trait.subject else ""
    return say(trait.kind.title) + subject + (f" {trait.level}" if trait.kind.levels else "")


def trait_meaning(trait: Trait) -> str:
    return tr(trait.kind.meaning.template, level=trait.level, subject=notation(trait.subject))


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
        tr("bursts"): mode.rof.shots * mode.rof.pellets > 1,
        tr("blast"): mode.damage and mode.damage.is_explosive,
        tr("area"): mode.area,
        tr("cone"): mode.cone,
        tr("follow-up"): mode.follow_up,
    }
    return [name for name, is_there in has.items() if is_there]
