"""The odds before any die: to hit, to wound, the injury to expect, and a chart of its spread."""

from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexbattle.rules.attack import Blow
from hexbattle.rules.damage import GRAZE, wound_of
from hexbattle.rules.locations import to_hit
from hexbattle.rules.odds import Odds
from hexbattle.text import notation, number, say, signed, tr
from hexbattle.text.labels import capital, location_name
from hexbattle.text.wording import percent
from hexbattle.ui import theme
from hexbattle.ui.card.outline import PartOdds
from hexbattle.ui.widgets import STRETCH, PlainLabel, column, row, tip

_MOST_BARS = 24


class InjuryChart(QWidget):
    """A bar for each amount of injury above 0. Very many amounts share bars."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(112, 36)
        self.setAccessibleName(tr("Chance of each injury"))
        self._bars: list[float] = []
        self._most = 0

    def show_odds(self, chances: Odds) -> None:
        injuries = {points: chance for points, chance in chances.injury.items() if points}
        self._most = max(injuries, default=0)
        self._bars = [0.0] * min(self._most, _MOST_BARS)
        for points, chance in injuries.items():
            self._bars[(points - 1) * len(self._bars) // self._most] += float(chance)
        likeliest = sorted(sorted(chances.injury.items(), key=lambda item: -item[1])[:20])
        lines = (
            f"{tr('injury {injury}', injury=points)}: {percent(chance, 1)}" for points, chance in likeliest
        )
        tip(self, "\n".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        floor, step, tallest = self.height() - 11, self.width() / len(self._bars), max(self._bars)
        with QPainter(self) as painter:
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(theme.BORDER))
            for index, chance in enumerate(self._bars):
                height = max(1.0, chance / tallest * floor) if chance else 0
                width = min(step - 1, 10)
                bar = QRectF(round((index + 0.5) * step - width / 2), floor - height, round(width), height)
                painter.fillRect(bar, QColor(theme.DANGER))
            painter.setFont(theme.font(9))
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(QPointF(0, self.height() - 1), "1")
            axis = QRectF(0, floor, self.width(), 12)
            painter.drawText(
                axis, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, str(self._most)
            )


class OddsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.hit, self.wound, self.expected = (PlainLabel(size=theme.LARGE, bold=True) for _ in range(3))
        self.chart = InjuryChart()
        self.damage = PlainLabel(size=theme.SMALL + 1, wrap=True)
        captions = (tr("to hit"), tr("to wound"), tr("mean injury"))
        figures = (
            column(value, PlainLabel(caption, tone="muted", size=theme.SMALL), spacing=0)
            for value, caption in zip((self.hit, self.wound, self.expected), captions, strict=True)
        )
        self.setLayout(column(row(*figures, STRETCH, self.chart, spacing=10), self.damage, spacing=2))

    def show_odds(self, blow: Blow, chances: Odds) -> None:
        self.hit.setText(percent(chances.chance("hit")))
        self.wound.setText(percent(chances.to_wound))
        self.expected.setText(number(float(chances.expected), 1))
        results = {name: percent(chances.chance(name), 1) for name in ("miss", "defended", "hit")}
        tip(self.hit, tr("Misses {miss}, is defended {defended}, lands {hit}", **results))
        tip(self.wound, tr("The exact chance of any injury: {chance}", chance=chances.to_wound))
        tip(self.expected, tr("The mean over all outcomes, misses and criticals included"))
        self.chart.show_odds(chances)
        text, penetrates = _against_armor(blow)
        self.damage.setText(text)
        self.damage.set_tone("muted" if penetrates else "warning")
        self.damage.setVisible(bool(text))


def part_odds(blow: Blow, chances: Odds | None) -> PartOdds:
    """One part of the outline. One that is refused needs no `chances`."""
    name = capital(location_name(blow.at, blow.target.character.body, blow.rules))
    dr = None if blow.at in ("random", "weapon") else blow.exposed(blow.at)[1].dr
    refusal = say(blow.refusal) if blow.refusal else ""
    penalty = to_hit(blow.target, blow.at, blow.rules)
    lines = [f"{name}: {signed(penalty)}" + (f", {tr('DR {dr}', dr=dr)}" if dr is not None else ""), refusal]
    chance: Fraction | None = None
    if chances and not blow.refusal:
        chance = chances.chance("hit") if blow.at == "weapon" else chances.to_wound
        lines[1] = tr(
            "To hit {hit}, to wound {wound}, mean injury {injury}",
            hit=percent(chances.chance("hit")),
            wound=percent(chances.to_wound),
            injury=number(float(chances.expected), 1),
        )
    return PartOdds(name, penalty, dr, chance, "\n".join(lines))


def _against_armor(blow: Blow) -> tuple[str, bool]:
    """The damage against this DR in words, and whether a blow that is not critical can pass it."""
    if blow.at == "weapon":
        return tr("A hit starts a quick contest to knock the weapon away"), True
    hit = blow.exposed("torso" if blow.at == "random" else blow.at)[1]
    dice = blow.force.damage.dice
    least, average, full = (
        wound_of(hit, n) for n in (dice.result(dice.count), hit.book.average(dice), dice.full)
    )
    armor = tr("torso DR {dr}", dr=full.dr) if blow.at == "random" else tr("DR {dr}", dr=full.dr)
    head = tr("{damage} against {armor}", damage=notation(blow.force.damage), armor=armor)
    if blow.rules.damage == "rolled":
        body = tr("injury {least} to {most}", least=least.injury, most=full.injury)
        return f"{head}: {body if full.injury else tr('cannot penetrate')}", full.injury > 0
    if not average.injury:
        body = tr("cannot penetrate, but for a critical") if full.injury else tr("cannot penetrate")
        return f"{head}: {body}", False
    graze = wound_of(hit._replace(share=GRAZE), hit.book.average(dice))
    values = {"average": average.injury, "graze": graze.injury, "full": full.injury}
    return f"{head}: " + tr("average {average}, graze {graze}, full {full}", **values), True
