import os
import subprocess
import sys
from pathlib import Path

FAULTY = """
from PySide6.QtCore import QTimer
from hexbattle.ui import app, start

def make_fault():
    from PySide6.QtWidgets import QLabel

    class Faulty(QLabel):
        def showEvent(self, event):
            QTimer.singleShot(0, app.application().quit)
            iter(None)

    make_fault.label = Faulty("label")
    make_fault.label.show()

QTimer.singleShot(0, app.application(), make_fault)
raise SystemExit(start.run())
"""


def test_an_error_in_a_method_that_qt_calls_does_not_end_the_program():
    done = subprocess.run(
        [sys.executable, "-c", FAULTY],
        cwd=Path(__file__).resolve().parents[2],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        timeout=120,
    )
    assert done.returncode == 0 and b"TypeError" in done.stderr
