"""Playing on the map: the play tool, steps and turns by key, and a group's advance."""

from collections.abc import Iterator
from functools import partial

from hexbattle.battle.actions.falls import Jump
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.fight.knockback import hangs
from hexbattle.battle.fight.turns import set_setup
from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.moving import advance, movement
from hexbattle.document.document import Update
from hexbattle.hexes import Hex, Layout
from hexbattle.text import later, tr, trn
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.grids.feature import MELEE_YARDS
from hexbattle.ui.play.advancing import give_order
from hexbattle.ui.play.edges import tell_of_hanging
from hexbattle.ui.play.group_bar import GroupBar
from hexbattle.ui.play.tool import PlayTool
from hexbattle.ui.play.walking import ambush_notice, put, put_at, walk_to
from hexbattle.ui.window import MainWindow

# As on a number pad: the title, the key, and the way on the screen, with y downward.
STEPS = {
    "left": (later("Left"), "Left", (-1, 0)),
    "right": (later("Right"), "Right", (1, 0)),
    "up": (later("Up"), "Up", (0, -1)),
    "down": (later("Down"), "Down", (0, 1)),
    "up_left": (later("Up and left"), "Home", (-1, -1)),
    "up_right": (later("Up and right"), "PgUp", (1, -1)),
    "down_left": (later("Down and left"), "End", (-1, 1)),
    "down_right": (later("Down and right"), "PgDown", (1, 1)),
}


def direction_for(layout: Layout, start: Hex, way: tuple[int, int]) -> int:
    """The neighbor most nearly that way. Odd and even rows break a tie apart, so steps keep straight."""
    is_odd = (start.q if layout.is_flat else start.r) % 2

    def fit(direction: int) -> tuple[float, float]:
        x, y = layout.center(Hex(0, 0).neighbor(direction))
        return round(x * way[0] + y * way[1], 6), (y if layout.is_flat else x) * (-1 if is_odd else 1)

    return max(range(6), key=fit)


