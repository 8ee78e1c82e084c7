"""The look of the program: quiet dark chrome with a brass accent, and the bundled font.

Widgets choose a variant of `assets/theme.qss` by a dynamic property, set with `mark`:
`primary`, `quiet` or `compact` on a button, `invalid` on a field, `card` on a frame,
and `tone` ("muted", "accent", "good", "warning", "danger") on a label.
"""

from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from hexbattle.folders import ASSETS

WINDOW = "#191b1f"
PANEL = "#212429"
FIELD = "#15171a"
RAISED = "#30343c"
HOVER = "#3b404a"
BORDER = "#3b4049"
TEXT = "#ebe8e1"
MUTED = "#a9adb5"
FAINT = "#6f747d"
ACCENT = "#dcab4e"
ACCENT_BRIGHT = "#ecc270"
ACCENT_DIM = "#483d27"
ON_ACCENT = "#1f1804"
GOOD = "#82c784"
WARNING = "#f0b35a"
DANGER = "#f08072"
INFO = "#82b8ea"

FAMILY = "Inter"
SMALL, BODY, LARGE, TITLE = 11, 13, 15, 20  # Font sizes, in device-independent pixels.


@cache
def load_fonts() -> None:
    """Register the bundled font, once a Qt application exists."""
    for file in sorted((ASSETS / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFontFromData(file.read_bytes())


def font(size: int = BODY, *, bold: bool = False, heavy: bool = False) -> QFont:
    """The bundled font at a size in pixels: regular, semibold (`bold`) or bold (`heavy`)."""
    load_fonts()
    result = QFont(FAMILY)
    result.setPixelSize(size)
    if bold or heavy:
        result.setWeight(QFont.Weight.Bold if heavy else QFont.Weight.DemiBold)
    # Full hinting spaces this font unevenly, and differently on every platform.
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def apply(app: QApplication) -> None:
    """Dress the whole application."""
    app.setStyle("Fusion")
    app.styleHints().setColorScheme(Qt.ColorScheme.Dark)
    app.setPalette(_palette())
    tokens = {name: value for name, value in globals().items() if name.isupper()}
    sheet = Template((ASSETS / "theme.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(tokens, CHROME=(ASSETS / "icons/chrome").as_posix()))
    # Last, since each new style brings back the system's own fonts for menus, lists and tooltips.
    app.setFont(font())


def mark(widget: QWidget, name: str, value: bool | str = True) -> None:
    """Set a property that the style sheet reads, and restyle the widget if it changed."""
    if (widget.property(name) or None) == (value or None):
        return
    widget.setProperty(name, value)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(RAISED), QColor(PANEL))
    for part, color in {
        role.WindowText: TEXT,
        role.Text: TEXT,
        role.ButtonText: TEXT,
        role.BrightText: ACCENT_BRIGHT,
        role.Base: FIELD,
        role.AlternateBase: WINDOW,
        role.PlaceholderText: FAINT,
        role.Highlight: ACCENT_DIM,
        role.HighlightedText: TEXT,
        role.Accent: ACCENT,
        role.Link: ACCENT,
        role.LinkVisited: ACCENT,
        role.ToolTipBase: FIELD,
        role.ToolTipText: TEXT,
        role.Mid: BORDER,
    }.items():
        palette.setColor(part, QColor(color))
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(FAINT))
    return palette
