"""The penalty for distance."""

from bisect import bisect_left

# The table goes on in the same steps, times ten.
_YARDS = [2, 3, 5, 7, *(step * 10**power for power in range(9) for step in (10, 15, 20, 30, 50, 70))]


def range_penalty(yards: float) -> int:
    return -bisect_left(_YARDS, yards)


def longest_range(penalty: int) -> int:
    """The most yards that cost no more than this penalty."""
    return _YARDS[-penalty]
