"""What bursts, blasts and follow-ups put into the log."""

from typing import Literal

from hexbattle.rules.fact import OWN, PUBLIC, Fact, Headline, Own, Public, fact

Shape = Literal["blast", "area", "cone"]


@fact("burst", PUBLIC)
class BurstLanded(Fact):
    shots: Public[int]
    hits: Public[int]


@fact("follows_up", PUBLIC)
class FollowsUp(Fact):
    resist: str | None = None  # the roll that stops it, such as HT-2


@fact("afflicted", OWN)
class Afflicted(Fact):
    """It has come under a named effect."""

    name: Own[str]
    turns: Own[int | None] = None


@fact("scatters", PUBLIC)
class Scatters(Fact):
    yards: Public[int]


@fact("rolled_for_all")
class RolledForAll(Fact):
    """The one damage roll of a blast, an area or a cone."""

    dice: str
    amount: int


@fact("dives", PUBLIC)
class Dives(Fact):
    gets_away: Public[bool]


@fact("caught", PUBLIC)
class Caught(Headline):
    """One victim of a blast, an area or a cone. It names no attacker, who may be unseen."""

    shape: Public[Shape]
    injury: Public[int]
    yards: int | None = None  # from the center


GunFact = BurstLanded | FollowsUp | Afflicted | Scatters | RolledForAll | Dives
