"""A dialog that takes the real dice of the party's rest: an HT roll for each day and each of the wounded."""

import random
from collections.abc import Callable, Mapping
from itertools import groupby

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from hexbattle.rules.table import Question, RollingTable, Slot, Table
from hexbattle.text import tr
from hexbattle.text.wording import minus
from hexbattle.ui import theme
from hexbattle.ui.widgets import STRETCH, DiceField, FlowLayout, PlainLabel, column, holder, scrolled


class _FailingTable(Table):
    """Nobody heals early at it, so it is asked for every roll that the rest may need."""

    def __init__(self) -> None:
        super().__init__()
        self.questions: list[Question] = []

    def total(self, question: Question) -> int:
        self.questions.append(question)
        return 6 * question.dice


class _TypedTable(RollingTable):
    def __init__(self, generator: random.Random, typed: Mapping[Slot, int | None]) -> None:
        super().__init__(generator)
        self._typed = typed

    def total(self, question: Question) -> int:
        return self._typed.get(question.slot) or super().total(question)


class RestDice(QDialog):
    def __init__(self, parent: QWidget, questions: list[Question]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Rest"))
        self.resize(500, 380)
        self.fields = {asked.slot: DiceField(asked.dice, name=asked.slot.roller) for asked in questions}
        lines = column(spacing=4)
        for (name, score), own in groupby(questions, lambda asked: (asked.slot.roller, asked.score)):
            lines.addWidget(
                PlainLabel(tr("{roll}: {score} or less", roll=name, score=minus(score)), bold=True)
            )
            days = FlowLayout(strip := QWidget())
            for asked in own:
                days.addWidget(self.fields[asked.slot])
            lines.addWidget(strip)
        how = PlainLabel(
            tr("Type an HT roll for each day. An empty field is rolled."), tone="muted", wrap=True
        )
        self.fault = PlainLabel(tone="danger", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        theme.mark(buttons.addButton(tr("Rest"), QDialogButtonBox.ButtonRole.AcceptRole), "primary")
        buttons.accepted.connect(self._accept_if_sound)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(how, scrolled(holder(column(lines, STRETCH))), self.fault, buttons, margin=12))

    def _accept_if_sound(self) -> None:
        if faulty := next((field for field in self.fields.values() if field.fault()), None):
            self.fault.setText(faulty.fault())
            faulty.setFocus()
            faulty.selectAll()
        else:
            self.accept()


def ask_for_dice(parent: QWidget, rest: Callable[[Table], object], generator: random.Random) -> Table | None:
    """A table that holds what the GM has typed, or None if the rest is called off."""
    rest(trial := _FailingTable())
    if not trial.questions:
        return RollingTable(generator)
    dialog = RestDice(parent, trial.questions)
    typed = {slot: field.value() for slot, field in dialog.fields.items()} if dialog.exec() else None
    dialog.deleteLater()
    return None if typed is None else _TypedTable(generator, typed)
