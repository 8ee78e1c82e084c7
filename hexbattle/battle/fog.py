"""What the party has seen of the map, and what the GM lets it see."""

from typing import Annotated

from pydantic import Field

from hexbattle.battle.area import Area
from hexbattle.battle.map import (
    MAX_THINGS,
    MAX_WALLS,
    Drawing,
    Floor,
    Ground,
    Label,
    Prop,
    Spot,
    Terrain,
    Wall,
)
from hexbattle.hexes import HexSet, plane
from hexbattle.model import Model

_FEW = Field(max_length=2 * MAX_THINGS)  # the map's own, and as many that are gone from it


class Memory(Model):
    """The map as the players last saw it, where the GM has edited it since. None is as on the map."""

    old_walls: Annotated[tuple[Wall, ...], Field(max_length=4 * MAX_WALLS)] = ()
    new_walls: Annotated[tuple[Wall, ...], Field(max_length=MAX_WALLS)] = ()  # whose place those take
    floors: Annotated[tuple[Floor, ...], _FEW] | None = None
    props: Annotated[tuple[Prop, ...], _FEW] | None = None
    labels: Annotated[tuple[Label, ...], _FEW] | None = None
    drawings: Annotated[tuple[Drawing, ...], _FEW] | None = None
    terrain: Terrain | None = None
    looks: dict[Ground, HexSet] | None = None

    @property
    def is_empty(self) -> bool:
        return self == Memory()


class Fog(Model):
    explored: Area = Area()  # remembered dimly, without those who stand there
    revealed: Area = Area()  # by hand: shown as if it were in sight
    concealed: Area = Area()  # by hand: dark even when it is in sight
    # The ends of the doors that were open when the party last saw them.
    open_doors: Annotated[tuple[tuple[Spot, Spot], ...], Field(max_length=MAX_WALLS)] = ()
    memory: Memory = Field(default_factory=Memory)
    show_numbers: bool = False  # foes' HP

    def shifted(self, dx: float, dy: float) -> "Fog":
        """For a map whose contents have all moved by so many yards."""

        def moved(end: Spot) -> Spot:
            return plane.tidy(plane.plus(end, (dx, dy)))

        return self.but(
            explored=self.explored.shifted(dx, dy),
            revealed=self.revealed.shifted(dx, dy),
            concealed=self.concealed.shifted(dx, dy),
            open_doors=tuple((moved(start), moved(end)) for start, end in self.open_doors),
        )
