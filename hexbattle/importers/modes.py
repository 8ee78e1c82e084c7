"""One line of a weapon table, from any program's text to a mode. What is not played goes to its notes."""

import re
from contextlib import suppress
from typing import NamedTuple

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.notation import leading_number, read_damage, read_range, read_reach, read_shots
from hexbattle.importers.riders import read_riders
from hexbattle.messages import Problem
from hexbattle.rules.arms import RateOfFire, Reach, parse_range, parse_rate_of_fire
from hexbattle.rules.equipment import MAX_RECOIL, MOST_MASSED_DICE, Mode, Weapon
from hexbattle.rules.names import name_id

_NOTE_LENGTH = 2000
_QUOTED_LENGTH = 120
_MOST_BONUS = 1000
_BLANK = ("", "-", "–", "—", "0")
_GRIP = re.compile(r"(used )?(1|2|one|two)[- ]hand(ed|s)?\.?", re.IGNORECASE)
_BEAM = re.compile(r"tight[- ]beam|\btbb?\b", re.IGNORECASE)


class Written(NamedTuple):
    """The columns of the line, as text."""

    weapon: str
    name: str  # of the mode
    damage: str
    reach: str | None  # None for a ranged attack
    range: str = ""
    strength: str = ""
    accuracy: str = ""
    rate_of_fire: str = ""
    recoil: str = ""
    bulk: str = ""
    shots: str = ""
    skill: str = ""
    notes: tuple[str, ...] = ()  # the mode's, the weapon's, and each of its modifiers

    @property
    def title(self) -> str:
        return mode_title(self.weapon, self.name)


def mode_title(weapon: str, mode: str) -> str:
    """For the report."""
    return f"{weapon} ({mode})" if mode else weapon


def read_min_st(strength: str) -> int:
    return max(0, leading_number(strength) or 0)


def read_mode(line: Written, weapon: Weapon, parries: bool, doubts: Doubts) -> Mode:
    """Its skill and ST are kept only where they are not the weapon's."""
    mode, min_st = _harm(line, doubts), read_min_st(line.strength)
    is_thrown = mode.thrown if line.shots else line.name.casefold().startswith("throw")
    return mode.but(
        name=line.name,
        skill=None if line.skill == weapon.skill else line.skill,
        min_st=None if min_st == weapon.min_st else min_st,
        two_handed=any(mark in line.strength for mark in "†‡"),
        thrown=is_thrown and not mode.is_melee and not weapon.natural,
        can_parry=not mode.is_melee or parries,
    )


