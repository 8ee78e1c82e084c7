"""What a sheet says of an attack in words: a follow-up, a cone, an area. Only common wordings are read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from hexbattle.importers.notation import find_damage
from hexbattle.rules.arms import Resistance, parse_resistance
from hexbattle.rules.effects import Affliction
from hexbattle.rules.equipment import MAX_AREA, MAX_CONE, FollowUp

_YARDS = r"[- ]?(?:yards?|yds?|hex(?:es)?)\.?[- ]?"
_FOLLOW_UP = re.compile(r"follow[- ]?up|\bvenom|\bpoison|последующ|\bяд", re.IGNORECASE)
_ROLL = re.compile(
    r"\b(HT|Will|ST|DX|IQ|ЗД)\b(?:(?: roll)?(?: at)? ?([+-]) ?(\d{1,2})\b(?!d))?", re.IGNORECASE
)
# A poison that takes a minute has no part in the fight, and a penalty that grows with damage has no rule.
_DELAYED = re.compile(r"onset|delay|after \w+ (sec|min|hour|day)", re.IGNORECASE)
_SLIDING = re.compile(r"\d (per|for (each|every)) |-\d/\d", re.IGNORECASE)
_FAILURE = re.compile(
    r"(?:or(?: be| fall| become| are| is)?|to avoid|avoids?) (?:being )?(\w+ )?(stun|unconscious|blind)\w*"
)
_AFFLICTIONS: dict[str, Affliction] = {"stun": "stunned", "unconscious": "unconscious", "blind": "blinded"}
_WIDTHS = (
    rf"(\d{{1,3}}){_YARDS}wide",
    rf"width(?: of|:)? (\d{{1,3}})(?:{_YARDS})?",
    rf"cone[,:]? \(?(\d{{1,3}})(?![\dd]|(?:{_YARDS})? ?(?:long|x))(?:{_YARDS})?",
)
_LENGTHS = (rf"(\d{{1,3}})(?:{_YARDS}|[- ])long", rf"length(?: of|:)? (\d{{1,3}})(?:{_YARDS})?")
_RADII = (
    rf"(\d{{1,3}}){_YARDS}radius",
    rf"radius(?: of|:)? (\d{{1,3}})(?:{_YARDS})?",
    rf"area effect\W+(\d+){_YARDS}",
)
_FILLER = re.compile(
    r"\b(follow[- ]?up|venom|poison|cone|area|effect|damage|attack|rolls?|to|resist(s|ed|ible)?|negates?"
    r"|by|with|vs|an?|and|plus|of|in|x|must|make|victim|target|if|it|penetrates|dr)\b|[\W_]"
)


@dataclass
class Riders:
    follow_up: FollowUp | None = None
    cone: int = 0  # its width
    length: int = 0  # of the cone
    area: int = 0
    rest: list[str] = field(default_factory=list)  # the texts that say more than was read


def read_riders(texts: Iterable[str], is_melee: bool) -> Riders:
    """A melee attack spreads only as a cone whose length is given, which makes it a ranged one."""
    found = Riders()
    for text in dict.fromkeys(filter(None, texts)):
        plain = text.replace("−", "-").replace("–", "-").replace("×", "x").lower()
        left = _take_follow_up(found, _take_spread(found, plain, is_melee))
        if left == plain or _FILLER.sub("", left):
            found.rest.append(text)
    return found


def read_resistance(text: str) -> Resistance | None:
    match = _ROLL.search(text)
    return parse_resistance("".join(match.groups(""))) if match else None


def _take(patterns: Iterable[str], text: str) -> tuple[int, str]:
    """The number of the first pattern that is found, and the text without it."""
    for pattern in patterns:
        if match := re.search(pattern, text):
            return int(match[1]), text.replace(match[0], " ", 1)
    return 0, text


def _take_spread(found: Riders, text: str, is_melee: bool) -> str:
    if found.cone or found.area:
        return text
    if "cone" in text:
        width, left = _take(_WIDTHS, text)
        length, left = _take(_LENGTHS, left)
        if 0 < width <= MAX_CONE and (length or not is_melee):
            found.cone, found.length = width, length
            return left
    elif not is_melee:
        radius, left = _take(_RADII, text)
        if not radius and (levels := re.fullmatch(r"area effect(?: (\d))?", text)):
            radius, left = 2 ** int(levels[1] or 1), ""  # each level doubles it
        if 0 < radius <= MAX_AREA:
            found.area = radius
            return left
    return text


def _take_follow_up(found: Riders, text: str) -> str:
    if found.follow_up or _DELAYED.search(text) or _SLIDING.search(text):
        return text
    damage, left = None, text
    if mention := _FOLLOW_UP.search(text):
        # Dice after the word are the follow-up's; those before it may be the blow's own.
        for part in (text[mention.start() :], text[: mention.start()]):
            if dice := find_damage(part):
                damage, left = dice[0], text.replace(dice[1], " ", 1)
                break
    resist, failure = read_resistance(text), _FAILURE.search(text)
    effect = _AFFLICTIONS[failure[2]] if failure and resist else None
    if not (damage or effect):
        return text
    found.follow_up = FollowUp(damage=damage, resist=resist, effect=effect)
    return _ROLL.sub(" ", _FAILURE.sub(" ", left) if effect else left, count=1)
