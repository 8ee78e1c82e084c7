"""The File menu, and undo."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QLineEdit, QMenu

from hexbattle.battle.events import Change
from hexbattle.files import readable
from hexbattle.messages import Msg
from hexbattle.model import LONGEST_NAME
from hexbattle.text import say, term, tr
from hexbattle.ui.command import Command
from hexbattle.ui.files import recent
from hexbattle.ui.widgets import as_tooltip, menu_text
from hexbattle.ui.window import MainWindow

_LONGEST_LABEL = 60


def install(window: MainWindow) -> None:
    files, document = window.files, window.session.document
    window.add_commands(
        [
            Command(
                "file.open", tr("Open…"), "file", files.choose_and_open, 110, shortcut="Ctrl+O", icon="open"
            ),
            Command("file.save", tr("Save"), "file", files.save, 200, shortcut="Ctrl+S", icon="save"),
            Command("file.save_as", tr("Save as…"), "file", files.save_as, 210, shortcut="Ctrl+Shift+S"),
            Command(
                "file.rename", tr("Rename the battle…"), "file", partial(_rename, window), 280, icon="edit"
            ),
            Command("file.quit", tr("Quit"), "file", window.close, 900, shortcut="Ctrl+Q", icon="quit"),
            Command(
                "edit.undo",
                tr("Undo"),
                "edit",
                document.undo,
                order=100,
                shortcut="Ctrl+Z",
                icon="undo",
                enabled=lambda: document.undo_label is not None,
            ),
            Command(
                "edit.redo",
                tr("Redo"),
                "edit",
                document.redo,
                order=110,
                shortcut="Ctrl+Shift+Z; Ctrl+Y",
                icon="redo",
                enabled=lambda: document.redo_label is not None,
            ),
        ]
    )
    menu = window.commands.add_submenu("file", 130, tr("Open recent"))
    menu.setObjectName("recent")
    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(partial(_list_recent, window, menu))
    window.session.changed.connect(lambda: _name_steps(window))
    _name_steps(window)


def _name_steps(window: MainWindow) -> None:
    document = window.session.document
    undo, redo = document.undo_label, document.redo_label
    window.action("edit.undo").retitle(tr("Undo: {step}", step=_step(undo)) if undo else tr("Undo"))
    window.action("edit.redo").retitle(tr("Redo: {step}", step=_step(redo)) if redo else tr("Redo"))


def _step(label: Msg) -> str:
    text = say(label)
    return text if len(text) <= _LONGEST_LABEL else text[:_LONGEST_LABEL] + "…"


def _list_recent(window: MainWindow, menu: QMenu) -> None:
    menu.clear()
    paths = recent.recent_files()
    names = [path.name for path in paths]
    for path in paths:
        title = path.name if names.count(path.name) == 1 else f"{path.name} — {path.parent}"
        entry = menu.addAction(menu_text(readable(title)), partial(window.open_path, path))
        entry.setToolTip(as_tooltip(readable(path)))
    menu.addSeparator()
    menu.addAction(tr("Clear the list"), recent.forget_all).setEnabled(bool(paths))


def _rename(window: MainWindow) -> None:
    shown = term(window.session.battle.name)
    dialog = QInputDialog(window)
    dialog.setWindowTitle(tr("Rename the battle"))
    dialog.setLabelText(tr("The battle's name:"))
    dialog.setTextValue(shown)
    dialog.resize(380, dialog.sizeHint().height())
    for field in dialog.findChildren(QLineEdit):
        field.setMaxLength(LONGEST_NAME)
    if dialog.exec() and (name := " ".join(dialog.textValue().split())) != shown:
        window.session.commit(Change(Msg("Rename the battle"), window.session.battle.but(name=name)))
    dialog.deleteLater()
