"""A fighter on the map."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from hexbattle.hexes import Hex
from hexbattle.hexes.footprints import covered
from hexbattle.hexes.hexset import LIMIT
from hexbattle.messages import Msg, Problem
from hexbattle.model import Count, Integer, Model, Name, Notes
from hexbattle.rules.character import TacticName
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.light import Radius
from hexbattle.rules.locations import Aim
from hexbattle.rules.names import name_id

PARTY = "party"
FOES = "foes"
BYSTANDERS = "bystanders"
MAX_FIGURES = 2000  # in one battle

# All but `active` are skipped in the turn order.
Status = Literal["active", "waiting", "fled", "surrendered"]


def _near_the_map(place: Hex) -> Hex:
    if max(map(abs, place)) >= LIMIT:
        raise Problem(Msg("this hex is far off any map"))
    return place


def _side(name: str) -> str:
    """`Party` and `отряд` are the party, not its foes."""
    return name_id(name) if name_id(name) in (PARTY, FOES, BYSTANDERS) else name


Place = Annotated[Hex, AfterValidator(_near_the_map)]


class Habit(Model):
    """The last attack that a figure made, so that one key repeats it."""

    target: Name  # ids
    weapon: Name
    mode: Count  # its place in the weapon's list
    at: Aim = "torso"


class Sighting(Model):
    """Where a figure last saw a foe."""

    foe: Name  # its id
    hex: Place


class Figure(Fighter):
    side: Annotated[Name, AfterValidator(_side)] = FOES
    hex: Place
    facing: Annotated[int, Field(ge=0, le=5)] = 0
    status: Status = "active"
    hidden: bool = False
    notes: Notes = ""
    own_dice: bool = False  # its player rolls, and the card waits
    habit: Habit | None = None
    tactic: TacticName | None = None  # None: its sheet's
    last_seen: Sighting | None = None
    light: Radius = 0  # of the torch or lantern that it carries

    # These describe the turn that it is taking.
    moved: Count = 0  # Move spent
    steps: Count = 0  # hexes entered
    began_at: Place | None = None  # None: it has not left its hex
    heading: Annotated[int, Field(ge=0, le=5)] | None = None  # its facing before a move's last, free turn
    has_acted: bool = False  # has taken its maneuver
    late_shock: Annotated[int, Field(ge=0)] = 0  # taken after it acted, so it counts next turn

    # Files give current HP. The battle turns it into `lost`, since full HP depends on the edition.
    file_hp: Annotated[Integer, Field(ge=-(10**12), le=10_000_000)] | None = Field(default=None, alias="hp")

    @property
    def hexes(self) -> tuple[Hex, ...]:
        """All that it covers, `hex` first."""
        footprint = self.character.footprint
        return (self.hex,) if footprint == 1 else covered(self.hex, self.facing, footprint)

    @property
    def partner_ids(self) -> tuple[str, ...]:
        """Of those who hold it and the one that it holds."""
        return (*self.held_by, self.grip.target) if self.grip else self.held_by

    @property
    def plays_by(self) -> TacticName:
        return self.tactic or self.character.tactic or "skilled"

    @property
    def takes_turns(self) -> bool:
        return self.status == "active" and self.side != BYSTANDERS and self.is_fighting

    @property
    def is_present(self) -> bool:
        return self.status != "fled"

    @property
    def is_up(self) -> bool:
        """Whether it is on the map, conscious and not down a drop, and so is in others' way."""
        return not (self.status == "fled" or self.unconscious or self.dead or self.fallen)

    @property
    def is_fighting(self) -> bool:
        """Whether it is conscious and has not fled, fallen or surrendered."""
        return self.status in ("active", "waiting") and not (self.unconscious or self.dead or self.fallen)

    def is_foe_of(self, other: "Figure") -> bool:
        return self.side != other.side and BYSTANDERS not in (self.side, other.side)


class Dropped(Model):
    """A weapon on the ground."""

    weapon: Weapon
    hex: Place
    owner: Name = ""  # the id of the figure that lost it
    loaded: Count = 0  # shots in its magazine
