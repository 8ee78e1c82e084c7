"""The manual's table of rolled against fixed damage: python -m tests.benchmarks.damage [FIGHTS]"""

import sys
from pathlib import Path

from hexbattle.document.opening import open_battle
from hexbattle.forecast.fights import Trial
from hexbattle.forecast.running import in_this_process
from hexbattle.forecast.tally import Tally


def cells(battle, fights):
    tally = Tally(battle)
    for endings in in_this_process(Trial.of(battle, seed=1), fights):
        tally.add(endings)
    dead = sum(prospect.dead for prospect in tally.prospects() if prospect.figure.side == "party")
    return (
        f"{tally.wins['party'] / fights:.0%}",
        f"{tally.mean_rounds:.1f}",
        f"{dead / fights:.2f}",
        tally.draws,
    )


def main(fights):
    print("| Sample | The party wins | Rounds | Heroes dead | Draws | (each as rolled, then fixed)")
    for path in sorted((Path(__file__).resolve().parents[2] / "maps").glob("*.json")):
        battle = open_battle(path, None).battle
        kinds = (
            cells(battle.but(rules=battle.rules.but(damage=kind)), fights) for kind in ("rolled", "fixed")
        )
        print(
            f"| {battle.name} |",
            *(f"{one} / {other} |" for one, other in zip(*kinds, strict=True)),
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
