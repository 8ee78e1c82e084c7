"""What the card is doing, and what it has set aside. Dice leave it only by Apply, Back or Discard."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event
from hexbattle.battle.fall_headlines import FallHeadline
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Maneuvered, Readied
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.document.action_draft import ActionDraft
from hexbattle.document.document import Update
from hexbattle.document.draft import Draft, draft_of
from hexbattle.document.job import Job, Ruling
from hexbattle.document.pending import Edit, Pending
from hexbattle.messages import Msg, Problem
from hexbattle.rules.landing import DEFENSE_KEYS
from hexbattle.rules.table import Question, Table
from hexbattle.rules.upkeep import TURN_ROLLS
from hexbattle.text import tr
from hexbattle.ui.card.chips import open_choices
from hexbattle.ui.session import CalledRoll, Session

Phase = Literal["end_turn", "roll", "wait", "apply", "refused"]


class Flow(QObject):
    changed = Signal()
    opened = Signal()  # there is something new to roll
    leaving = Signal()  # the job is about to leave the card, so what is typed must be handed in now
    turn_end_wanted = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.job: Job | None = None
        self.aside: list[Job] = []  # those with dice that something took off the card, the newest last
        self.preparation: Action | None = None  # what would lift the refusal of the action on the card
        self.applied: tuple[Event, ...] = ()  # by the last action
        session.changed.connect(self._follow_battle)
        session.target_changed.connect(self._follow_target)
        session.rolls_requested.connect(self._take_rolls)
        session.throw_requested.connect(self.roll)
        session.action_requested.connect(self._take_action)

    @property
    def pending(self) -> Pending | None:
        return self.job.pending if self.job else None

    @property
    def draft(self) -> Draft | None:
        """The attack on the card."""
        return self.job.choices if self.job and isinstance(self.job.choices, Draft) else None

    @property
    def action_draft(self) -> ActionDraft | None:
        return self.job.choices if self.job and isinstance(self.job.choices, ActionDraft) else None

    @property
    def action(self) -> Action | None:
        draft = self.draft or self.action_draft
        return draft.action if draft else None

    @property
    def actor(self) -> Figure | None:
        return self.action.actor(self.session.battle) if self.action else self.session.actor

    @property
    def awaits_aim(self) -> bool:
        action = self.action
        if action is None or action.target is not None or action.hex is not None:
            return False
        return action.aimed_at(self.session.battle) != "nothing"

    @property
    def ruling(self) -> Ruling | None:
        return self.job.choices if self.job and isinstance(self.job.choices, Ruling) else None

    @property
    def has_dice(self) -> bool:
        return self.job is not None and self.job.has_dice

    @property
    def step(self) -> Phase:
        if self.pending is None:
            return "end_turn"
        if self.pending.question:
            return "wait" if self._is_own(self.pending.question) else "roll"
        return "apply" if self.pending.change else "refused"

    @property
    def coming(self) -> list[Question]:
        asked = self.pending and self.pending.question
        return self.job.choices.rolls_after(asked) if self.job and asked else []

    def roll(self) -> None:
        """All that is open, up to the dice of a figure that rolls its own."""
        if self.pending:
            self.pending.roll(self._is_own)
            self.announce()

    def roll_one(self) -> None:
        if self.pending:
            self.pending.roll_one()
            self.announce()

    def apply(self) -> None:
        if (job := self.job) and (change := job.pending.change):
            self.discard()
            self.session.commit(change, job.series)

    def put(self, job: Job) -> None:
        """Puts it on the card. Any dice that were there are set aside."""
        self._set_aside()
        self._show(job)

    def back(self) -> None:
        if self.pending and self.pending.back():
            self.announce()
        else:
            self.close()

    def close(self) -> None:
        """Clears the card. Any dice on it are set aside."""
        self._set_aside()
        self._show(None)

    def discard(self) -> None:
        self._show(None)

    def bring_back(self, job: Job) -> None:
        """The job must belong to the open battle."""
        if reason := job.why_not_follow(self.session.battle):
            self.session.decline(Problem(reason))
            return
        self._set_aside()
        self.aside.remove(job)
        job.follow(self.session.document)
        self._show(job)

    def forget(self, job: Job) -> None:
        self.aside.remove(job)
        self.changed.emit()

    def take_over(self, old: "Flow") -> None:
        """Goes on where the card of the window before a change of language left off."""
        old.leaving.emit()
        self.aside, self.applied = old.aside, old.applied
        if old.job:
            self.aside.append(old.job)
            self.bring_back(old.job)
        self.announce()

    def rethink(self) -> None:
        """The GM has changed a choice."""
        if self.job:
            self.job.rethink()
            self.announce()

    def overrule(self) -> None:
        if self.job:
            self.job.choices.is_overruled = True
            self.rethink()
            self.opened.emit()

    def end_turn(self) -> None:
        """A finished result is applied first. If that passes the turn, no second one ends."""
        turn = self.session.battle.moment
        if self.has_dice or self._is_the_turn:
            self.apply()
        if self.session.battle.moment != turn:
            return
        self.session.roll(tr("Rolls between turns"), ending_of_turn(self.session.battle))

    def aim(self, action: Action) -> None:
        """Puts the same action, aimed elsewhere, in place of the one on the card."""
        if self.job and self.action_draft and not self.has_dice:
            self.action_draft.action, self.action_draft.is_overruled = action, False
            self.job.rethink()
            self._show(self.job)
        else:
            self.session.take(action)

    def aim_at_figure(self, target: str) -> None:
        if self.action:
            self.aim(self.action.at_figure(target))

    def prepare(self) -> None:
        """Takes the step that the action waits for. The card stays open if the figure can then go on."""
        if (step := self.preparation) is None:
            return
        job = self.job
        self.session.take(step, is_settled=True)
        if self.job is job and self.step == "refused" and self.preparation is None:
            self.close()
        elif self.job:
            self.opened.emit()

    def announce(self) -> None:
        draft = self.draft or self.action_draft
        step = draft.preparation() if draft and self.step == "refused" and not self.awaits_aim else None
        self.preparation = step if step and not step.why_not(self.session.battle) else None
        asked = self.pending.question if self.pending and not self._is_secret else None
        called = [asked] if asked else []
        if asked and asked.slot.key == "attack" and self.session.battle.rules.damage == "fixed":
            called += [question for question in self.coming if question.slot.key == "defense"]
        self.session.call_rolls(
            tuple(CalledRoll(q.slot.roller, self._called(q), q.score) for q in called if q.score is not None)
        )
        self.session.set_card_busy(self.job is not None)
        self.changed.emit()

    @property
    def _engagement(self) -> tuple[str, str] | None:
        action = self.action
        if action is None or action.target is None or action.target == action.figure:
            return None
        return action.figure, action.target

    @property
    def _is_the_turn(self) -> bool:
        """Whether the GM has chosen what is on the card as this figure's maneuver, at no risk to it."""
        action, battle = self.action, self.session.battle
        return bool(
            action and action.maneuver and action.figure == battle.turn and not action.warning(battle)
        )

    @property
    def _is_secret(self) -> bool:
        return self.ruling is not None and self.ruling.is_secret

    def _called(self, question: Question) -> str:
        """Players are told which defense it is."""
        tries = self.draft.blow(index=question.slot.blow).tries if self.draft else ()
        kinds = dict(zip(DEFENSE_KEYS, (defense.kind for defense in tries), strict=False))
        return kinds.get(question.slot.key, question.slot.key)

    def _is_own(self, question: Question) -> bool:
        return self.has_own_dice(question) and not self._is_secret

    def has_own_dice(self, question: Question) -> bool:
        roller = self.session.battle.find(question.slot.roller)
        return roller is not None and roller.own_dice

    def _is_rolled_openly(self, question: Question) -> bool:
        return question.slot.roller in seen_ids(self.session.battle) or self.has_own_dice(question)

    def _set_aside(self) -> None:
        if self.job:
            self.leaving.emit()
        if self.job and self.job.has_dice:
            self.aside.append(self.job)
        self.job = None

    def _show(self, job: Job | None) -> None:
        """Puts it on the empty card, and has the map mark who acts on whom."""
        self.job = job
        attacker, target = self._engagement or (None, None)
        self.session.aim_at(target, attacker)
        self.announce()
        if job:
            self.opened.emit()

    def _follow_target(self) -> None:
        if (engagement := self.session.engagement) == self._engagement:
            return
        if engagement:
            self._open_attack(Attack(*engagement))
        else:
            self.close()

    def _follow_battle(self, update: Update) -> None:
        document, job = self.session.document, self.job
        for kept in (*self.aside, job):
            if kept and kept.belongs_to(document):
                kept.move_to(document)
        if update.cause == "save":
            return
        # A turn that played itself ends unasked, and its result must stay to be read.
        self.applied = _worth_showing(update.change) or (self.applied if update.series else ())
        if job and job.is_of_this_turn(document) and not job.why_not_follow(document.battle):
            job.follow(document)
        else:
            self._set_aside()
        if job and not self.job:
            self._show(None)
        else:
            self.announce()

    def _take_action(self, action: Action, is_settled: bool) -> None:
        battle = self.session.battle
        if isinstance(action, Attack) and action.target:
            self._open_attack(action)
            return
        if isinstance(action, EndTurn) and not action.why_not(battle):
            self.turn_end_wanted.emit()
            return
        job = Job(ActionDraft(battle, action), self.session.document)
        is_ready = is_settled or not (open_choices(action.choices(battle)) or action.asks_for_target(battle))
        # With fixed damage a step over the edge needs no dice, but its warning must still be seen.
        if job.pending.change and is_ready and not action.warning(battle):
            if action.maneuver:
                self.close()  # The figure has acted, so the next Enter should end its turn.
            self.session.commit(job.pending.change)
        else:
            self.put(job)

    def _open_attack(self, attack: Attack) -> None:
        """Dice that were set aside for the same two figures in this turn come back with it."""
        assert attack.target
        document, figures = self.session.document, (attack.figure, attack.target)
        self._set_aside()
        for job in reversed(self.aside):
            is_same = isinstance(job.choices, Draft) and job.choices.figures == figures
            if is_same and job.is_of_this_turn(document) and not attack.actor(document.battle).has_acted:
                self.bring_back(job)
                return
        self._show(Job(draft_of(document.battle, attack), document))

    def _take_rolls(self, title: str, edit: Edit, is_secret: bool) -> None:
        job = Job(Ruling(self.session.battle, title, edit, is_secret), self.session.document)
        if (asked := job.pending.question) and asked.slot.key in TURN_ROLLS:
            # A turn that waited for the rolls of an unseen figure would give it away.
            job.pending.roll(self._is_rolled_openly)
        if job.pending.problem:
            self.session.report(job.pending.problem)
        elif job.pending.change:
            self.session.commit(job.pending.change)
        else:
            self.put(job)


def ending_of_turn(now: Battle) -> Edit:
    """It ends this turn and no other, however long its rolls wait."""

    def edit(battle: Battle, table: Table) -> Change:
        if battle.moment != now.moment:
            raise Problem(Msg("These rolls belong to another turn."))
        return end_turn(battle, table)

    return edit


def _worth_showing(change: Change | None) -> tuple[Event, ...]:
    """What had dice, or took a figure's turn."""
    events = change.events if change else ()
    return tuple(
        event for event in events if is_news(event) or isinstance(event.headline, Maneuvered | Readied)
    )


def is_news(event: Event) -> bool:
    """Whether dice or their results are in it. Knockback that calls for no roll still moves somebody."""
    return bool(event.facts) or isinstance(event.headline, FallHeadline)
