"""The ground that a battle is fought on. Lengths are in yards."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from hexbattle.battle.prop_kinds import PropKind
from hexbattle.hexes import FLAT, POINTY, Hex, HexSet, Layout
from hexbattle.model import Color, Integer, Model, Name, Notes, Number, Picture
from hexbattle.rules.falling import Depth
from hexbattle.rules.light import LANTERN, Radius

MAX_YARDS = 1000
MAX_WALLS = 100_000
MAX_THINGS = 20_000  # of each other kind, and points in one outline

Ground = Literal[
    "grass", "earth", "sand", "stone", "wood", "snow", "water", "forest", "rock", "rubble", "chasm"
]
Side = Annotated[Number, Field(ge=1, le=MAX_YARDS)]
Coordinate = Annotated[Number, Field(ge=-10 * MAX_YARDS, le=10 * MAX_YARDS)]
Spot = tuple[Coordinate, Coordinate]
Angle = Annotated[Number, Field(ge=-360, le=360)]  # degrees, clockwise on the screen
Length = Annotated[Number, Field(gt=0, le=10 * MAX_YARDS)]
Darkness = Annotated[Integer, Field(ge=-10, le=0)]  # the penalty that it gives
WallKind = Literal["wall", "door", "window"]
WallStyle = Literal["stone", "timber", "thin"]  # thin suits a picture that shows walls of its own
Orientation = Literal["pointy", "flat"]
Going = Literal["clear", "rough", "water", "blocked", "drop"]
USUAL_GOING: dict[str, Going] = {
    "water": "water",
    "forest": "rough",
    "rubble": "rough",
    "rock": "blocked",
    "chasm": "drop",
}


class Wall(Model):
    start: Spot = Field(alias="from")
    end: Spot = Field(alias="to")
    kind: WallKind = "wall"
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
    drop: HexSet = Field(default_factory=HexSet)  # as deep as the map's `drop_yards`


class Paint(NamedTuple):
    """`keep` leaves the look as it is, for marking terrain on a picture; `none` wipes it off."""

    look: Ground | Literal["keep", "none"]
    going: Going


class Floor(Model):
    """Ground with straight edges, such as a room's. No rule reads it."""

    outline: Annotated[tuple[Spot, ...], Field(min_length=3, max_length=MAX_THINGS)]
    ground: Ground = "wood"


class Prop(Model):
    kind: PropKind
    at: Spot
    angle: Angle = 0
    scale: Annotated[Number, Field(ge=0.25, le=4)] = 1
    hidden: bool = False  # only the GM sees it, and no rule counts it


class Light(Model):
    """A lamp, or a torch that lies on the ground."""

    at: Spot
    radius: Annotated[Radius, Field(gt=0)] = LANTERN
    color: Color | None = None  # None is a flame's
    hidden: bool = False  # only the GM sees it, and it does not shine
    portable: bool = False  # a figure may pick it up
    baked: bool = False  # its glow is painted into the background picture already


class Label(Model):
    """Words on the map, for everyone unless hidden."""

    text: Name
    at: Spot
    size: Literal["small", "medium", "large"] = "medium"
    hidden: bool = False


class Note(Model):
    """The GM's own words, pinned to a place."""

    text: Notes
    at: Spot


class Drawing(Model):
    """One freehand stroke."""

    points: Annotated[tuple[Spot, ...], Field(min_length=1, max_length=MAX_THINGS)]
    color: Color = "#e5484d"
    width: Annotated[Number, Field(gt=0, le=10)] = 0.15
    hidden: bool = False


class Background(Model):
    """A picture under the grid. `at` is its center."""

    picture: Picture
    at: Spot
    width: Length
    height: Length
    angle: Angle = 0
    baked_light: Darkness = 0  # the darkness that is painted into it already


class Map(Model):
    width: Side = 40
    height: Side = 30
    hexes: Orientation = "pointy"
    ground: Ground = "grass"
    light: Darkness = 0
    lighting: bool = False  # lights and fires count, and darkness limits sight
    lights: Annotated[tuple[Light, ...], Field(max_length=MAX_THINGS)] = ()
    fog: bool = False
    walls: Annotated[tuple[Wall, ...], Field(max_length=MAX_WALLS)] = ()
    wall_style: WallStyle = "stone"
    terrain: Terrain = Field(default_factory=Terrain)
    drop_yards: Depth = 10
    looks: dict[Ground, HexSet] = Field(default_factory=dict)  # painted over the ground; no rule reads them
    floors: Annotated[tuple[Floor, ...], Field(max_length=MAX_THINGS)] = ()  # between ground and looks
    background: Background | None = None
    props: Annotated[tuple[Prop, ...], Field(max_length=MAX_THINGS)] = ()
    labels: Annotated[tuple[Label, ...], Field(max_length=MAX_THINGS)] = ()
    notes: Annotated[tuple[Note, ...], Field(max_length=MAX_THINGS)] = ()
    drawings: Annotated[tuple[Drawing, ...], Field(max_length=MAX_THINGS)] = ()
    yards_per_square: Length | None = None  # of a map that was drawn in squares

    @property
    def layout(self) -> Layout:
        return FLAT if self.hexes == "flat" else POINTY

    @property
    def is_dark(self) -> bool:
        """Whether a light makes any difference here."""
        return self.lighting and self.light < 0

    def has(self, place: Hex) -> bool:
        x, y = self.layout.center(place)
        return 0 <= x <= self.width and 0 <= y <= self.height
