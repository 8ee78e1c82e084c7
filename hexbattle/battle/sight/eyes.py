"""Which figures see anything."""

from hexbattle.battle.figure import PARTY, Figure


def can_see(figure: Figure) -> bool:
    return figure.is_up and not (figure.character.has("blind") or figure.has_effect("blinded"))


def is_watching(figure: Figure) -> bool:
    """Whether the players see through this figure's eyes. A hidden one's sight would give it away."""
    return figure.side == PARTY and not figure.hidden and can_see(figure)
