"""Lighting a torch or a lantern, putting it out, dropping it and picking it up."""

from collections.abc import Iterable
from typing import Literal, Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.choices import Choice, OneOf, Option
from hexbattle.battle.actions.outcome import Outcome
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.ground.things import added
from hexbattle.battle.map import Light
from hexbattle.battle.occupancy import distance_to
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, plane
from hexbattle.messages import Msg
from hexbattle.rules.fact import PUBLIC, Headline, Public, fact
from hexbattle.rules.light import RADII, LightKind, light_kind
from hexbattle.rules.table import Table

Deed = Literal["light", "put_out", "drop", "pick_up"]

NAMES: dict[LightKind, Msg] = {"torch": Msg("Torch"), "lantern": Msg("Lantern")}
_LABELS: dict[tuple[Deed, LightKind], Msg] = {
    ("light", "torch"): Msg("Light a torch"),
    ("light", "lantern"): Msg("Light a lantern"),
    ("put_out", "torch"): Msg("Put out the torch"),
    ("put_out", "lantern"): Msg("Put out the lantern"),
    ("drop", "torch"): Msg("Drop the torch"),
    ("drop", "lantern"): Msg("Drop the lantern"),
    ("pick_up", "torch"): Msg("Pick up the torch"),
    ("pick_up", "lantern"): Msg("Pick up the lantern"),
}


@fact("light", PUBLIC)
class LightHandled(Headline):
    deed: Public[Deed]
    light: Public[LightKind]


def _done(battle: Battle, figure: Figure, deed: Deed, radius: float) -> Outcome:
    kind = light_kind(radius)
    told = event(battle, LightHandled(deed=deed, light=kind), figure)
    return Outcome(Change(_LABELS[deed, kind], battle.with_figures(figure), (told,)))


def _why_hand_is_full(figure: Figure) -> Msg | None:
    return Msg("{name} carries a light already.", name=figure.name) if figure.light else None


@frozen
class Kindle(Action):
    light: LightKind = "torch"

    key = "light"
    name = Msg("Light a torch")
    icon = "torch"
    meaning = Msg("Takes a Ready. A torch lights 2 yards and a lantern 4, and dimly three times as far.")
    maneuver = "ready"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return (
            [cls(figure.id, light=kind) for kind in RADII] if battle.map.is_dark and not figure.light else []
        )

    def label(self, battle: Battle) -> Msg:
        return _LABELS["light", self.light]

    def picture(self) -> str:
        return self.light

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        return (
            OneOf("light", Msg("Light source"), self.light, tuple(Option(*pair) for pair in NAMES.items())),
        )

    def obstacle(self, battle: Battle) -> Msg | None:
        return _why_hand_is_full(self.actor(battle))

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        radius = RADII[self.light]
        return _done(battle, self.begun(battle).but(light=radius), "light", radius)


@frozen
class _WithOwnLight(Action):
    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id)] if figure.light else []

    def obstacle(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        return None if figure.light else Msg("{name} carries no light.", name=figure.name)


@frozen
class PutOut(_WithOwnLight):
    key = "put_out"
    name = Msg("Put out the torch")
    icon = "no-light"
    meaning = Msg("Takes a Ready.")
    maneuver = "ready"

    def label(self, battle: Battle) -> Msg:
        return _LABELS["put_out", light_kind(self.actor(battle).light)]

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        return _done(battle, self.begun(battle).but(light=0), "put_out", self.actor(battle).light)


@frozen
class DropLight(_WithOwnLight):
    key = "drop_light"
    name = Msg("Drop the torch")
    icon = "drop"
    meaning = Msg("It takes no time, and the light goes on burning where it lies.")

    def label(self, battle: Battle) -> Msg:
        return _LABELS["drop", light_kind(self.actor(battle).light)]

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        figure = self.actor(battle)
        at = plane.tidy(battle.map.layout.center(figure.hex))
        lying = Light(at=at, radius=figure.light, portable=True, hidden=figure.hidden)
        return _done(battle.but(map=added(battle.map, lying)), figure.but(light=0), "drop", figure.light)


@frozen
class PickUpLight(Action):
    """Its hex is where the light lies. With none it takes the nearest."""

    key = "pick_up_light"
    name = Msg("Pick up the torch")
    icon = "import"
    meaning = Msg("Takes a Ready, from the same hex or the next. A fallen figure's light can be taken too.")
    maneuver = "ready"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        if figure.light or not battle.map.lighting:
            return []
        return [cls(figure.id, hex=place) for place in _within_reach(battle, figure)]

    def label(self, battle: Battle) -> Msg:
        found = self._found(battle)
        return _LABELS["pick_up", light_kind(_radius(found))] if found else self.name

    def obstacle(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        if self._found(battle) is None:
            return Msg("{name} has no light within reach.", name=figure.name)
        return _why_hand_is_full(figure)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        found = self._found(battle)
        assert found
        if isinstance(found, Light):
            # Two that were dropped in one hex are equal, and only one is taken.
            lights = list(battle.map.lights)
            lights.remove(found)
            battle = battle.but(map=battle.map.but(lights=tuple(lights)))
        else:
            battle = battle.with_figures(found.but(light=0))
        return _done(battle, self.begun(battle).but(light=_radius(found)), "pick_up", _radius(found))

    def _found(self, battle: Battle) -> Light | Figure | None:
        near = _within_reach(battle, self.actor(battle))
        return next(iter(near.values()), None) if self.hex is None else near.get(self.hex)


LIGHT_ACTIONS: tuple[type[Action], ...] = (PickUpLight, Kindle, PutOut, DropLight)


def _radius(found: Light | Figure) -> float:
    return found.radius if isinstance(found, Light) else found.light


def _within_reach(battle: Battle, figure: Figure) -> dict[Hex, Light | Figure]:
    """The lights on the ground and in the hands of those who are down, by hex, the nearest first."""
    map = battle.map
    lying: dict[Hex, Light | Figure] = {
        other.hex: other for other in battle.figures if other.light and other.is_down and not other.hidden
    }
    for light in map.lights:
        if light.portable and (figure.hidden or not light.hidden):
            lying[map.layout.hex_at(*light.at)] = light
    near = sorted((yards, place) for place in lying if (yards := distance_to(figure, place)) <= 1)
    return {
        place: lying[place] for _, place in near if not is_line_blocked(map, figure.hex, place, melee=True)
    }
