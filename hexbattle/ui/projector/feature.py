"""The commands that run the players' window."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.projector.control import Projector
from hexbattle.ui.projector.settings import CAMERA, CAMERAS, MIRRORED, PANELS, TURN
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    projector = Projector(window)
    window.add_commands([*_switches(projector), *_adjustments(window)])
    panel = partial(_panel, window, projector)
    window.add_dock(
        "projector",
        tr("Projector set-up"),
        panel,
        visible=False,
        shortcut="Shift+F5",
        icon="projector",
        order=700,
    )
    window.add_context(partial(_context, projector), order=800)
    window.rebuilt.connect(projector.take_over)


def _switches(projector: Projector) -> Iterator[Command]:
    yield Command(
        "projector.show",
        tr("Projector"),
        "view",
        projector.switch,
        order=300,
        shortcut="F5",
        icon="projector",
        tip=tr("Shows the players their view, on the second screen or in a window"),
        checked=lambda: projector.show is not None,
        toolbar=True,
    )
    yield Command(
        "projector.blank",
        tr("Blank"),
        "view",
        lambda: projector.set_blank(not projector.is_blank),
        order=310,
        shortcut="B",
        icon="blank",
        tip=tr("Turns the players' screen black"),
        checked=lambda: projector.is_blank,
        toolbar=True,
    )
    tip = tr("Draws the players' eyes to the place under the mouse")
    yield Command(
        "projector.ping", tr("Ping"), "view", projector.ping, 320, shortcut="P", icon="ping", tip=tip
    )


def _adjustments(window: MainWindow) -> Iterator[Command]:
    def turn() -> None:
        TURN.set((TURN.get() + 90) % 360)

    def mirror() -> None:
        MIRRORED.set(not MIRRORED.get())

    def panels() -> None:
        PANELS.set(not PANELS.get())

    def calibrate() -> None:
        from hexbattle.ui.projector.panel import ProjectorPanel

        dock = window.dock("projector")
        dock.reveal()
        assert isinstance(dock.content, ProjectorPanel)
        dock.content.calibration.begin()

    menu = tr("Projector's picture")
    for mode, title in CAMERAS.items():
        choose, is_chosen = partial(CAMERA.set, mode), partial(_is_camera, mode)
        yield Command(
            f"projector.camera.{mode}", tr(title), "view", choose, 330, submenu=menu, checked=is_chosen
        )
    text = tr("Turn order and last result")
    yield Command("projector.panels", text, "view", panels, 420, submenu=menu, checked=PANELS.get)
    yield Command(
        "projector.turn", tr("Turn the picture"), "view", turn, 400, submenu=menu, icon="turn-right"
    )
    yield Command(
        "projector.mirror", tr("Mirror the picture"), "view", mirror, 410, submenu=menu, checked=MIRRORED.get
    )
    yield Command(
        "projector.calibrate",
        tr("Calibrate with a ruler"),
        "view",
        calibrate,
        500,
        submenu=menu,
        icon="ruler",
    )


def _is_camera(mode: str) -> bool:
    return CAMERA.get() == mode


def _context(projector: Projector, spot: ContextSpot) -> Iterator[Command]:
    if spot.at:
        yield Command(
            "projector.ping_here", tr("Ping here"), "view", partial(projector.ping, spot.at), icon="ping"
        )


def _panel(window: MainWindow, projector: Projector) -> QWidget:
    from hexbattle.ui.projector.panel import ProjectorPanel

    return ProjectorPanel(window, projector)
