"""About: the version, and whose game and rules these are."""

from PySide6.QtCore import QSize, qVersion
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QWidget

from hexbattle import __version__
from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.icons import app_icon
from hexbattle.ui.widgets import STRETCH, PlainLabel, column, row, rule


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About hexbattle"))
        emblem = QLabel()
        emblem.setPixmap(app_icon().pixmap(QSize(72, 72), self.devicePixelRatioF()))
        title = column(
            STRETCH,
            PlainLabel(f"hexbattle {__version__}", size=theme.TITLE, bold=True),
            PlainLabel(tr("A battle map for GURPS fights at a real table"), tone="muted"),
            STRETCH,
            spacing=2,
        )
        notices = (
            tr(
                "GURPS is a trademark of Steve Jackson Games. hexbattle is an unofficial, free aid: "
                "it is not endorsed by them, it is not for sale, and it does not replace the rule books."
            ),
            tr("The fixed-damage rule and the Classic rule set are players' house rules."),
        )
        licenses = tr(
            "Free software under the MIT license. It runs on Qt {version} and PySide (LGPL 3), "
            "and is set in the Inter typeface (SIL Open Font License).",
            version=qVersion(),
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        layout = column(
            row(emblem, title, STRETCH, spacing=14),
            *(PlainLabel(text, wrap=True) for text in notices),
            rule(),
            PlainLabel(licenses, tone="muted", size=12, wrap=True),
            buttons,
            spacing=12,
            margin=20,
        )
        self.setLayout(layout)
        self.setFixedSize(500, layout.totalHeightForWidth(500))
