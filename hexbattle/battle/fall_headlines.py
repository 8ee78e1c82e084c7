"""The log's headlines for knockback, falls and jumps."""

from typing import Literal

from hexbattle.rules.fact import PUBLIC, Headline, Own, Public, fact


@fact("knocked_back", PUBLIC)
class KnockedBack(Headline):
    yards: Public[int]
    of: Own[int | None] = None  # the whole push, if something cut it short; it would tell a foe's ST


@fact("fell", PUBLIC)
class Fell(Headline):
    yards: Public[int]
    injury: Public[int | None] = None


@fact("jumped", PUBLIC)
class Jumped(Headline):
    yards: Public[int]
    landing: Public[Literal["upright", "lying", "short", "down"]]


FallHeadline = KnockedBack | Fell | Jumped
