"""The button for a figure's torch or lantern."""

from dataclasses import replace

from PySide6.QtWidgets import QPushButton

from hexbattle.battle.actions.light import LIGHT_ACTIONS, NAMES, PickUpLight
from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.sight.light import light_at
from hexbattle.rules.light import light_kind
from hexbattle.text import say, signed, tr
from hexbattle.ui import icons, theme
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.figure.maneuvers import Maneuvers
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import button, tip


def light_choices(session: Session, maneuvers: Maneuvers) -> list[Command]:
    battle, actor = session.battle, session.actor
    if actor is None:
        return []
    return [maneuvers.command(action) for kind in LIGHT_ACTIONS for action in kind.offered(battle, actor)]


def light_entries(session: Session, maneuvers: Maneuvers, spot: ContextSpot) -> list[Command]:
    """For a right click on the figure, or on a light that it could pick up."""
    if session.actor is None or len(session.selection) > 1:
        return []
    if spot.figure:
        return [replace(one, submenu=tr("Light source")) for one in light_choices(session, maneuvers)]
    offered = PickUpLight.offered(session.battle, session.actor)
    return [maneuvers.command(action) for action in offered if action.hex == spot.hex]


def light_button(session: Session, maneuvers: Maneuvers) -> QPushButton:
    face: QPushButton = button("", lambda: drop_down(face, session, light_choices(session, maneuvers)))
    face.setFont(theme.font(12))
    theme.mark(face, "compact")
    return face


def show_light(face: QPushButton, battle: Battle, figure: Figure) -> None:
    """It takes no room where a light would make no difference."""
    face.setVisible(is_wanted := bool(battle.map.is_dark or figure.light))
    if not is_wanted:
        return
    kind, penalty = light_kind(figure.light), light_at(battle, figure.hex)
    face.setText(say(NAMES[kind]) if figure.light else tr("No torch"))
    icons.show_on(face, icons.icon(kind, theme.ACCENT_BRIGHT) if figure.light else icons.icon("no-light"))
    here = tr("Light in this hex: {penalty}", penalty=signed(penalty) if penalty else "0")
    tip(face, here + "\n" + tr("Click to light, put out, drop or pick up a torch or a lantern."))
