from hexbattle.rules import derived
from tests.benchmarks.battles import build
from tests.benchmarks.harness import Row


def test_the_usual_battle_is_of_the_stated_size_and_the_same_each_time():
    battle = build("usual")
    assert (battle.map.width, len(battle.figures), len(battle.map.walls)) == (64, 20, 500)
    assert derived.move(battle.current, battle.rules) == 24
    assert battle == build("usual")


def test_a_row_gives_the_median_the_95th_percentile_and_the_ratio():
    row = Row("work", list(range(101)), baseline=25, goal=1)
    assert (row.median, row.p95, row.ratio) == (50, 95, 2)
