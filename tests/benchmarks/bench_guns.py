"""The odds of a long burst, and a blast in a crowd."""

import statistics
import time

from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.fight import blast_odds
from hexbattle.battle.fight.attacks import first_blow
from hexbattle.hexes import Hex
from hexbattle.rules import odds
from tests.benchmarks.harness import Row
from tests.support.battles import battle, figure
from tests.support.fights import dice
from tests.support.guns import dummy, field, gunner, orders_of

CENTER = Hex(12, 12)


def _forget():
    for cached in (
        odds._all_hits,
        odds._injuries,
        odds._amounts,
        odds._branches,
        odds._of_dose,
        blast_odds._of_blast,
        blast_odds._of_fragment,
    ):
        cached.cache_clear()


def _compared(work, baseline, repeats, prepare):
    """Its samples and the baseline's median, in ms of the processor. They take turns, so load is shared."""
    samples = {work: [], baseline: []}
    for _ in range(repeats):
        for job, times in samples.items():
            prepare()
            start = time.process_time()
            job()
            times.append((time.process_time() - start) * 1000)
    return samples[work], statistics.median(samples[baseline])


def _odds_of(shots):
    start = field(gunner(14, damage="2d+2 pi", rof=30, rcl=2, shots=30), ([12, 6], dummy(dr=2, hp=12)))
    orders = orders_of(start, defense="dodge", shots=shots)
    return lambda: odds.odds(first_blow(start, "A", "B", orders))


def _grenade(victims, others, yards):
    """All that the card does for one: its hexes, its odds and its result."""
    near = list(CENTER.within(4))[:victims]
    far = [Hex(45 + 2 * (n % 20), 2 * (n // 20)) for n in range(others)]
    crowd = [figure(f"F{n}", place, "foes", dummy()) for n, place in enumerate(near + far)]
    thrower = figure("A", [2, 12], "party", gunner(14, damage="4d cr ex [2d]"))
    start = battle(thrower, *crowd, rules={"edition": "4e"}, map={"width": yards, "height": yards})
    action = AttackArea("A", hex=CENTER, weapon="w1")
    return lambda: (action.hexes(start), action.odds(start), action.perform(start, dice(), force=True))


def rows(bench):
    if bench.name != "usual":
        return
    for when, prepare in (("the first time", _forget), ("again", lambda: None)):
        measured = _compared(_odds_of(30), _odds_of(1), bench.repeats(200), prepare)
        yield Row(f"The odds of a burst of 30, {when}", *measured, 3, "one shot")
    for victims, goal in ((10, 1.5), (50, 5)):
        measured = _compared(
            _grenade(victims, 200 - victims, 200), _grenade(10, 0, 30), bench.repeats(15), _forget
        )
        yield Row(f"A grenade on {victims} of 200 figures", *measured, goal, "10 of 10, on a small map")
