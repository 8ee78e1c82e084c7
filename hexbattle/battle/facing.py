"""Turning by the sides of a hex. Counterclockwise is positive."""

FEWEST_SIDES_FIRST = (0, 1, -1, 2, -2, 3)  # every turn that a figure can make


def sides_between(facing: int, other: int) -> int:
    """The shortest turn from one facing to the other. A half turn is -3."""
    return (other - facing + 3) % 6 - 3
