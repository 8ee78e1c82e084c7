"""Finds half-typed work that was left behind, and offers it back."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from hexbattle.document.document import Update
from hexbattle.files import patiently, readable
from hexbattle.messages import Problem
from hexbattle.text import tr
from hexbattle.ui.session import Notice
from hexbattle.ui.slips import SlipFile, left_behind
from hexbattle.ui.window import MainWindow

if TYPE_CHECKING:
    from hexbattle.storage.unfinished import Work

_OFFER = "unfinished"


def install(window: MainWindow) -> None:
    Unfinished(window)


class Unfinished(QObject):
    """Work waits for Recover, or for a click. A library entry needs no battle, and may open at once."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: dict[SlipFile, Work] = {}
        # The GM may take it back first and press Recover afterwards, which replaces the battle.
        self._taken_early: list[Work] = []
        window.started.connect(self._look_soon)
        window.rebuilt.connect(self._look_soon)
        window.session.changed.connect(self._follow)
        window.recovered.connect(self._join_recovered)
        window.closed.connect(self._release)

    def _follow(self, update: Update) -> None:
        if update.cause == "load":
            self._look_soon()
        elif update.cause == "save":
            self._taken_early.clear()

    def _look_soon(self) -> None:
        QTimer.singleShot(0, self, self._look)  # once every editor has heard of the change

    def _look(self) -> None:
        if not self._window.isVisible():
            return
        found = list(left_behind())
        if not (found or self._waiting):
            return
        from hexbattle.storage.unfinished import LibraryEntry, read_slip

        for file in found:
            try:
                self._waiting[file] = read_slip(file.path)
            except Problem:
                self._set_aside(file)
        entries = [file for file, work in self._waiting.items() if isinstance(work, LibraryEntry)]
        is_asking = self._window.notices.offer() is not None  # An editor would cover the question.
        self._bring_back([] if is_asking else entries)

    def _set_aside(self, file: SlipFile) -> None:
        aside = file.path.with_suffix(".damaged")
        with suppress(OSError):
            patiently(lambda: file.path.rename(aside))
        file.release()
        text = tr("Unfinished typing cannot be read. It is kept in {path}.", path=readable(aside))
        self._window.session.notify(Notice(text, "warning", stays=True))

    def _offer(self) -> None:
        from hexbattle.ui.unfinished.restoring import describe

        lines = [describe(self._window, work) for work in self._waiting.values()]
        buttons = ((tr("Bring it back"), self._take), (tr("Throw it away"), self._discard))
        text = "\n".join([tr("Unfinished typing was kept:"), *lines])
        self._window.session.notify(Notice(text, "warning", buttons, _OFFER, stays=True))

    def _take(self) -> None:
        from hexbattle.storage.unfinished import LibraryEntry

        self._taken_early += [work for work in self._waiting.values() if not isinstance(work, LibraryEntry)]
        self._bring_back(list(self._waiting))

    def _join_recovered(self) -> None:
        if not (self._waiting or self._taken_early):
            return
        from hexbattle.ui.unfinished.restoring import belongs_in, bring_back

        battle, early, self._taken_early = self._window.session.battle, self._taken_early, []
        for work in early:
            if belongs_in(battle, work):
                bring_back(self._window, work)
        self._bring_back([file for file, work in self._waiting.items() if belongs_in(battle, work)])

    def _bring_back(self, files: list[SlipFile]) -> None:
        for file in files:
            from hexbattle.ui.unfinished.restoring import bring_back

            with self._window.session.reporting():
                bring_back(self._window, self._waiting[file])
                del self._waiting[file]
                file.discard()
        if self._waiting:
            self._offer()
        elif files:
            self._window.session.notice_withdrawn.emit(_OFFER)

    def _discard(self) -> None:
        for file in self._waiting:
            file.discard()
        self._waiting.clear()

    def _release(self) -> None:
        """Left unanswered, the offer comes again in the next window."""
        for file in self._waiting:
            file.release()
        self._waiting.clear()
