"""The one way from the GM's session to the players' window. Only what is public passes."""

from typing import get_args

from PySide6.QtCore import QObject

from hexbattle.battle.board import Drag, Walk
from hexbattle.battle.figure import PARTY
from hexbattle.battle.players.view import player_view, seen_blast, seen_paths
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.document.document import Update
from hexbattle.rules.fighter import DefenseKind
from hexbattle.text.labels import defense_name, roll_name
from hexbattle.ui.card.flow import Flow
from hexbattle.ui.projector.director import Director
from hexbattle.ui.projector.plates import Call
from hexbattle.ui.projector.results import last_result, recent_result
from hexbattle.ui.projector.story import News, Story
from hexbattle.ui.projector.window import PlayersWindow
from hexbattle.ui.scene.layer import GROUND
from hexbattle.ui.scene.view import MapView


class Feed(QObject):
    def __init__(self, window: PlayersWindow, gm_view: MapView) -> None:
        super().__init__(window)
        self._window, self._gm_view, self._session = window, gm_view, gm_view.session
        self.director = Director(window, gm_view, self._is_gm_in_secret)
        self._story = Story(window, self.director)
        self._view, self._result = window.view, recent_result(self._session.document.log, window.view.round)
        session = self._session
        session.changed.connect(self._follow)
        session.grid_changed.connect(self._follow_grid)
        session.drag_changed.connect(self._follow_drag)
        for signal in (session.changed, session.selection_changed, session.target_changed):
            signal.connect(self._follow_gm)
        session.roll_called.connect(self._follow_calls)
        window.set_large(session.grid == "large")
        window.show_result(self._result)
        self._attack: tuple[str, str] | None = None
        self._card = gm_view.window().findChild(Flow)
        if self._card:
            self._card.changed.connect(self._follow_attack)
        self._follow_calls()

    def _follow(self, update: Update) -> None:
        if update.cause == "save":
            return
        window, battle, change = self._window, self._session.battle, update.change
        view = player_view(battle)
        result = recent_result(self._session.document.log, view.round)
        news = News(view, result, is_told=result != self._result)
        if change:
            seen = [event.seen for event in change.events if event.seen]
            walks = [walk for walk in seen_paths(battle, change.paths) if view.board.token(walk[0])]
            is_told = news.is_told or last_result(reversed(seen)) is not None
            news = News(view, result, seen, walks, seen_blast(battle, change), is_told)
        # What the players cannot see must not even hurry an animation.
        is_news = view != self._view or news.is_told or bool(news.events or news.blast)
        self._view, self._result = view, result
        is_load = update.cause == "load"
        if is_load:
            self._story.stop()
            window.scene.finish_animations()
            window.scene.refresh(GROUND)  # Nothing painted for the last battle is kept.
            window.show_view(view)
            window.show_result(result)
            self.director.reframe(anew=True)
        elif is_news:
            self._story.tell(news, battle)
        if is_news or is_load:
            self._attack = None
            if not change:
                window.scene.flash.clear()
        self._follow_calls()

    def _follow_gm(self, update: Update | None = None) -> None:
        self.director.follow_secrecy(anew=update is not None and update.cause == "load")

    def _follow_grid(self) -> None:
        self._window.dissolve()
        self._window.set_large(self._session.grid == "large")
        self.director.reframe()

    def _follow_drag(self, drag: Drag | None) -> None:
        """Of the GM's preview only the figure and the pointer are taken: its path goes round hidden foes."""
        is_a_move = drag is not None and drag.cost is not None and len(drag.walks) == 1
        view = self._window.view
        if drag and drag.is_jump:
            # Only where it would land: the run up to the edge may go round a hidden foe too.
            landing = Walk(drag.walks[0].figure, (drag.goal,), drag.walks[0].facing)
            is_shown = view.mover is not None and view.mover.id == landing.figure
            self._window.scene.show_drag(Drag((landing,), drag.goal) if is_shown else None)
            return
        self._window.scene.show_drag(
            view.drag(drag.walks[0].figure, drag.goal) if drag and is_a_move else None
        )

    def _follow_calls(self) -> None:
        """None while an unseen figure has yet to roll: the GM may only be weighing its chances."""
        rolls = self._session.called_rolls
        seen = [(token, roll) for roll in rolls if (token := self._view.board.token(roll.figure))]
        calls = [Call(token, _called(roll.key), roll.score) for token, roll in seen if token.side == PARTY]
        self._window.show_calls(calls if len(seen) == len(rolls) else ())
        self._follow_attack()

    def _follow_attack(self) -> None:
        """From when dice are called for or thrown. Until then the GM may only be weighing a target."""
        pair, board = self._session.engagement, self._view.board
        is_rolling = bool(self._window.calls) or (self._card is not None and self._card.has_dice)
        if not (pair and is_rolling and all(map(board.token, pair))):
            pair = None
        if pair != self._attack:
            self._attack = pair
            if pair:
                self._story.finish()
                self.director.follow_action(board, pair)
            self._window.show_attack(pair)

    def _is_gm_in_secret(self) -> bool:
        """The GM's view goes to the figure at hand, and the projector must not follow it to an unseen one."""
        battle = self._session.battle
        at_hand = (*self._gm_view.at_hand(), *([battle.current.id] if battle.current else ()))
        return not seen_ids(battle).issuperset(at_hand)


def _called(key: str) -> str:
    return defense_name(key) if key in get_args(DefenseKind) else roll_name(key)
