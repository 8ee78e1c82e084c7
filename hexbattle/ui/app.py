"""The Qt application: its look, its language and a quick start."""

from __future__ import annotations

import builtins
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QTranslator, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from hexbattle import __version__
from hexbattle.files import native
from hexbattle.text import LANGUAGES, language, later, set_language
from hexbattle.text.catalog import language_variable
from hexbattle.text.keyboards import is_mac
from hexbattle.ui import theme
from hexbattle.ui.icons import app_icon
from hexbattle.ui.preferences import Setting

LANGUAGE = Setting(
    "language", "", title=later("Language"), choices={"": later("As in the system"), **LANGUAGES}
)

# Snapshots form no cycles. At Python's own, a large battle stalls every few moves for a full collection.
_COLLECTION_THRESHOLDS = 2000, 5, 200


class Application(QApplication):
    file_opened = Signal(object)  # a Path

    def event(self, event: QEvent) -> bool:
        # macOS hands over a file that is double-clicked, or dropped on the Dock, in this way only.
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(native(event.file()))
            return True
        return super().event(event)


def application() -> QApplication:
    """The one application, made and dressed on the first call."""
    if (os.cpu_count() or 1) <= 2:
        # Qt shares large fills among threads. With so few processors, waking them costs more than they save.
        os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    app = QApplication.instance() or Application(sys.argv[:1])
    assert isinstance(app, QApplication)
    if app.applicationName() != "hexbattle" or not app.styleSheet():
        app.setApplicationName("hexbattle")
        app.setApplicationVersion(__version__)
        app.setDesktopFileName("hexbattle")
        app.setWindowIcon(app_icon())
        theme.apply(app)
        gc.set_threshold(*_COLLECTION_THRESHOLDS)
    return app


def speak_chosen_language() -> None:
    """Our own strings, and those of Qt's dialogs and number fields."""
    app = application()
    set_language(LANGUAGE.get() or _language_of_mac())
    QLocale.setDefault(QLocale(language()))
    translator = app.findChild(QTranslator, "qt") or QTranslator(app)
    translator.setObjectName("qt")
    app.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language() != "en" and translator.load(f"qtbase_{language()}", folder):
        app.installTranslator(translator)


def _language_of_mac() -> str | None:
    """Finder starts a program with no LANG. The first that we speak of the user's languages serves."""
    if not is_mac() or language_variable():
        return None
    codes = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in codes if code in LANGUAGES), None)


@contextmanager
def quick_start() -> Iterator[None]:
    """Spare the imports inside two kinds of useless work, together about a fifth of the start."""
    # PySide's import hook reads the source of every module, to look for a `__feature__` that we never use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    # Classes and modules are not garbage. Frozen, they do not lengthen later collections either.
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
