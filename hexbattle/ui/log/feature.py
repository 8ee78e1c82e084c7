"""The log panel."""

from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.log.panel import LogPanel
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    panel = LogPanel(window.session)
    window.add_dock("log", tr("Log"), panel, "right", icon="log", order=400)
    copy = Command(
        "log.copy",
        tr("Copy the whole log"),
        "edit",
        panel.copy_all,
        order=260,
        icon="log",
        enabled=lambda: bool(window.session.document.log),
    )
    window.add_commands([copy])
