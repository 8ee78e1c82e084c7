"""The foot of the panel: the likely next step, and a button for each maneuver."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QToolButton, QWidget

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.maneuvers import why_not_maneuver, why_not_turn
from hexbattle.battle.figure import Figure
from hexbattle.battle.sight.knowledge import has_foes
from hexbattle.battle.tactics.next_step import next_action
from hexbattle.rules.fighter import Maneuver
from hexbattle.text import say, tr
from hexbattle.text.labels import capital, maneuver_name
from hexbattle.ui import icons, theme
from hexbattle.ui.command import Command
from hexbattle.ui.figure.maneuvers import MANEUVERS, Maneuvers
from hexbattle.ui.figure.parts import StepButton, tool_button
from hexbattle.ui.keys import key_name
from hexbattle.ui.widgets import ElidedLabel, column, row, tip
from hexbattle.ui.window import MainWindow


class ActionBar(QWidget):
    def __init__(self, window: MainWindow, maneuvers: Maneuvers) -> None:
        super().__init__()
        self._window, self._maneuvers = window, maneuvers
        self._step: Command | None = None
        self._state = ""
        self.caption = ElidedLabel(tone="muted", size=theme.SMALL)
        self.next = StepButton()
        policy = self.next.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # The maneuvers above it stay under the hand.
        self.next.setSizePolicy(policy)
        self.next.clicked.connect(self._take_step)
        self.buttons: dict[Maneuver, QToolButton] = {}
        for maneuver, kind in MANEUVERS.items():
            run = partial(self._run, partial(maneuvers.choose, maneuver))
            maneuvers.anchors[maneuver] = self.buttons[maneuver] = tool_button(kind.icon, say(kind.name), run)
            self.buttons[maneuver].setCheckable(True)
            self.buttons[maneuver].installEventFilter(self)
        self.setLayout(column(self.caption, row(*self.buttons.values(), spacing=1), self.next, spacing=2))

    def show_figure(self, battle: Battle, figure: Figure) -> None:
        for maneuver, face in self.buttons.items():
            face.setVisible(self._maneuvers.is_offered(maneuver, figure))
            face.setChecked(figure.maneuver == maneuver)
        self._state = _state(battle, figure)
        self.caption.setText(self._state)
        self._step = step = self._next_step(battle, figure)
        self.next.setVisible(step is not None)
        if step:
            # One gold button at a time: the card has it while it is at work, and for ending the turn.
            is_busy = self._window.session.is_card_busy
            is_next = figure.id == battle.turn and step.icon != "end-turn" and not is_busy
            theme.mark(self.next, "primary", is_next)
            icons.show_on(self.next, icons.icon(step.icon, theme.ON_ACCENT if is_next else theme.TEXT))
            self.next.set_title(step.text)
            tip(self.next, step.text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The icons are named at once, without the wait for a tooltip."""
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self._introduce(next(key for key, face in self.buttons.items() if face is watched))
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.caption.setText(self._state)
        return False

    def _next_step(self, battle: Battle, figure: Figure) -> Command | None:
        """The figure's next action; or else the way back to the current figure, or out of a won fight."""
        session, current = self._window.session, battle.current
        if current is None:
            return None
        if session.is_intention_shown and figure.id == current.id:
            return None  # The card has its tactic's choice, and two offers would differ.
        # The button must not name another foe than the card does.
        engaged = Attack(*session.engagement) if session.engagement else None
        wish = engaged if engaged and engaged.figure == figure.id and not engaged.why_not(battle) else None
        action = next_action(battle, figure, wish)
        if action is None:
            back = partial(session.select, [current.id])
            return Command("next", tr("Back to {name}", name=current.name), "battle", back, icon="back")
        if isinstance(action, EndTurn) and not figure.has_acted and not has_foes(battle, figure):
            return self._window.action("fight.end").command
        return self._maneuvers.command(action)

    def _introduce(self, maneuver: Maneuver) -> None:
        command, session = self._window.action(f"maneuver.{maneuver}").command, self._window.session
        title = f"{command.text}  ({key_name(command.shortcut)})"
        lines = [title, command.tip]
        if actor := session.actor:
            if MANEUVERS[maneuver].aims_at == "figure" and (foe := self._maneuvers.target_of(actor)):
                lines.append(tr("Its target: {name}", name=foe.name))
            if reason := why_not_turn(session.battle, actor) or why_not_maneuver(
                session.battle, actor, maneuver
            ):
                lines.append(capital(say(reason)))
        self.caption.setText(title)
        tip(self.buttons[maneuver], "\n".join(lines))

    def _take_step(self) -> None:
        if self._step:
            self._run(self._step.run)

    def _run(self, run: Callable[[], object]) -> None:
        session = self._window.session
        with session.reporting():
            run()
        for maneuver, face in self.buttons.items():  # A refused click has checked its button.
            face.setChecked(session.actor is not None and session.actor.maneuver == maneuver)


def _state(battle: Battle, figure: Figure) -> str:
    if figure.maneuver:
        return tr("Maneuver: {name}", name=maneuver_name(figure.maneuver))
    if battle.current is None or figure.id == battle.turn:
        return tr("Maneuver")
    return tr("Maneuver (not its turn)")
