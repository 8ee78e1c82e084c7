"""The commands that decide what the players may see."""

from collections.abc import Callable, Iterator

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fog import Fog
from hexbattle.battle.players import fog_edits
from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.fog.brush import FogBrush
from hexbattle.ui.session import Session
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    window.add_commands(_commands(window.session))
    window.add_tool(FogBrush(window.view))
    window.add_context(lambda spot: ["figure.hide"] if spot.figure else [], order=420)


def _commands(session: Session) -> Iterator[Command]:
    def doing(edit: Callable[[Battle], Change]) -> Callable[[], None]:
        return lambda: session.commit(edit(session.battle))

    def has_marks() -> bool:
        fog = session.battle.sight
        return session.battle.map.fog and fog != Fog(show_numbers=fog.show_numbers)

    yield Command(
        "map.fog",
        tr("Fog of war"),
        "map",
        doing(fog_edits.switch_fog),
        order=700,
        shortcut="Ctrl+Shift+F",
        icon="fog",
        tip=tr("Players see only what their figures see"),
        checked=lambda: session.battle.map.fog,
    )
    yield Command(
        "map.chart",
        tr("Mark the whole map as explored"),
        "map",
        doing(lambda battle: fog_edits.brush_fog(battle, "chart", fog_edits.whole_map(battle))),
        order=710,
        submenu=tr("Explored ground"),
        enabled=lambda: session.battle.map.fog,
    )
    yield Command(
        "map.reset_fog",
        tr("Reset the fog"),
        "map",
        doing(fog_edits.reset_fog),
        order=720,
        submenu=tr("Explored ground"),
        tip=tr("Forgets what is explored, and all brush work"),
        enabled=has_marks,
    )
    yield Command(
        "figure.hide",
        tr("Hidden from the players"),
        "battle",
        doing(lambda battle: fog_edits.switch_hidden(battle, session.selection)),
        order=790,
        shortcut="H",
        icon="hidden",
        enabled=lambda: bool(session.selection),
        checked=lambda: bool(session.selection) and all(figure.hidden for figure in session.selected),
    )
    yield Command(
        "projector.numbers",
        tr("Show foes' HP to the players"),
        "view",
        doing(fog_edits.switch_numbers),
        order=340,
        tip=tr("Otherwise they see only unhurt, hurt or down"),
        checked=lambda: session.battle.sight.show_numbers,
    )
