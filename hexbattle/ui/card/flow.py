"""What the card is doing: an attack, another roll, or nothing; and what Enter does next."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QObject, Signal

from hexbattle.battle.events import Change, Event
from hexbattle.battle.fight import maneuvers
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.fight.readying import Readying, pressing, ready, readyings
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.headlines import Maneuvered, Readied
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.closing import striking_hex, watched_foe
from hexbattle.document.document import Update
from hexbattle.document.draft import Draft
from hexbattle.document.pending import Edit, Pending
from hexbattle.hexes import Hex
from hexbattle.rules import hands
from hexbattle.rules.attack import why_not_reach
from hexbattle.rules.blow import DEFENSE_KEYS
from hexbattle.rules.table import Question
from hexbattle.text import tr
from hexbattle.ui.session import CalledRoll, Session

Phase = Literal["end_turn", "roll", "wait", "apply", "refused"]
_LOWEST_ROLL = 3


class Flow(QObject):
    changed = Signal()
    opened = Signal()  # there is something new to roll

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.draft: Draft | None = None
        self.pending: Pending | None = None
        self.title = ""  # of a roll that is no attack
        self.applied: tuple[Event, ...] = ()  # by the last action
        self._is_secret = False
        session.changed.connect(self._follow_battle)
        session.target_changed.connect(self._follow_target)
        session.rolls_requested.connect(self._take_rolls)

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
        return self.draft.rolls_after(asked) if self.draft and asked else []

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
        if self.pending and (change := self.pending.change):
            self.close()
            self.session.commit(change)

    def back(self) -> None:
        if self.pending and self.pending.back():
            self.announce()
        else:
            self.close()

    def close(self) -> None:
        self.draft = self.pending = None
        self.session.aim_at(None)
        self.announce()

    def rethink(self) -> None:
        """The draft's choices have changed."""
        if self.draft and self.pending:
            self.pending.replace(self.draft.procedure())
            self.announce()

    def overrule(self) -> None:
        if self.draft:
            self.draft.is_overruled = True
            self.rethink()
            self.opened.emit()

    def end_turn(self) -> None:
        self.session.roll(tr("Rolls between turns"), end_turn)

    def pressing_readying(self) -> Readying | None:
        """The reloading or readying that the attacker's weapon waits for."""
        actor = self.draft.attacker if self.draft else self.session.actor
        if actor and self.draft:
            weapon = self.draft.orders.first.weapon
            found = readyings(self.session.battle, actor)
            found = [r for r in found if r.weapon and r.weapon.id == weapon.id and not r.dropped]
            yards = self.draft.situation.yards
            return next((r for r in found if r.task in ("reload", "ready", "draw") or r.reach == yards), None)
        return pressing(self.session.battle, actor) if actor else None

    def take_ready(self) -> bool:
        actor, readying = self.draft.attacker if self.draft else self.session.actor, self.pressing_readying()
        if actor is None or readying is None:
            return False
        self.close()
        self.session.attempt(lambda force: ready(self.session.battle, actor.id, readying, force))
        return True

    def hex_to_strike_from(self) -> Hex | None:
        """Where the attacker can walk this turn, when its weapon does not reach from here."""
        if self.draft is None:
            return None
        draft, strike = self.draft, self.draft.orders.first
        if not why_not_reach(draft.attacker, strike.weapon, strike.mode, draft.situation):
            return None
        distances = hands.reach_now(draft.attacker, strike.weapon, strike.mode)
        return striking_hex(draft.battle, draft.attacker, draft.target, distances) if distances else None

    def move_up(self) -> bool:
        """The card stays open on the same foe."""
        if self.draft is None or (place := self.hex_to_strike_from()) is None:
            return False
        mover = self.draft.attacker.id
        self.session.attempt(lambda force: movement.move(self.session.battle, mover, place, force))
        self.opened.emit()
        return True

    @property
    def needs_aim(self) -> bool:
        """The shot is hopeless as it is, and nothing else stands in its way."""
        if self.draft is None or self.draft.attacker.has_acted:
            return False
        blow = self.draft.blow(index=0)
        weapon, mode = blow.strike.weapon, blow.strike.mode
        is_barred = hands.why_not_ready(blow.attacker, weapon, mode) or why_not_reach(
            blow.attacker, weapon, mode, blow.situation
        )
        return not mode.is_melee and not is_barred and blow.skill.total < _LOWEST_ROLL

    def aim(self) -> None:
        if draft := self.draft:
            self.close()
            ids = draft.attacker.id, draft.target.id
            self.session.attempt(lambda force: maneuvers.aim(self.session.battle, *ids, force))

    def repeat(self) -> None:
        """Goes on reloading; or moves up to its foe, or the nearest; or rolls the last attack again."""
        actor = self.session.actor
        is_other_roll = self.pending is not None and self.draft is None
        if actor is None or is_other_roll or self.take_ready():
            return
        if self.session.target is None:
            self.next_target()
        if not self.move_up():
            self.roll()

    def next_target(self) -> None:
        actor = self.draft.attacker if self.draft else self.session.actor
        if actor is None or not (foes := [foe.id for foe in foes_by_distance(self.session.battle, actor)]):
            return
        battle, target = self.session.battle, self.session.target
        in_the_open = (
            f for f in map(battle.figure, foes) if not is_line_blocked(battle.map, actor.hex, f.hex)
        )
        first = None if target in foes else watched_foe(battle, actor) or next(in_the_open, None)
        place = foes.index(target) + 1 if target in foes else foes.index(first.id) if first else 0
        self.session.aim_at(foes[place % len(foes)], actor.id)

    def announce(self) -> None:
        asked = self.pending.question if self.pending and not self._is_secret else None
        called = [asked] if asked else []
        if asked and asked.slot.key == "attack" and self.session.battle.rules.damage == "fixed":
            called += [question for question in self.coming if question.slot.key == "defense"]
        self.session.call_rolls(
            tuple(CalledRoll(q.slot.roller, self._called(q), q.score) for q in called if q.score is not None)
        )
        self.changed.emit()

    def _called(self, question: Question) -> str:
        """Players are told which defense it is."""
        tries = self.draft.blow(index=question.slot.blow).tries if self.draft else ()
        kinds = dict(zip(DEFENSE_KEYS, (defense.kind for defense in tries), strict=False))
        return kinds.get(question.slot.key, question.slot.key)

    def _is_own(self, question: Question) -> bool:
        roller = self.session.battle.find(question.slot.roller)
        return roller is not None and roller.own_dice and not self._is_secret

    def _follow_target(self) -> None:
        if engagement := self.session.engagement:
            self.draft = Draft(self.session.battle, *engagement)
            self._open(Pending(self.draft.procedure(), self.session.document.dice), "", False)
        elif self.draft:
            self.draft = self.pending = None
            self.announce()

    def _follow_battle(self, update: Update) -> None:
        if update.cause == "save":
            return
        self.applied = _worth_showing(update.change)
        if self.draft and self.session.engagement:
            self.draft.follow(self.session.battle)
            self.rethink()
        else:
            # Any other roll was set up on the battle as it was.
            self.draft = self.pending = None
            self.announce()

    def _take_rolls(self, title: str, edit: Edit, is_secret: bool) -> None:
        pending = Pending(partial(edit, self.session.battle), self.session.document.dice)
        if pending.problem:
            self.session.report(pending.problem)
        elif pending.change:
            self.session.commit(pending.change)
        else:
            self.session.aim_at(None)
            self._open(pending, title, is_secret)

    def _open(self, pending: Pending, title: str, is_secret: bool) -> None:
        self.pending, self.title, self._is_secret = pending, title, is_secret
        self.announce()
        self.opened.emit()


def _worth_showing(change: Change | None) -> tuple[Event, ...]:
    """What had dice, or took a figure's turn."""
    events = change.events if change else ()
    return tuple(event for event in events if event.facts or isinstance(event.headline, Maneuvered | Readied))
