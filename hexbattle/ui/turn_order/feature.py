"""The turn order panel, and the keys that walk the selection along it."""

from functools import partial

from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.turn_order.panel import TurnList, TurnOrderPanel
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    session = window.session
    panel = TurnOrderPanel(session, lambda: window.action("turn.end").trigger())
    panel.list.sought.connect(window.view.show_figure)
    panel.list.context_requested.connect(lambda figure, at: window.show_context(ContextSpot(figure), at))
    window.add_dock("turns", tr("Turn order"), panel, "left", icon="party", order=0)
    window.add_commands(
        Command(
            f"select.{name}",
            text,
            "edit",
            partial(_select_neighbor, window, panel.list, step),
            order=270,
            shortcut=key,
            enabled=lambda: bool(session.battle.figures),
        )
        for name, text, key, step in (
            ("next_figure", tr("Select the next figure"), "]", 1),
            ("previous_figure", tr("Select the previous figure"), "[", -1),
        )
    )


def _select_neighbor(window: MainWindow, turns: TurnList, step: int) -> None:
    ids = [figure.id for figure in turns.rows.figures if figure]
    selection = window.session.selection
    chosen = ids[(ids.index(selection[0]) + step) % len(ids)] if selection else ids[0]
    window.session.select([chosen])
    window.view.show_figure(chosen)
