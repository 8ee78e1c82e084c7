"""The GM's own rolls: against an attribute or a skill, and quick contests."""

from collections.abc import Collection
from fractions import Fraction
from itertools import product

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Checked, Contested
from hexbattle.messages import Msg
from hexbattle.rules import contests
from hexbattle.rules.dice import ways
from hexbattle.rules.facts import Wins
from hexbattle.rules.modifiers import score_of
from hexbattle.rules.names import name_id
from hexbattle.rules.roll_kinds import RollKind
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.skills import ATTRIBUTES, default_of, described
from hexbattle.rules.success import attempt, ways_to_make
from hexbattle.rules.table import Table


def own_level(figure: Figure, skill: str, rules: RuleSet) -> int:
    """For a roll of the figure's own doing: shock lowers one of DX or IQ, and Fit helps one of HT."""
    character = figure.character
    known = character.learned(skill)
    attribute = name_id(skill) if name_id(skill) in ATTRIBUTES else known and described(known).attribute
    kinds: dict[object, RollKind] = {"dx": "skill", "iq": "skill", "ht": "ht"}
    kind = kinds.get(attribute or default_of(name_id(skill))[0])
    return score_of(figure, kind, character.level(skill), rules).total if kind else character.level(skill)


def roll_against(
    battle: Battle, ids: Collection[str], skill: str, modifier: int, table: Table, secret: bool = False
) -> Change:
    """Each figure rolls against an attribute or a skill."""
    events = []
    for figure in battle.in_order(ids):
        table.roll("check", figure.id, attempt, own_level(figure, skill, battle.rules) + modifier)
        headline = Checked(skill=skill, modifier=modifier)
        events.append(event(battle, headline, figure, facts=table.take_facts(), secret=secret))
    return Change(Msg("Roll dice"), battle, tuple(events))


def chance_to_make(score: int) -> Fraction:
    return Fraction(ways_to_make(score), 6**3)


def chance_to_win(score: int, other: int) -> Fraction:
    """The chance to win a quick contest outright. A tie counts for neither side."""
    throws = product(ways(3).items(), repeat=2)
    wins = sum(m * n for (ours, m), (theirs, n) in throws if score - ours > other - theirs)
    return Fraction(wins, 6**6)


def contest_scores(
    battle: Battle, first: tuple[str, str, int], second: tuple[str, str, int]
) -> tuple[int, int]:
    """The first figure starts the contest, so only its shock counts."""
    one, other = battle.figure(first[0]), battle.figure(second[0])
    theirs = own_level(other.but(shock=0), second[1], battle.rules)
    return own_level(one, first[1], battle.rules) + first[2], theirs + second[2]


def quick_contest(
    battle: Battle,
    first: tuple[str, str, int],
    second: tuple[str, str, int],
    table: Table,
    secret: bool = False,
) -> Change:
    """Each side is a figure's id, an attribute or skill, and a modifier."""
    one, other = battle.figure(first[0]), battle.figure(second[0])
    scores = contest_scores(battle, first, second)
    ours, theirs = contests.contest(table, one.id, scores[0], other.id, scores[1])
    lead = ours.margin - theirs.margin
    table.note(Wins(one.id if lead > 0 else other.id if lead else "", margin=abs(lead)))
    headline = Contested(skill=first[1], other_skill=second[1])
    return Change(
        Msg("Quick contest"), battle, (event(battle, headline, one, other, table.take_facts(), secret),)
    )
