"""The forecast's window. It reads the open battle, and never changes it."""

import random

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QProgressBar

from hexbattle.battle.battle import Battle
from hexbattle.battle.tactics.playing import is_over
from hexbattle.document.document import Update
from hexbattle.forecast.fights import USUAL_FIGHTS, Trial, bare
from hexbattle.forecast.running import usual_jobs
from hexbattle.forecast.tally import Tally
from hexbattle.messages import Problem
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text import say, tr
from hexbattle.text.forecast import caution, no_fight
from hexbattle.ui import theme
from hexbattle.ui.forecast.answer import Answer
from hexbattle.ui.forecast.inquiry import Inquiry
from hexbattle.ui.forecast.replay import Replay
from hexbattle.ui.rule_set.chooser import RuleSetChooser
from hexbattle.ui.widgets import PlainLabel, button, column, row
from hexbattle.ui.widgets.windows import bring_to_front
from hexbattle.ui.window import MainWindow

ANSWER_WIDTH, HEIGHT = 450, 700
_MOST_JOBS = 8  # More would take longer to start than they save, and each takes memory.
_GATHER_MS = 150


class ForecastWindow(QDialog):
    def __init__(self, window: MainWindow, key: str) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Forecast"))
        self.fights, self.seed = USUAL_FIGHTS, _new_seed()
        self.replay: Replay | None = None
        self._window, self._session = window, window.session
        self._asked: Battle | None = None  # as it stood when the answer was asked for
        self._is_same_battle = False  # no other has been opened since
        self._is_stale = False
        self._fault = ""
        self.own, self.other = Answer(), Answer()
        self.other.hide()
        self.chooser = RuleSetChooser(tr("No other rules"))
        self.chooser.show_rules(None)
        self.chooser.chosen.connect(self._compare)
        self.status = PlainLabel(wrap=True)
        self.again = button(tr("Ask again"), self.ask, primary=True, tooltip=key)
        self.halt = button(tr("Stop"), self.stop)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(3)
        self.progress.setStyleSheet(f"QProgressBar::chunk {{ background: {theme.ACCENT}; border: none; }}")
        self.progress.setAccessibleName(tr("Forecast"))
        self.no_fight = PlainLabel(no_fight(), size=theme.LARGE, wrap=True)
        self.no_fight.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._lay_out()
        self._timer = QTimer(self, interval=_GATHER_MS)
        self._timer.timeout.connect(self._gather)
        QShortcut(QKeySequence(key), self, self._ask_if_idle).setAutoRepeat(False)
        for answer in (self.own, self.other):
            answer.watch_requested.connect(self._watch)
        self._session.changed.connect(self._follow)
        window.closed.connect(self.close)

    def _lay_out(self) -> None:
        top = row(self.status, self.halt, self.again)
        top.setStretchFactor(self.status, 1)
        self.status.setFixedHeight(34)
        answers = row(self.no_fight, self.own, self.other, spacing=10)
        for index in range(answers.count()):
            answers.setStretch(index, 1)
        comparing = row(PlainLabel(tr("Compare with"), tone="muted"), self.chooser, spacing=8)
        comparing.setStretchFactor(self.chooser, 1)
        note = PlainLabel(caution(), tone="muted", size=theme.SMALL, wrap=True)
        layout = column(top, self.progress, answers, comparing, note, spacing=7, margin=10)
        layout.setStretchFactor(answers, 1)
        self.setLayout(layout)
        self.resize(QSize(ANSWER_WIDTH + 20, HEIGHT).boundedTo(self.screen().availableSize() - QSize(20, 60)))
        # Over the right column, so that the map stays within reach.
        self.move(self._window.mapToGlobal(QPoint(max(0, self._window.width() - self.width() - 4), 0)))

    @property
    def inquiries(self) -> list[Inquiry]:
        return [answer.inquiry for answer in (self.own, self.other) if answer.inquiry]

    @property
    def is_running(self) -> bool:
        return any(inquiry.is_running for inquiry in self.inquiries)

    def bring_up(self) -> None:
        """A whole answer that still holds is shown as it is."""
        self._check_staleness()
        has_gap = not self.is_running and not all(inquiry.is_complete for inquiry in self.inquiries)
        if self._asked is None or self._is_stale or has_gap:
            self.ask()
        self._refresh()
        bring_to_front(self)
        self.setFocus()  # not on a button, which a stray Space would press

    def ask(self) -> None:
        """A changed battle gets the same dice, and an unchanged one new dice."""
        self.stop()
        if self._asked and not self._is_stale:
            self.seed = _new_seed()
        before, rules = self._asked, self.chooser.rules()
        battle = self._asked = self._session.battle
        if before and rules and rules == _other_damage(before.rules):
            rules = _other_damage(battle.rules)
        self.chooser.show_rules(rules, also=[_other_damage(battle.rules)])
        if is_over(battle):
            self.own.inquiry = self.other.inquiry = None
        else:
            self._begin(self.own, battle, 2 if rules else 1, self._earlier(self.own))
            if rules:
                self._begin(self.other, battle.but(rules=rules), 2, self._earlier(self.other))
        self._is_stale, self._is_same_battle, self._fault = False, True, ""
        self._refresh()

    def stop(self) -> None:
        for inquiry in self.inquiries:
            inquiry.stop()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        """Closing ends the work. Being minimized, which the system announces, does not."""
        if not event.spontaneous():
            self.stop()
            if self.replay:
                self.replay.close()

    def _ask_if_idle(self) -> None:
        if self._is_stale or not self.is_running:
            self.ask()

    def _earlier(self, answer: Answer) -> Tally | None:
        tally = answer.inquiry.tally if answer.inquiry and self._is_stale and self._is_same_battle else None
        is_comparable = tally and tally.fights and tally.own_side == Tally(self._session.battle).own_side
        return tally if is_comparable else None

    def _begin(self, answer: Answer, battle: Battle, sharing: int, earlier: Tally | None = None) -> None:
        """`sharing` forecasts divide the processors among them."""
        jobs = max(1, min(usual_jobs(), _MOST_JOBS) // sharing)
        answer.begin(Inquiry(Trial.of(battle, self.seed), self.fights, jobs), earlier)
        self._timer.start()

    def _compare(self, rules: RuleSet | None) -> None:
        self.other.stop()
        self.other.inquiry = None
        if rules and self._is_stale:
            self.ask()
        elif rules and self._asked and self.own.inquiry:
            self._begin(self.other, self._asked.but(rules=rules), 1)
        self._refresh()

    def _follow(self, update: Update) -> None:
        if update.cause == "load":
            self._is_same_battle = False
        if self.isVisible():
            self._check_staleness()
            self._refresh()

    def _check_staleness(self) -> None:
        self._is_stale = self._asked is not None and bare(self._session.battle) != bare(self._asked)

    def _gather(self) -> None:
        try:
            for inquiry in self.inquiries:
                inquiry.gather()
        except Problem as problem:
            self._fault = say(problem.message)
        finally:
            self._refresh()

    def _refresh(self) -> None:
        inquiries, is_running = self.inquiries, self.is_running
        if not is_running:
            self._timer.stop()
        longest = max((rounds for inquiry in inquiries for rounds in inquiry.tally.by_rounds), default=1)
        for answer in (self.own, self.other):
            answer.refresh(-(-longest // 10) * 10)
        self.no_fight.setVisible(not inquiries)
        self.own.setVisible(bool(inquiries))
        self._show_other(self.other.inquiry is not None)
        self.chooser.setEnabled(bool(inquiries))
        done, wanted = sum(i.tally.fights for i in inquiries), sum(i.fights for i in inquiries)
        self.progress.setRange(0, max(1, wanted))
        self.progress.setValue(done)
        self.halt.setVisible(is_running)
        self.again.setVisible(self._is_stale or not is_running)
        theme.mark(self.again, "primary", self._is_stale)
        for answer in (self.own, self.other):
            answer.chance.set_tone("muted" if self._is_stale else "")
        text, tone = self._news(done, wanted)
        self.status.setText(text)
        self.status.set_tone(tone)

    def _news(self, done: int, wanted: int) -> tuple[str, str]:
        if self._is_stale:
            return tr("Out of date: the battle has changed."), "warning"
        if self._fault:
            return self._fault, "danger"
        if self.is_running:
            return tr("Fights played: {done} of {all}", done=done, all=wanted), ""
        if done < wanted:
            return tr("Stopped. Fights played: {done} of {all}", done=done, all=wanted), ""
        return tr("The battle as it stands now.") if wanted else "", ""

    def _show_other(self, is_shown: bool) -> None:
        """The window grows to the left, since it starts at the right edge."""
        if is_shown != self.other.isHidden():
            return
        screen, place = self.screen().availableGeometry(), self.geometry()
        self.other.setVisible(is_shown)
        width = min(
            screen.width(),
            max(ANSWER_WIDTH + 20, place.width() + (ANSWER_WIDTH + 10) * (1 if is_shown else -1)),
        )
        if layout := self.layout():
            layout.activate()
        self.setGeometry(max(screen.left(), place.right() + 1 - width), place.top(), width, place.height())

    def _watch(self, trial: Trial, number: int, title: str) -> None:
        if self.replay:
            self.replay.close()
        self.replay = Replay(self, trial, number, title)
        self.replay.finished.connect(self._forget_replay)
        self.replay.show()

    def _forget_replay(self) -> None:
        if self.replay:
            self.replay.deleteLater()
        self.replay = None


def _new_seed() -> int:
    return random.getrandbits(64)


def _other_damage(rules: RuleSet) -> RuleSet:
    if rules.damage == "fixed":
        return rules.but(damage="rolled", name=tr("The same rules with rolled damage"))
    return rules.but(damage="fixed", name=tr("The same rules with fixed damage"))