class Play:
    def __init__(self, window: MainWindow) -> None:
        self.window, self.session = window, window.session
        self.tool = PlayTool(window.view)
        self.bar: GroupBar | None = None

    def commands(self) -> Iterator[Command]:
        session, steps, advances = self.session, tr("Step and turn"), tr("Advance")

        def has_actor() -> bool:
            return session.actor is not None

        def has_facing() -> bool:
            return bool(self._group()) and session.battle.rules.tactical

        def can_advance() -> bool:
            return bool(self._group()) and not session.battle.setup

        yield Command(
            "battle.setup",
            tr("Set-up mode"),
            "battle",
            self.toggle_setup,
            order=110,
            shortcut="U",
            icon="arrange",
            tip=tr("Figures go anywhere, and no turn passes"),
            checked=lambda: session.battle.setup,
            toolbar=True,
        )
        for name, (title, key, way) in STEPS.items():
            run = partial(self.step, way)
            yield Command(
                f"move.{name}", tr(title), "battle", run, 350, submenu=steps, shortcut=key, enabled=has_actor
            )
        for name, title, key, sides in (
            ("left", tr("Turn left"), "Q", 1),
            ("right", tr("Turn right"), "E", -1),
        ):
            run, icon = partial(self.turn, sides), f"turn-{name}"
            yield Command(
                f"move.turn_{name}",
                title,
                "battle",
                run,
                351,
                submenu=steps,
                shortcut=key,
                icon=icon,
                enabled=has_facing,
            )
        yield Command(
            "move.advance",
            tr("Advance on the foe"),
            "battle",
            self.advance,
            360,
            submenu=advances,
            shortcut="A",
            icon="advance",
            tip=tr("Each walks toward its nearest foe, within its Move"),
            enabled=can_advance,
        )
        for turns in (2, 3, 5):
            title, run = trn("For {n} turn", "For {n} turns", turns), partial(self.advance, turns)
            yield Command(
                f"move.advance_{turns}", title, "battle", run, 361, submenu=advances, enabled=can_advance
            )
        title = tr("Until the sides are close")
        yield Command(
            "move.close_in", title, "battle", self.close_in, 362, submenu=advances, enabled=can_advance
        )
        yield Command("select.all", tr("Select all figures"), "edit", self.select_all, 280, shortcut="Ctrl+A")
        title = tr("Select the whole side")
        yield Command("select.side", title, "edit", self.select_side, 281, shortcut="S", enabled=has_actor)

    def context(self, spot: ContextSpot) -> Iterator[str | Command | None]:
        session, battle, actor, place = self.session, self.session.battle, self.session.actor, spot.hex
        if spot.figure:
            yield from ("select.side", "move.turn_left", "move.turn_right", "move.advance")
            yield from ("move.advance_2", "move.advance_3", "move.advance_5", "move.close_in")
            return
        if spot.at and (door := self.tool.door_near(spot.at)) is not None:
            title = tr("Shut the door") if battle.map.walls[door].open else tr("Open the door")
            yield Command(
                "door", title, "map", lambda: session.commit(toggle_door(session.battle, door)), icon="door"
            )
        if actor and place:
            if not battle.setup:
                walk = partial(walk_to, session, actor.id, place)
                yield Command("walk", tr("Move {name} here", name=actor.name), "battle", walk, icon="move")
                if Jump.offered(battle, actor):
                    title, jump = (
                        tr("Jump here: {name}", name=actor.name),
                        partial(self.jump, actor.id, place),
                    )
                    yield Command("jump", title, "battle", jump, icon="jump")
            place_it = partial(put_at, session, actor.id, place)
            yield Command("put", tr("Place {name} here", name=actor.name), "battle", place_it, icon="arrange")

    def step(self, way: tuple[int, int]) -> None:
        session, battle, group = self.session, self.session.battle, self._group()
        if not group:
            return
        direction = direction_for(battle.map.layout, battle.figure(group[0]).hex, way)
        goals = {key: battle.figure(key).hex.neighbor(direction) for key in group}
        actor = session.actor
        if battle.setup or (actor and actor.fallen):
            put(session, goals)
        elif actor and hangs(battle, actor.but(hex=actor.hex.neighbor(direction))):
            session.take(Move(actor.id, hex=actor.hex.neighbor(direction)))
        elif actor:
            session.attempt(lambda force: movement.step(session.battle, actor.id, direction, force))

    def jump(self, figure_id: str, goal: Hex) -> None:
        battle, jump = self.session.battle, Jump(figure_id, hex=goal)
        self.session.take((jump.why_not(battle) and jump.preparation(battle)) or jump)

    def turn(self, sides: int) -> None:
        facings = {key: self.session.battle.figure(key).facing + sides for key in self._group()}
        self.session.attempt(lambda force: movement.turn(self.session.battle, facings, force))

    def advance(self, turns: int = 0) -> None:
        give_order(self.window.view, advance.Order(self._group(), turns=turns or self.tool.turns))

    def close_in(self) -> None:
        give_order(
            self.window.view,
            advance.Order(self._group(), turns=advance.MOST_TURNS, halt=MELEE_YARDS.get() or 10),
        )

    def select_all(self) -> None:
        self.session.select(figure.id for figure in self.session.battle.figures if figure.is_present)

    def select_side(self) -> None:
        """Those who lie hidden stay out of it, unless one of them is selected already."""
        battle, group = self.session.battle, set(self._group())
        chosen = [figure for figure in battle.figures if figure.id in group]
        sides, with_hidden = {f.side for f in chosen}, any(f.hidden for f in chosen)
        allies = (f for f in battle.figures if f.side in sides and f.is_up)
        self.session.select(f.id for f in allies if with_hidden or not f.hidden)

    def dismiss(self) -> None:
        """Esc puts down another tool, then closes the card, then goes back to the figure whose turn it is."""
        session = self.session
        if self.window.view.tool is not self.tool:
            self.window.use_tool(self.tool.id)
            return
        if session.engagement:
            session.aim_at(None)
        else:
            session.select_current()
        self.window.view.show_at_hand()

    def tell_of_ambush(self, update: Update) -> None:
        if update.change and (notice := ambush_notice(self.session, update.change)):
            self.session.notify(notice)

    def show_bar(self) -> None:
        count = len(self.session.selection)
        if count > 1 and not self.session.battle.setup and self.window.view.tool is self.tool:
            if self.bar is None:
                self.bar = GroupBar(self.window.view, self.window.action("move.advance").trigger)
                self.bar.turns.valueChanged.connect(partial(setattr, self.tool, "turns"))
            self.bar.show_count(count)
        elif self.bar:
            self.bar.hide()
            self.bar.turns.setValue(1)

    def toggle_setup(self) -> None:
        is_on = not self.session.battle.setup
        self.session.aim_at(None)
        self.session.roll(tr("Set-up mode"), lambda battle, table: set_setup(battle, is_on, table))

    def _group(self) -> tuple[str, ...]:
        current = self.session.battle.current
        return self.session.selection or ((current.id,) if current else ())


def install(window: MainWindow) -> None:
    play = Play(window)
    window.add_tool(play.tool)
    window.add_commands(play.commands())
    window.add_context(play.context, order=300)
    window.session.changed.connect(play.tell_of_ambush)
    window.session.changed.connect(partial(tell_of_hanging, window.session))
    window.view.tool_dismissed.connect(play.dismiss)
    for signal in (window.session.selection_changed, window.session.changed, window.stage.tool_changed):
        signal.connect(lambda *_: play.show_bar())
