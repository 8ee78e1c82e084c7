"""A sheet's traits, from any program: those that are played, those left to the GM, and the rest."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hexbattle.importers.bearing import Bearing, bearing
from hexbattle.importers.notation import types_named
from hexbattle.importers.trait_names import plain, played_as
from hexbattle.model import LONGEST_NAME, whole
from hexbattle.rules.character import MOST_REMINDERS
from hexbattle.rules.traits import TRAITS, Trait

# A short note is a modifier's subject, as in "Limited: Fire"; a long one quotes its rules.
_SHORT_NOTE = 30
# These only buy a number that the sheet's totals already hold.
_IN_THE_TOTALS = re.compile(
    r"((increased|decreased|extra|fewer|reduced) )?(strength|dexterity|intelligence|health|will|perception"
    r"|basic speed|basic move|hit points|fatigue points|size modifier|(lifting|striking) st)[ \d]*"
    r"|(enhanced|reduced) (dodge|block)|natural attacks"
)
_LIMIT = re.compile(
    r"\b(limited|only|accessibility|except|mitigator|not (vs|against)|ограничен\w*|только|кроме)\b"
)
_NEVER_SUMMED = {"fit", "vulnerability", "damage_reduction", "regeneration"}
_MULTIPLIER = re.compile(
    r"(?:(?:wounding|ранени\w+)(?: multiplier| modifier)?:? ?)?(?<![^\W\d])[x×х*] ?(\d{1,2})\b"
)
_RARITY = re.compile(r"(rarity )?((very )?common|occasional|rare)( attack)?")
_POISON = re.compile(r"(all )?(poisons?|toxins?|metabolic hazards?)|яд(ы|ам|у)?|метаболическ\w+ \w+")
_IMMUNE = re.compile(r"(?:total )?(?:immunity|immune|иммунитет|невосприимчивость)(?: (?:to|к) (.+))?")


class Modifier(NamedTuple):
    name: str
    note: str = ""

    def __str__(self) -> str:
        return self.name + (f": {self.note}" if 0 < len(self.note) <= _SHORT_NOTE else "")


class Listed(NamedTuple):
    """A trait as a sheet lists it. Its level and kinds may as well be in the name: `Night Vision 5`."""

    name: str
    level: float = 0
    modifiers: tuple[Modifier, ...] = ()  # the enabled ones
    notes: str = ""
    tags: tuple[str, ...] = ()  # such as `mental`, `exotic`, `quirk` or `social`
    is_counted: bool = True  # False if its program is known to have added nothing to the totals for it

    def __str__(self) -> str:
        """Such as `Injury Tolerance (Diffuse)` or `Extra Attack 2`."""
        level = f" {whole(self.level)}" if self.level else ""
        modifiers = ", ".join(filter(None, map(str, self.modifiers)))
        return (self.name + level + (f" ({modifiers})" if modifiers else ""))[:LONGEST_NAME].strip()


class Sorted(NamedTuple):
    played: tuple[str, ...]  # for `Character.traits`
    reminders: tuple[str, ...]  # they bear on a fight; the weightiest first
    others: tuple[str, ...]


def read_traits(traits: Iterable[Listed]) -> Sorted:
    levels: dict[tuple[str, str], int] = {}
    left: dict[str, Bearing] = {}
    for listed in traits:
        played, rest, weight = read_trait(listed)
        for name, level, subject in played:
            before = levels.get((name, subject), 0)
            # A race's levels and a character's own are bought apart, and add up.
            levels[name, subject] = max(before, level) if name in _NEVER_SUMMED else before + level
        if rest:
            left[rest] = weight
    written = (
        str(Trait(name, min(level, (TRAITS[name].levels or [1])[-1]), subject))
        for (name, subject), level in levels.items()
    )
    ranked = sorted(left, key=left.__getitem__)[:MOST_REMINDERS]
    return Sorted(
        tuple(written),
        tuple(name for name in ranked if left[name] < Bearing.NONE),
        tuple(name for name in ranked if left[name] == Bearing.NONE),
    )


def is_limit(modifier: Modifier) -> bool:
    """Whether it makes a trait count only at times."""
    return _LIMIT.search(str(modifier).casefold()) is not None


class Verdict(NamedTuple):
    played: tuple[Trait, ...] = ()
    rest: str = ""  # what is not played, in the sheet's words
    bearing: Bearing = Bearing.NONE


@dataclass
class _Parts:
    """A listed trait taken apart. A reader removes the details that it has understood."""

    title: str
    level: int | None
    details: list[str] = field(default_factory=list)
    notes: str = ""


def read_trait(listed: Listed) -> Verdict:
    if len(listed.notes) <= _SHORT_NOTE + 10 and is_limit(Modifier(listed.notes)):
        listed = listed._replace(modifiers=(*listed.modifiers, Modifier(listed.notes.rstrip("."))), notes="")
    parts = _parts(listed)
    title = plain(parts.title)
    is_limited = any(is_limit(Modifier(detail)) for detail in parts.details)
    is_counted = _IN_THE_TOTALS.fullmatch(title) or (title == "damage resistance" and not parts.details)
    if is_counted and listed.is_counted and not is_limited:
        return Verdict()
    weight = bearing(" ".join([title, *map(plain, parts.details)]).strip(), listed.tags)
    reader = _READERS.get(played_as(parts.title) or title, _plain_trait)
    played = reader(parts)
    if played is None or (is_limited and any(_is_spoiled_by_limits(trait, parts) for trait in played)):
        return Verdict((), str(_with_note(listed)), weight)
    details = [detail for detail in parts.details if bearing(plain(detail)) < Bearing.NONE]
    if details:
        rest = Listed(parts.title, modifiers=tuple(map(Modifier, details)))
        return Verdict(tuple(played), str(rest), min(weight, Bearing.FIGHT))
    return Verdict(tuple(played), "" if played else str(listed))


def _with_note(listed: Listed) -> Listed:
    """A short note often says what the trait is about, as "Sunlight" does on Weakness."""
    if not 0 < len(listed.notes) <= _SHORT_NOTE:
        return listed
    return listed._replace(modifiers=(*listed.modifiers, Modifier(listed.notes.rstrip("."))))


def _is_spoiled_by_limits(trait: Trait, parts: _Parts) -> bool:
    """Playing a limited trait against every blow would give wrong injuries."""
    is_mitigated = any("mitigator" in detail.casefold() for detail in parts.details)
    return is_mitigated or trait.kind.changes_injury or trait.name == "regeneration"


def _parts(listed: Listed) -> _Parts:
    first, *details = (part.strip() for part in re.split(r"[(),;]|(?<=\w) [-–—] ", listed.name))
    title, _, kind = first.partition(":")
    if subject := re.fullmatch(
        r"(vulnerab\w+|immun\w+|resistant|уязвимость|иммунитет) (?:to|к) (.+)", title, re.I
    ):
        title, kind = subject[1], subject[2]
    title, level = _leveled(title)
    details = [*filter(None, (kind.strip(), *details, *map(str, listed.modifiers)))]
    if number := next((detail for detail in details if re.fullmatch(r"\d{1,5}", detail)), None):
        details.remove(number)
        level = int(number)
    return _Parts(title, int(listed.level) or level, details, listed.notes)


def _leveled(text: str) -> tuple[str, int | None]:
    match = re.fullmatch(r"(.+?) [+/]?(\d{1,5})", text.strip())
    return (match[1], int(match[2])) if match and not played_as(text) else (text.strip(), None)


def _plain_trait(parts: _Parts) -> list[Trait] | None:
    """A row of the table that needs no reader of its own. None is a trait that is not played."""
    name = played_as(parts.title)
    if name is None or TRAITS[name].has_subject:
        return None
    if not TRAITS[name].levels:
        return [Trait(name)]
    if parts.level is None:
        return None if name == "night_vision" else [Trait(name)]
    return [Trait(name, parts.level)] if parts.level >= TRAITS[name].least else []


def _kinds(parts: _Parts) -> list[Trait] | None:
    """Injury Tolerance and Fragile, which are only headings for their kinds."""
    found = []
    for detail in list(parts.details):
        title, level = _leveled(detail.partition(":")[0])
        if detail in parts.details and (name := played_as(title)):
            kind = _Parts(title, level or parts.level, parts.details, detail.partition(":")[2])
            if played := _READERS.get(name, _plain_trait)(kind):
                parts.details.remove(detail)
                found += played
    if not found:
        for phrase in re.split(r"[.,;]| and ", re.sub(r"\([^)]*\)", "", parts.notes)):
            if (name := played_as(phrase)) and not (TRAITS[name].levels or TRAITS[name].has_subject):
                found.append(Trait(name))
    return found if found or parts.details else None


def _fit(parts: _Parts) -> list[Trait]:
    very = [detail for detail in parts.details if plain(detail) in ("very fit", "very")]
    parts.details = [detail for detail in parts.details if detail not in very]
    return [Trait("fit", 2 if very or plain(parts.title) == "very fit" else max(1, parts.level or 1))]


def _damage_reduction(parts: _Parts) -> list[Trait] | None:
    divisor = parts.level or 0
    for text in (*parts.details, parts.notes):
        if match := re.fullmatch(
            r"(?:(?:injury |damage )?divisor:? ?|1?/|÷)? ?(\d{1,4})", text.strip().casefold()
        ):
            divisor = int(match[1])
            if text in parts.details:
                parts.details.remove(text)
    return [Trait("damage_reduction", divisor)] if divisor >= 2 else None


def _regeneration(parts: _Parts) -> list[Trait] | None:
    """A rate slower than a point a second heals nothing within a fight."""
    for text in (*parts.details, parts.notes):
        rate = plain(text.partition(":")[0])
        points = re.search(
            r"(\d{1,4}) ?(?:hp|ож|ез) ?(?:/|per|a|every|each|в) ?(?:sec|turn|сек|ход)", text.casefold()
        )
        named = {"very fast": 1, "extreme": 10, "fast": 0, "regular": 0, "slow": 0}.get(rate)
        if (level := int(points[1]) if points else named) is not None:
            parts.details = [detail for detail in parts.details if level and detail != text]
            return [Trait("regeneration", level)] if level else []
    return None


def _vulnerability(parts: _Parts) -> list[Trait] | None:
    times, rest = parts.level or 0, []
    banes: list[str] = []
    # What the details do not say may be in the notes.
    for text in (*parts.details, parts.notes if len(parts.notes) <= 2 * _SHORT_NOTE else ""):
        if is_limit(Modifier(text)) or "@" in text:
            rest.append(text)
            continue
        if match := _MULTIPLIER.search(text := text.casefold()):
            times = int(match[1])
        if text != parts.notes.casefold() or not banes:
            words = (word.strip(" .") for word in re.split("[:,;]", _MULTIPLIER.sub("", text)))
            banes += [word for word in words if word and not _RARITY.fullmatch(plain(word))]
    subjects = [subject for bane in banes for subject in _subjects(bane)]
    if times < 2 or not subjects:
        return None
    parts.details = [detail for detail in parts.details if detail in rest]
    return [Trait("vulnerability", times, subject) for subject in subjects]


def _subjects(bane: str) -> list[str]:
    """The types of damage that it names; otherwise the bane itself, for the GM to tick on the card."""
    bane = re.sub(r"^(injury |damage )?(from|to|vs\.?) | (attacks?|damage|weapons?)$", "", bane)
    types, unknown = types_named(bane)
    return [" ".join(bane[:60].split())] if unknown else [*types]


def _immunity(parts: _Parts) -> list[Trait] | None:
    """Also Resistant, when it goes as far as immunity."""
    said = {
        text: re.sub(r"^(very )?common (?=\w)", "", plain(text)) for text in (*parts.details, parts.notes)
    }
    claims = {text: match for text, words in said.items() if (match := _IMMUNE.fullmatch(words))}
    if not claims and plain(parts.title) == "resistant":
        return None
    found = []
    for text, words in said.items():
        subject = (claims[text][1] or "") if text in claims else words
        named = ["tox" if _POISON.fullmatch(word) else word for word in re.split(" and | и ", subject)]
        kinds = [kind for word in named for kind in types_named(word)[0]]
        found += [Trait("immune", subject=kind) for kind in kinds]
        is_understood = all(types_named(word)[0] or word in ("", "disease") for word in named)
        if is_understood and text in parts.details:
            parts.details.remove(text)
    return found or None


_READERS: dict[str, Callable[[_Parts], list[Trait] | None]] = {
    "injury tolerance": _kinds,
    "fragile": _kinds,
    "fit": _fit,
    "very fit": _fit,
    "damage_reduction": _damage_reduction,
    "regeneration": _regeneration,
    "vulnerability": _vulnerability,
    "vulnerable": _vulnerability,
    "immune": _immunity,
    "resistant": _immunity,
}
