"""The commands for every maneuver but the attacks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, get_args

from PySide6.QtWidgets import QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight import maneuvers, readying
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.fight.readying import Readying
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving.closing import watched_foe
from hexbattle.messages import Msg, Problem, Refusal
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fighter import DefenseKind, Maneuver, Posture
from hexbattle.rules.table import RollingTable
from hexbattle.text import later, term, tr
from hexbattle.text.labels import capital, defense_name, maneuver_name
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.window import MainWindow

AtFoe = Literal["aim", "feint", "evaluate"]

# In the order of their keys, Alt+1 to Alt+0: the icon, and what the maneuver does.
MANEUVERS: dict[Maneuver, tuple[str, str]] = {
    "move": ("move", later("Spends the whole turn on moving.")),
    "all_out_defense": ("all-out-defense", later("No attack, and a second try after a failed defense.")),
    "ready": ("ready", later("Reloads, readies, draws, stows or picks up a weapon, or changes its reach.")),
    "aim": ("aim", later("Gives the weapon's Acc, and +1 for each further turn. Defending spoils it.")),
    "feint": ("feint", later("A contest of skill. The margin comes off the foe's defenses next turn.")),
    "wait": ("wait", later("May strike out of turn, until its next turn.")),
    "concentrate": ("concentrate", later("Spends the turn on a spell or another mental task.")),
    "change_posture": ("posture", later("Stands up, kneels, sits or lies down.")),
    "evaluate": ("eye", later("Fourth edition: +1 a turn to the next attack on that foe, up to +3.")),
    "do_nothing": ("do-nothing", later("All that a stunned figure can do.")),
}
POSTURE_ICONS: dict[Posture, str] = {
    "standing": "figure",
    "kneeling": "kneeling",
    "sitting": "sitting",
    "lying": "lying",
}
POSTURE_VERBS: dict[Posture, str] = {
    "standing": later("Stand up"),
    "kneeling": later("Kneel"),
    "sitting": later("Sit down"),
    "lying": later("Lie down"),
}
_TASKS: dict[readying.Task, tuple[str, str]] = {
    "reload": ("reload", later("Reload: {weapon}")),
    "ready": ("ready", later("Make ready: {weapon}")),
    "shield": ("shield", later("Ready the shield")),
    "pick_up": ("import", later("Pick up: {weapon}")),
    "grip": ("ruler", later("Change to reach {reach}: {weapon}")),
    "draw": ("swap", later("Draw: {weapon}")),
    "draw_off_hand": ("swap", later("Draw with the off hand: {weapon}")),
    "stow": ("back", later("Stow: {weapon}")),
}
_AT_FOE: dict[AtFoe, str] = {
    "aim": later("Aim at {name}"),
    "feint": later("Feint at {name}"),
    "evaluate": later("Evaluate {name}"),
}
_MOST_FOES = 20  # in a menu; any other can be clicked on the map


class Maneuvers:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._session = window, window.session
        self.anchors: dict[Maneuver, QWidget] = {}  # the buttons under which choices drop down

    def commands(self) -> Iterator[Command]:
        for place, (maneuver, (icon, meaning)) in enumerate(MANEUVERS.items()):
            yield Command(
                f"maneuver.{maneuver}",
                maneuver_name(maneuver),
                "battle",
                partial(self.take, maneuver),
                order=400,
                submenu=tr("Maneuver"),
                shortcut=f"Alt+{(place + 1) % 10}",
                icon=icon,
                tip=tr(meaning),
                enabled=lambda: self._session.actor is not None,
            )

    def context(self, spot: ContextSpot) -> Iterator[str | Command | None]:
        battle, actor = self._session.battle, self._session.actor
        if actor is None or len(self._session.selection) > 1:
            return
        if spot.figure is None:
            here = (r for r in readying.readyings(battle, actor) if r.dropped and r.dropped.hex == spot.hex)
            yield from (self.ready_command(actor, choice) for choice in here)
            return
        if (current := battle.current) and current.is_foe_of(actor) and not actor.is_down:
            for maneuver in get_args(AtFoe):
                if self.is_offered(maneuver):
                    command = self.foe_command(maneuver, current, actor)
                    yield replace(command, text=f"{current.name}: {command.text}")
        yield from (f"maneuver.{maneuver}" for maneuver in MANEUVERS if self.is_offered(maneuver))
        yield from (replace(choice, submenu=tr("Weapon")) for choice in self.weapon_choices() if choice)

    def is_offered(self, maneuver: Maneuver) -> bool:
        """Evaluate stays in the menu in third edition, where it is refused like anything else."""
        return maneuver != "evaluate" or self._session.battle.rules.book.evaluate

    def take(self, maneuver: Maneuver) -> None:
        """Takes it if there is one way to, or an obvious one; otherwise asks which."""
        battle, actor = self._session.battle, self._session.actor
        if actor is None:
            return
        if maneuver == "ready" and (needed := readying.pressing(battle, actor)):
            self.ready_command(actor, needed).run()
        else:
            self.choose(maneuver)

    def choose(self, maneuver: Maneuver) -> None:
        """As `take`, but a Ready always lists its choices."""
        actor = self._session.actor
        if actor is None:
            return
        choices = self._choices(maneuver, actor)
        if len(choices) == 1 and choices[0] and maneuver != "ready":
            choices[0].run()
        else:
            self._ask(maneuver, choices)

    def weapon_choices(self) -> list[Command | None]:
        """Every Ready that the actor could take, then letting go of what it holds."""
        actor = self._session.actor
        if actor is None:
            return []
        choices = readying.readyings(self._session.battle, actor)
        drops = [self.drop_command(actor, weapon) for weapon in actor.held if not weapon.natural]
        readies = [self.ready_command(actor, choice) for choice in choices]
        return [*readies, None, *drops] if drops else [*readies]

    def ready_command(self, figure: Figure, choice: Readying) -> Command:
        icon, words = _TASKS[choice.task]
        text = tr(words, weapon=term(choice.weapon.name) if choice.weapon else "", reach=choice.reach or "C")
        return self._command(text, icon, figure, lambda b, force: readying.ready(b, figure.id, choice, force))

    def drop_command(self, figure: Figure, weapon: Weapon) -> Command:
        def drop() -> None:
            self._session.commit(readying.drop(self._session.battle, figure.id, weapon))

        text = tr("Drop: {weapon}", weapon=term(weapon.name))
        return Command("drop", text, "battle", drop, icon="drop", tip=tr("Letting go takes no time."))

    def posture_command(self, figure: Figure, posture: Posture) -> Command:
        def edit(battle: Battle, force: bool) -> Change:
            return maneuvers.change_posture(battle, figure.id, posture, force)

        return self._command(tr(POSTURE_VERBS[posture]), POSTURE_ICONS[posture], figure, edit)

    def foe_command(self, maneuver: AtFoe, figure: Figure, foe: Figure) -> Command:
        text, icon = tr(_AT_FOE[maneuver], name=foe.name), MANEUVERS[maneuver][0]
        if maneuver == "feint":
            return Command("feint", text, "battle", partial(self._feint, text, figure.id, foe.id), icon=icon)
        edit = maneuvers.aim if maneuver == "aim" else maneuvers.evaluate
        return self._command(text, icon, figure, lambda battle, force: edit(battle, figure.id, foe.id, force))

    def target_of(self, figure: Figure) -> Figure | None:
        """The one on the card; or else the foe it has been watching, or the last that it attacked."""
        battle, engagement = self._session.battle, self._session.engagement
        if engagement and engagement[0] == figure.id:
            return battle.find(engagement[1])
        return watched_foe(battle, figure)

    def _choices(self, maneuver: Maneuver, actor: Figure) -> list[Command | None]:
        match maneuver:
            case "ready":
                if choices := self.weapon_choices():
                    return choices
                raise Problem(Msg("{name} has nothing to ready.", name=actor.name))
            case "change_posture":
                return [self.posture_command(actor, p) for p in POSTURE_VERBS if p != actor.posture]
            case "aim" | "feint" | "evaluate":
                return [*self._foe_choices(maneuver, actor)]
            case "all_out_defense" if self._session.battle.rules.book.guard:
                guards = [g for g in get_args(DefenseKind) if g != "block" or actor.character.shield]
                return [self._simple(maneuver, actor, guard) for guard in (None, *guards)]
            case "move" | "all_out_defense" | "wait" | "concentrate" | "do_nothing":
                return [self._simple(maneuver, actor)]
        raise ValueError(f"{maneuver} is the card's")

    def _simple(
        self, maneuver: maneuvers.Simple, figure: Figure, guard: DefenseKind | None = None
    ) -> Command:
        text = f"{capital(defense_name(guard))} +2" if guard else tr("A second try, with another defense")

        def edit(battle: Battle, force: bool) -> Change:
            return maneuvers.take(battle, figure.id, maneuver, force, guard)

        return self._command(
            text, {"block": "shield"}.get(guard or "", guard or "all-out-defense"), figure, edit
        )

    def _foe_choices(self, maneuver: AtFoe, actor: Figure) -> Iterator[Command]:
        target = self.target_of(actor)
        foes = [target] if target else foes_by_distance(self._session.battle, actor)[:_MOST_FOES]
        if not foes:
            raise Problem(Msg("{name} has no foe left in the fight.", name=actor.name))
        for foe in foes:
            text = tr("{name}, {yards} yd", name=foe.name, yards=actor.hex.distance(foe.hex))
            yield replace(self.foe_command(maneuver, actor, foe), text=text)

    def _ask(self, maneuver: Maneuver, choices: list[Command | None]) -> None:
        anchor = self.anchors.get(maneuver)
        if anchor is None or not anchor.isVisible() or anchor.visibleRegion().isEmpty():
            anchor = self._window.menuBar()
        menu = drop_down(anchor, self._session, choices)
        menu.setActiveAction(menu.actions()[0])

    def _command(
        self, text: str, icon: str, figure: Figure, edit: Callable[[Battle, bool], Change]
    ) -> Command:
        session = self._session

        def taken(force: bool) -> Change:
            change = edit(session.battle, force)
            self._put_card_away(figure.id)
            return change

        return Command("maneuver", text, "battle", partial(session.attempt, taken), icon=icon)

    def _feint(self, title: str, figure_id: str, foe_id: str, force: bool = False) -> None:
        """The card cannot overrule a refusal, so it is sought here first, with dice that are thrown away."""
        session = self._session
        try:
            maneuvers.feint(session.battle, figure_id, foe_id, RollingTable(), force)
        except Refusal as refusal:
            session.refuse(refusal, partial(self._feint, title, figure_id, foe_id, True))
            return
        self._put_card_away(figure_id)
        session.roll(title, lambda battle, table: maneuvers.feint(battle, figure_id, foe_id, table, force))

    def _put_card_away(self, figure_id: str) -> None:
        """The figure has acted, so the next Enter should end its turn and not roll its attack."""
        self._session.aim_at(None)
        self._session.select([figure_id])
