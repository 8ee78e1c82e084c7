"""The list of rule sets to choose from: the GM's own, then the ready-made ones."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox

from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.rule_sets import kept_sets, ready_made
from hexbattle.text import tr
from hexbattle.text.rule_sets import rules_summary, set_title
from hexbattle.ui.widgets import as_tooltip


class RuleSetChooser(QComboBox):
    chosen = Signal(object)  # a RuleSet, or None for the entry `nothing`

    def __init__(self, nothing: str = "") -> None:
        """With `nothing`, the list starts with an entry of that text, which stands for no rule set."""
        super().__init__()
        self.setAccessibleName(tr("Rule set"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(24)
        self.setMaxVisibleItems(16)
        self._nothing = nothing
        self._sets: list[RuleSet | None] = []
        self.kept: list[RuleSet] = []
        self.read_kept()
        self.activated.connect(lambda index: self.chosen.emit(self._sets[index]))

    def read_kept(self) -> None:
        self.kept = kept_sets()[0]

    def rules(self) -> RuleSet | None:
        return self._sets[self.currentIndex()]

    def show_rules(self, rules: RuleSet | None, also: Sequence[RuleSet] = ()) -> None:
        """Selects these rules. They and those in `also` are listed even if they are kept nowhere."""
        known = [*self.kept, *ready_made().values()]
        others = [each for each in dict.fromkeys([rules, *also]) if each and each not in known]
        self._sets = [None] if self._nothing else []
        self._sets += [*others, *known]
        self.clear()
        for index, each in enumerate(self._sets):
            self.addItem(self._title(each))
            if each:
                self.setItemData(index, as_tooltip(rules_summary(each)), Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(self._sets.index(rules))

    def showPopup(self) -> None:
        """Another window, or another running copy, may have kept a set since."""
        listed = [each for each in self._sets if each and each not in self.kept]
        self.read_kept()
        self.show_rules(self.rules(), also=listed)
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 640))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # A stray turn of the wheel must not change the rules.

    def _title(self, rules: RuleSet | None) -> str:
        if rules is None:
            return self._nothing
        has_namesake = rules not in self.kept and any(kept.name == rules.name for kept in self.kept)
        return tr("{name} (changed)", name=rules.name) if has_namesake else set_title(rules)
