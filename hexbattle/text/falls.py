"""Knockback, falls and jumps in words."""

from typing import assert_never

from hexbattle.battle.fall_headlines import FallHeadline, Fell, Jumped, KnockedBack
from hexbattle.text.catalog import later, tr
from hexbattle.text.labels import injury_text

_JUMPS = {
    "upright": later("jumps {yards} yd"),
    "lying": later("jumps {yards} yd and lands badly"),
    "short": later("jumps and falls short"),
    "down": later("jumps into the drop"),
}


def fall_headline(what: FallHeadline) -> str:
    match what:
        case KnockedBack(yards=0):
            return tr("knockback, with no room to give way")
        case KnockedBack(of=None):
            return tr("knockback of {yards} yd", yards=what.yards)
        case KnockedBack():
            return tr("knockback of {whole} yd, cut short at {yards}", yards=what.yards, whole=what.of)
        case Fell(injury=None):
            return tr("falls {yards} yd", yards=what.yards)
        case Fell():
            return f"{tr('falls {yards} yd', yards=what.yards)}, {injury_text(what.injury or 0)}"
        case Jumped():
            return tr(_JUMPS.get(what.landing, _JUMPS["upright"]), yards=what.yards)
        case _:
            assert_never(what)
