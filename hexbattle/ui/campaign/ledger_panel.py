"""A character's ledger, the newest line first, and a line for the GM to write."""

from PySide6.QtWidgets import QAbstractItemView, QDoubleSpinBox, QWidget

from hexbattle.campaign import ledger
from hexbattle.campaign.member import MOST_POINTS, LedgerLine, Member
from hexbattle.model import whole
from hexbattle.text import tr
from hexbattle.text.awards import ledger_text, points
from hexbattle.ui import theme
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.parts import RIGHT, Field, Table, day, leave_undo, tint
from hexbattle.ui.widgets import as_tooltip, column, icon_button, row, tip


class LedgerPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.lines = Table(tr("Ledger"), [tr("For what"), tr("Points"), tr("Balance")], numbers=[1, 2])
        self.lines.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.lines.setWordWrap(True)
        why = tr(
            "Points brought from before the campaign; with a minus, points spent on something but a skill."
        )
        self.points = tip(QDoubleSpinBox(), why, name=tr("Points"))
        self.points.setRange(-MOST_POINTS, MOST_POINTS)
        self.points.setDecimals(1)
        self.points.setAlignment(RIGHT)
        self.points.setFixedWidth(70)
        leave_undo(self.points)
        self.note = tip(Field(tr("Other points: for what")), why)
        self.note.returnPressed.connect(self._write)
        self.write = icon_button("add", tr("Write it in the ledger"), self._write)
        self.setLayout(column(self.lines, row(self.points, self.note, self.write)))

    def show_member(self, member: Member) -> None:
        lines = ledger.ledger(self._desk.campaign, member)[::-1]
        texts = ["\n".join(filter(None, ledger_text(line, member.name))) for line in lines]
        items = self.lines.fill(
            (text, points(line.points, sign=True), points(line.balance))
            for text, line in zip(texts, lines, strict=True)
        )
        for item, text, line in zip(items, texts, lines, strict=True):
            tint(item, 1, theme.GOOD if line.points > 0 else theme.WARNING if line.points else theme.MUTED)
            item.setFont(1, theme.font(bold=True))
            if isinstance(line.source, LedgerLine):
                item.setToolTip(0, as_tooltip(f"{text}\n{day(line.source.date)}".strip()))

    def _write(self) -> None:
        # No edition has a smaller part of a point than a half.
        value, note, today = (
            whole(round(self.points.value() * 2) / 2),
            self.note.text().strip(),
            self._desk.today,
        )
        if self._desk.apply_to_member(
            lambda campaign, name: ledger.adjust(campaign, name, value, note, today)
        ):
            self.points.setValue(0)
            self.note.clear()
