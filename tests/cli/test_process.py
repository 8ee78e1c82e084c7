"""The program as a process: closed pipes, and the start of a bundle."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_reader_that_leaves_early_gets_no_traceback(options, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "hexbattle", "show", "maps/duel.json", *options]
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(command, cwd=ROOT, env=env, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def python(code, *words):
    return subprocess.run([sys.executable, "-c", code, *words], cwd=ROOT, capture_output=True, text=True)


def test_a_bundle_started_as_a_worker_reads_no_command():
    code = """
import multiprocessing, runpy, sys
sys.frozen = True
multiprocessing.freeze_support = lambda: sys.exit(f"worker, {'hexbattle.cli.main' in sys.modules}")
runpy.run_module("hexbattle", run_name="__main__")
"""
    assert python(code, "--multiprocessing-fork").stderr == "worker, False\n"


def test_any_other_start_is_spared_the_import_of_multiprocessing():
    code = """
import atexit, runpy, sys
atexit.register(lambda: print("multiprocessing" in sys.modules))
runpy.run_module("hexbattle", run_name="__main__")
"""
    assert python(code, "--version").stdout.splitlines()[1:] == ["False"]
