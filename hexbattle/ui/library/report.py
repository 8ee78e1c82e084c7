"""Reading many sheets without freezing the window, and the report on what is played and what is not."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QProgressBar, QTextEdit, QWidget

from hexbattle.files import readable
from hexbattle.importers.loading import load_sheet
from hexbattle.importers.sheet import Sheet
from hexbattle.messages import Msg, Problem
from hexbattle.text import say, tr, trn
from hexbattle.text.isolation import isolated, listed
from hexbattle.text.traits import played_parts
from hexbattle.ui import theme
from hexbattle.ui.library.heroes import Choose, Heroes
from hexbattle.ui.widgets import STRETCH, PlainLabel, button, column, row
from hexbattle.ui.widgets.paragraphs import text_style, write_paragraph

_SLICE = 0.04  # seconds of work between repaints
_LIST_WIDTH = 250


class Outcome(NamedTuple):
    path: Path
    sheet: Sheet | None
    problem: Problem | None = None
    warnings: tuple[Msg, ...] = ()  # about a file that is no sheet

    @property
    def title(self) -> str:
        file = readable(self.path.name)
        if self.problem:
            return tr("{file}: not imported", file=file)
        return f"{isolated(self.sheet.character.name)} ({isolated(file)})" if self.sheet else file

    @property
    def remarks(self) -> list[str]:
        if self.problem:
            return [say(self.problem.message).removeprefix(f"{readable(self.path.name)}: ")]
        return [say(remark) for remark in (self.sheet.remarks if self.sheet else self.warnings)]


def read(path: Path, then: Callable[[Sheet], object] | None = None) -> Outcome:
    try:
        sheet = load_sheet(path)
        if then:
            then(sheet)
    except Problem as problem:
        return Outcome(path, None, problem)
    return Outcome(path, sheet)


def tally(outcomes: Sequence[Outcome]) -> str:
    sheets = [outcome.sheet for outcome in outcomes if outcome.sheet]
    doubtful, refused = sum(bool(sheet.remarks) for sheet in sheets), len(outcomes) - len(sheets)
    parts = [trn("{n} sheet imported.", "{n} sheets imported.", len(sheets))]
    if doubtful:
        parts.append(tr("With remarks: {count}.", count=doubtful))
    if refused:
        parts.append(tr("Not imported: {count}.", count=refused))
    return " ".join(parts)


class Report(QWidget):
    def __init__(self, parent: QWidget, outcomes: Sequence[Outcome] = (), headline: str = "") -> None:
        super().__init__(parent, Qt.WindowType.Dialog)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Report on the import"))
        self._headline = headline
        self._starts: list[int] = []  # in the text, of each sheet's part
        self.outcomes = list(outcomes)
        self.headline = PlainLabel(size=theme.LARGE, bold=True, wrap=True)
        self.progress = QProgressBar(format="%v / %m")
        self.progress.setAccessibleName(tr("Sheets read"))
        self.text = QTextEdit(readOnly=True)
        self.text.setAccessibleName(tr("What is played and what is not"))
        self.button = button("", self._stop_or_close, primary=True)
        self._body, foot = row(self.text, spacing=12), row(STRETCH, self.button)
        self.setLayout(column(self.headline, self.progress, self._body, foot, margin=14, spacing=10))
        self.resize(920, 560)
        self._timer = QTimer(self)
        self._finish: Callable[[list[Outcome]], object] | None = None
        self._sum_up()
        self.show()

    def work_through(
        self,
        paths: Sequence[Path],
        each: Callable[[Sheet], object] | None,
        finish: Callable[[list[Outcome]], object],
    ) -> None:
        """`finish` gets what has been read, also when the GM stops it early."""

        def work() -> None:
            until = time.monotonic() + _SLICE
            while len(self.outcomes) < len(paths) and time.monotonic() < until:
                self.outcomes.append(read(paths[len(self.outcomes)], each))
            self.progress.setValue(len(self.outcomes))
            if len(self.outcomes) == len(paths):
                self._stop()

        self._finish = finish
        self.headline.setText(tr("Reading the sheets…"))
        self.button.setText(tr("Stop"))
        self.text.clear()
        self.progress.setRange(0, len(paths))
        self.progress.setValue(0)
        self.progress.show()
        self._timer.timeout.connect(work)
        self._timer.start()

    def offer_sides(self, sides: Sequence[str], choose: Choose) -> None:
        """`sides` has one for each sheet that was read, and `choose` is given places in it."""
        names = [outcome.sheet.character.name for outcome in self.outcomes if outcome.sheet]
        self.heroes = Heroes(names, sides, choose)
        self.heroes.names.currentRowChanged.connect(self._scroll_to)
        self._body.insertWidget(0, self.heroes)
        self.heroes.setFixedWidth(max(_LIST_WIDTH, self.heroes.minimumSizeHint().width()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._stop_or_close()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._stop()

    def _stop_or_close(self) -> None:
        (self._stop if self._finish else self.close)()

    def _stop(self) -> None:
        finish, self._finish = self._finish, None
        self._timer.stop()
        if finish:
            self._sum_up()
            finish(self.outcomes)

    def _sum_up(self) -> None:
        self.headline.setText(self._headline or tally(self.outcomes))
        self.button.setText(tr("Close"))
        self.progress.hide()
        self.text.clear()
        cursor, self._starts = QTextCursor(self.text.document()), []
        cursor.beginEditBlock()
        for outcome in sorted(self.outcomes, key=lambda outcome: outcome.problem is None):
            self._write(cursor, outcome)
        cursor.endEditBlock()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _write(self, cursor: QTextCursor, outcome: Outcome) -> None:
        def line(text: str, color: str) -> None:
            write_paragraph(cursor, text, text_style(theme.font(), color, above=3, left=18))

        color = theme.DANGER if outcome.problem else theme.TEXT
        write_paragraph(cursor, outcome.title, text_style(theme.font(bold=True), color, above=12, left=4))
        if outcome.sheet:
            self._starts.append(cursor.position())
            if played := played_parts(outcome.sheet.character):
                line(tr("Played: {names}.", names=listed(played)), theme.GOOD)
        is_left_to_gm = bool(outcome.sheet and outcome.sheet.character.reminders)
        for index, remark in enumerate(outcome.remarks):
            line(remark, theme.WARNING if is_left_to_gm and index == 0 else theme.MUTED)
        if not outcome.remarks:
            line(tr("Everything was understood."), theme.MUTED)

    def _scroll_to(self, index: int) -> None:
        if index >= 0:
            document = self.text.document()
            top = document.documentLayout().blockBoundingRect(document.findBlock(self._starts[index])).top()
            self.text.verticalScrollBar().setValue(round(top) - 8)
