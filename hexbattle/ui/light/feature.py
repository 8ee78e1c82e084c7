"""The light tool, the map's light level and its lighting switch."""

from collections.abc import Iterator
from functools import partial

from hexbattle.document.document import Update
from hexbattle.messages import Msg
from hexbattle.rules.light import TOTAL_DARKNESS
from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.light.advice import NOTICE, advise, switch_lighting
from hexbattle.ui.light.tool import LightTool
from hexbattle.ui.maps.names import light_name
from hexbattle.ui.maps.tool import edit_map
from hexbattle.ui.session import Notice, Session
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    window.add_tool(LightTool(window.view))
    window.add_commands(_commands(window.session))
    window.session.changed.connect(partial(_greet, window.session))


def _commands(session: Session) -> Iterator[Command]:
    title = tr("Light level")

    def step(by: int) -> None:
        _set_level(session, session.battle.map.light + by)

    def is_level(light: int) -> bool:
        return session.battle.map.light == light

    lighter, darker = partial(step, 1), partial(step, -1)
    yield Command(
        "map.lighter", tr("Lighter"), "map", lighter, 550, submenu=title, shortcut="Shift+U", icon="light"
    )
    yield Command("map.darker", tr("Darker"), "map", darker, 551, submenu=title, shortcut="Shift+J")
    for light in range(0, TOTAL_DARKNESS - 1, -1):
        run, checked = partial(_set_level, session, light), partial(is_level, light)
        yield Command(
            f"map.light{-light}", light_name(light), "map", run, 552 - light, submenu=title, checked=checked
        )
    yield Command(
        "map.lighting",
        tr("Lighting"),
        "map",
        lambda: switch_lighting(session, not session.battle.map.lighting),
        570,
        icon="torch",
        tip=tr("Torches, lamps and fires light their surroundings, and darkness limits sight"),
        checked=lambda: session.battle.map.lighting,
    )


def _set_level(session: Session, light: int) -> None:
    light, was = min(0, max(TOTAL_DARKNESS, light)), session.battle.map.light
    edit_map(session, Msg("Change the light"), session.battle.map.but(light=light))
    session.notify(Notice(f"{tr('Light level')}: {light_name(light)}", key="map"))
    if light and not was:
        advise(session)


def _greet(session: Session, update: Update) -> None:
    """Of a map that has just been imported with its lamps."""
    if update.cause == "load":
        session.notice_withdrawn.emit(NOTICE)
        battle = session.battle
        if battle.map.lights and not battle.figures and session.document.path is None:
            advise(session)
