"""Tells a change in the order in which it happened: the walk, the shot or the blow, and what came of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QLineF, QObject, QPointF, QTimer

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Board
from hexbattle.battle.events import Event
from hexbattle.battle.headlines import Attacked, Wrestled
from hexbattle.battle.magic_headlines import SpellCast, SpellStruck
from hexbattle.battle.players.view import PlayerView
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.ui.projector.carried_light import CarriedLight
from hexbattle.ui.projector.director import Director
from hexbattle.ui.projector.participants import MELEE, gap
from hexbattle.ui.projector.plates import Result
from hexbattle.ui.projector.results import floats
from hexbattle.ui.projector.window import PlayersWindow
from hexbattle.ui.scene.pieces import glide_ms
from hexbattle.ui.scene.strikes import SHOT_MS, Strike

LINGER_MS = 1800  # on those who have just fought, before the camera goes to the next figure
Walks = Sequence[tuple[str, Sequence[Hex]]]


@frozen
class News:
    """What the players saw of one change."""

    view: PlayerView
    result: Result | None  # the last one, which may be older
    events: Sequence[Event] = ()
    walks: Walks = ()
    blast: Sequence[Hex] = ()
    is_told: bool = False  # whether the result is new

    @property
    def pair(self) -> tuple[str, str] | None:
        """The first attacker and its target, if both are in sight."""
        pairs = ((one, other) for one, other in self.attacks() if one and other and one != other)
        return next((pair for pair in pairs if all(map(self.view.board.token, pair))), None)

    def attacks(self) -> Iterator[tuple[str, str | None]]:
        """The ids of each attacker and its target. An unseen one has an empty id, and a place has None."""
        caster = ""
        for event in self.events:
            actor, target = event.actor.id if event.actor else "", event.target.id if event.target else None
            if isinstance(event.headline, SpellCast):
                caster = actor
                if self.blast:
                    yield caster, None
            elif isinstance(event.headline, SpellStruck) and not self.blast:
                yield caster, target
            elif isinstance(event.headline, Attacked | Wrestled):
                yield actor, target


class Story(QObject):
    """Nothing waits for it: fresh news ends the telling of the last at once."""

    def __init__(self, window: PlayersWindow, director: Director) -> None:
        super().__init__(window)
        self._window, self._director = window, director
        self._carried_light = CarriedLight(window)
        self._beats: list[Callable[[], int]] = []  # each says how many milliseconds it takes
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(self._go_on)
        self._linger = QTimer(self, singleShot=True, interval=LINGER_MS)
        self._linger.timeout.connect(self._move_on)

    def stop(self) -> None:
        self._beats.clear()
        self._next.stop()
        self._linger.stop()
        self._carried_light.stop()
        self._window.scene.strikes.stop()
        self._window.show_attack(None)

    def tell(self, news: News, battle: Battle) -> None:
        """The battle serves only to light the way of a figure that carries a torch."""
        window, board = self._window, news.view.board
        self.finish()
        attacks = list(dict.fromkeys(news.attacks()))
        struck = [key for event in news.events for key, *_ in floats(event)]
        involved = (*(key for pair in attacks for key in pair), *struck) if attacks or news.blast else struck
        focus = [key for key in dict.fromkeys(involved) if key and board.token(key)]
        if focus and not window.scene.animated and board.current:
            focus.append(board.current)
        # First, since a change of zoom would cut a glide short.
        self._director.follow_action(board, focus, news.blast)
        attackers = {attacker for attacker, _ in attacks}
        approach = [walk for walk in news.walks if walk[0] in attackers and window.scene.animated]
        meanwhile = _before_the_blow(window.view, news.view, attackers)
        strikes = list(_strikes(meanwhile.board, attacks, news.blast)) if window.scene.animated else []
        is_shot = any(strike.is_shot for strike in strikes)
        if approach or is_shot:
            self._beats.append(partial(self._approach, meanwhile, approach, battle))
            self._beats.append(partial(self._aim, news.pair))
        self._beats.append(partial(self._strike, strikes))
        self._beats.append(partial(self._land, news, [w for w in news.walks if w not in approach], battle))
        self._go_on()

    def _go_on(self) -> None:
        while self._beats:
            if milliseconds := self._beats.pop(0)():
                self._next.start(milliseconds)
                return

    def finish(self) -> None:
        """Skips to the end. Only the last beat leaves anything behind."""
        if self._beats:
            self._beats[-1]()
        self._beats.clear()
        self._next.stop()
        self._linger.stop()

    def _approach(self, view: PlayerView, walks: Walks, battle: Battle) -> int:
        self._window.show_result(None)
        self._show(view, walks, battle)
        return glide_ms(path for _, path in walks) + 60 if walks else 0

    def _aim(self, pair: tuple[str, str] | None) -> int:
        self._window.show_attack(pair, has_arrow=False)
        return 0

    def _strike(self, strikes: Sequence[Strike]) -> int:
        self._window.scene.strikes.play(strikes)
        return SHOT_MS if any(strike.is_shot for strike in strikes) else 0

    def _land(self, news: News, walks: Walks, battle: Battle) -> int:
        window = self._window
        self._show(news.view, walks, battle)
        self._aim(news.pair if window.scene.animated else None)
        if news.is_told:
            window.show_result(news.result)
        window.scene.show_blast(news.blast)
        for event in news.events:
            for result in floats(event):
                window.scene.float_text(*result)
        if window.scene.animated:
            self._linger.start()
        return 0

    def _move_on(self) -> None:
        if not self._window.is_rolling:
            self._aim(None)
            self._director.follow_action(self._window.view.board)

    def _show(self, view: PlayerView, walks: Walks, battle: Battle) -> None:
        before = self._window.view.board
        if view != self._window.view:
            if (view.board.fog, view.board.light) != (before.fog, before.light) and not walks:
                self._window.dissolve()
            self._window.show_view(view, walks)
            self._carried_light.follow(battle, before, walks)


def _before_the_blow(before: PlayerView, after: PlayerView, attackers: set[str]) -> PlayerView:
    """The attackers have arrived, but nobody is hurt yet and the turn has not passed."""
    old = {token.id: token for token in before.board.tokens if token.id not in attackers}
    tokens = tuple(old.get(token.id, token) for token in after.board.tokens)
    holds = tuple(hold for hold in before.board.holds if hold in after.board.holds)
    board = replace(before.board, tokens=tokens, holds=holds, numbered=after.board.numbered)
    return replace(
        before,
        board=replace(board, map=after.board.map, fog=after.board.fog, light=after.board.light),
        mover=None,
    )


def _strikes(
    board: Board, attacks: Sequence[tuple[str, str | None]], blast: Sequence[Hex]
) -> Iterator[Strike]:
    """Nothing flies from an unseen attacker, which would point to it."""
    center = board.map.layout.center
    for attacker, target in ((board.token(one), board.token(other)) for one, other in attacks):
        if attacker and (goal := blast[0] if blast else target and target.hex) and goal != attacker.hex:
            yards = gap(attacker, target) if target and not blast else attacker.hex.distance(goal)
            if yards > MELEE or not blast:
                yield Strike(QLineF(QPointF(*center(attacker.hex)), QPointF(*center(goal))), yards > MELEE)
