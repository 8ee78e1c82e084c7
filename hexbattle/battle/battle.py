"""The whole state of a battle, as one immutable snapshot."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import Annotated, Any
from zlib import crc32

from pydantic import (
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_serializer,
    field_validator,
)

from hexbattle.battle.figure import MAX_FIGURES, Dropped, Figure
from hexbattle.battle.fog import Fog
from hexbattle.battle.holds import with_true_holds
from hexbattle.battle.map import Map
from hexbattle.battle.occupancy import occupancy
from hexbattle.hexes import Hex
from hexbattle.memo import by_identities
from hexbattle.messages import Msg, Problem
from hexbattle.model import Count, Model, Name
from hexbattle.rules import derived
from hexbattle.rules.ruleset import RuleSet


def by_speed(figures: Iterable[Figure], rules: RuleSet) -> list[Figure]:
    """In turn order. Equals stay in the order of placing."""
    return sorted(
        figures, key=lambda f: derived.rank(f.character, rules, f.first_weapons_weight), reverse=True
    )


@by_identities(256)
def _turn_order(rules: RuleSet, *sheets_then_loads: Any) -> list[int]:
    """The figures' places in their list. It is asked at every turn, and seldom changes."""
    count = len(sheets_then_loads) // 2
    sheets, loads = sheets_then_loads[:count], sheets_then_loads[count:]
    return sorted(range(count), key=lambda n: derived.rank(sheets[n], rules, loads[n]), reverse=True)


class Battle(Model):
    name: Name = ""
    rules: RuleSet = Field(default_factory=RuleSet)
    map: Map = Field(default_factory=Map)
    figures: Annotated[tuple[Figure, ...], Field(max_length=MAX_FIGURES)] = ()  # in the order of placing
    dropped: Annotated[tuple[Dropped, ...], Field(max_length=10_000)] = ()
    sight: Fog = Field(default_factory=Fog)
    setup: bool = False  # figures go anywhere, and no turn passes
    round: Annotated[Count, Field(ge=1)] = 1
    acted: tuple[Name, ...] = ()  # ids of those whose turn in this round is over
    turn: Annotated[Name | None, Field(validate_default=True)] = None  # the id of the figure whose turn it is

    @field_validator("figures")
    @classmethod
    def _complete_figures(cls, figures: tuple[Figure, ...], info: ValidationInfo) -> tuple[Figure, ...]:
        if "rules" not in info.data or "map" not in info.data:
            return figures
        taken = {figure.id for figure in figures}
        free = (f"f{n}" for n in count(1) if f"f{n}" not in taken)
        complete: dict[str, Figure] = {}
        for figure in figures:
            if not info.data["map"].has(figure.hex):
                raise Problem(Msg("{name} stands off the map, at {hex}", name=figure.name, hex=[*figure.hex]))
            if not figure.id or figure.id in complete:
                figure = figure.but(id=next(free))
            complete[figure.id] = _as_loaded(figure, info.data["rules"])
        return with_true_holds(tuple(complete.values()))

    @field_serializer("figures", mode="wrap")
    def _write_figures(self, figures: tuple[Figure, ...], write: SerializerFunctionWrapHandler) -> Any:
        return write(tuple(f.but(lost=0, file_hp=self.hp(f)) if f.lost else f for f in figures))

    @field_validator("turn")
    @classmethod
    def _someone_has_the_turn(cls, turn: str | None, info: ValidationInfo) -> str | None:
        if not info.data.keys() >= {"rules", "figures", "acted", "setup"}:
            return turn
        if turn is not None and all(figure.id != turn for figure in info.data["figures"]):
            raise Problem(Msg("no figure has the id “{id}”", id=turn))
        if turn is not None or info.data["setup"]:
            return turn
        order = by_speed(info.data["figures"], info.data["rules"])
        return next((f.id for f in order if f.takes_turns and f.id not in info.data["acted"]), None)

    def find(self, figure_id: str | None) -> Figure | None:
        for figure in self.figures:
            if figure.id == figure_id:
                return figure
        return None

    def figure(self, figure_id: str) -> Figure:
        for figure in self.figures:
            if figure.id == figure_id:
                return figure
        raise KeyError(figure_id)

    @property
    def current(self) -> Figure | None:
        """The figure whose turn it is."""
        return None if self.setup else self.find(self.turn)

    @property
    def moment(self) -> tuple[int, str | None, bool]:
        """It changes when a turn ends, and when set-up begins or ends."""
        return self.round, self.turn, self.setup

    def is_turn_of(self, figure: Figure) -> bool:
        return not self.setup and figure.id == self.turn

    def order(self) -> list[Figure]:
        """Everyone in turn order, even those whose turns are skipped."""
        figures = self.figures
        sheets, loads = [f.character for f in figures], [f.first_weapons_weight for f in figures]
        return [figures[place] for place in _turn_order(self.rules, *sheets, *loads)]

    def in_order(self, ids: Collection[str]) -> list[Figure]:
        return [figure for figure in self.order() if figure.id in ids]

    def at(self, place: Hex) -> list[Figure]:
        return occupancy(self.figures).at(place)

    def hp(self, figure: Figure) -> int:
        return derived.hp(figure, self.rules)

    def full_hp(self, figure: Figure) -> int:
        return derived.full_hp(figure.character, self.rules)

    def with_figures(self, *changed: Figure) -> "Battle":
        """The battle with these in place of the figures of the same ids."""
        return self.but(figures=self.figures_with(*changed))

    def figures_with(self, *changed: Figure) -> tuple[Figure, ...]:
        if len(changed) > 2:
            by_id = {figure.id: figure for figure in changed}
            return tuple([by_id.get(figure.id, figure) for figure in self.figures])
        figures = list(self.figures)  # One or two, as in nearly every action, are found sooner by looking.
        for one in changed:
            for place, figure in enumerate(figures):
                if figure.id == one.id:
                    figures[place] = one
                    break
        return tuple(figures)

    def with_true_holds(self) -> "Battle":
        figures = with_true_holds(self.figures)
        return self if figures is self.figures else self.but(figures=figures)


def _as_loaded(figure: Figure, rules: RuleSet) -> Figure:
    character = figure.character
    if not character.id:
        # The same file gives the same id each time it is opened.
        sheet = f"{figure.id} {figure.name} {character.st} {character.dx} {character.iq} {character.ht}"
        figure = figure.but(character=character.but(id=f"c{crc32(sheet.encode(errors='replace')):08x}"))
    if figure.file_hp is not None:
        figure = figure.but(lost=derived.full_hp(character, rules) - figure.file_hp, file_hp=None)
    return figure
