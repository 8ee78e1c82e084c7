"""The camera's commands, the two grids, and the offer of large hexes when the sides close."""

from functools import partial

from hexbattle.battle.marks import closest_foes
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.document.document import Update
from hexbattle.text import later, tr, trn
from hexbattle.ui.command import Command
from hexbattle.ui.preferences import Setting
from hexbattle.ui.scene.layer import map_rect
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

ZOOM_STEP = 1.3
OFFER = "large hexes"
MELEE_YARDS = Setting(
    "grid/melee_yards",
    10,
    title=later("Offer large hexes when foes come within"),
    section=later("Map"),
    tip=later("0 never offers them"),
    unit=later("yd"),
    limits=(0, 100),
)
ANIMATED = Setting("map/animated", True, title=later("Moves glide and results float"), section=later("Map"))


class Grids:
    def __init__(self, window: MainWindow) -> None:
        self.session, self.view = window.session, window.view
        self._are_close = self._sides_are_close()

    def commands(self) -> list[Command]:
        view = self.view
        zoom_in, zoom_out = partial(view.zoom_by, ZOOM_STEP), partial(view.zoom_by, 1 / ZOOM_STEP)
        return [
            Command(
                "view.grid", tr("Large hexes"), "view", self.switch, 100, shortcut="G", checked=self._is_large
            ),
            Command(
                "view.fit",
                tr("Fit the fight in view"),
                "view",
                view.frame_battle,
                200,
                shortcut="F",
                icon="fit",
            ),
            Command(
                "view.whole_map",
                tr("Show the whole map"),
                "view",
                self.show_map,
                201,
                shortcut="Ctrl+0",
                icon="map",
            ),
            Command("view.zoom_in", tr("Zoom in"), "view", zoom_in, 210, shortcut="+; =", icon="zoom-in"),
            Command("view.zoom_out", tr("Zoom out"), "view", zoom_out, 211, shortcut="-", icon="zoom-out"),
        ]

    def switch(self) -> None:
        self.session.set_grid("small" if self._is_large() else "large")

    def show_map(self) -> None:
        gap = 34 / self.view.zoom_to_fit(ground := map_rect(self.view.map_scene.board))
        self.view.fit(ground.adjusted(-gap, -gap, gap, gap))

    def follow(self, update: Update) -> None:
        if update.cause != "load" and self.session.battle is update.before:
            return
        were_close, self._are_close = self._are_close, self._sides_are_close()
        if update.cause == "load":
            self.withdraw()
            self.choose()
        elif not self._are_close:
            self.withdraw()
        elif not were_close and not self._is_large():
            text = trn("Foes are within {n} yard.", "Foes are within {n} yards.", MELEE_YARDS.get())
            choice = tr("Switch to large hexes"), partial(self.session.set_grid, "large")
            self.session.notify(Notice(text, buttons=(choice,), key=OFFER, stays=True))

    def choose(self) -> None:
        """A battle opens on the grid that suits it."""
        self.session.set_grid("large" if self._are_close else "small")

    def withdraw(self) -> None:
        self.session.notice_withdrawn.emit(OFFER)

    def follow_setting(self) -> None:
        self.view.map_scene.animated = ANIMATED.get()

    def _is_large(self) -> bool:
        return self.session.grid == "large"

    def _sides_are_close(self) -> bool:
        """The projector follows the grid, so only those whom the players see count."""
        battle, yards = self.session.battle, MELEE_YARDS.get()
        if battle.setup or not yards:
            return False
        seen = seen_ids(battle)
        shown = battle.but(figures=tuple(figure for figure in battle.figures if figure.id in seen))
        return closest_foes(shown, yards) is not None


def install(window: MainWindow) -> None:
    grids = Grids(window)
    window.add_commands(grids.commands())
    window.session.changed.connect(grids.follow)
    window.started.connect(grids.choose)
    window.session.grid_changed.connect(grids.withdraw)
    ANIMATED.watch(window, grids.follow_setting)
    grids.follow_setting()
