"""Recovery after a crash, earlier states, and the reporting of faults."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from hexbattle.document.crashes import error_log
from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.recovery.errors import ErrorReporter, open_error_log
from hexbattle.ui.recovery.guards import FileGuard, RecoveryGuard
from hexbattle.ui.recovery.restoring import offer_recovery
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    ErrorReporter(window)
    RecoveryGuard(window)
    FileGuard(window)
    # After the first frame, and after the hints, which it outranks.
    window.started.connect(lambda: QTimer.singleShot(0, window, partial(offer_recovery, window)))
    panel = partial(_panel, window)
    window.add_dock("history", tr("Earlier states"), panel, visible=False, shortcut="Ctrl+H", icon="history")
    battles, versions = (partial(_browse, window, page) for page in ("battles", "versions"))
    window.add_commands(
        [
            Command("file.recover", tr("Recover a battle…"), "file", battles, 180, icon="history"),
            Command("file.versions", tr("Earlier saved versions…"), "file", versions, 185),
            Command("help.errors", tr("Open the error log"), "help", partial(_open_log, window), 800),
        ]
    )


def _panel(window: MainWindow) -> QWidget:
    from hexbattle.ui.recovery.panel import EarlierStates

    return EarlierStates(window)


def _browse(window: MainWindow, page: str) -> None:
    from hexbattle.ui.recovery.panel import EarlierStates

    dock = window.dock("history")
    assert isinstance(dock.content, EarlierStates)
    dock.reveal()
    dock.content.show_page(page)
    dock.content.setFocus()


def _open_log(window: MainWindow) -> None:
    if error_log().is_file() and error_log().stat().st_size:
        open_error_log()
    else:
        window.session.notify(Notice(tr("No error has been logged.")))
