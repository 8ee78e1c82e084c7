"""The odds before any die: to hit, to wound, the injury to expect, and a chart of its spread."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexbattle.rules.attack import Blow
from hexbattle.rules.damage import GRAZE, wound_of
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.locations import to_hit
from hexbattle.rules.odds import Odds
from hexbattle.text import notation, number, say, signed, term, tr
from hexbattle.text.facts import causes, multiplied
from hexbattle.text.guns import follow_up_text
from hexbattle.text.isolation import isolated
from hexbattle.text.labels import capital, location_name
from hexbattle.text.wording import percent
from hexbattle.ui import theme
from hexbattle.ui.card.outline import PartOdds
from hexbattle.ui.widgets import STRETCH, PlainLabel, column, row, tip
from hexbattle.ui.widgets.injury_bars import injury_bars


class InjuryChart(QWidget):
    """A bar for each amount of injury above 0."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(70, 40)
        self.setAccessibleName(tr("Chance of each injury"))
        self._bars: list[float] = []
        self._most = 0

    def show_odds(self, chances: Odds) -> None:
        self._most = max(chances.injuries, default=0)
        self._bars = injury_bars(chances, self._most)
        likeliest = sorted(sorted(chances.injuries.items(), key=lambda item: -item[1])[:20])
        lines = (
            f"{tr('injury {injury}', injury=points)}: {percent(Fraction(ways, chances.ways), 1)}"
            for points, ways in likeliest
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


class Numbers(QWidget):
    """Large numbers side by side, each over the words that say what it is."""

    def __init__(self) -> None:
        super().__init__()
        self._row = row(STRETCH, spacing=12)
        self.values: list[PlainLabel] = []
        self._captions: list[PlainLabel] = []
        self.setLayout(self._row)

    def show_numbers(self, numbers: Sequence[tuple[str, str]]) -> None:
        """Each is a value and its caption."""
        while len(self.values) < len(numbers):
            self.values.append(PlainLabel(size=theme.LARGE + 2, bold=True))
            self._captions.append(PlainLabel(tone="muted", size=theme.SMALL))
            self._row.insertLayout(
                self._row.count() - 1, column(self.values[-1], self._captions[-1], spacing=0)
            )
        for index, labels in enumerate(zip(self.values, self._captions, strict=True)):
            for label, text in zip(labels, numbers[index] if index < len(numbers) else ("", ""), strict=True):
                label.setText(text)
                label.setVisible(bool(text))
        self.setVisible(bool(numbers))


class OddsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.numbers = Numbers()
        self.chart = InjuryChart()
        self.damage = PlainLabel(size=theme.SMALL + 1, wrap=True)
        below = row(self.damage, self.chart)
        below.setStretch(0, 1)
        self.setLayout(column(self.numbers, below, spacing=4))

    def show_odds(self, blow: Blow, chances: Odds) -> None:
        numbers = [
            (percent(chances.chance("hit")), tr("to land")),
            (percent(chances.to_wound), tr("to wound")),
            (number(float(chances.expected), 1), tr("mean injury")),
        ]
        results = {name: percent(chances.chance(name), 1) for name in ("miss", "defended", "hit")}
        explanations = (
            tr("Misses {miss}, is defended {defended}, lands {hit}", **results),
            tr("The exact chance of any injury: {chance}", chance=chances.to_wound),
            tr("The mean over all outcomes, misses and criticals included"),
        )
        self.numbers.show_numbers(numbers[:1] if blow.at == "weapon" else numbers)
        for label, explanation in zip(self.numbers.values, explanations, strict=False):
            tip(label, explanation)
        self.chart.show_odds(chances)
        self.chart.setVisible(blow.at != "weapon" and not chances.is_summary)
        text, penetrates = _against_armor(blow) if blow.strike.mode.damage else ("", True)
        if blow.volley.most_hits > 1 and text:
            text = tr("Each hit: {damage}", damage=text)
        if follow_up := blow.strike.mode.follow_up:
            text = "; ".join(filter(None, (text, follow_up_text(follow_up))))
        self.damage.setText(text)
        self.damage.set_tone("muted" if penetrates else "warning")


def reminders(*figures: Fighter, notes: str = "") -> str:
    """What the program leaves to the GM. Name the target first, since its traits may change the injury."""
    traits = (
        f"{isolated(figure.name)}: {', '.join(map(term, figure.character.reminders))}"
        for figure in figures
        if figure.character.reminders
    )
    return " · ".join(dict.fromkeys(filter(None, (notes, *traits)))).replace("\n", " ")


def part_odds(blow: Blow, chances: Odds | None) -> PartOdds:
    """One part of the outline. One that is refused needs no `chances`."""
    name = capital(location_name(blow.at, blow.target.character.body, blow.rules))
    dr = None if blow.at in ("random", "weapon") else blow.hit_at(blow.at).dr
    refusal = say(blow.refusal) if blow.refusal else ""
    penalty = to_hit(blow.target, blow.at, blow.rules)
    lines = [f"{name}: {signed(penalty)}" + (f", {tr('DR {dr}', dr=dr)}" if dr is not None else ""), refusal]
    chance, words = None, ""
    if chances and not blow.refusal:
        to_land = chances.chance("hit")
        lands, wounds = percent(to_land), percent(chances.to_wound)
        if blow.at == "weapon":
            chance, words = to_land, tr("lands {chance}", chance=lands)
        else:
            chance, words = chances.to_wound, tr("wounds {chance}", chance=wounds)
        lines[1] = tr(
            "Lands {hit}, wounds {wound}, mean injury {injury}",
            hit=lands,
            wound=wounds,
            injury=number(float(chances.expected), 1),
        )
    return PartOdds(name, penalty, dr, chance, refusal, words, "\n".join(lines))


def _against_armor(blow: Blow) -> tuple[str, bool]:
    """The damage against this DR in words, and whether a blow that is not critical can pass it."""
    if blow.at == "weapon":
        return tr("A hit starts a quick contest to knock the weapon away"), True
    hit = blow.hit_at("torso" if blow.at == "random" else blow.at)
    dice = blow.force.damage.dice
    least, average, full = (
        wound_of(hit, n) for n in (dice.result(dice.count), hit.book.average(dice), dice.full)
    )
    armor = tr("torso DR {dr}", dr=full.dr) if blow.at == "random" else tr("DR {dr}", dr=full.dr)
    if full.multiplier != 1 or full.multiplied_for:
        kind = "" if full.multiplied_for else f"{notation(full.type)} "
        armor += f", {kind}{multiplied(full.multiplier, full.multiplied_for)}"
    if full.lessened_for:
        armor += f", {causes(full.lessened_for)}"
    head = tr("{damage} against {armor}", damage=notation(blow.force.damage), armor=armor)
    if blow.rules.damage == "rolled":
        body = tr("injury {least} to {most}", least=least.injury, most=full.injury)
        return f"{head}: {body if full.injury else tr('cannot penetrate')}", full.injury > 0
    head = tr(
        "{damage}, average {amount}, against {armor}",
        damage=notation(blow.force.damage),
        amount=average.basic,
        armor=armor,
    )
    if not average.injury:
        body = tr("cannot penetrate, but for a critical") if full.injury else tr("cannot penetrate")
        return f"{head}: {body}", False
    graze = wound_of(hit._replace(share=GRAZE), hit.book.average(dice))
    values = {"average": average.injury, "graze": graze.injury, "full": full.injury}
    return f"{head}: " + tr("injury {average} (graze {graze}, full {full})", **values), True
