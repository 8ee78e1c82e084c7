"""The ground that a battle is fought on. Lengths are in yards."""

from typing import Annotated, Literal

from pydantic import Field

from hexbattle.hexes import FLAT, POINTY, Hex, HexSet, Layout
from hexbattle.model import Model, Number

MAX_YARDS = 1000

Ground = Literal[
    "grass", "earth", "sand", "stone", "wood", "snow", "water", "forest", "rock", "rubble", "chasm"
]
Side = Annotated[Number, Field(ge=1, le=MAX_YARDS)]
Coordinate = Annotated[Number, Field(ge=-10 * MAX_YARDS, le=10 * MAX_YARDS)]
Spot = tuple[Coordinate, Coordinate]


class Wall(Model):
    start: Spot = Field(alias="from")
    end: Spot = Field(alias="to")
    kind: Literal["wall", "door", "window"] = "wall"
    open: bool = False
    secret: bool = False  # a door that looks like wall to the players while it is shut

    @property
    def blocks_steps(self) -> bool:
        return not (self.kind == "door" and self.open)

    @property
    def blocks_sight(self) -> bool:
        """And shots."""
        return self.blocks_steps and self.kind != "window"


class Terrain(Model):
    """What the rules make of the ground."""

    rough: HexSet = Field(default_factory=HexSet)
    water: HexSet = Field(default_factory=HexSet)
    blocked: HexSet = Field(default_factory=HexSet)


class Map(Model):
    width: Side = 40
    height: Side = 30
    hexes: Literal["pointy", "flat"] = "pointy"
    ground: Ground = "grass"
    light: Annotated[int, Field(ge=-10, le=0)] = 0
    fog: bool = False
    walls: Annotated[tuple[Wall, ...], Field(max_length=100_000)] = ()
    terrain: Terrain = Field(default_factory=Terrain)
    looks: dict[Ground, HexSet] = Field(default_factory=dict)  # painted over the ground; no rule reads them

    @property
    def layout(self) -> Layout:
        return FLAT if self.hexes == "flat" else POINTY

    def has(self, place: Hex) -> bool:
        x, y = self.layout.center(place)
        return 0 <= x <= self.width and 0 <= y <= self.height
