"""Reading many sheets without freezing the window, and the report on what was not understood."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QProgressBar, QTextEdit, QWidget

from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY
from hexbattle.files import readable
from hexbattle.importers.gcs import Sheet, load_sheet
from hexbattle.messages import Problem
from hexbattle.text import say, tr, trn
from hexbattle.text.labels import side_name
from hexbattle.ui import theme
from hexbattle.ui.widgets import STRETCH, PlainLabel, Segmented, button, column, row
from hexbattle.ui.widgets.paragraphs import text_style, write_paragraph

_SLICE = 0.04  # seconds of work between repaints


class Outcome(NamedTuple):
    path: Path
    sheet: Sheet | None
    problem: Problem | None = None

    @property
    def remarks(self) -> list[str]:
        if self.problem:
            return [say(self.problem.message).removeprefix(f"{readable(self.path.name)}: ")]
        return [say(warning) for warning in self.sheet.warnings] if self.sheet else []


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
    doubtful, refused = sum(bool(sheet.warnings) for sheet in sheets), len(outcomes) - len(sheets)
    parts = [trn("{n} sheet imported.", "{n} sheets imported.", len(sheets))]
    if doubtful:
        parts.append(tr("With remarks: {count}.", count=doubtful))
    if refused:
        parts.append(tr("Not imported: {count}.", count=refused))
    return " ".join(parts)


class Report(QWidget):
    def __init__(self, parent: QWidget, outcomes: Sequence[Outcome] = ()) -> None:
        super().__init__(parent, Qt.WindowType.Dialog)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Import of GCS sheets"))
        self.outcomes = list(outcomes)
        self.headline = PlainLabel(size=theme.LARGE, bold=True, wrap=True)
        self.progress = QProgressBar(format="%v / %m")
        self.progress.setAccessibleName(tr("Sheets read"))
        self.text = QTextEdit(readOnly=True)
        self.text.setAccessibleName(tr("What was not understood"))
        self.button = button("", self._stop_or_close, primary=True)
        self._foot = row(STRETCH, self.button)
        self.setLayout(column(self.headline, self.progress, self.text, self._foot, margin=14, spacing=10))
        self.resize(640, 440)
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

    def offer_sides(self, side: str | None, choose: Callable[[str], object]) -> None:
        """Which side the imported characters join on the map; None if they differ."""
        sides = Segmented([(one, side_name(one)) for one in (PARTY, FOES, BYSTANDERS)], name=tr("Side"))
        sides.set_value(side)
        sides.chosen.connect(choose)
        self._foot.insertWidget(0, PlainLabel(tr("Side"), tone="muted"))
        self._foot.insertWidget(1, sides)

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
        self.headline.setText(tally(self.outcomes))
        self.button.setText(tr("Close"))
        self.progress.hide()
        self.text.clear()
        remarked = [outcome for outcome in self.outcomes if outcome.remarks]
        for outcome in sorted(remarked, key=lambda outcome: outcome.problem is None):
            name = readable(outcome.path.name)
            title = (
                f"{outcome.sheet.character.name} ({name})"
                if outcome.sheet
                else tr("{file}: not imported", file=name)
            )
            self._write(title, theme.TEXT if outcome.sheet else theme.DANGER, is_title=True)
            for remark in outcome.remarks:
                self._write(remark, theme.MUTED)
        if not remarked:
            self._write(tr("Everything was understood."), theme.MUTED)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _write(self, text: str, color: str, is_title: bool = False) -> None:
        above, left = (12, 4) if is_title else (3, 18)
        cursor = QTextCursor(self.text.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        write_paragraph(cursor, text, text_style(theme.font(bold=is_title), color, above=above, left=left))
