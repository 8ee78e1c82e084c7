"""The run of the GM's window from start to quit."""

from __future__ import annotations

import signal
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from hexbattle.document.crashes import log_hard_crashes
from hexbattle.ui.app import Application, application, quick_start, speak_chosen_language
from hexbattle.ui.overrides import guard_overrides

if TYPE_CHECKING:
    from hexbattle.rules.ruleset import RuleSet


def run(path: Path | None = None, rules: RuleSet | None = None) -> int:
    """Show the window on this file, or on the last one, until the GM quits."""
    log_hard_crashes()
    guard_overrides()
    with quick_start():
        app = application()
        speak_chosen_language()
        from hexbattle.ui.launcher import Launcher

        launcher = Launcher(path, rules)
    if isinstance(app, Application):
        # Queued, so that a question about unsaved work is not asked inside the system's own call.
        app.file_opened.connect(launcher.open_path, Qt.ConnectionType.QueuedConnection)
    # Python would notice Ctrl+C only at the next event. Every action is already in the recovery file.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = app.exec()
    launcher.dispose()
    return status
