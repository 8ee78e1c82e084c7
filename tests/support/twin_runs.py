"""Plays the same keys and clicks on battles that differ only in a secret, and notes what the players get."""

import random
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.document.job import Ruling
from hexbattle.hexes import Hex
from hexbattle.text.events import details, headline
from hexbattle.ui.card.flow import Flow
from hexbattle.ui.tactics.autoplay import PAUSE, Autoplay
from tests.support.mouse import ALT, PLAIN, Mouse

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
KEYS = {
    Key.Key_A: 5, Key.Key_T: 4, Key.Key_R: 5, Key.Key_Return: 6, Key.Key_N: 6, Key.Key_G: 1, Key.Key_F: 2,
    Key.Key_Escape: 1, Key.Key_Left: 1, Key.Key_Right: 1, Key.Key_Q: 1, Key.Key_S: 1,
}  # fmt: skip


class Run:
    """One playing of a battle, with the projector on. Steps name figures by their place on its picture."""

    def __init__(self, table, fight, secret=()):
        """`secret` holds the ids of figures that the other run lacks."""
        self.table, self.session, self.mouse = table, table.session, Mouse(table.view)
        self.secret, self.shown = set(secret), []
        self.session.document.load(fight)
        table.view.setFocus()
        self._settle("opening")

    def play(self, steps):
        """It stops once a secret figure has come into sight."""
        for number, (name, *values) in enumerate(steps):
            # Secret rolls must not shift the dice of what follows.
            self.session.document.dice.seed(number)
            getattr(self, name)(*values)
            if self.secret & seen_ids(self.session.battle):
                break
            self._settle(f"{number}: {name} {values}")
        return self.shown

    def key(self, key, modifiers=PLAIN):
        QTest.keyClick(QApplication.focusWidget() or self.table.view, key, modifiers)

    def end_turn(self):
        """With whatever rolls come before the next turn."""
        turn = self.session.battle.turn
        for key in (Key.Key_N, Key.Key_Return, Key.Key_Return):
            if self.session.battle.turn == turn:
                self.key(key)
        assert self.session.battle.turn != turn

    def play_on(self):
        """The foes' turns after this one. Every pause is noted, since one too many would tell."""
        autoplay, flow = self.table.window.findChild(Autoplay), self.table.window.findChild(Flow)
        PAUSE.set(PAUSE.limits[1])
        self.key(Key.Key_I)
        self.key(Key.Key_J)
        for _ in range(60):
            if not autoplay.is_playing:
                return
            self._note("in a pause" if autoplay.is_running else "at a player's roll")
            if flow.step in ("wait", "roll"):
                flow.roll_one()
            else:
                self.key(Key.Key_J)
            QApplication.processEvents()
        raise AssertionError("play never came back to a player")

    def click(self, number):
        self.mouse.click(self._token(number).id)

    def select(self, number):
        self.mouse.double_click(self._token(number).id)

    def drag(self, number, way, modifiers=PLAIN):
        token = self._token(number) if number else self._current()
        goal = Hex(token.hex.q + way[0], token.hex.r + way[1])
        self.mouse.press(token.id, keys=modifiers)
        self.mouse.move(goal, modifiers)
        self._note("in mid-drag")
        self.mouse.release(goal, keys=modifiers)

    def wheel(self, notches):
        self.mouse.wheel(self.table.view.viewport().rect().center(), notches)
        self.table.view.settle()

    def _token(self, number):
        tokens = self.table.screen.view.board.tokens
        return tokens[number % len(tokens)]

    def _current(self):
        board = self.table.screen.view.board
        return board.token(board.current) or self._token(0)

    def _settle(self, step):
        """The GM passes the secret figures' turns, and the players must notice nothing of it."""
        for _ in range(2):
            QApplication.processEvents()
        self._roll_between_turns()
        for _ in range(len(self.secret)):
            if self.session.battle.turn in self.secret:
                self.key(Key.Key_N)
                self._roll_between_turns()
                QTest.qWait(1)
        self._note(step)

    def _roll_between_turns(self):
        """A turn passes only once these are made, so two runs are compared after them."""
        flow = self.table.window.findChild(Flow)
        while flow.step in ("roll", "wait", "apply") and isinstance(flow.job.choices, Ruling):
            flow.apply() if flow.step == "apply" else flow.roll_one()
            QTest.qWait(1)

    def _note(self, step):
        seen = [event.seen for event in self.session.document.log if event.seen]
        log = [(told.round, headline(told), *details(told)) for told in seen]
        self.shown.append((step, log, self.table.screen.grab().toImage()))


def random_steps(seed, count):
    dice = random.Random(seed)
    number, way = partial(dice.randrange, 12), lambda: (dice.randint(-4, 4), dice.randint(-4, 4))
    makers = {
        lambda: ("key", *dice.choices(list(KEYS), KEYS.values())): 30,
        lambda: ("click", number()): 4,
        lambda: ("select", number()): 1,
        lambda: ("drag", 0, way()): 6,
        lambda: ("drag", number(), way(), ALT): 1,
        lambda: ("key", Key.Key_A, CTRL): 1,
        lambda: ("wheel", dice.choice((-2, 2))): 1,
    }
    return [make() for make in dice.choices(list(makers), makers.values(), k=count)]


def first_difference(one, other):
    """The step after which the players could tell two runs apart, and by what; or None."""
    for (step, log, picture), (_, other_log, other_picture) in zip(one, other, strict=False):
        if log != other_log:
            return step, log, other_log
        if picture != other_picture:
            return step, "the picture"
    return None
