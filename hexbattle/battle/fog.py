"""What the party has seen of the map, and what the GM lets it see."""

from typing import Annotated

from pydantic import Field

from hexbattle.battle.area import Area
from hexbattle.battle.map import MAX_WALLS, Spot
from hexbattle.hexes import plane
from hexbattle.model import Model


class Fog(Model):
    explored: Area = Area()  # remembered dimly, without those who stand there
    revealed: Area = Area()  # by hand: shown as if it were in sight
    concealed: Area = Area()  # by hand: dark even when it is in sight
    # The ends of the doors that were open when the party last saw them.
    open_doors: Annotated[tuple[tuple[Spot, Spot], ...], Field(max_length=MAX_WALLS)] = ()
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
