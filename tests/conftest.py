import os
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("HEXBATTLE_TEST_PLATFORM", "offscreen")
os.environ["HEXBATTLE_LANG"] = "en"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has a data folder of its own, and starts in English."""
    from hexbattle.text import set_language

    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HEXBATTLE_HOME", str(folder))
    set_language(None)
    return folder


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """What a test leaves to the program's dice falls the same way in every run."""
    from hexbattle.document import document

    monkeypatch.setattr(document, "random", SimpleNamespace(Random=lambda: random.Random(1)))


@pytest.fixture
def russian(home):
    from hexbattle.text import set_language

    set_language("ru")


@pytest.fixture
def shared():
    """Other people's sample files, which are no part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "samples").is_dir():
        pytest.skip("the outside samples are not here")
    return folder
