import subprocess
import sys
from pathlib import Path

import pytest

from hexbattle.document.crashes import error_log

START = """
import ctypes, faulthandler, sys
from hexbattle.document.crashes import log_hard_crashes
log_hard_crashes()
"""


def record_after(code):
    root = Path(__file__).resolve().parents[2]
    done = subprocess.run([sys.executable, "-c", START + code], cwd=root, capture_output=True, timeout=60)
    return done.returncode, error_log().read_text()


def test_a_hard_crash_leaves_its_place_in_the_record():
    code, record = record_after("def paint(): faulthandler._read_null()\npaint()")
    assert code != 0
    assert "fatal" in record.lower() and "in paint" in record


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has such exceptions")
def test_an_exception_that_windows_handles_is_not_recorded():
    handled = """
try:
    ctypes.windll.kernel32.RaiseException(0x8001010D, 0, 0, None)  # as a file dialog does
except OSError:
    pass
"""
    assert record_after(handled) == (0, "")
