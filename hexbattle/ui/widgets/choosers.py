"""File choosers that remember their folder. A `kind` is a title and its suffixes."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths, QUrl
from PySide6.QtWidgets import QFileDialog, QSplitter, QToolButton, QWidget

from hexbattle.files import native
from hexbattle.text import tr
from hexbattle.ui.icons import icon
from hexbattle.ui.preferences import Setting

Kind = tuple[str, Sequence[str]]

LAST_FOLDER = Setting("files/folder", "")

_Place = QStandardPaths.StandardLocation
_PLACES = (_Place.DesktopLocation, _Place.DocumentsLocation, _Place.DownloadLocation)
_BUTTON_ICONS = {
    "backButton": "back",
    "forwardButton": "forward",
    "toParentButton": "chevron-up",
    "newFolderButton": "add",
    "listModeButton": "layout",
    "detailModeButton": "log",
}


def choose_file(parent: QWidget, title: str, *kinds: Kind) -> Path | None:
    """Ask for one file to read: `choose_file(window, title, (tr("Pictures"), [".png"]))`."""
    dialog = _dialog(parent, title, QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([*map(_filter, kinds), tr("All files") + " (*)"])
    return next(iter(_ask(dialog)), None)


def choose_files(parent: QWidget, title: str, *kinds: Kind) -> list[Path]:
    """Ask for any number of files to read."""
    dialog = _dialog(parent, title, QFileDialog.FileMode.ExistingFiles)
    dialog.setNameFilters([*map(_filter, kinds), tr("All files") + " (*)"])
    return _ask(dialog)


def choose_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_ask(dialog)), None)


def choose_save(parent: QWidget, title: str, name: str, *kinds: Kind) -> Path | None:
    """Ask where to write. `name`, which may be any text, suggests the file's name.

    The answer always ends in a suffix of one of the kinds.
    """
    dialog = _dialog(parent, title, QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters([*map(_filter, kinds)])
    # Some choosers name the chosen filter with its patterns, and some by its title alone.
    suffixes = {name: kind[1][0] for kind in kinds for name in (kind[0], _filter(kind))}
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.setDefaultSuffix(kinds[0][1][0])
    dialog.selectFile(file_name(name) + kinds[0][1][0])
    known = {suffix for _, listed in kinds for suffix in listed}
    for path in _ask(dialog):
        if path.suffix.lower() in known:
            return path
        whole = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        # The dialog asked about replacing only the name as typed, so it must see this one too.
        return choose_save(parent, title, path.name, *kinds) if whole.exists() else whole
    return None


def local_files(data: QMimeData | None) -> list[Path]:
    """The files that a drag or the clipboard holds."""
    return [native(url.toLocalFile()) for url in (data.urls() if data else ()) if url.isLocalFile()]


def file_name(text: str) -> str:
    """Any text as a name that every file system takes."""
    safe = "".join(" " if c in '<>:"/\\|?*' or not c.isprintable() else c for c in text)
    return " ".join(safe.split())[:80].strip(". ") or "hexbattle"


def _filter(kind: Kind) -> str:
    title, suffixes = kind
    return f"{title} ({' '.join('*' + suffix for suffix in suffixes)})"


def _dialog(parent: QWidget, title: str, mode: QFileDialog.FileMode) -> QFileDialog:
    documents = QStandardPaths.writableLocation(_Place.DocumentsLocation)
    folders = (LAST_FOLDER.get(), documents)
    start = next((f for f in folders if f and native(f).is_dir()), str(Path.home()))
    dialog = QFileDialog(parent, title, start)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    _dress(dialog)
    return dialog


def _dress(dialog: QFileDialog) -> None:
    """Where the desktop has no chooser, Qt's own has black arrows, and two labels with no Russian."""
    if dialog.findChild(QToolButton, "backButton") is None:
        return
    for name, icon_name in _BUTTON_ICONS.items():
        for button in dialog.findChildren(QToolButton, name):
            button.setIcon(icon(icon_name))
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Kind of file:"))
    places = [QStandardPaths.writableLocation(place) for place in _PLACES]
    usual = [QUrl.fromLocalFile(place) for place in places if native(place).is_dir()]
    dialog.setSidebarUrls(list(dict.fromkeys([*dialog.sidebarUrls(), *usual])))
    dialog.resize(780, 480)
    for splitter in dialog.findChildren(QSplitter):
        splitter.setSizes([160, 600])


def _ask(dialog: QFileDialog) -> list[Path]:
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return []
    LAST_FOLDER.set(dialog.directory().absolutePath())
    return [native(name) for name in dialog.selectedFiles()]
