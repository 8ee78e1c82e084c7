"""Random use of the whole program raises nothing, and keeps each promise in `tests/support/promises/`.

For a longer hunt: HEXBATTLE_SEEDS=40 HEXBATTLE_STEPS=600 pytest tests/ui/test_random_use.py
"""

import os

import pytest

from hexbattle.battle.events import Change
from hexbattle.folders import SAMPLES
from hexbattle.messages import Msg
from tests.support.clumsy import Clumsy, at_the_table
from tests.support.promises import all_promises

SEEDS = int(os.environ.get("HEXBATTLE_SEEDS", "3"))
STEPS = int(os.environ.get("HEXBATTLE_STEPS", "60"))

pytestmark = [
    pytest.mark.qt_log_level_fail("WARNING"),
    pytest.mark.qt_log_ignore("This plugin does not support", "Corrupt JPEG data"),
]


@pytest.fixture
def modals():
    """The random GM answers dialogs itself."""


@pytest.fixture
def prompt_panels():
    """Within a step the panels lag behind the maps, as they do at the table."""


def sample(seed):
    samples = sorted(SAMPLES.glob("*.json"))
    return samples[-1 - seed % len(samples)]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_clumsy_gm_breaks_nothing(qtbot, tmp_path, seed):
    with at_the_table(sample(seed), tmp_path, seed, all_promises()) as gm:
        for _ in range(STEPS):
            gm.step()
        assert gm.commits > 0


@pytest.mark.parametrize("seed", range(max(1, SEEDS // 3)))
def test_nor_does_one_who_keeps_opening_files_and_killing_the_program(qtbot, tmp_path, seed):
    with at_the_table(sample(seed), tmp_path, seed, all_promises()) as gm:
        gm.moves |= {Clumsy.open_file: 40, Clumsy.kill_and_restart: 8, Clumsy.answer_notice: 15}
        gm.moves |= {Clumsy.hover: 20, Clumsy.fight: 15, Clumsy.work: 10}
        for _ in range(STEPS):
            gm.step()
        session = gm.window.session
        session.commit(Change(Msg("Rename the battle"), session.battle.but(name="The last word")))
        gm.step(Clumsy.kill_and_restart)
        assert gm.window.session.battle.name == "The last word"
