"""The field into which the GM types what the real dice show."""

import re

from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from hexbattle.messages import Msg, Problem
from hexbattle.text import say, tr
from hexbattle.ui import theme
from hexbattle.ui.widgets.keyboard import is_delete
from hexbattle.ui.widgets.labels import tip

_SIDES = 6
_EDITING_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Plus, Qt.Key.Key_Space)


class DiceField(QLineEdit):
    """Takes a total ("11") or each die ("3 4 4", "3+4+4"); left empty, the dice are rolled.

    It keeps only the keys it can use, so Enter, letters, and Backspace in an empty field
    stay the window's shortcuts.
    """

    def __init__(self, dice: int = 3, *, name: str = "") -> None:
        super().__init__()
        self._dice = dice
        self.setAccessibleName(name or tr("Dice"))
        self.setFont(theme.font(theme.LARGE, bold=True))
        self.setFixedWidth(62)
        pattern = QRegularExpression(r"[0-9]{0,4}([ +][0-9]?){0,30}")
        self.setValidator(QRegularExpressionValidator(pattern, self))
        self.textChanged.connect(self._judge)
        self.set_dice(dice)

    def set_dice(self, dice: int) -> None:
        """Say how many dice this roll takes."""
        self._dice = dice
        self.setPlaceholderText(tr("{count}d", count=dice))
        self._judge()

    def value(self) -> int | None:
        """The total, or None when empty. Raises `Problem` for what the dice cannot show."""
        numbers = [int(number) for number in re.findall(r"[0-9]+", self.text())]
        dice, most = self._dice, self._dice * _SIDES
        if len(numbers) > 1 and (len(numbers) != dice or not set(numbers) <= {1, 2, 3, 4, 5, 6}):
            raise Problem(Msg("Type the total of {dice}d, or each die from 1 to 6.", dice=dice))
        if numbers and not dice <= sum(numbers) <= most:
            raise Problem(
                Msg(
                    "{dice}d shows {dice} to {most}, never {total}.",
                    dice=dice,
                    most=most,
                    total=sum(numbers),
                )
            )
        return sum(numbers) if numbers else None

    def set_value(self, total: int | None) -> None:
        self.setText("" if total is None else str(total))

    def fault(self) -> str:
        """Why the dice cannot show what is typed, or an empty string."""
        try:
            self.value()
        except Problem as problem:
            return say(problem.message)
        return ""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(self._takes(event))
            return True
        return super().event(event)

    def _takes(self, event: QKeyEvent) -> bool:
        if is_delete(event):
            return True  # Meant for a digit; it must not remove the selected figure.
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return event.key() == Qt.Key.Key_A
        return event.text().isdigit() or (bool(self.text()) and event.key() in _EDITING_KEYS)

    def _judge(self) -> None:
        # Qt hides a centered placeholder in the focused field, which is the one whose dice matter.
        self.setAlignment(Qt.AlignmentFlag.AlignCenter if self.text() else Qt.AlignmentFlag.AlignLeft)
        fault = self.fault()
        theme.mark(self, "invalid", bool(fault))
        tip(self, fault or tr("Type what the real dice show, or leave it empty to have them rolled."))
