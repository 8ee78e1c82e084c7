"""A spell from the words in which any sheet gives its class, cost, time and duration."""

import re
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.notation import read_damage
from hexbattle.messages import Problem
from hexbattle.model import LONGEST_NAME, LONGEST_NOTES
from hexbattle.rules.arms import Resistance, parse_resistance
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import bounded_level
from hexbattle.rules.spells import DOINGS, LONGEST_TIME, MOST_ENERGY, Cost, Spell, SpellKind, Unknown
from hexbattle.storage import starter

_SECONDS = {"s": 1, "turn": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_NOTHING = ("", "-", "–", "—", "none", "n/a", "no")
_UPKEEP_WORDS: dict[str, Literal["half", "same"]] = {"h": "half", "half": "half", "s": "same", "same": "same"}
# These end at once, or no longer need their caster.
_NEVER_ON = re.compile(r"inst|perm|indef")


class WrittenSpell(NamedTuple):
    name: str
    level: int = 10
    kind: str = ""  # its class: `Area`, or with the resistance, `Regular/R-Will`
    resist: str = ""
    cost: str = ""  # with no `maintain`, it may hold that too: `4/2`, `2/H`
    maintain: str | None = None
    time: str = ""
    duration: str = ""


def read_spell(written: WrittenSpell) -> Spell:
    """A number that the words do not give goes into `asks`, and the words into the notes."""
    kind = read_kind(written.kind)
    cost_text, upkeep_text = written.cost, written.maintain
    if upkeep_text is None:
        cost_text, upkeep_text = split_cost(written.cost)
    fields: dict[str, Any] = {"resist": _resistance(written.resist, written.kind)}
    asks: list[Unknown] = []
    if cost := read_cost(cost_text):
        fields["cost"] = cost
    else:
        asks.append("cost")
    if kind != "missile":  # whose time follows from its energy, and which is never on
        is_instant = _plain(written.time).startswith("inst")
        if time := 1 if is_instant else read_seconds(written.time):
            fields["time"] = time
        else:
            asks.append("time")
        fields |= _lasting(written.duration, upkeep_text, asks)
    texts = (written.kind, written.resist, written.cost, written.maintain, written.time, written.duration)
    notes = "; ".join(text for text in texts if text and _plain(text) not in _NOTHING)
    spell = Spell(
        name=written.name[:LONGEST_NAME],
        level=bounded_level(written.level),
        kind=kind,
        asks=tuple(asks),
        notes=notes[:LONGEST_NOTES],
        **fields,
    )
    return _with_known_effect(spell)


def with_damage(spell: Spell, text: str, doubts: Doubts) -> Spell:
    """`1d burn/point` or `1d cr ex/2 points`. An area's that names no points is the same for any energy."""
    per = re.search(r" ?/ ?(\d{1,3})? ?(?:points?|pts?)\.?$", text)
    damage, rest = read_damage(text[: per.start()] if per else text)
    if per or spell.kind == "missile":
        points = max(1, int(per[1] or 1)) if per else 1
    else:
        points = MOST_ENERGY if "cost" in spell.asks else max(1, spell.cost.most)
    played = spell.but(damage=damage, per=points)
    if damage is None or damage.base or played.cost.least > played.most_energy:
        played, rest = spell, text
    if not rest:
        return played
    doubts.add("detail", f"{spell.name} “{text}”")
    return played.but(notes=f"{played.notes}\n{text}"[:LONGEST_NOTES])


def read_kind(text: str) -> SpellKind:
    """Blocking, melee, information and special spells are played as regular ones."""
    return "missile" if "missile" in text.lower() else "area" if "area" in text.lower() else "regular"


def _resistance(resist: str, kind: str = "") -> Resistance | None:
    """From `Will-1`, or from the end of a class such as `Area/R-HT`."""
    marked = re.search(r"(?:\bR-|resisted by )(.+)", kind, re.IGNORECASE)
    text = resist if _plain(resist) not in _NOTHING else marked[1] if marked else ""
    if match := re.match(r"\s*(ST|DX|IQ|HT|Will|Per)\b ?([+-] ?\d{1,2}\b)?", text, re.IGNORECASE):
        with suppress(Problem):
            return parse_resistance(match[1] + (match[2] or ""))
    return None


def split_cost(text: str) -> tuple[str, str]:
    """`4/2` is a cost and its maintenance, but `2/gal.` and `2/4/6` are costs alone."""
    cost, _, upkeep = _plain(text).rpartition("/")
    is_upkeep = upkeep in _UPKEEP_WORDS or (upkeep.isdecimal() and "/" not in cost)
    if cost and is_upkeep:
        return cost, upkeep
    return text, "varies" if _plain(text).startswith("var") else ""


def read_cost(text: str) -> Cost | None:
    """`2`, `1-3` or `1 to 3`. `1/pt`, `2 per ST` and `1-Magery` give only the least."""
    plain = _plain(text)
    if plain in ("none", "free"):
        return Cost(0, 0)
    if match := re.fullmatch(r"(\d{1,4})(?: ?(?:-|–|to) ?(\d{1,4}))?", plain):
        least, most = int(match[1]), int(match[2] or match[1])
    elif match := re.fullmatch(
        r"(\d{1,4})(?:\+| ?/ ?[a-z][^/]*| per .+| ?(?:-|–|to) ?(?:\d ?[x×] ?)?magery)", plain
    ):
        least, most = int(match[1]), MOST_ENERGY
    else:
        return None
    return Cost(least, most) if least <= most <= MOST_ENERGY else None


def read_seconds(text: str) -> int | None:
    """`2 sec.`, `1 min` or `1 hr`. A span of times, or one that depends on something, is not a number."""
    units = r"s|secs?|seconds?|turns?|mins?|minutes?|h|hrs?|hours?|days?|weeks?|wks?"
    match = re.fullmatch(rf"(\d{{1,7}}) ?({units})?", _plain(text))
    if not match:
        return None
    unit = next(seconds for start, seconds in _SECONDS.items() if (match[2] or "s").startswith(start))
    return min(LONGEST_TIME, int(match[1]) * unit) or None


def _with_known_effect(spell: Spell) -> Spell:
    """Sheets do not say what a spell does. One with a ready spell's name, kind and cost does the same."""
    ready = next((one for one in starter.spells().values() if name_id(one.name) == name_id(spell.name)), None)
    if ready is None or "cost" in spell.asks or (ready.kind, ready.cost) != (spell.kind, spell.cost):
        return spell
    does = {key: getattr(ready, key) for key in (*DOINGS, "range", "acc")}
    return spell.but(resist=spell.resist or ready.resist, **does)


def _lasting(duration: str, upkeep: str, asks: list[Unknown]) -> dict[str, Any]:
    if _plain(duration) in _NOTHING or _NEVER_ON.match(_plain(duration)):
        return {}
    fields: dict[str, Any] = {"duration": read_seconds(duration)}
    if fields["duration"] is None:
        asks.append("duration")
    word = _plain(upkeep)
    if word in _UPKEEP_WORDS:
        fields["maintain"] = _UPKEEP_WORDS[word]
    elif re.fullmatch(r"\d{1,4}", word) and int(word) <= MOST_ENERGY:
        fields["maintain"] = int(word)
    elif word not in _NOTHING:
        asks.append("maintain")
    return fields


def _plain(text: str) -> str:
    """Without the marks that point to a footnote."""
    return " ".join(text.lower().split()).strip(" .#*†")
