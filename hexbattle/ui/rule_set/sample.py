"""A sample blow's exact odds by the book and by the rules being written, side by side."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QFrame, QGridLayout, QLineEdit, QWidget

from hexbattle.messages import Problem
from hexbattle.rules.arms import parse_damage
from hexbattle.rules.odds import Odds
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text import notation, number, say, tr
from hexbattle.text.house import by_the_book
from hexbattle.text.labels import capital, location_name
from hexbattle.text.wording import percent
from hexbattle.ui import theme
from hexbattle.ui.rule_set.fields import Choice
from hexbattle.ui.rule_set.sample_blow import SampleBlow, sample_aims
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, Spin, column, rule, tip
from hexbattle.ui.widgets.injury_bars import injury_bars

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PairedChart(QWidget):
    """For each amount of injury, the book's chance in gray and the table's in brass."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(120)
        self.setAccessibleName(tr("Chance of each injury"))
        self._series: list[list[float]] = []
        self._most = 0

    def show_odds(self, *both: Odds) -> None:
        self._most = max((max(chances.injury) for chances in both), default=0)
        self._series = [injury_bars(chances, self._most) for chances in both] if self._most else []
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        floor = self.height() - 16
        with QPainter(self) as painter:
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(theme.BORDER))
            if not self._series:
                return
            step, tallest = self.width() / len(self._series[0]), max(map(max, self._series))
            width = min(12, int(step / 2) - 1)
            for bars, color, shift in zip(
                self._series, (theme.FAINT, theme.ACCENT), (-width, 0), strict=True
            ):
                for index, chance in enumerate(bars):
                    height = max(1.0, chance / tallest * floor) if chance else 0
                    left = round((index + 0.5) * step) + shift
                    painter.fillRect(QRectF(left, floor - height, width, height), QColor(color))
            painter.setFont(theme.font(theme.SMALL))
            painter.setPen(QColor(theme.MUTED))
            axis = QRectF(0, floor + 1, self.width(), 15)
            painter.drawText(axis, Qt.AlignmentFlag.AlignLeft, "1")
            painter.drawText(axis, Qt.AlignmentFlag.AlignHCenter, tr("Chance of each injury"))
            painter.drawText(axis, Qt.AlignmentFlag.AlignRight, str(self._most))


class SamplePanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        theme.mark(self, "card")
        self.setFixedWidth(268)
        self._rules = RuleSet()
        self.damage = tip(QLineEdit(notation("2d+1 cut")), "", name=tr("Damage"))
        self.damage.setMaxLength(40)
        self.skill = Spin(tr("Skill"), 3, 30)
        self.skill.setValue(14)
        self.dr = Spin(tr("The target's DR"), 0, 99)
        self.dr.setValue(2)
        self.at = Choice(tr("Aimed at"))
        form = QFormLayout()
        for field in (self.damage, self.skill, self.dr, self.at):
            form.addRow(field.accessibleName(), field)
        for signal in (self.damage.textEdited, self.skill.valueChanged, self.dr.valueChanged, self.at.chosen):
            signal.connect(self._reckon)
        self._readings: dict[str, Callable[[Odds], str]] = {
            tr("A hit"): lambda chances: percent(chances.chance("hit"), 1),
            tr("A wound"): lambda chances: percent(chances.to_wound, 1),
            tr("Mean injury"): lambda chances: number(float(chances.expected)),
            tr("Worst injury"): lambda chances: str(max(chances.injury)),
        }
        self.by_book = [PlainLabel(tone="muted") for _ in self._readings]
        self.by_table = [PlainLabel(size=theme.LARGE, bold=True) for _ in self._readings]
        self.chart = PairedChart()
        self.fault = PlainLabel(tone="danger", wrap=True)
        self._target = PlainLabel(tone="muted", size=theme.SMALL, wrap=True)
        parts = (Heading(tr("A sample blow")), form, self._target, rule(), self._table(), self.chart)
        self.setLayout(column(*parts, self.fault, STRETCH, spacing=10, margin=14))

    def show_rules(self, rules: RuleSet) -> None:
        self._rules = rules
        has_pd = rules.book.passive_defense or by_the_book(rules).book.passive_defense
        self._target.setText(
            tr("Every attribute is 12. The target dodges, in armor of PD 2.")
            if has_pd
            else tr("Every attribute is 12, and the target dodges.")
        )
        aims = sample_aims(rules)
        at = self.at.value() if self.at.value() in aims else "torso"
        self.at.offer({aim: capital(location_name(aim, rules=rules)) for aim in aims})
        self.at.show_value(at)
        self._reckon()

    def _table(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setColumnStretch(0, 1)
        yours = Heading(tr("Yours"))
        yours.set_tone("accent")
        for place, labels in enumerate(([Heading(tr("Book")), *self.by_book], [yours, *self.by_table]), 1):
            grid.setColumnMinimumWidth(place, 50)
            for line, label in enumerate(labels):
                label.setAlignment(_RIGHT)
                grid.addWidget(label, line, place)
        for line, title in enumerate(self._readings, 1):
            grid.addWidget(PlainLabel(title), line, 0)
        return grid

    def _reckon(self) -> None:
        try:
            damage = parse_damage(self.damage.text())
            blow = SampleBlow(damage, self.skill.value(), self.dr.value(), self.at.value())
            book, table = blow.odds(by_the_book(self._rules)), blow.odds(self._rules)
        except Problem as problem:
            self.fault.setText(capital(say(problem.message)))
            self.chart.show_odds()
            for label in (*self.by_book, *self.by_table):
                label.setText("—")
            return
        self.fault.clear()
        self.chart.show_odds(book, table)
        for read, by_book, by_table in zip(self._readings.values(), self.by_book, self.by_table, strict=True):
            by_book.setText(read(book))
            by_table.setText(read(table))
            by_table.set_tone("accent" if read(book) != read(table) else "")
