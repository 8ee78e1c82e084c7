"""The dialogs that make a map, change its size and ground, and set the size of its squares."""

from abc import abstractmethod
from itertools import product

from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import PARTY
from hexbattle.battle.map import MAX_YARDS, Map, Orientation
from hexbattle.battle.reshaping import regridded, rescaled, resized
from hexbattle.battle.starting import blank_battle, with_party
from hexbattle.messages import Problem
from hexbattle.model import LONGEST_NAME, whole
from hexbattle.text import number, say, tr
from hexbattle.ui.maps.fields import Palette, amount, check, choice, ground_swatches, ok_cancel, yards
from hexbattle.ui.maps.names import GROUNDS
from hexbattle.ui.rule_set.chooser import RuleSetChooser
from hexbattle.ui.rule_set.offers import make_usual
from hexbattle.ui.widgets import STRETCH, PlainLabel, column, row, tip


class MapDialog(QDialog):
    """Makes `outcome` from a battle. If that fails it stays open and says why."""

    def __init__(self, parent: QWidget, battle: Battle, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.battle = self.outcome = battle
        self.form = QFormLayout()
        self.form.setSpacing(10)
        self.fault = PlainLabel(tone="danger", wrap=True)
        self.fault.hide()
        self.buttons = ok_cancel(self, verb)
        self.setLayout(column(self.form, self.fault, STRETCH, self.buttons, spacing=12, margin=18))

    @abstractmethod
    def make(self) -> Battle:
        """The battle that the fields describe, or a Problem."""

    def accept(self) -> None:
        try:
            self.outcome = self.make()
        except Problem as problem:
            self.fault.setText(say(problem.message))
            self.fault.show()
            self.adjustSize()
        else:
            super().accept()


class _GroundDialog(MapDialog):
    """With the fields that every map has."""

    def add_ground_fields(self, map: Map) -> None:
        places = 0 if (map.width, map.height) == (int(map.width), int(map.height)) else 2
        self.across = tip(yards(map.width, 1, MAX_YARDS, 5, places), "", name=tr("Width"))
        self.down = tip(yards(map.height, 1, MAX_YARDS, 5, places), "", name=tr("Height"))
        self.ground_name = PlainLabel(tr(GROUNDS[map.ground]), tone="muted")
        self.ground = Palette(
            ground_swatches(), map.ground, lambda g: self.ground_name.setText(tr(GROUNDS[g])), 34
        )
        self.hexes: Orientation = map.hexes
        orientations: list[tuple[Orientation, str]] = [("pointy", tr("Pointy top")), ("flat", tr("Flat top"))]
        self.orientation = choice(
            orientations, map.hexes, lambda hexes: setattr(self, "hexes", hexes), tr("Hexes")
        )
        self.form.addRow(tr("Map size"), row(self.across, PlainLabel("×"), self.down, STRETCH))
        self.form.addRow(tr("Ground"), column(self.ground, self.ground_name, spacing=2))
        self.form.addRow(tr("Hexes"), row(self.orientation, STRETCH))


class NewMapDialog(_GroundDialog):
    def __init__(self, parent: QWidget, battle: Battle) -> None:
        super().__init__(parent, battle, tr("New map"), tr("Create"))
        self.name = QLineEdit()
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setPlaceholderText(tr("Untitled battle"))
        self.form.addRow(tr("Title"), self.name)
        self.add_ground_fields(Map(width=30, height=22))
        self.rules = RuleSetChooser()
        self.rules.show_rules(battle.rules)
        self.form.addRow(tr("Rule set"), self.rules)
        has_party = any(figure.side == PARTY for figure in battle.figures)
        self.party = check(tr("Bring the party along, with its wounds"), on=has_party)
        if has_party:
            self.form.addRow("", self.party)
        self.name.setFocus()

    def make(self) -> Battle:
        width, height = self.across.value(), self.down.value()
        map = Map(width=width, height=height, ground=self.ground.value, hexes=self.hexes, lighting=True)
        battle = blank_battle(self.name.text().strip(), map, self.battle)
        if (rules := self.rules.rules()) and rules != battle.rules:
            battle = battle.but(rules=rules)
            make_usual(rules)
        return with_party(battle, self.battle) if self.party.isChecked() else battle


class ResizeDialog(_GroundDialog):
    def __init__(self, parent: QWidget, battle: Battle) -> None:
        super().__init__(parent, battle, tr("Map size and ground"), tr("Apply"))
        self.add_ground_fields(battle.map)
        self._shown = self.across.value(), self.down.value()
        self.anchors = QButtonGroup(self)
        grid = QGridLayout()
        grid.setSpacing(2)
        names = (
            (tr("Top left"), tr("Top middle"), tr("Top right")),
            (tr("Middle left"), tr("Middle"), tr("Middle right")),
            (tr("Bottom left"), tr("Bottom middle"), tr("Bottom right")),
        )
        for y, x in product(range(3), repeat=2):
            place = tip(QRadioButton(), names[y][x], name=names[y][x])
            self.anchors.addButton(place, 3 * y + x)
            grid.addWidget(place, y, x)
        self.anchors.button(0).setChecked(True)
        advice = tr(
            "Where the old map lies in the new one. What falls outside comes back when the map grows again."
        )
        self.form.insertRow(1, tr("Anchor"), row(grid, 10, PlainLabel(advice, tone="muted", wrap=True)))

    def make(self) -> Battle:
        battle = self.battle
        size = self.across.value(), self.down.value()
        if size != self._shown:
            y, x = divmod(self.anchors.checkedId(), 3)
            battle = resized(battle, *size, anchor=(x / 2, y / 2))
        battle = regridded(battle, self.hexes)
        return battle.but(map=battle.map.but(ground=self.ground.value))


class SquareDialog(MapDialog):
    """For a map that was drawn in squares, which have no real size in its file."""

    def __init__(self, parent: QWidget, battle: Battle) -> None:
        super().__init__(parent, battle, tr("Size of a square"), tr("Apply"))
        self._old = battle.map.yards_per_square or 1
        self.feet = amount(self._old * 3, 0.5, 300, 1, 2, " " + tr("ft"))
        self.feet.setKeyboardTracking(True)
        self.summary = PlainLabel(tone="muted")
        usual = [(3.0, tr("1 yard")), (3.28, tr("1 meter")), (5.0, tr("5 feet")), (10.0, tr("10 feet"))]
        self.usual = choice(usual, 0.0, self.feet.setValue, tr("Size of a square"))
        self.feet.valueChanged.connect(self._summarize)
        self.form.addRow(tr("One square"), row(tip(self.feet, "", name=tr("One square")), self.usual))
        self.form.addRow("", self.summary)
        self._summarize()

    def _summarize(self) -> None:
        self.usual.set_value(self.feet.value())
        factor, map = self.feet.value() / 3 / self._old, self.battle.map
        width, height = number(map.width * factor, 1), number(map.height * factor, 1)
        self.summary.setText(tr("The map will be {width} × {height} yards.", width=width, height=height))

    def make(self) -> Battle:
        return rescaled(self.battle, whole(self.feet.value() / 3))
