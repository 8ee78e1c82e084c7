"""This attacker's ways to attack this foe, best first, with rolled beside fixed damage."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hexbattle.document.draft import Draft
from hexbattle.rules.options import OPTIONS
from hexbattle.rules.ranking import Way, ways_to_attack
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text import number, say, signed, term, tr
from hexbattle.text.labels import all_out_name, capital, location_name, maneuver_name
from hexbattle.text.wording import percent
from hexbattle.ui import theme
from hexbattle.ui.widgets import PlainLabel, Segmented, as_tooltip, column

_AT_A_TIME = 12  # ways between two looks at the mouse and keys
_SHOWN = 60


class RankingView(QWidget):
    chosen = Signal(object)  # Orders

    def __init__(self) -> None:
        super().__init__()
        self._found: list[Way] = []
        self._coming: Iterator[Way] = iter(())
        self._rules, self._body = RuleSet(), "humanoid"
        self.shown: list[Way] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)
        self.scope = Segmented(
            [(True, tr("All maneuvers")), (False, tr("Without All-Out"))], name=tr("Maneuver")
        )
        self.scope.set_value(True)
        self.scope.chosen.connect(self._list)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName(tr("Best options"))
        self.table.setFont(theme.font(theme.SMALL + 1))
        self.table.setHeaderLabels([tr("Option"), tr("Hits"), tr("Rolled"), tr("Fixed")])
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.itemClicked.connect(self._choose)
        self.table.itemActivated.connect(self._choose)
        self.caption = PlainLabel(tone="muted", size=theme.SMALL, wrap=True)
        self.setLayout(column(self.scope, self.table, self.caption, spacing=4))

    @property
    def is_working(self) -> bool:
        return self._timer.isActive()

    def rank(self, draft: Draft) -> None:
        self._rules, self._body, self._found = draft.battle.rules, draft.target.character.body, []
        self._coming = ways_to_attack(
            draft.attacker, draft.target, draft.situation, draft.orders, self._rules
        )
        self.table.clear()
        self.caption.setText(tr("Working out the odds…"))
        self._timer.start()

    def _work(self) -> None:
        batch = list(islice(self._coming, _AT_A_TIME))
        self._found += batch
        if not batch:
            self._timer.stop()
            self._list()

    def _list(self) -> None:
        allowed = (way for way in self._found if self.scope.value() or not way.orders.all_out)
        self.shown = sorted(allowed, key=lambda way: -way.under(self._rules).injury)[:_SHOWN]
        self.table.clear()
        modes = {(way.orders.first.weapon.id, way.orders.first.mode.name) for way in self.shown}
        self.table.addTopLevelItems([self._item(way, names_mode=len(modes) > 1) for way in self.shown])
        self.caption.setText(
            tr("Mean injury, rolled and fixed. A second blow meets a spent defense. Click a row.")
            if self.shown
            else tr("The rules allow no attack from here.")
        )

    def _item(self, way: Way, names_mode: bool) -> QTreeWidgetItem:
        strike, all_out = way.orders.first, way.orders.all_out
        means = term(strike.mode.name if len(strike.weapon.modes) > 1 else strike.weapon.name)
        where = capital(location_name(strike.at, self._body, self._rules))
        how = tr("All-Out, {option}", option=all_out_name(all_out)) if all_out else maneuver_name("attack")
        for name, level in way.orders.options.items():
            if not OPTIONS[name].is_defenders:
                how = say(OPTIONS[name].title) + (f" {signed(-level)}" if OPTIONS[name].most > 1 else "")
        if way.needs_drawing:
            means = tr("draw: {weapon}", weapon=term(strike.weapon.name))
        injuries = (number(float(rating.injury), 1) for rating in (way.rolled, way.fixed))
        item = QTreeWidgetItem(
            [
                f"{where}, {means}\n{how}" if names_mode else f"{where}\n{how}",
                percent(way.under(self._rules).first.chance("hit")),
                *injuries,
            ]
        )
        item.setToolTip(0, as_tooltip(f"{term(strike.weapon.name)}: {item.text(0)}"))
        item.setSizeHint(0, QSize(0, 36))
        item.setFont(3 if self._rules.damage == "fixed" else 2, theme.font(theme.BODY, bold=True))
        for place in (1, 2, 3):
            item.setTextAlignment(place, Qt.AlignmentFlag.AlignCenter)
        return item

    def _choose(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(self.shown[self.table.indexOfTopLevelItem(item)].orders)
