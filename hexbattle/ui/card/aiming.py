"""The card's work on the GM's map: a click aims the action, and the hexes that it will affect are marked."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from hexbattle.battle.actions.action import Action
from hexbattle.battle.figure import Figure
from hexbattle.hexes import Hex, HexSet
from hexbattle.text import number
from hexbattle.ui import theme
from hexbattle.ui.card.flow import Flow
from hexbattle.ui.card.pushes import show_pushes
from hexbattle.ui.scene.hints import line_pen, region_path
from hexbattle.ui.scene.inks import SHADOW
from hexbattle.ui.scene.items import PATH
from hexbattle.ui.scene.labels import Remark
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.view import MapView

_FILL, _EDGE = QColor(255, 120, 40, 95), QColor("#ffd27a")
_AIMED = QColor(230, 60, 30, 170)
_SKETCH, _AIM = "affected hexes", "aimed hex"


class Aiming(QObject):
    def __init__(self, flow: Flow, view: MapView) -> None:
        super().__init__(view)
        self._flow, self._session, self._scene = flow, flow.session, view.map_scene
        self._view = view
        self.marked = HexSet()
        self._pointed: Hex | None = None
        flow.changed.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Until the action has its hex, its area follows the pointer."""
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            place = self._view.hex_at(event.position())
            if place != self._pointed and (action := self._flow.action):
                self._pointed = place
                self._mark(self._area(action.at_hex(place)))
        return False

    def _follow(self) -> None:
        flow, battle = self._flow, self._session.battle
        draft, action = flow.action_draft, flow.preparation or flow.action
        # Once dice are in, a stray click must not carry them to another target.
        is_aiming = draft is not None and not flow.has_dice and draft.action.aimed_at(battle) != "nothing"
        is_later_blow = flow.draft is not None and flow.draft.editing > 0 and not flow.has_dice
        self._session.pick = self._pick if is_aiming else self._pick_for_blow if is_later_blow else None
        self._pointed = None
        if action and flow.awaits_aim and action.aimed_at(battle) != "figure":
            self._view.viewport().installEventFilter(self)
        else:
            self._view.viewport().removeEventFilter(self)
        # Once the dice have decided, it also shows where figures will be pushed or will step.
        change = flow.pending.change if flow.pending else None
        ways = [place for _, way in change.paths for place in way[1:]] if change else []
        # A blast that has scattered is shown where it landed.
        self._mark([*((change and change.blast) or self._area(action)), *ways] if action else [])
        self._mark_aim(action.hex if action and len(self.marked) > 1 else None)
        show_pushes(self._scene, change)
        self._tag_victims()

    def _area(self, action: Action) -> Collection[Hex]:
        battle = self._session.battle
        return () if action.why_impossible(battle) else action.hexes(battle)

    def _mark(self, hexes: Collection[Hex]) -> None:
        battle = self._session.battle
        self.marked = HexSet(place for place in hexes if battle.map.has(place))
        if not self.marked:
            self._scene.erase(_SKETCH)
            return
        path = region_path(self.marked, battle.map.layout)

        def paint(painter: QPainter, frame: Frame) -> None:
            painter.fillPath(path, _FILL)
            painter.strokePath(path, line_pen(SHADOW, frame.px(4.5)))
            painter.strokePath(path, line_pen(_EDGE, frame.px(2.5)))

        self._scene.sketch(_SKETCH, path.boundingRect(), paint, margin=6, z=PATH)

    def _mark_aim(self, place: Hex | None) -> None:
        """The hex that was clicked, which a wide area would otherwise hide."""
        if place is None:
            self._scene.erase(_AIM)
            return
        path = region_path(HexSet([place]), self._session.battle.map.layout)

        def paint(painter: QPainter, frame: Frame) -> None:
            painter.fillPath(path, _AIMED)
            painter.strokePath(path, line_pen(SHADOW, frame.px(2)))

        self._scene.sketch(_AIM, path.boundingRect(), paint, margin=4, z=PATH)

    def _tag_victims(self) -> None:
        """Before the roll, each figure that may be hurt bears the injury that it can expect."""
        flow, battle = self._flow, self._session.battle
        draft = flow.action_draft if flow.step != "refused" and not flow.has_dice else None
        chances = draft.odds() if draft else None
        side = draft.action.actor(battle).side if draft else None
        victims = [(battle.figure(key), odds) for key, odds in chances.victims.items()] if chances else []
        ally = theme.ON_ACCENT, theme.WARNING
        self._scene.show_remarks(
            {
                figure.id: Remark(f"−{number(injury, 1)}", *(ally if figure.side == side else ()))
                for figure, odds in victims
                if (injury := round(float(odds.expected_injury), 1))  # or it would read "−0"
            }
        )

    def _pick_for_blow(self, figure: Figure | None, place: Hex) -> bool:
        draft = self._flow.draft
        if draft is None or figure is None or not figure.is_foe_of(draft.attacker):
            return False
        draft.aim_blow(figure.id)
        self._flow.rethink()
        return True

    def _pick(self, figure: Figure | None, place: Hex) -> bool:
        if (draft := self._flow.action_draft) is None:
            return False
        aimed_at = draft.action.aimed_at(draft.battle)
        if figure and aimed_at != "hex":
            self._flow.aim(draft.action.at_figure(figure.id))
        elif aimed_at != "figure":
            self._flow.aim(draft.action.at_hex(place))
        else:
            return False
        return True
