"""The scales on which a GM scores a game session, and what a module's scores come to."""

from collections.abc import Iterable

ROLEPLAY = tuple(range(-5, 6))
PROGRESS = tuple(range(-2, 5))
FAILURE = (0, -4, -5)
# The rules ask only that a bonus be small; this much catches a slip of the finger.
BONUS = tuple(range(-10, 11))

SCALES = {"progress": PROGRESS, "failure": FAILURE, "roleplay": ROLEPLAY, "bonus": BONUS}


def module_gain(session_scores: Iterable[int]) -> int:
    """A bad session lowers the module's sum, but a bad module takes nothing away."""
    return max(0, sum(session_scores))
