"""Plays turns by their figures' tactics, an action at a time, so that the players can follow."""

from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit

from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.actions.keep_spell import Maintain
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.figure import Figure
from hexbattle.battle.tactics.outlook import is_players
from hexbattle.battle.tactics.playing import MOST_ACTIONS, decision, is_over
from hexbattle.document.document import Series, Update
from hexbattle.document.draft import draft_of
from hexbattle.document.job import Job, Ruling
from hexbattle.messages import Msg
from hexbattle.text import later, tr
from hexbattle.ui.card.card import Card
from hexbattle.ui.card.flow import ending_of_turn
from hexbattle.ui.preferences import Setting
from hexbattle.ui.session import REFUSAL, Notice

PAUSE = Setting(
    "tactics/pause",
    1400,
    title=later("Foes that play themselves pause for"),
    section=later("Map"),
    tip=later("After each result. A walk takes half as long."),
    unit=later("ms"),
    limits=(0, 5000),
)
_LONGEST_RUSH = 0.3  # seconds of turns that nobody sees, before the window may draw and take keys
_MENU_MS = 100  # how often it looks whether an open menu has closed


class Autoplay(QObject):
    """It never discards dice: what it cannot finish goes on the card, which keeps it as it does the GM's."""

    changed = Signal()

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self._card, self._flow, self._session = card, card.flow, card.flow.session
        self.is_playing = False  # also while the card waits for a player's dice
        self._goes_on = False  # past the end of this turn
        self._series: Series | None = None
        self._turn: tuple[int, str | None] | None = None  # that the series is of
        self._actions = 0  # in this turn
        self._idle_turns = 0  # in a row
        self._asked: Job | None = None  # the one on the card that play waits for
        self._is_at_work = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)
        self._session.changed.connect(self._follow_battle)
        self._flow.changed.connect(self._follow_card)

    @property
    def is_running(self) -> bool:
        """Whether it will go on with no key pressed."""
        return self.is_playing and self._asked is None

    def can_play(self) -> bool:
        return self._session.battle.current is not None and not self._session.battle.setup

    def play_turn(self) -> None:
        self._start(goes_on=False)

    def play_on(self) -> None:
        self._start(goes_on=True)

    def stop(self) -> None:
        self._timer.stop()
        self._asked = None
        if self.is_playing:
            self.is_playing = False
            self.changed.emit()

    def _start(self, goes_on: bool) -> None:
        flow = self._flow
        if self.is_running:  # Pressed again, the key cuts the pause short.
            self._goes_on |= goes_on
            self._go_on()
            return
        was_typing = self._card.dice.is_edited
        if not self._card.finish_typing() or (was_typing and flow.has_dice):
            return  # What was just typed is shown before it can be applied.
        if flow.has_dice and flow.step == "refused":
            self._say(tr("The rolls are not finished. Finish them, or discard them."))
            return
        self._goes_on, self._idle_turns = goes_on, 0
        if job := self._job_to_resume():
            self._wait_for(job)
            if job is not flow.job:
                flow.bring_back(job)
            elif flow.has_dice:
                flow.apply()
            else:
                self._card.dice.focus_open_roll()
            return
        turn = _turn_of(self._session.battle)
        if flow.has_dice:
            flow.apply()
        if not goes_on and turn != _turn_of(self._session.battle):
            return
        figure = self._session.battle.current
        if goes_on and figure and is_players(figure) and not (figure.has_acted or figure.steps):
            self._say(tr("{name} has yet to act. N ends the turn, and I plays it.", name=figure.name))
            return
        flow.close()
        self.is_playing = True
        self._card.keyboard_freed.emit()
        self.changed.emit()
        self._play(ends_a_players_turn=goes_on and figure is not None and is_players(figure))

    def _job_to_resume(self) -> Job | None:
        """Dice of this turn that play was stopped over are not rolled a second time."""
        flow, document = self._flow, self._session.document
        if flow.job and flow.job.series and flow.step != "refused":
            return flow.job
        kept = (job for job in reversed(flow.aside) if job.series and job.is_of_this_turn(document))
        unspent = (j for j in kept if isinstance(j.choices, Ruling) or not self._has_acted_since(j))
        return None if flow.has_dice else next(unspent, None)

    def _has_acted_since(self, job: Job) -> bool:
        now, then = self._session.battle.current, job.choices.battle.current
        return now is None or then is None or (now.has_acted, now.hex) != (then.has_acted, then.hex)

    def _go_on(self) -> None:
        self._timer.stop()
        focus = QApplication.focusWidget()
        is_typing = isinstance(focus, QLineEdit | QPlainTextEdit | QAbstractSpinBox) and focus.isVisible()
        if QApplication.activeModalWidget() or is_typing:
            self.stop()
        elif QApplication.activePopupWidget():  # The menu's entries are about the battle as it is.
            self._timer.start(_MENU_MS)
        else:
            self._play()

    def _play(self, ends_a_players_turn: bool = False) -> None:
        """What the players cannot see is played at once, since even a pause would tell of it."""
        begun = monotonic()
        self._is_at_work = True
        try:
            while self.is_running and not self._timer.isActive():
                if monotonic() - begun > _LONGEST_RUSH:
                    self._timer.start(0)
                else:
                    self._step(ends_a_players_turn)
                    ends_a_players_turn = False
        except Exception:
            self.stop()
            raise
        finally:
            self._is_at_work = False

    def _step(self, only_ends: bool) -> None:
        session, battle = self._session, self._session.battle
        if battle.current is None or battle.setup:
            self.stop()
            return
        self._flow.close()  # A question that came with the turn, such as a spell's upkeep, is the tactic's.
        series = self._series_for(battle, battle.current)
        noted, plan = (battle, None) if only_ends or self._actions >= MOST_ACTIONS else decision(battle)
        if plan is None or isinstance(plan.action, EndTurn):
            job = Job(Ruling(noted, tr("Rolls between turns"), ending_of_turn(noted)), session.document)
        else:
            job = Job(draft_of(noted, plan.action), session.document)
            self._actions += 1
        job.series = series
        job.pending.roll(self._flow.has_own_dice)
        if job.pending.change:
            session.commit(job.pending.change, series)
            return
        session.commit(Change(series.label, noted), series)
        job.follow(session.document)
        self._wait_for(job)
        self._flow.put(job)

    def _series_for(self, battle: Battle, figure: Figure) -> Series:
        if self._series is None or self._turn != _turn_of(battle):
            self._series = Series(Msg("Turn of {name}", name=figure.name))
            self._turn, self._actions = _turn_of(battle), 0
        return self._series

    def _wait_for(self, job: Job) -> None:
        self.is_playing, self._asked = True, job
        self._series, self._turn = job.series, _turn_of(self._session.battle)
        self.changed.emit()

    def _follow_battle(self, update: Update) -> None:
        if update.cause == "save":
            return
        if update.cause != "commit":
            self._series = None
            self.stop()
        elif not self.is_playing:
            return
        elif update.series and update.series is self._series:
            self._follow_own(update)
        elif self._asked is None:
            # The Enter that follows Apply by habit only does what was about to be done.
            actor = update.before.current
            if actor and actor.has_acted and _turn_of(update.before) != _turn_of(self._session.battle):
                self._follow_own(update)
            else:
                self.stop()

    def _follow_own(self, update: Update) -> None:
        battle, was_asked = self._session.battle, self._asked is not None
        self._asked = None
        is_new_turn = _turn_of(battle) != _turn_of(update.before)
        if is_new_turn and not self._may_begin_turn(battle):
            self.stop()
            return
        if pause := self._pause_after(update, is_new_turn):
            self._timer.start(pause)
        elif not self._is_at_work:
            self._timer.start(0)
        if was_asked:
            self.changed.emit()

    def _may_begin_turn(self, battle: Battle) -> bool:
        self._idle_turns = 0 if self._actions else self._idle_turns + 1
        if not self._goes_on or battle.current is None:
            return False
        if is_over(battle):
            self._say(tr("The fight is over."))
        elif self._idle_turns > len(battle.figures):
            self._say(tr("Nobody has anything to do."))
        else:
            return not is_players(battle.current)
        return False

    def _pause_after(self, update: Update, is_new_turn: bool) -> int:
        """In milliseconds. It goes by what the players were shown, and by nothing else."""
        from hexbattle.battle.players.view import player_view

        told = [event.seen for event in update.change.events if event.seen] if update.change else []
        if any(event.facts for event in told):
            return PAUSE.get()
        if is_new_turn:
            return 0
        has_changed = told or player_view(update.before).board != player_view(self._session.battle).board
        return PAUSE.get() // 2 if has_changed else 0

    def _follow_card(self) -> None:
        job = self._flow.job
        if self._is_at_work or not self.is_playing or job is self._asked:
            return
        if self._asked is None:
            if self._flow.has_dice or not isinstance(self._flow.action, Maintain):
                self.stop()  # The GM has put something else on the card.
        else:
            # Apply clears the card before it commits, so only afterwards is it known how the job left.
            QTimer.singleShot(0, self, self._stop_if_abandoned)

    def _stop_if_abandoned(self) -> None:
        if self._asked and self._asked is not self._flow.job:
            self.stop()

    def _say(self, text: str) -> None:
        self._session.notify(Notice(text, key=REFUSAL))


def _turn_of(battle: Battle) -> tuple[int, str | None]:
    return battle.round, battle.turn
