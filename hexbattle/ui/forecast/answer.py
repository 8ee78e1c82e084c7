"""What the forecast finds under one rule set."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from hexbattle.battle.figure import PARTY
from hexbattle.forecast.tally import Tally
from hexbattle.text import tr, trn
from hexbattle.text.forecast import margin, share, share_with_margin, standoff
from hexbattle.text.labels import side_name
from hexbattle.text.rule_sets import rules_summary, set_title
from hexbattle.text.wording import number
from hexbattle.ui import theme
from hexbattle.ui.forecast.charts import Fates, Outcomes, Rounds
from hexbattle.ui.forecast.inquiry import Inquiry
from hexbattle.ui.widgets import (
    STRETCH,
    ElidedLabel,
    Heading,
    PlainLabel,
    button,
    column,
    holder,
    row,
    scrolled,
    tip,
)


class Answer(QFrame):
    watch_requested = Signal(object, int, str)  # a Trial, the number of one of its fights, and a title

    def __init__(self) -> None:
        super().__init__()
        theme.mark(self, "card")
        self.inquiry: Inquiry | None = None
        self._drawn = -1  # the number of fights that the charts show
        self.rules = ElidedLabel(tone="accent", bold=True)
        self.count = PlainLabel(tone="muted", size=12)
        self.chance = PlainLabel(size=40, bold=True)
        self.winner = ElidedLabel(size=theme.LARGE, bold=True)
        self.margin = tip(
            ElidedLabel(tone="muted", size=12), tr("The true chance is within this margin 95 times in 100.")
        )
        self.earlier = PlainLabel(tone="muted", size=12)
        self.earlier.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.mean = PlainLabel(bold=True)
        self.outcomes, self.rounds, self.fates = Outcomes(), Rounds(), Fates()
        self.standoff = PlainLabel(standoff(), size=theme.LARGE, wrap=True)
        self.standoff.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.standoff.hide()
        self.typical = button(
            tr("A typical fight"),
            lambda: self._watch(is_bad=False),
            icon="play",
            tooltip=tr("Watch the fight in the middle: half of them went better, and half worse."),
        )
        self.bad = button(
            tr("A bad fight"),
            lambda: self._watch(is_bad=True),
            icon="play",
            tooltip=tr("Watch a fight so unlucky that only one in twenty went worse."),
        )
        self.body = self._body()
        title, watch = row(self.rules, STRETCH, self.count), row(self.typical, self.bad)
        layout = column(title, self.standoff, self.body, 4, watch, spacing=4, margin=12)
        layout.setStretchFactor(self.standoff, 1)
        layout.setStretchFactor(self.body, 1)
        self.setLayout(layout)

    def _body(self) -> QWidget:
        words = column(STRETCH, self.winner, self.margin, STRETCH, spacing=0)
        headline = row(self.chance, words, STRETCH, self.earlier, spacing=10)
        figures = scrolled(self.fates)
        figures.viewport().setAutoFillBackground(False)
        self.fates.setAutoFillBackground(False)
        length = row(Heading(tr("How many rounds")), STRETCH, self.mean)
        layout = column(headline, self.outcomes, 6, length, self.rounds, 6, figures, spacing=4)
        layout.setStretchFactor(figures, 1)
        return holder(layout)

    def begin(self, inquiry: Inquiry, earlier: Tally | None = None) -> None:
        """`earlier` is the answer from before the battle changed, whose headline stays in view."""
        self.stop()
        self.inquiry, self._drawn = inquiry, -1
        rules = inquiry.trial.battle.rules
        self.rules.setText(set_title(rules))
        tip(self.rules, rules_summary(rules))
        self.earlier.setText(_recalled(earlier) if earlier else "")

    def stop(self) -> None:
        if self.inquiry:
            self.inquiry.stop()

    def refresh(self, longest: int) -> None:
        if self.inquiry is None or (self._drawn, self.rounds.longest) == (self.inquiry.tally.fights, longest):
            return
        tally = self.inquiry.tally
        won, self._drawn, self.rounds.longest = tally.wins[tally.own_side], tally.fights, longest
        self.count.setText(trn("{n} fight played", "{n} fights played", tally.fights))
        self.chance.setText(share(tally, won) if tally.fights else "…")
        self.winner.setText(_winner(tally))
        self.margin.setText(
            tr("margin of error ± {points}", points=margin(tally, won)) if tally.fights else ""
        )
        self.mean.setText(
            tr("{rounds} on average", rounds=number(tally.mean_rounds, 1)) if tally.fights else ""
        )
        for chart in (self.outcomes, self.rounds, self.fates):
            chart.show_tally(tally)
        is_standoff = tally.is_standoff
        self.body.setVisible(not is_standoff)
        self.standoff.setVisible(is_standoff)
        for watch in (self.typical, self.bad):
            watch.setEnabled(tally.fights > 0)

    def _watch(self, *, is_bad: bool) -> None:
        assert self.inquiry
        tally, title = self.inquiry.tally, tr("A bad fight") if is_bad else tr("A typical fight")
        fight = tally.bad_fight() if is_bad else tally.typical_fight()
        self.watch_requested.emit(self.inquiry.trial, fight, f"{title} · {self.rules.text()}")


def _winner(tally: Tally) -> str:
    if tally.own_side == PARTY:
        return tr("the party wins")
    return tr("won by: {side}", side=side_name(tally.own_side))


def _recalled(tally: Tally) -> str:
    wins = share_with_margin(tally, tally.wins[tally.own_side])
    return tr("Before the change") + "\n" + wins
