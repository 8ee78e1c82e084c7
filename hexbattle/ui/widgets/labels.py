"""Labels and tooltips in which a user's text stays text, whatever markup it holds."""

import html
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QEnterEvent, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from hexbattle.ui import theme

W = TypeVar("W", bound=QWidget)

_LONGEST_UNWRAPPED_LINE = 64
_WIDEST_WORD = 160  # pixels


def as_tooltip(text: str) -> str:
    """Plain text made safe for a tooltip, which Qt would otherwise read as HTML."""
    if not text:
        return ""
    short = all(len(line) <= _LONGEST_UNWRAPPED_LINE for line in text.splitlines())
    return f'<p style="white-space:{"pre" if short else "pre-wrap"}">{html.escape(text)}</p>'


def tip(widget: W, text: str, *, name: str = "") -> W:
    """Explain a widget on hover and to screen readers; `name` is its accessible name."""
    widget.setToolTip(as_tooltip(text))
    widget.setAccessibleDescription(text)
    if name:
        widget.setAccessibleName(name)
    return widget


def menu_text(text: str) -> str:
    """Plain text made safe for a menu entry, tab or button, where `&` marks a shortcut."""
    return text.replace("&", "&&").replace("\t", " ").replace("\n", " ")


def title_text(text: str) -> str:
    """Plain text made safe for a window's title, where `[*]` marks unsaved work."""
    return text.replace("[*]", "[*][*]")


def rule() -> QFrame:
    """A thin horizontal line."""
    line = QFrame()
    line.setFixedHeight(1)
    theme.mark(line, "rule")
    return line


class PlainLabel(QLabel):
    """A label that never reads its text as HTML."""

    def __init__(
        self,
        text: str = "",
        *,
        tone: str = "",
        size: int = theme.BODY,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.set_tone(tone)
        if bold or size != theme.BODY:
            self.setFont(theme.font(size, bold=bold))

    def set_tone(self, tone: str) -> None:
        """Color the text: "muted", "accent", "good", "warning", "danger", or "" for plain."""
        theme.mark(self, "tone", tone)

    def minimumSizeHint(self) -> QSize:
        """One endless word, which a name may be, is cut off and does not widen the window."""
        least = super().minimumSizeHint()
        return QSize(min(least.width(), _WIDEST_WORD), least.height()) if self.wordWrap() else least


class ElidedLabel(PlainLabel):
    """One line that ends in an ellipsis when short of room, and shows the rest on hover."""

    _added_tip = ""

    def is_elided(self) -> bool:
        return self._shown() != self.text()

    def minimumSizeHint(self) -> QSize:
        return QSize(min(24, self.sizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), self.alignment(), self._shown())

    def enterEvent(self, event: QEnterEvent) -> None:
        if self.is_elided() and not self._added_tip:
            self._added_tip = as_tooltip(self.text())
            self.setToolTip(self._added_tip + self.toolTip())

    def leaveEvent(self, event: QEvent) -> None:
        self.setToolTip(self.toolTip().removeprefix(self._added_tip))
        self._added_tip = ""

    def _shown(self) -> str:
        room = self.contentsRect().width() + 1  # The size hint rounds the text's width down.
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)


class Heading(PlainLabel):
    """The small capitals that name a section of a panel."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, tone="muted")
        self.setFont(heading_font())
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)


def heading_font() -> QFont:
    """The font of a `Heading`, for code that paints one."""
    font = theme.font(theme.SMALL, bold=True)
    font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    return font
