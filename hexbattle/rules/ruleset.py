"""The switches that a battle is played with."""

from typing import Literal

from hexbattle.model import Model


class RuleSet(Model):
    edition: Literal["3e", "4e"] = "3e"
    damage: Literal["rolled", "fixed"] = "rolled"
    hit_locations: bool = True
    shock: bool = True
    tactical: bool = False
    block_two_thirds: bool = False
