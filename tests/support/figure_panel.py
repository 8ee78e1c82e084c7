"""The GM's hands on the figure panel: real clicks and keys, sent where Qt would send them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from hexbattle.text.events import headline
from tests.support import user


class Hands:
    def __init__(self, window):
        self.window, self.session = window, window.session
        self.panel, self.card = window.dock("figure").content, window.dock("card").content
        window.view.setFocus()

    def __getitem__(self, figure_id):
        return self.session.battle.figure(figure_id)

    @property
    def view(self):
        assert self.panel.currentWidget() is self.panel.single
        return self.panel.single

    @property
    def chips(self):
        return {chip.label.text(): chip for chip in self.view.chips.chips}

    @property
    def log(self):
        return [headline(event) for event in self.session.document.log]

    @property
    def menu(self):
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        return menu

    @property
    def entries(self):
        return [action.text() for action in self.menu.actions() if not action.isSeparator()]

    def click(self, widget):
        user.click(widget)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())

    def type(self, text):
        for letter in text:
            user.type_letter(self._focused(), letter)

    def fill(self, field, text):
        self.click(field)
        field.setFocus()
        self.press("Ctrl+A")
        self.type(text)

    def choose(self, *path):
        """Clicks through the open menu and its submenus."""
        for text in path:
            menu = self.menu
            user.click_entry(menu, text)
            if QApplication.activePopupWidget() is menu:
                self.press("Right")  # A submenu would open only after a pause.
        self.reactivate()

    def open_menu(self, name):
        bar = self.window.menuBar()
        spot = bar.actionGeometry(self.window.commands.menus[name].menuAction()).center()
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=spot)

    def reactivate(self):
        user.reactivate(self.window)

    def roll(self, *totals):
        """Types real dice into the card, one roll after another, and applies the result."""
        for total in totals:
            field = self.card.dice.focus_open_roll()
            self.type(str(total))
            field.clearFocus()
            QApplication.processEvents()
        assert self.card.flow.step == "apply"
        self.click(self.card.next)

    def overrule(self):
        self.click(self.card.anyway)

    @property
    def refusal(self):
        assert self.card.warning.isVisible()
        return self.card.warning.text()

    def click_on_card(self, text):
        (chip,) = (b for b in self.card.findChildren(QAbstractButton) if b.isVisible() and b.text() == text)
        self.click(chip)

    def _focused(self):
        return QApplication.activePopupWidget() or self.window.focusWidget()
