"""Strict mypy, as the project sets it up, catches a bad copy and a bad fact."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

SOURCE = """
from typing import Self, TypeVar, assert_never

from hexbattle.model import Model
from hexbattle.rules.fact import PUBLIC, Fact, Public, fact

class Guard(Model):
    stunned: bool = False

    def dazed(self) -> Self:
        return self.but(stunned=1.5)  # arg-type

class Captain(Guard):
    rank: int | None = None

G = TypeVar("G", bound=Guard)

def stun(guard: G) -> G:
    guard.but(rank=2)  # call-arg
    return guard.but(stunned=True)

promoted: Captain = Captain().but(stunned=False, rank=None)
Captain().but(stunned="yes")  # arg-type
Captain().but(stuned=True)  # call-arg
Captain().but(model_config={})  # call-arg

@fact("tripped", PUBLIC)
class Tripped(Fact):
    yards: Public[int]

@fact("slipped")
class Slipped(Fact):
    pass

Tripped("a", yards=2)
Tripped("a", yards="2")  # arg-type
Tripped("a", 2).yard  # attr-defined
Slipped("a", yards=2)  # call-arg
Triped("a", 2)  # name-defined

def words(told: Tripped | Slipped) -> str:
    match told:
        case Tripped():
            return "trips"
        case _:
            assert_never(told)  # arg-type
"""


def test_mypy_finds_the_marked_mistakes_and_no_others(tmp_path):
    pytest.importorskip("mypy")
    sample = tmp_path / "sample.py"
    sample.write_text(SOURCE, encoding="utf-8")
    run = subprocess.run([sys.executable, "-m", "mypy", sample], cwd=ROOT, capture_output=True, text=True)
    found = re.findall(r":(\d+): error: .*\[([\w-]+)\]$", run.stdout, re.MULTILINE)
    lines = enumerate(SOURCE.splitlines(), start=1)
    assert found == [(str(n), line.partition("# ")[2]) for n, line in lines if "# " in line], run.stdout
