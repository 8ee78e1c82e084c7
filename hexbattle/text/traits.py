"""Traits in words."""

from hexbattle.rules.traits import Trait
from hexbattle.text.catalog import tr
from hexbattle.text.wording import notation, say


def trait_name(trait: Trait) -> str:
    """Such as `Night Vision 5` or `Vulnerability (cr) 2`."""
    subject = f" ({notation(trait.subject)})" if trait.subject else ""
    return say(trait.kind.title) + subject + (f" {trait.level}" if trait.kind.levels else "")


def trait_meaning(trait: Trait) -> str:
    return tr(trait.kind.meaning.template, level=trait.level, subject=notation(trait.subject))
