import shutil

import pytest

from hexbattle.rules import derived
from tests.benchmarks.__main__ import by_turns, main
from tests.benchmarks.battles import build
from tests.benchmarks.comparing import RELEASE, ROOT, least_gains
from tests.benchmarks.harness import Row
from tests.benchmarks.table import Result, gain_line


def test_the_usual_battle_is_of_the_stated_size_and_the_same_each_time():
    battle = build("usual")
    assert (battle.map.width, len(battle.figures), len(battle.map.walls)) == (64, 20, 500)
    assert derived.move(battle.current, battle.rules) == 24
    assert battle == build("usual")


def test_a_row_gives_the_median_the_95th_percentile_and_the_ratio():
    row = Row("work", list(range(101)), baseline=25, goal=1)
    assert (row.median, row.p95, row.ratio) == (50, 95, 2)


def result(median, p95, unit="ms", ratio=1):
    return Result("work", median, p95, 1, ratio, 3, "a bare window", unit)


@pytest.mark.parametrize(("median", "p95", "is_missed"), [(25, 100, False), (26, 100, True), (25, 101, True)])
def test_a_gain_must_be_reached_by_the_median_and_the_95th_percentile(median, p95, is_missed):
    line = gain_line(result(median, p95), result(100, 400), 4, 4)
    assert line.is_missed == is_missed == line.text.endswith("MISSED")
    assert f"{100 / median:.2f}" in line.text


def test_memory_is_judged_by_its_own_baseline_and_a_new_row_by_nothing():
    assert not gain_line(result(200, 200, "MB", ratio=2.9), result(100, 100, "MB"), 0.9, None).is_missed
    assert gain_line(result(90, 90, "MB", ratio=3.1), result(100, 100, "MB"), 0.9, None).is_missed
    assert not gain_line(result(1, 1), None, 4, 4).is_missed


def test_two_runs_take_turns_at_their_pauses():
    order = []

    def run(name, pauses):
        for _ in range(pauses):
            order.append(name)
            yield None
        yield name

    assert by_turns([run("new", 3), run("old", 2)]) == [["new"], ["old"]]
    assert order == ["new", "old", "new", "old", "new"]


def test_only_the_release_has_to_be_beaten():
    assert least_gains("A door opens, both windows redrawn", RELEASE + "0") == (4, 4)
    assert least_gains("Open a door", RELEASE + "0") == (0.9, None)
    assert least_gains("A door opens, both windows redrawn", "1234567") == (0.9, None)


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs a git checkout")
def test_an_unknown_commit_is_named(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--against", "no-such-commit"])
    assert "has no commit 'no-such-commit'" in capsys.readouterr().err


def test_a_missing_git_is_named(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="2"):
        main(["--against", "HEAD"])
    assert "needs git" in capsys.readouterr().err
