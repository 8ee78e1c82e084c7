"""Notices: lines that float over the map's top edge, block nothing, and may offer buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from hexbattle.text import tr
from hexbattle.ui import icons, theme
from hexbattle.ui.session import Notice, Session
from hexbattle.ui.widgets import PlainLabel, button, column, flow, icon_button, row

MOST_SHOWN = 3
HINT = "hint"  # the key of the notice that teaches

_LONGEST_TEXT = 700
_LEAST_TEXT_WIDTH = 150  # pixels
_LOOKS = {
    "info": ("info", theme.INFO),
    "warning": ("warning", theme.WARNING),
    "error": ("error", theme.DANGER),
    HINT: ("hint", theme.ACCENT),
}


class NoticeCard(QFrame):
    dismissed = Signal(object)  # itself

    def __init__(self, notice: Notice, parent: QWidget) -> None:
        super().__init__(parent)
        self.notice = notice
        look = HINT if notice.key == HINT else notice.level
        theme.mark(self, "notice", look)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        sign = QLabel()
        name, color = _LOOKS[look]
        sign.setPixmap(icons.pixmap(name, 18, color, parent.devicePixelRatioF()))
        text = notice.text if len(notice.text) <= _LONGEST_TEXT else notice.text[:_LONGEST_TEXT] + "…"
        self.label = PlainLabel(text, wrap=True)
        self.buttons = [button(title, partial(self._answer, run)) for title, run in notice.buttons]
        close = self.close_button = icon_button("close", tr("Close the notice"), self.dismiss, size=12)
        self._beside_text: list[QWidget] = [sign, *self.buttons, close]
        self._line, self._below = row(sign, self.label, *self.buttons, close, spacing=8), flow()
        self._line.setStretchFactor(self.label, 1)
        layout = column(self._line, self._below, spacing=4)
        layout.setContentsMargins(10, 5, 6, 5)
        self.setLayout(layout)
        self.timer = QTimer(self, interval=(15_000 if notice.buttons else 4000) + 40 * len(text))
        self.timer.timeout.connect(self._expire)
        if not notice.stays:
            self.timer.start()

    def natural_width(self) -> int:
        """With its text on as few lines as it has."""
        return self.label.fontMetrics().size(0, self.label.text()).width() + self._width_beside_text()

    def fit(self, width: int) -> None:
        """Puts the buttons under the text, if beside it they would leave it too little room."""
        is_narrow = width < min(self.natural_width(), self._width_beside_text() + _LEAST_TEXT_WIDTH)
        if is_narrow == bool(self._below.count()):
            return
        for place, one in enumerate(self.buttons):
            if is_narrow:
                self._line.removeWidget(one)
                self._below.addWidget(one)
            else:
                self._below.removeWidget(one)
                self._line.insertWidget(2 + place, one)

    def _width_beside_text(self) -> int:
        return sum(widget.sizeHint().width() + 8 for widget in self._beside_text) + 22

    def dismiss(self) -> None:
        self.dismissed.emit(self)

    def _expire(self) -> None:
        if not self.underMouse():
            self.dismiss()

    def _answer(self, run: Callable[[], object]) -> None:
        self.dismiss()
        run()


class Notices(QObject):
    """The notices on show, oldest first. The stage places their cards."""

    changed = Signal()
    closed = Signal(object)  # a Notice that the GM closed without taking its offer

    def __init__(self, session: Session, stage: QWidget) -> None:
        super().__init__(stage)
        self._stage = stage
        self.cards: list[NoticeCard] = []
        session.noticed.connect(self.show)
        session.notice_withdrawn.connect(self.withdraw)

    def texts(self) -> list[str]:
        return [card.notice.text for card in self.cards]

    def show(self, notice: Notice) -> None:
        for old in list(self.cards):
            if old.notice.key == notice.key and (notice.key or old.notice.text == notice.text):
                self._remove(old)
        if len(self.cards) >= MOST_SHOWN:
            self._remove(min(self.cards, key=_importance))
        card = NoticeCard(notice, self._stage)
        card.dismissed.connect(self._remove)
        card.close_button.clicked.connect(lambda: self.closed.emit(notice))
        self.cards.append(card)
        card.show()
        self.changed.emit()
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(card, notice.text))

    def withdraw(self, key: str) -> None:
        for card in [card for card in self.cards if card.notice.key == key]:
            self._remove(card)

    def offer(self) -> NoticeCard | None:
        """The newest notice with something to accept."""
        return next((c for c in reversed(self.cards) if c.buttons and c.notice.key != HINT), None)

    def _remove(self, card: NoticeCard) -> None:
        if card in self.cards:
            self.cards.remove(card)
            card.hide()
            card.deleteLater()
            self.changed.emit()


def _importance(card: NoticeCard) -> tuple[bool, bool, bool]:
    notice = card.notice
    return notice.key != HINT, notice.stays, bool(notice.buttons)
