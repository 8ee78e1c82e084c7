"""The critical hit tables, as data."""

from dataclasses import dataclass
from typing import Literal

from hexbattle.rules.locations import HEAD, Chart, Location
from hexbattle.rules.ruleset import RuleSet

Consequence = Literal[
    "major_wound",
    "double_shock",
    "drops_all",
    "drops_weapon",
    "dazed",
    "marked",  # deafened by crushing, scarred by anything else
    "stunned",
    "knocked_out",
    "killed",
    "blinded",
    "eye_blinded",
    "crippled",
    "crippled_briefly",
]


@dataclass(frozen=True, eq=False)
class Critical:
    """One row. The log keeps `outcome`, and `text` reads it out."""

    outcome: str
    is_full: bool = False
    times: int = 1
    dr: Literal["whole", "half", "half_up", "none"] = "whole"
    most: int | None = None  # injury, unless it is crushing
    always: Consequence | None = None
    if_wounded: Consequence | None = None
    to_eye_or: "Critical | None" = None  # strikes the eye; where that cannot be, this row instead
    off_trunk: "Critical | None" = None  # this row instead, anywhere but the torso and vitals


NORMAL = Critical("normal")
_FULL = Critical("full", is_full=True)
_FULL_HALF_DR = Critical("full_half_dr", is_full=True, dr="half")
_HALF_DR = Critical("half_dr", dr="half")
_NO_DR = Critical("no_dr", dr="none")
_DOUBLE = Critical("double", times=2)
_TRIPLE = Critical("triple", times=3)
_MAJOR = Critical("major_wound", if_wounded="major_wound")
_HALF_DR_MAJOR = Critical("half_dr_major", dr="half", if_wounded="major_wound")
_HALF_UP_MAJOR = Critical("half_dr_major", dr="half_up", if_wounded="major_wound")
_DAZED = Critical("dazed", always="dazed")
_STUNNED = Critical("stunned", always="stunned")
_DROPS_WEAPON = Critical("drops_weapon", always="drops_weapon")

# The fixed-damage tables share their middle rows with fourth edition's rolled ones.
_BODY_MIDDLE = (
    ((7, 13, 14), _MAJOR),
    ((8,), Critical("double_shock", if_wounded="double_shock")),
    ((9, 10, 11), NORMAL),
    ((12,), Critical("drops_all", always="drops_all")),
)
_HEAD_MIDDLE = (
    ((8,), _DAZED),
    ((9, 10, 11), NORMAL),
    ((12, 13), Critical("marked", if_wounded="marked")),
    ((14,), _DROPS_WEAPON),
)

_FIXED = (
    Chart(((3, 6, 18), _FULL_HALF_DR), ((4, 5, 16, 17), _FULL), *_BODY_MIDDLE, ((15,), _HALF_DR)),
    Chart(
        ((3, 18), _FULL_HALF_DR),
        ((4, 5, 16, 17), _FULL),
        ((6,), _HALF_DR_MAJOR),
        ((7,), Critical("eye", to_eye_or=_HALF_DR_MAJOR)),
        *_HEAD_MIDDLE,
        ((15,), _HALF_DR),
    ),
)
_ROLLED = {
    "3e": (
        Chart(
            ((3, 18), Critical("knockout_or_triple", always="knocked_out", off_trunk=_TRIPLE)),
            ((4, 13), _NO_DR),
            ((5, 17), _TRIPLE),
            ((6, 16), _DOUBLE),
            ((7,), _STUNNED),
            ((8, 12), Critical("crippled_briefly", always="crippled_briefly")),
            ((9, 10, 11), NORMAL),
            ((14,), Critical("crippled", always="crippled")),
            ((15,), _DROPS_WEAPON),
        ),
        Chart(
            ((3,), Critical("killed", always="killed")),
            ((4, 5), Critical("knocked_out", always="knocked_out")),
            ((6,), Critical("blinded", always="blinded")),
            ((7,), Critical("eye_blinded", always="eye_blinded")),
            ((8,), _DAZED),
            ((9, 10, 11), NORMAL),
            ((12,), Critical("marked_for_1", always="marked", most=1)),
            ((13,), Critical("marked_for_2", always="marked", most=2)),
            ((14,), _DROPS_WEAPON),
            ((15, 16, 17, 18), _STUNNED),
        ),
    ),
    "4e": (
        Chart(((3, 18), _TRIPLE), ((4, 17), _HALF_DR), ((5, 16), _DOUBLE), ((6, 15), _FULL), *_BODY_MIDDLE),
        Chart(
            ((3,), Critical("full_no_dr", is_full=True, dr="none")),
            ((4, 5), _HALF_UP_MAJOR),
            ((6, 7), Critical("eye", to_eye_or=_HALF_UP_MAJOR)),
            *_HEAD_MIDDLE,
            ((15,), _FULL),
            ((16,), _DOUBLE),
            ((17,), Critical("half_dr", dr="half_up")),
            ((18,), _TRIPLE),
        ),
    ),
}


def critical_chart(location: Location, rules: RuleSet) -> Chart[Critical]:
    body, head = _FIXED if rules.damage == "fixed" else _ROLLED[rules.edition]
    return head if location in HEAD else body