def _harm(line: Written, doubts: Doubts) -> Mode:
    """What it does and how far, with the notes. It is thrown if its shots say so."""
    damage, more = read_damage(line.damage)
    tail = (_as_note(more),) if damage else ()
    riders = read_riders(
        (*tail, *(note[:_NOTE_LENGTH] for note in line.notes)), is_melee=line.reach is not None
    )
    if damage and riders.follow_up and riders.follow_up.damage == damage:
        # The line is the venom itself, and its note only says so again.
        riders.follow_up, riders.rest = None, [*filter(None, (*tail, *line.notes))]
    unplayed: list[str] = []
    if line.reach is None or riders.cone:
        mode = _ranged(line, riders.length, unplayed, doubts)
    else:
        mode = Mode(reach=read_reach(line.reach) or Reach((0, 1)))
        if read_reach(line.reach) is None:
            doubts.add("reach", line.title)
    is_beam = name_id(line.skill).startswith("beam weapons") or _BEAM.search(" ".join((more, *line.notes)))
    mode = mode.but(
        damage=damage,
        follow_up=riders.follow_up,
        cone=riders.cone,
        area=0 if damage and damage.is_explosive else riders.area,
    )
    if is_beam and damage and damage.type == "burn" and not mode.spreads:
        mode = mode.but(tight_beam=True)
    if damage and damage.dice.count * (mode.rof.pellets // 2) > MOST_MASSED_DICE:
        mode = mode.but(rof=RateOfFire(mode.rof.shots))
        unplayed.append(f"RoF {line.rate_of_fire}")

    rest = [text for text in riders.rest if not _is_played(text, mode)]
    # Words in place of dice are no fault if the notes say what a hit does.
    is_whole = not set(tail) & set(rest) if damage else mode.is_known and not re.search(r"\d", line.damage)
    if not is_whole:
        quoted = f"{line.title} “{line.damage}”" if line.damage else line.title
        doubts.add("part_damage" if damage else "no_damage", quoted)
    if not is_whole and not damage:
        # A mode with only a follow-up would strike without asking for the blow's own damage.
        mode, rest = mode.but(follow_up=None), [*filter(None, line.notes)]
    unplayed += [text for text in rest if text not in tail]
    if named := [_shortened(text) for text in unplayed if not _GRIP.fullmatch(text)]:
        doubts.add("detail", f"{line.title}: {', '.join(named)}")
    return mode.but(
        notes="; ".join(filter(None, ["" if is_whole else line.damage, *unplayed]))[:_NOTE_LENGTH]
    )


def _as_note(more: str) -> str:
    """Dice in brackets after a blow that does not explode, and added poison, are a follow-up."""
    is_follow_up = re.fullmatch(r"\[.*\]|\+ ?\d\S* tox\w*", more)
    return f"follow-up {more}" if is_follow_up else more


def _shortened(text: str) -> str:
    return text.rstrip(".") if len(text) <= _QUOTED_LENGTH else f"{text[: _QUOTED_LENGTH - 1]}…"


def _is_played(note: str, mode: Mode) -> bool:
    """Whether a note or a modifier only repeats what the mode's columns hold."""
    damage = mode.damage
    held = {
        "armor divisor": damage and damage.divisor != 1,
        "explosion": damage and damage.is_explosive,
        "fragmentation": damage and damage.fragments,
        r"sm ?[+-]\d+$": True,
        "follow[- ]?up$": mode.follow_up,
        "melee attack": mode.is_melee,
        "rapid fire": mode.rof.shots > 1,
        "(tight[- ]beam|tbb?)( burning)?$": mode.tight_beam,
    }
    return any(is_held and re.match(words, note, re.IGNORECASE) for words, is_held in held.items())


def _ranged(line: Written, length: int, unplayed: list[str], doubts: Doubts) -> Mode:
    span = read_range(line.range)
    if length and (span is None or span.maximum.yards(0) != length):
        span = parse_range(str(length))
    if span is None:
        doubts.add("range", line.title)
    rate, shots = _rate(line.rate_of_fire), read_shots(line.shots)
    is_plain = {
        f"Range {line.range}": not re.search(r"min|\d ?- ?\d", line.range.lower()),
        f"Acc {line.accuracy}": re.fullmatch(r"\+?\d{0,3}|-", line.accuracy),
        f"RoF {line.rate_of_fire}": line.rate_of_fire in (*_BLANK, str(rate)),
        f"Rcl {line.recoil}": line.recoil in _BLANK or line.recoil.isdecimal(),
        f"Bulk {line.bulk}": line.bulk in _BLANK or re.fullmatch(r"-\d+", line.bulk),
        f"Shots {line.shots}": shots and "x" not in line.shots,
    }
    unplayed += [column for column, is_read in is_plain.items() if not is_read]
    return Mode(
        range=span or parse_range("100"),
        acc=_within(leading_number(line.accuracy) or 0, -_MOST_BONUS, _MOST_BONUS),
        rof=rate,
        rcl=_within(leading_number(line.recoil) or 1, 1, MAX_RECOIL),
        bulk=_within(leading_number(line.bulk) or 0, -_MOST_BONUS, 0),
        shots=shots.shots if shots else 1,
        reload=shots.reload if shots else 0,
        reload_each=bool(shots and shots.is_singly),
        thrown=bool(shots and shots.thrown),
    )


def _within(number: int, least: int, most: int) -> int:
    return max(least, min(most, number))


def _rate(text: str) -> RateOfFire:
    """Of `3/9` or `9!`, the first number. `Jet` is one shot."""
    if match := re.match(r"\d+( ?[x×] ?\d+)?", text):
        with suppress(Problem):
            return parse_rate_of_fire(match[0])
    return RateOfFire()
