"""A dialog for ticking the characters who join the party."""

from collections.abc import Container, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from hexbattle.battle.party import Adventurer
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text import tr
from hexbattle.text.sheets import character_summary
from hexbattle.ui import theme
from hexbattle.ui.campaign.parts import Field, Table, portrait
from hexbattle.ui.widgets import column

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Picker(QDialog):
    def __init__(
        self, parent: QWidget, offered: Sequence[Adventurer], ticked: Container[int], rules: RuleSet
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Who joins the party?"))
        self.resize(460, 520)
        self._offered = offered
        self.search = Field(tr("Search"))
        self.search.textChanged.connect(self._filter)
        self.list = Table(tr("Characters"))
        self.list.setIconSize(QSize(34, 34))
        self.items = self.list.fill([f"{a.name}\n{character_summary(a.character, rules)}"] for a in offered)
        for index, (item, adventurer) in enumerate(zip(self.items, offered, strict=True)):
            item.setIcon(0, QIcon(portrait(adventurer, rules, 34, self)))
            item.setSizeHint(0, QSize(0, 44))
            item.setCheckState(0, _TICKED if index in ticked else _UNTICKED)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.add = buttons.addButton(tr("Add to the party"), QDialogButtonBox.ButtonRole.AcceptRole)
        theme.mark(self.add, "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.search, self.list, buttons, margin=12))
        # A click anywhere on a row ticks it. On the box Qt has done so already.
        self._was_toggled = False
        self.list.itemPressed.connect(lambda: setattr(self, "_was_toggled", False))
        self.list.itemChanged.connect(self._count)
        self.list.itemClicked.connect(self._toggle)
        self._count()

    def chosen(self) -> list[Adventurer]:
        return [a for a, item in zip(self._offered, self.items, strict=True) if item.checkState(0) == _TICKED]

    def _toggle(self) -> None:
        item = self.items[self.list.current()]
        if not self._was_toggled:
            item.setCheckState(0, _UNTICKED if item.checkState(0) == _TICKED else _TICKED)

    def _count(self) -> None:
        self._was_toggled = True
        self.add.setEnabled(bool(self.chosen()))

    def _filter(self, text: str) -> None:
        for item in self.items:
            item.setHidden(text.strip().casefold() not in item.text(0).casefold())


def pick(
    parent: QWidget, offered: Sequence[Adventurer], ticked: Container[int], rules: RuleSet
) -> list[Adventurer]:
    picker = Picker(parent, offered, ticked, rules)
    chosen = picker.chosen() if picker.exec() else []
    picker.deleteLater()
    return chosen
