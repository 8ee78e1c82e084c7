"""One page of the manual on the screen, with the way back and a search."""

from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QColor, QDesktopServices, QResizeEvent, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from hexbattle.ui import theme
from hexbattle.ui.manual import pages
from hexbattle.ui.manual.pages import Place
from hexbattle.ui.manual.typesetting import INK, MARGIN, PAPER, blocks, fit_pictures, typeset

_WIDEST = 900  # Longer lines are hard to follow.
_FOUND = "#fbeab0"


class Reader(QTextBrowser):
    turned = Signal()

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.page = pages.page_named(pages.INDEX)
        self._left: list[tuple[Path, int]] = []  # each earlier page, and how far it was scrolled
        self._fitted_width = 0
        self.setStyleSheet(f"QTextBrowser {{ background: {PAPER}; color: {INK}; }}")
        self.setFont(theme.font(theme.LARGE))
        self.anchorClicked.connect(self._follow)
        self._load(self.page)

    @property
    def can_go_back(self) -> bool:
        return bool(self._left)

    def headings(self) -> list[QTextBlock]:
        return [block for block in blocks(self.document()) if block.blockFormat().headingLevel()]

    def go_to(self, place: Place) -> None:
        self._left.append((self.page, self.verticalScrollBar().value()))
        self._load(place.page)
        heading = self.headings()[place.heading]
        self.setTextCursor(QTextCursor(heading))  # A search starts from here.
        top = self.document().documentLayout().blockBoundingRect(heading).top()
        self.verticalScrollBar().setValue(round(top) - MARGIN)
        self.turned.emit()

    def go_back(self) -> None:
        if self._left:
            page, scrolled = self._left.pop()
            self._load(page)
            self.verticalScrollBar().setValue(scrolled)
            self.turned.emit()

    def search(self, words: str, step: int = 0) -> tuple[int, int]:
        """Mark the words everywhere, and select the present match or the one `step` from it.

        Returns the number of that match and how many there are.
        """
        matches = []
        match = self.document().find(words)
        while not match.isNull():
            matches.append(match)
            match = self.document().find(words, match)
        self.setExtraSelections([_marked(match) for match in matches])
        cursor = self.textCursor()
        if not matches:
            cursor.setPosition(cursor.selectionStart())
            scrolled = self.verticalScrollBar().value()
            self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scrolled)
            return 0, 0
        passed = sum(1 for match in matches if match.selectionStart() < cursor.selectionStart())
        index = (passed + step) % len(matches)
        self.setTextCursor(matches[index])
        return index + 1, len(matches)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max(0, (self.width() - _WIDEST) // 2)
        self.setViewportMargins(side, 0, side, 0)
        super().resizeEvent(event)
        if self._text_width() != self._fitted_width:
            self._fit(self.document())

    def _text_width(self) -> int:
        """With room for the scroll bar, so that its coming and going does not resize the pictures."""
        return min(self.width(), _WIDEST) - 2 * MARGIN - self.verticalScrollBar().sizeHint().width() - 4

    def _fit(self, document: QTextDocument) -> None:
        self._fitted_width = self._text_width()
        fit_pictures(document, self.page, self._fitted_width, self.devicePixelRatioF())

    def _load(self, page: Path) -> None:
        self.page = page
        self.setExtraSelections([])
        document = self.document()
        typeset(document, page)
        self._fit(document)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        document.size()  # This finishes the layout, so that the scroll bar reaches the whole page.

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == "https":
            QDesktopServices.openUrl(url)
        elif place := pages.follow(self.page, url.toString()):
            self.go_to(place)


def _marked(match: QTextCursor) -> QTextEdit.ExtraSelection:
    mark = QTextEdit.ExtraSelection()
    mark.cursor = match
    mark.format.setBackground(QColor(_FOUND))
    return mark
