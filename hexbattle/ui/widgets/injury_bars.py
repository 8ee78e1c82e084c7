"""How the charts of a blow's odds share its injuries out among their bars."""

from hexbattle.rules.odds import Odds

_MOST_BARS = 24


def injury_bars(chances: Odds, worst: int) -> list[float]:
    """The chance of each injury from 1 to `worst`. Very many amounts share bars."""
    bars = [0.0] * min(worst, _MOST_BARS)
    for points, ways in chances.injuries.items():
        if points:
            bars[(points - 1) * len(bars) // worst] += ways / chances.ways
    return bars
