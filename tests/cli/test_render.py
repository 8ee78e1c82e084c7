import os
import struct
import subprocess
import sys

import pytest

from hexbattle.folders import SAMPLES
from tests.support.commands import hexbattle

CLIFF = SAMPLES / "cliff.json"


def rendered(path, *words, **environment):
    plain = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-m", "hexbattle", "render", CLIFF, "-o", path, "--size", "640x400", *words]
    subprocess.run(command, env=plain | environment, cwd=SAMPLES.parent, check=True, capture_output=True)
    return path.read_bytes()


def test_a_battle_renders_to_the_same_bytes_with_no_display(tmp_path):
    first = rendered(tmp_path / "a.png", PYTHONHASHSEED="1")
    assert first[:4] == b"\x89PNG" and struct.unpack(">II", first[16:24]) == (640, 400)
    assert rendered(tmp_path / "б.png", PYTHONHASHSEED="2", QT_SCALE_FACTOR="2") == first
    assert rendered(tmp_path / "large.png", "--grid", "large") != first
    assert rendered(tmp_path / "players.png", "--view", "players") != first


@pytest.mark.parametrize("size", ["big", "0x0", "1920", "99999x100", "10x-5"])
def test_a_bad_size_is_refused(tmp_path, size):
    ran = hexbattle("render", CLIFF, "-o", tmp_path / "out.png", f"--size={size}")
    assert ran.code == 2 and size in ran.err
    assert not (tmp_path / "out.png").exists()


def test_the_picture_never_replaces_the_battle(tmp_path):
    file = tmp_path / "cliff.json"
    file.write_bytes(CLIFF.read_bytes())
    assert hexbattle("render", file, "-o", file).code == 2
    assert file.read_bytes() == CLIFF.read_bytes()
