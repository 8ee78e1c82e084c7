"""The whole program is killed in the middle of an evening, and the next start brings it back."""

import subprocess
import sys
from pathlib import Path

import pytest

from hexbattle.battle.battle import Battle
from hexbattle.storage.battles import load_battle
from hexbattle.ui.projector.control import Projector
from tests.support.user import click

# It plays, writes down what must come back, and waits to be killed.
VICTIM = """
import pathlib, sys
from PySide6.QtCore import QTimer
from hexbattle.folders import SAMPLES
from hexbattle.storage.battles import Saved, save_battle
from hexbattle.ui.app import LANGUAGE, application
from hexbattle.ui.start import run
from tests.support.mouse import Mouse

def window():
    return next(w for w in app.topLevelWidgets() if hasattr(w, "session") and w.isVisible())

def play():
    if not steps:
        document = window().session.document
        save_battle(pathlib.Path(sys.argv[1]), Saved(document.battle, tuple(document.log)))
        print(document.history.cursor, flush=True)
        return
    step = steps.pop(0)
    window().session.document.dice.seed(9)  # each blow is defended, so no HT roll holds up a turn
    if step == "russian":
        LANGUAGE.set("ru")
    elif step == "drag":
        mouse, figure = Mouse(window().view), window().session.actor
        mouse.press(figure.id)
        mouse.move(figure.hex.neighbors()[3])
    else:
        window().action(step).trigger()
    QTimer.singleShot(10, play)

app, steps = application(), sys.argv[2:]
QTimer.singleShot(50, play)
QTimer.singleShot(60_000, app.exit)
run(SAMPLES / "duel.json")
"""
ROUND = "attack.repeat attack.repeat attack.next_step turn.end turn.end"


@pytest.mark.parametrize(
    ("steps", "projector"),
    [
        (f"projector.show {ROUND} drag", "on"),
        (f"projector.show {ROUND} projector.blank russian turn.end attack.repeat", "blank"),
        (f"projector.show {ROUND} {ROUND} projector.show edit.undo edit.undo", "off"),
    ],
    ids=["in a drag", "with dice waiting, after a change of language", "after undo"],
)
def test_a_kill_loses_neither_the_battle_nor_the_projector(qtbot, open_window, tmp_path, steps, projector):
    expected = tmp_path / "expected.hexbattle"
    command = [sys.executable, "-c", VICTIM, expected, *steps.split()]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as victim:
        try:
            actions = int(victim.stdout.readline())
        finally:
            victim.kill()

    window = open_window(Battle())
    control = window.findChild(Projector)
    window.started.emit()
    qtbot.waitUntil(lambda: any("interrupted" in text for text in window.notices.texts()))
    assert control.show is None
    click(next(b for card in window.notices.cards for b in card.buttons if b.text() == "Recover"))

    document, saved = window.session.document, load_battle(expected)
    assert (document.battle, tuple(document.log)) == (saved.battle, saved.log)
    assert document.history.cursor == actions > 1
    assert (control.show is not None, control.is_blank) == (projector != "off", projector == "blank")
