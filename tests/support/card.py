"""Working the attack card by mouse and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import user
from tests.support.mouse import Mouse


def click(widget, at=None):
    user.click(widget, at)
    QApplication.processEvents()


class CardUser:
    def __init__(self, window):
        self.window, self.session = window, window.session
        self.card = window.dock("card").content
        self.mouse = Mouse(window.view)

    def figure(self, name):
        return next(figure for figure in self.session.battle.figures if figure.name == name)

    def hp(self, name):
        return self.session.battle.hp(self.figure(name))

    def aim_at(self, name):
        self.mouse.click(self.figure(name).id)
        QApplication.processEvents()

    def press(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        """To whatever has the keyboard, as real keys go."""
        for key in keys:
            QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"), modifier)
            QApplication.processEvents()

    def fill(self, field, text):
        click(field)
        field.selectAll()
        QTest.keyClicks(field, str(text))

    def type_dice(self, blow=0, **totals):
        for key, total in totals.items():
            self.fill(self.card.dice.field(key, blow), total)

    def pick(self, picker, text):
        """Opens a drop-down list and clicks the entry that holds this text."""
        click(picker)
        view = picker.view()
        index = view.model().index(next(i for i in range(picker.count()) if text in picker.itemText(i)), 0)
        QTest.qWait(QApplication.doubleClickInterval() + 20)  # until then Qt takes a release for the first
        click(view.viewport(), view.visualRect(index).center())
        user.reactivate(self.window)

    def click_part(self, location):
        """In the list beside the outline, which has every part."""
        part = self.card.form.part
        self.pick(part, next(entry.text for entry in part.entries if entry.value == location))

    def next(self):
        click(self.card.next)

    def chip(self, value):
        click(self.card.form.chips.chip(value))

    def choose_action(self, title):
        """Clicks the line of the list of actions that begins so."""
        listing = self.card.listing
        item = listing.list.item(
            next(n for n, line in enumerate(listing.shown) if line.title.startswith(title))
        )
        listing.list.scrollToItem(item)
        click(listing.list.viewport(), listing.list.visualItemRect(item).center())
