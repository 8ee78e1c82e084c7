"""The keys, buttons and menus that put a figure's actions on the card."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.focus import Aim, Evaluate, Feint
from hexbattle.battle.actions.listing import KINDS
from hexbattle.battle.actions.maneuvers import (
    AllOutDefense,
    ChangePosture,
    Concentrate,
    DoNothing,
    OnlyMove,
    Wait,
)
from hexbattle.battle.actions.ready import Drop, Ready
from hexbattle.battle.fight.readying import pressing
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving.closing import watched_foe
from hexbattle.battle.occupancy import distance
from hexbattle.messages import Msg, Problem
from hexbattle.rules.fighter import Maneuver
from hexbattle.text import say, tr
from hexbattle.ui.card.telling import why_no_foe
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.session import REFUSAL, Notice
from hexbattle.ui.window import MainWindow

# Those that have a button, in the order of their keys, Alt+1 to Alt+0. The card's list has all the rest.
MANEUVERS: dict[Maneuver, type[Action]] = {
    "move": OnlyMove,
    "all_out_defense": AllOutDefense,
    "ready": Ready,
    "aim": Aim,
    "feint": Feint,
    "wait": Wait,
    "concentrate": Concentrate,
    "change_posture": ChangePosture,
    "evaluate": Evaluate,
    "do_nothing": DoNothing,
}
_MOST_FOES = 20  # in a menu; any other can be clicked on the map


def meaning_of(action: Action | type[Action]) -> str:
    return say(action.meaning) if action.meaning else ""


class Maneuvers:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._session = window, window.session
        self.anchors: dict[Maneuver, QWidget] = {}  # the buttons under which choices drop down

    def commands(self) -> Iterator[Command]:
        for place, (maneuver, kind) in enumerate(MANEUVERS.items()):
            yield Command(
                f"maneuver.{maneuver}",
                say(kind.name),
                "battle",
                partial(self.take, maneuver),
                order=400,
                submenu=tr("Maneuver"),
                shortcut=f"Alt+{(place + 1) % 10}",
                icon=kind.icon,
                tip=meaning_of(kind),
                enabled=lambda: self._session.actor is not None,
            )

    def context(self, spot: ContextSpot) -> Iterator[str | Command | None]:
        battle, actor = self._session.battle, self._session.actor
        if actor is None or len(self._session.selection) > 1:
            return
        if spot.figure is None:
            yield from (
                self.command(one) for one in Ready.offered(battle, actor) if spot.hex in one.hexes(battle)
            )
            return
        if current := battle.current:
            for command in map(self.command, self._aimed_at(current, actor)):
                yield replace(command, text=f"{current.name}: {command.text}")
        yield from (f"maneuver.{maneuver}" for maneuver in MANEUVERS if self.is_offered(maneuver, actor))
        yield from (replace(choice, submenu=tr("Weapon")) for choice in self.weapon_choices() if choice)

    def is_offered(self, maneuver: Maneuver, figure: Figure) -> bool:
        """Ready keeps its button when there is nothing to ready, so that the buttons do not move."""
        return maneuver == "ready" or any(MANEUVERS[maneuver].offered(self._session.battle, figure))

    def take(self, maneuver: Maneuver) -> None:
        """The key's way: a Ready that is pressing is taken without asking which."""
        battle, actor = self._session.battle, self._session.actor
        if actor and maneuver == "ready" and (needed := pressing(battle, actor)):
            self._session.take(Ready(actor.id, readying=needed), is_settled=True)
        else:
            self.choose(maneuver)

    def choose(self, maneuver: Maneuver) -> None:
        """Asks which if there are several entries or foes, and otherwise puts the one on the card."""
        battle, actor, kind = self._session.battle, self._session.actor, MANEUVERS[maneuver]
        if actor is None:
            return
        # One that is not offered is refused on the card, which says why.
        entries = list(kind.offered(battle, actor)) or [kind(actor.id)]
        if maneuver == "ready" and (choices := self.weapon_choices()):
            self._ask(maneuver, choices)
        elif maneuver == "ready":
            raise Problem(Msg("{name} has nothing to ready.", name=actor.name))
        elif len(entries) > 1:
            self._ask(maneuver, [*map(self.command, entries)])
        elif kind.aims_at == "figure":
            self._choose_foe(maneuver, entries[0], actor)
        else:
            self._session.take(entries[0])

    def weapon_choices(self) -> list[Command | None]:
        """Every Ready that the actor could take, then letting go of what it holds."""
        battle, actor = self._session.battle, self._session.actor
        if actor is None:
            return []
        readies = [self.command(action) for action in Ready.offered(battle, actor)]
        drops = [self.command(action) for action in Drop.offered(battle, actor)]
        return [*readies, None, *drops] if drops else [*readies]

    def command(self, action: Action) -> Command:
        """An entry of a menu. Its words say all that was to be chosen, unless it has a target."""

        def run() -> None:
            self._session.select([action.figure])  # A right click may have selected its target.
            self._session.take(action, is_settled=action.target is None)

        text = say(action.title(self._session.battle))
        return Command(action.key, text, "battle", run, icon=action.picture(), tip=meaning_of(action))

    def target_of(self, figure: Figure) -> Figure | None:
        """The one on the card; or else the foe it has been watching, or the last that it attacked."""
        battle, engagement = self._session.battle, self._session.engagement
        if engagement and engagement[0] == figure.id:
            return battle.find(engagement[1])
        return watched_foe(battle, figure)

    def _aimed_at(self, figure: Figure, target: Figure) -> Iterator[Action]:
        """What it could do to that one. A plain click attacks, and spells would be too many for a menu."""
        battle = self._session.battle
        for kind in KINDS:
            entries = list(kind.offered(battle, figure)) if kind.aims_at == "figure" else []
            if kind is not Attack and len(entries) == 1 and target in entries[0].targets(battle):
                yield entries[0].at_figure(target.id)

    def _choose_foe(self, maneuver: Maneuver, action: Action, actor: Figure) -> None:
        battle, watched = self._session.battle, self.target_of(actor)
        foes = [watched] if watched else action.targets(battle)[:_MOST_FOES]
        if len(foes) == 1:
            self._session.take(action.at_figure(foes[0].id))
        elif foes:
            choices: list[Command | None] = []
            for foe in foes:
                text = tr("{name}, {yards} yd", name=foe.name, yards=distance(actor, foe))
                choices.append(replace(self.command(action.at_figure(foe.id)), text=text))
            self._ask(maneuver, choices)
        else:
            self._session.notify(Notice(why_no_foe(battle, actor), "warning", key=REFUSAL))

    def _ask(self, maneuver: Maneuver, choices: list[Command | None]) -> None:
        anchor = self.anchors.get(maneuver)
        if anchor is None or not anchor.isVisible() or anchor.visibleRegion().isEmpty():
            anchor = self._window.menuBar()
        menu = drop_down(anchor, self._session, choices)
        menu.setActiveAction(menu.actions()[0])
