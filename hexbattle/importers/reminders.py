"""Reminders that name a trait which the rules play, as on sheets that an earlier release imported."""

from functools import lru_cache

from hexbattle.importers.traits import Listed, Sorted, read_trait, read_traits
from hexbattle.model import LONGEST_NOTES
from hexbattle.rules.character import MOST_REMINDERS, Character
from hexbattle.rules.traits import Trait, parse_trait


def playable(character: Character) -> tuple[Trait, ...]:
    """The traits among its reminders that it does not have yet."""
    return _playable(character.reminders, character.traits) if character.reminders else ()


def with_reminders_played(character: Character) -> Character:
    """Those become traits. On an imported sheet, what has no part in a fight moves to the notes."""
    if not (new := playable(character)):
        return character
    traits = (*character.traits, *map(str, new))[:MOST_REMINDERS]
    found = _sorted(character.reminders)
    notes = "\n\n".join(filter(None, (character.notes, "; ".join(found.others))))
    if character.source and len(notes) <= LONGEST_NOTES:
        return character.but(traits=traits, reminders=found.reminders, notes=notes)
    verdicts = {text: read_trait(Listed(text)) for text in character.reminders}
    left = (verdict.rest if verdict.played else text for text, verdict in verdicts.items())
    return character.but(traits=traits, reminders=tuple(filter(None, left)))


def _sorted(reminders: tuple[str, ...]) -> Sorted:
    return read_traits(map(Listed, reminders))


@lru_cache(maxsize=4096)
def _playable(reminders: tuple[str, ...], traits: tuple[str, ...]) -> tuple[Trait, ...]:
    had = {(trait.name, trait.subject) for trait in map(parse_trait, traits)}
    found = map(parse_trait, _sorted(reminders).played)
    return tuple(trait for trait in found if (trait.name, trait.subject) not in had)
