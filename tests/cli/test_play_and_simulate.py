import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from hexbattle.folders import SAMPLES
from hexbattle.storage.battles import Saved, load_battle, save_battle
from tests.support.battles import duel
from tests.support.commands import hexbattle

DUEL = SAMPLES / "duel.json"
WALL = {"walls": [{"from": [10, -5], "to": [10, 25]}]}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc, and needs a pseudo-terminal")


def written(tmp_path, battle):
    save_battle(path := tmp_path / "battle.hexbattle", Saved(battle, ()))
    return path


def test_play_fights_to_the_end_and_a_seed_repeats_it():
    end = hexbattle("play", DUEL, "--seed", 4, "--json").json
    standing = [f["side"] for f in end["figures"] if not {"dead", "unconscious"} & set(f["conditions"])]
    assert standing == [end["winner"]]
    assert hexbattle("play", DUEL, "--seed", 4, "--json").json == end
    assert hexbattle("play", DUEL, "--seed", 5, "--json").json != end
    assert f"Round {end['round']}. The winner: " in hexbattle("play", DUEL, "--seed", 4).out.splitlines()[-1]


def test_play_stops_after_so_many_turns_and_its_file_plays_on(tmp_path):
    start, out = written(tmp_path, duel(yards=25)), tmp_path / "out.hexbattle"
    untouched = hexbattle("play", start, "--turns", 0, "--json").json
    assert untouched["figures"] == hexbattle("show", start, "--json").json["figures"]
    played = hexbattle("play", start, "--turns", 3, "--seed", 1, "--save", out, "--json").json
    shown = hexbattle("show", out, "--json").json
    assert (played["round"], played["winner"], shown["round"], shown["turn"]) == (2, None, 2, "B")
    assert shown["figures"] == played["figures"] != untouched["figures"]
    assert load_battle(out).log
    assert hexbattle("play", out, "--seed", 1, "--json").json["winner"]


def test_a_battle_in_set_up_mode_is_started(tmp_path):
    start = written(tmp_path, duel().but(setup=True, turn=None))
    assert hexbattle("play", start, "--seed", 1, "--json").json["winner"]
    assert hexbattle("simulate", start, "--fights", 3, "--jobs", 1, "--seed", 1, "--json").json["rounds"] >= 1


def test_simulate_prints_the_same_with_any_number_of_processes():
    one, two = (
        hexbattle("simulate", DUEL, "--fights", 12, "--seed", 7, "--jobs", n, "--json") for n in (1, 2)
    )
    assert (one.out, one.err) == (two.out, "")
    report = one.json
    assert sum(report["wins"].values()) + report["draws"] == report["fights"] == 12
    for figure in report["figures"]:
        assert figure["dead"] <= figure["down"]
        assert 12 - report["wins"][figure["side"]] - report["draws"] <= figure["down"]


def test_a_fight_that_outlasts_the_rounds_is_a_draw(tmp_path):
    start = written(tmp_path, duel(yards=25))
    report = hexbattle("simulate", start, "--fights", 2, "--rounds", 1, "--jobs", 1, "--json").json
    assert (report["draws"], report["rounds"], report["wins"]) == (2, 1, {"party": 0, "foes": 0})


def test_sides_that_cannot_meet_draw_at_once(tmp_path):
    words = "simulate", written(tmp_path, duel(yards=12, map=WALL)), "--fights", 2, "--jobs", 1
    report = hexbattle(*words, "--json").json
    assert report["draws"] == 2 and report["rounds"] < 5
    assert "cannot reach each other" in hexbattle(*words).out


def test_simulate_plays_by_a_rule_file(tmp_path):
    (rules := tmp_path / "rules.json").write_text('{"edition": "4e"}')
    words = "--fights", 4, "--seed", 1, "--jobs", 1, "--json"
    by_own = hexbattle("simulate", written(tmp_path, duel(edition="4e")), *words).json
    classic = written(tmp_path, duel())
    assert hexbattle("simulate", classic, "--rules", rules, *words).json == by_own
    assert hexbattle("simulate", classic, *words).json != by_own


@pytest.mark.parametrize(
    "words",
    [
        "simulate --fights 0",
        "simulate --jobs 0",
        "simulate --rounds -1",
        "simulate --fights many",
        "play --turns -1",
        f"play --turns {'0' * 12}{'9' * 30}",
    ],
)
def test_a_bad_number_is_refused(words):
    command, flag, value = words.split()
    ran = hexbattle(command, DUEL, flag, value)
    assert (ran.code, ran.out) == (2, "")
    assert f"{flag}: a whole number from" in ran.err


def living(group):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, its_group = stat.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        if int(its_group) == group and state != "Z":
            found.append(stat.parent)
    return found


@on_linux
@pytest.mark.parametrize("how", ["Ctrl+C", "kill"])
def test_it_shows_progress_on_a_terminal_and_leaves_no_process(how):
    screen, terminal = os.openpty()
    command = [
        sys.executable,
        "-m",
        "hexbattle",
        "simulate",
        DUEL,
        "--fights",
        "900000",
        "--jobs",
        "2",
        "--json",
    ]
    # A shell has its background jobs ignore Ctrl+C, and the program would inherit that from these tests.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True, preexec_fn=heed_ctrl_c
    ) as program:
        try:
            assert b"Fights played: " in os.read(screen, 100)
            assert len(living(program.pid)) >= 3
            assert not any("libQt" in (process / "maps").read_text() for process in living(program.pid))
            if how == "kill":
                program.kill()
            else:
                os.killpg(program.pid, signal.SIGINT)
                assert program.wait(60) == 130
                assert b"Traceback" not in os.read(screen, 100_000)
            deadline = time.monotonic() + 60
            while living(program.pid) and time.monotonic() < deadline:
                time.sleep(0.1)
            assert (living(program.pid), program.stdout.read()) == ([], b"")
        finally:
            program.kill()
            os.close(screen)
            os.close(terminal)


def test_the_json_has_the_promised_keys():
    report = json.loads(hexbattle("simulate", DUEL, "--fights", 1, "--json").out)
    assert report.keys() == {"fights", "wins", "draws", "rounds", "figures"}
    assert report["figures"][0].keys() == {"id", "name", "side", "down", "dead", "hp"}
