"""The log of the fight, worded as it is shown."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QMenu, QTextEdit

from hexbattle.battle.events import Event, continues, entries
from hexbattle.text import tr
from hexbattle.text.events import details, headline
from hexbattle.ui import keys, theme
from hexbattle.ui.session import Session
from hexbattle.ui.widgets.labels import heading_font
from hexbattle.ui.widgets.paragraphs import text_style, write_paragraph

PAGE = 60  # events worded at a time; earlier ones come when the GM scrolls up to them


def log_text(log: Iterable[Event]) -> str:
    """The whole log as the GM sees it, for the clipboard."""
    lines = []
    previous = None
    for event, _ in entries(log):
        if _opens_round(event, previous):
            lines += ["", _round_title(event)]
        lines += [_headline(event), *(f"    {line}" for line in details(event))]
        previous = event
    return "\n".join(lines).strip()


class LogPanel(QTextEdit):
    """Holds only the end of the log, so that an action costs the same after five thousand others."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._first = 0  # the place in the log of the first event shown
        self._shown: list[tuple[Event, int]] = []  # each with the length of the text before it
        self._follows_end = True
        self._round = text_style(heading_font(), theme.ACCENT, above=8)
        self._headline = text_style(theme.font(), theme.TEXT, above=4)
        self._detail = text_style(theme.font(12), theme.MUTED, left=10)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self.setTabChangesFocus(True)
        self.setMinimumHeight(44)
        self.setAccessibleName(tr("Log"))
        self.setPlaceholderText(tr("Moves, rolls and wounds will be listed here."))
        self.setProperty("enter_is_shortcut", True)
        theme.mark(self, "bare")
        self.document().setDocumentMargin(8)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._keep_at_end)
        bar.actionTriggered.connect(self._scrolled)
        session.changed.connect(self._follow)
        self._follow()

    def copy_all(self) -> None:
        QApplication.clipboard().setText(log_text(self._session.document.log))

    def event(self, event: QEvent) -> bool:
        # Copy takes the marked text here, not the selected figures.
        if isinstance(event, QKeyEvent) and self.textCursor().hasSelection() and _is_copy(event):
            if event.type() == QEvent.Type.KeyPress:
                self.copy()
            event.accept()
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy the marked text"), self.copy).setEnabled(self.textCursor().hasSelection())
        menu.addAction(tr("Copy the whole log"), self.copy_all).setEnabled(bool(self._shown))
        menu.popup(event.globalPos())

    def _follow(self) -> None:
        log = self._session.document.log
        kept, cut = len(self._shown), None
        while kept and (
            self._first + kept > len(log) or log[self._first + kept - 1] is not self._shown[kept - 1][0]
        ):
            kept -= 1
            cut = self._shown[kept][1]
        if cut is None and self._first + kept == len(log):
            return
        # An entry that grows or shrinks, such as a walk, is written again from its first event.
        after = log[self._first + kept] if self._first + kept < len(log) else None
        last = self._shown[kept - 1] if kept else None
        if last and (last[1] == cut or (after and continues(last[0], after))):
            cut = last[1]
            while kept and self._shown[kept - 1][1] == cut:
                kept -= 1
        self._follows_end = True
        too_few = self._first > 0 and kept < PAGE // 2
        if not kept or too_few or len(log) - self._first > 2 * PAGE:
            self._show_from(max(0, len(log) - PAGE), log)
        else:
            if cut is not None:
                cursor = QTextCursor(self.document())
                cursor.setPosition(cut)
                cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
                cursor.removeSelectedText()
                del self._shown[kept:]
            self._append(log[self._first + kept :])
        self._keep_at_end()

    def _show_from(self, first: int, log: Sequence[Event]) -> None:
        self._first = first
        self._shown.clear()
        self.clear()
        self._append(log[first:])

    def _append(self, events: Iterable[Event]) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for event, parts in entries(events):
            previous = self._shown[-1][0] if self._shown else None
            self._shown += [(part, cursor.position()) for part in parts]
            if _opens_round(event, previous):
                write_paragraph(cursor, _round_title(event), self._round)
            write_paragraph(cursor, _headline(event), self._headline)
            for line in details(event):
                write_paragraph(cursor, line, self._detail)
        cursor.endEditBlock()

    def _keep_at_end(self) -> None:
        if self._follows_end:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._follows_end = bar.sliderPosition() == bar.maximum()
        if bar.sliderPosition() == 0 and self._first > 0:
            height = self.document().size().height()
            # Doubling keeps the way to the start of a long log short.
            self._show_from(max(0, self._first - len(self._shown)), self._session.document.log)
            bar.setValue(round(self.document().size().height() - height))


def _opens_round(event: Event, previous: Event | None) -> bool:
    return event.round > 0 and (previous is None or previous.round != event.round)


def _round_title(event: Event) -> str:
    return tr("Round {number}", number=event.round)


def _headline(event: Event) -> str:
    return tr("{text} (secret)", text=headline(event)) if event.secret else headline(event)


def _is_copy(event: QKeyEvent) -> bool:
    return QKeySequence(event.keyCombination()) in keys.sequences("Ctrl+C")
