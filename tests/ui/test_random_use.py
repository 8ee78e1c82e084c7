"""Random use of the whole program raises nothing, and leaves every state fit to save and to recover.

For a longer hunt: HEXBATTLE_SEEDS=40 HEXBATTLE_STEPS=600 pytest tests/ui/test_random_use.py
"""

import os

import pytest
from PySide6.QtWidgets import QApplication

from hexbattle.folders import SAMPLES
from hexbattle.ui.app import LANGUAGE, speak_chosen_language
from hexbattle.ui.launcher import Launcher
from hexbattle.ui.recovery.errors import ErrorReporter
from tests.support.audit import Audit
from tests.support.clumsy import Clumsy

SEEDS = int(os.environ.get("HEXBATTLE_SEEDS", "3"))
STEPS = int(os.environ.get("HEXBATTLE_STEPS", "60"))
SCREEN = (1366, 768)


@pytest.fixture
def modals():
    """The random GM answers dialogs itself."""


@pytest.fixture
def gm(qtbot, monkeypatch, tmp_path, seed):
    # The program would report an exception and play on; the test must see it.
    monkeypatch.setattr(ErrorReporter, "_arm", lambda self: None)
    samples = sorted(SAMPLES.glob("*.json"))
    launcher = Launcher(samples[-1 - seed % len(samples)])
    launcher.window.showNormal()
    launcher.window.resize(*SCREEN)
    qtbot.waitSignal(launcher.window.started).wait()
    gm = Clumsy(launcher, tmp_path, seed)
    yield gm
    print(*gm.trail[-40:], sep="\n")
    gm.stop()
    launcher.dispose()
    QApplication.clipboard().clear()
    LANGUAGE.set("")
    speak_chosen_language()


@pytest.mark.qt_log_level_fail("WARNING")
@pytest.mark.qt_log_ignore("This plugin does not support")
@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_clumsy_gm_breaks_nothing(gm, monkeypatch, tmp_path):
    audit = Audit(gm.window.session.document, monkeypatch, tmp_path)
    for step in range(1, STEPS + 1):
        gm.step()
        audit.check_save()
        assert gm.window.minimumSizeHint().width() <= SCREEN[0]
        if step % 30 == 0:
            audit.check_history()
    assert audit.commits > 0
