"""What the party has seen of the map, and what the GM lets it see."""

from pydantic import Field

from hexbattle.hexes import HexSet
from hexbattle.model import Model


class Fog(Model):
    explored: HexSet = Field(default_factory=HexSet)
    revealed: HexSet = Field(default_factory=HexSet)
    concealed: HexSet = Field(default_factory=HexSet)
    show_numbers: bool = False  # foes' HP
