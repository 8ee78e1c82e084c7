"""Using the character editor and the library as a person does."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QTabWidget, QWidget

from hexbattle.text import tr
from hexbattle.ui.editor.windows import Editor
from tests.support import user


def settle():
    QApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def editor_of(window):
    settle()
    (editor,) = [editor for editor in window.findChildren(Editor) if editor.isVisible()]
    assert QTest.qWaitForWindowActive(editor)
    return editor


def control(root, name, kind=QWidget, nth=0):
    settle()

    def is_it(widget):
        return name in (widget.accessibleName(), isinstance(widget, QAbstractButton) and widget.text())

    return [widget for widget in root.findChildren(kind) if widget.isVisible() and is_it(widget)][nth]


def click(root, name, nth=0):
    button = control(root, name, QAbstractButton, nth)
    QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=button.rect().adjusted(8, 8, 0, 0).topLeft())


def type_into(root, name, text, nth=0, enter=True):
    field = control(root, name, QLineEdit, nth)
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    for letter in text:
        user.type_letter(field, letter)
    if enter:
        QTest.keyClick(field, Qt.Key.Key_Return)
    return field


def turn_to(editor, page):
    bar = editor.findChild(QTabWidget).tabBar()
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(page).center())
    settle()


def pick(root, button, entry):
    """Chooses from a button's menu."""
    menu = control(root, button, QAbstractButton).menu()
    menu.popup(root.pos())
    action = next(action for action in menu.actions() if action.text().split("\t")[0] == entry)
    menu.setActiveAction(action)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    settle()


def total(editor, name):
    return control(editor, tr("Total: {name}", name=tr(name)), QLabel).text()


def drop(window, data, on_map):
    user.drop(window, data, window.view.viewport().mapTo(window, on_map))


def press_notice(window, text):
    (button,) = [button for card in window.notices.cards for button in card.buttons if button.text() == text]
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
