"""Kills a playing process at random moments, and checks that no applied action is lost.

python -m tests.support.kills 200
"""

import argparse
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.map import Background
from hexbattle.document.document import Document
from hexbattle.document.recorder import Recorder
from hexbattle.files import compact_json, dump
from hexbattle.folders import SAMPLES
from hexbattle.messages import Msg
from hexbattle.model import Picture
from hexbattle.rules.fact import Unknown
from hexbattle.storage.battles import load_battle
from hexbattle.storage.recovery.shelf import recoverable
from hexbattle.storage.versions import list_versions
from tests.support.faults import crash

ROOT = Path(__file__).resolve().parents[2]
LONGEST_LIFE = 0.4  # seconds of play
ORPHANED_AFTER = 60  # seconds; a victim whose killer was stopped must not play for ever
UNDO_CHECKED = 20


def digest(battle, log):
    ends = [len(log), [dump(entry) for entry in log[-3:]]]
    return hashlib.sha256(compact_json([dump(battle), ends])).hexdigest()[:16]


def resumed():
    """The interrupted battle, as the next start offers it, or None."""
    offers = [offer for offer in recoverable() if not offer.head.is_closed]
    if not offers:
        return None
    document = Document(Battle())
    assert Recorder(document).resume(offers[0].journal) == 0, "a step was unreadable"
    return document


def random_change(battle, dice):
    figure = dice.choice(battle.figures)
    kind = dice.choices(["wound", "move", "door", "picture"], [10, 6, 3, 1])[0]
    if kind == "door":
        return toggle_door(
            battle, dice.choice([n for n, w in enumerate(battle.map.walls) if w.kind == "door"])
        )
    if kind == "picture":
        background = Background(picture=Picture(dice.randbytes(200_000)), at=(5, 5), width=9, height=9)
        return Change(Msg("Picture"), battle.but(map=battle.map.but(background=background)))
    if kind == "move":
        figure = figure.but(hex=dice.choice([h for h in figure.hex.neighbors() if battle.map.has(h)]))
    else:
        figure = figure.but(lost=dice.randrange(1, 9))
    happened = event(battle, Unknown("", kind, {"roll": dice.randrange(10**9)}), figure)
    return Change(Msg(kind), battle.with_figures(figure), (happened,))


def play(path, seed):
    """The victim. It says what it is about to make of the battle, and then that it has."""

    def tell(*words):
        os.write(1, f"{json.dumps(words)}\n".encode())

    def announce(update):
        tell("acting", document.history.step.number, digest(document.battle, document.log))

    dice = random.Random(seed)
    document = resumed() or Document(load_battle(SAMPLES / "tavern.json").battle)
    recorder = Recorder.of(document)
    recorder.settle()
    announce(None)
    tell("acted")
    document.listeners.insert(0, announce)
    give_up = time.monotonic() + ORPHANED_AFTER
    while time.monotonic() < give_up:
        action = dice.choices(["commit", "undo", "redo", "save", "settle"], [60, 15, 8, 4, 3])[0]
        if action == "save":
            tell("saving", digest(document.battle, document.log))
            document.save(path, force=True)
            tell("saved")
        elif action == "commit":
            document.commit(random_change(document.battle, dice))
        else:
            getattr(recorder if action == "settle" else document, action)()
        assert recorder.failure is None, recorder.failure
        tell("acted")


class Witness:
    """What the victims have said, and so what must be on the disk."""

    def __init__(self, path):
        self.path = path
        self.steps = {}
        self.in_file = None
        self.tally = Counter()

    def check(self, lines):
        acted = acting = saving = None
        for word, *details in map(json.loads, lines):
            if word == "acting":
                acting = self.steps[details[0]] = details[1]
            elif word == "acted":
                acted, acting = acting or acted, None
                self.tally["actions"] += 1
            elif word == "saving":
                saving = details[0]
            else:
                self.in_file, saving = saving, None
                self.tally["saves"] += 1
        self.tally[
            "kills while saving" if saving else "kills while recording" if acting else "other kills"
        ] += 1
        self._check_file(saving)
        self._check_recovery({acted, acting})

    def _check_file(self, saving):
        saved = load_battle(self.path) if self.path.exists() else None
        found = saved and digest(saved.battle, saved.log)
        assert found == self.in_file or (saving and found == saving), "the file is not a whole save"
        self.in_file = found
        for version in list_versions()[:1]:
            load_battle(version.copy)

    def _check_recovery(self, allowed):
        document = resumed()
        if document is None:
            assert len(self.steps) <= 2 and self.steps[0] in allowed, "no battle is offered"
            return
        assert digest(document.battle, document.log) in allowed, "an applied action is lost"
        for step in document.history.steps[-UNDO_CHECKED:]:
            log = document.events[: step.state.log_length]
            assert digest(step.state.load(), log) == self.steps[step.number], "the undo history differs"
        crash(document)


def run(kills, folder, seed=0):
    """The data folder must be set already. Each victim takes up the battle where the last one fell."""
    dice, witness = random.Random(seed), Witness(folder / "Брод.hexbattle")
    for _ in range(kills):
        command = [sys.executable, "-m", "tests.support.kills", "--victim", str(witness.path)]
        with tempfile.TemporaryFile() as said:
            victim = subprocess.Popen([*command, "--seed", str(dice.randrange(10**9))], cwd=ROOT, stdout=said)
            try:
                while os.fstat(said.fileno()).st_size < 60 and victim.poll() is None:
                    time.sleep(0.005)
                assert all(b.head.is_closed for b in recoverable()), "a running copy's battle is offered"
                time.sleep(dice.uniform(0, LONGEST_LIFE))
                assert victim.poll() is None, "the victim failed by itself"
            finally:
                victim.kill()
                victim.wait()
            said.seek(0)
            witness.check(said.read().decode().split("\n")[:-1])
    return witness.tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--victim", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.victim:
        sys.exit(play(args.victim, args.seed))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HEXBATTLE_HOME"] = str(Path(scratch) / "home")
        tally = run(args.kills, Path(scratch), args.seed)
    print(f"{args.kills} kills, nothing lost:", ", ".join(f"{n} {what}" for what, n in tally.items()))
