"""The manual's window: the contents at the left, and the page under Back and a search box."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from hexbattle.text import tr
from hexbattle.ui import keys, theme
from hexbattle.ui.manual import pages
from hexbattle.ui.manual.pages import Place
from hexbattle.ui.manual.reader import Reader
from hexbattle.ui.widgets import STRETCH, PlainLabel, button, column, icon_button, row
from hexbattle.ui.widgets.keyboard import ENTERS
from hexbattle.ui.widgets.windows import bring_to_front

_PAGE = Qt.ItemDataRole.UserRole


class ManualWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.reader = Reader()
        self.contents = _contents()
        self.back = button(tr("Back"), self.reader.go_back, icon="back")
        self.search = QLineEdit(placeholderText=tr("Find on this page"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Find on this page"))
        self.search.setFixedWidth(240)
        self.found = PlainLabel("", tone="muted")
        self.next = icon_button("forward", tr("Next match"), lambda: self._find(1))
        top = row(self.back, STRETCH, self.found, self.search, self.next)
        self.setLayout(row(self.contents, column(top, self.reader), spacing=10, margin=10))
        room = parent.screen().availableSize()
        self.resize(min(1180, room.width() - 40), min(900, room.height() - 70))

        for shortcut, run in (("Alt+Left", self.reader.go_back), ("Ctrl+F", self._start_search)):
            action = QAction(self)
            action.setShortcuts(keys.sequences(shortcut))
            action.triggered.connect(run)
            self.addAction(action)
        self.contents.currentItemChanged.connect(self._open)
        self.search.textChanged.connect(lambda: self._find(0))
        self.reader.turned.connect(self._show_place)
        self._show_place()
        self.reader.setFocus()

    def bring_up(self) -> None:
        """It covers the map, so a reader closes it to try a step. It comes back at the same line."""
        bring_to_front(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTERS:
            self._find(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
            self.reader.setFocus()
        else:
            super().keyPressEvent(event)

    def _open(self, item: QListWidgetItem | None) -> None:
        if item and (page := pages.page_named(item.data(_PAGE))) != self.reader.page:
            self.reader.go_to(Place(page))

    def _show_place(self) -> None:
        names = [self.contents.item(n).data(_PAGE) for n in range(self.contents.count())]
        name = self.reader.page.name
        self.contents.setCurrentRow(names.index(name) if name in names else -1)
        self.back.setEnabled(self.reader.can_go_back)
        self.search.clear()
        self._find(0)

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _find(self, step: int) -> None:
        number, count = self.reader.search(self.search.text(), step)
        self.next.setEnabled(count > 1)
        if count:
            self.found.setText(tr("{number} of {count}", number=number, count=count))
        else:
            self.found.setText(tr("Not on this page") if self.search.text() else "")


def _contents() -> QListWidget:
    contents = QListWidget()
    contents.setAccessibleName(tr("Contents"))
    contents.setFixedWidth(250)
    contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    QListWidgetItem(tr("Start here"), contents).setData(_PAGE, pages.INDEX)
    for chapter in pages.contents():
        heading = QListWidgetItem(chapter.title, contents)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFont(theme.font(bold=True))
        heading.setForeground(QColor(theme.ACCENT))
        for title, page in chapter.pages:
            QListWidgetItem(f"   {title}", contents).setData(_PAGE, page.name)
    for number in range(contents.count()):
        contents.item(number).setSizeHint(QSize(0, 24))
    return contents
