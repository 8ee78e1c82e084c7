"""Shortcuts that work under a Russian layout, and that leave a field the keys it needs."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from hexbattle.text.keyboards import is_mac, on_this_system
from hexbattle.ui.widgets import DiceField
from hexbattle.ui.widgets.keyboard import is_delete

# The same physical keys in the US and the Russian layout.
_CYRILLIC = dict(zip("QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.`", "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ", strict=True))
_LATIN = {ord(cyrillic): ord(latin) for latin, cyrillic in _CYRILLIC.items()}
_TWINS = {"Return": "Enter", "Enter": "Return"}  # the main key and the keypad's
_LABELS = {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "-": "−"}
_REPEATING = {
    "Left",
    "Right",
    "Up",
    "Down",
    "Home",
    "End",
    "PgUp",
    "PgDown",
    "+",
    "-",
    "[",
    "]",
    "Ctrl+Z",
    "Ctrl+Y",
}

Key = Qt.Key
_ARROWS = frozenset({Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right})
_MOVES = _ARROWS | {Key.Key_Home, Key.Key_End, Key.Key_PageUp, Key.Key_PageDown}
_EDITS = frozenset({Key.Key_Return, Key.Key_Enter, Key.Key_Delete, Key.Key_Backspace})


def sequences(shortcut: str) -> list[QKeySequence]:
    """Every key sequence of a command's `shortcut`: those written, then their aliases."""
    written = written_keys(shortcut)
    aliases = []
    for text in written:
        modifiers, plus, key = text.rpartition("+")
        if alias := _CYRILLIC.get(key.upper()) or _TWINS.get(key):
            aliases.append(modifiers + plus + alias)
    # A menu shows the first, and the key is labelled Enter, not Return.
    ordered = aliases + written if written and written[0].endswith("Return") else written + aliases
    return [QKeySequence(text) for text in dict.fromkeys(ordered)]


def letter(event: QKeyEvent) -> str:
    """The small letter typed with no modifier, as a US layout has it."""
    return "" if event.modifiers().value else event.text().upper().translate(_LATIN).lower()


def repeats(shortcut: str) -> bool:
    """Whether holding the key down runs its command again. A held Enter must not play out a round."""
    return any(key in _REPEATING for key in written_keys(shortcut))


def written_keys(shortcut: str) -> list[str]:
    """The keys of a command's `shortcut`, with others in place of those that this system lacks or keeps."""
    return [key for part in shortcut.split("; ") if part for key in on_this_system(part)]


def key_name(key: str) -> str:
    """One key sequence as this system's keyboard labels it."""
    # Qt would translate the names of keys, which are in English on a Russian keyboard too.
    text = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) if is_mac() else key
    return "+".join(_LABELS.get(part, part) for part in text.split("+"))


class FocusKeys(QObject):
    """Gives the focused control its arrows and Enter, which otherwise would move figures and roll dice.

    Qt itself does that only for the letters typed into a text field.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        # Only the focused control is filtered: a filter on the application would slow every frame.
        if old is not None and _kept_keys(old):
            old.removeEventFilter(self)
        if new is not None and _kept_keys(new):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.key() in _LATIN and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            # A field's own copy, paste and undo know only the Latin keys.
            latin = QKeyEvent(event.type(), _LATIN[event.key()], event.modifiers())
            latin.setAccepted(event.isAccepted())
            watched.event(latin)
            event.setAccepted(latin.isAccepted())
            return latin.isAccepted()
        if event.type() == QEvent.Type.ShortcutOverride and is_kept(watched, event):
            event.accept()
            return True
        return False


def is_kept(control: QObject, event: QKeyEvent) -> bool:
    """Whether this key is the focused control's own, and not a shortcut."""
    is_plain = not event.modifiers() & ~(
        Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.ShiftModifier
    )
    return (is_plain or is_delete(event)) and event.key() in _kept_keys(control)


def _kept_keys(widget: QObject) -> frozenset[Qt.Key]:
    """A widget with the property `enter_is_shortcut` leaves Enter to the window, as dice fields do."""
    if isinstance(widget, DiceField):
        return frozenset()
    if isinstance(widget, QAbstractItemView) and widget.window().windowType() == Qt.WindowType.Popup:
        return frozenset()  # An open drop-down list chooses on the very event that would be kept from it.
    is_field = isinstance(
        widget, QLineEdit | QAbstractSpinBox | QPlainTextEdit | QTextEdit | QAbstractItemView
    )
    if is_field or (isinstance(widget, QComboBox) and widget.isEditable()):
        return _MOVES if widget.property("enter_is_shortcut") else _MOVES | _EDITS
    if isinstance(widget, QComboBox | QAbstractSlider | QTabBar | QAbstractButton):
        return _MOVES | {Key.Key_Space}
    return frozenset()
