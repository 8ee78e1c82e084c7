"""The GM's own rolls: against an attribute or a skill, and quick contests."""

from collections.abc import Collection
from fractions import Fraction
from itertools import product

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.headlines import Checked, Contested
from hexbattle.messages import Msg
from hexbattle.rules import contests
from hexbattle.rules.character import Character
from hexbattle.rules.dice import ways
from hexbattle.rules.facts import Wins
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import built_in_skills
from hexbattle.rules.success import attempt, margin
from hexbattle.rules.table import Table

_DEFAULTS = {"easy": -4, "average": -5, "hard": -6, "very_hard": -6}


def level(character: Character, skill: str) -> int:
    """As `Character.level`, but an unlearned skill of IQ or HT defaults to that attribute, not to DX."""
    known = built_in_skills().get(name_id(skill))
    if known and known.attribute and known.attribute != "dx" and not character.learned(skill):
        return character.attribute(known.attribute) + _DEFAULTS[known.difficulty or "average"]
    return character.level(skill)


def roll_against(
    battle: Battle, ids: Collection[str], skill: str, modifier: int, table: Table, secret: bool = False
) -> Change:
    """Each figure rolls against an attribute or a skill."""
    events = []
    for figure in battle.in_order(ids):
        table.roll("check", figure.id, attempt, level(figure.character, skill) + modifier)
        headline = Checked(skill=skill, modifier=modifier)
        events.append(event(battle, headline, figure, facts=table.take_facts(), secret=secret))
    return Change(Msg("Roll dice"), battle, tuple(events))


def chance_to_make(score: int) -> Fraction:
    return Fraction(sum(count for total, count in ways(3).items() if margin(total, score) >= 0), 6**3)


def chance_to_win(score: int, other: int) -> Fraction:
    """The chance to win a quick contest outright. A tie counts for neither side."""
    throws = product(ways(3).items(), repeat=2)
    wins = sum(m * n for (ours, m), (theirs, n) in throws if margin(ours, score) > margin(theirs, other))
    return Fraction(wins, 6**6)


def quick_contest(
    battle: Battle,
    first: tuple[str, str, int],
    second: tuple[str, str, int],
    table: Table,
    secret: bool = False,
) -> Change:
    """Each side is a figure's id, an attribute or skill, and a modifier."""
    one, other = battle.figure(first[0]), battle.figure(second[0])
    scores = level(one.character, first[1]) + first[2], level(other.character, second[1]) + second[2]
    ours, theirs = contests.contest(table, one.id, scores[0], other.id, scores[1])
    lead = ours.margin - theirs.margin
    table.note(Wins(one.id if lead > 0 else other.id if lead else "", margin=abs(lead)))
    headline = Contested(skill=first[1], other_skill=second[1])
    return Change(
        Msg("Quick contest"), battle, (event(battle, headline, one, other, table.take_facts(), secret),)
    )
