"""The contests of a hold: what each side rolls against, and by how much the one who starts it wins."""

from typing import NamedTuple

from hexbattle.messages import Msg
from hexbattle.rules.arms import Damage
from hexbattle.rules.character import Character
from hexbattle.rules.contests import contest
from hexbattle.rules.damage import Force, Hit, hit_on
from hexbattle.rules.dice import Dice
from hexbattle.rules.facts import ScoreUsed, Wins
from hexbattle.rules.fighter import Fighter, GripPart
from hexbattle.rules.locations import locations
from hexbattle.rules.modifiers import modifiers, score_of
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score, score
from hexbattle.rules.table import Table

GRIP_PARTS: dict[GripPart, Msg] = {
    "torso": Msg("torso"),
    "arm": Msg("arm"),
    "leg": Msg("leg"),
    "neck": Msg("neck"),
}
TO_GRIP: dict[GripPart, int] = {"torso": 0, "arm": -1, "leg": -1, "neck": -3}
GRAPPLING_SKILLS = ("DX", "Judo", "Wrestling", "Sumo Wrestling")
_FIRST_GRAB = 3  # to the grappler, where a grapple is a contest
_PER_SIZE = 3
_RUN_UP, _RUN_UP_HEXES = 2, 2


class Contest(NamedTuple):
    """A quick contest, ready for the dice. The first fighter starts it."""

    who: str
    score: Score
    foe: str
    resistance: Score

    def lead(self, table: Table) -> int:
        """By how much the first wins: 0 for a tie, and negative if it loses."""
        for who, rated in ((self.who, self.score), (self.foe, self.resistance)):
            if rated.modifiers:
                table.note(ScoreUsed(who, rated.base, rated.modifiers))
        return table.stage(_lead, self.who, self.score.total, self.foe, self.resistance.total)


def _lead(table: Table, who: str, own: int, foe: str, other: int) -> int:
    ours, theirs = contest(table, who, own, foe, other)
    lead = ours.margin - theirs.margin
    table.note(Wins(who if lead > 0 else foe if lead else "", margin=abs(lead)))
    return lead


def grappling_skill(character: Character) -> int:
    return max(map(character.level, GRAPPLING_SKILLS))


def grapple(grappler: Fighter, foe: Fighter, rules: RuleSet) -> Contest:
    """For the rules in which a grapple is no attack roll. Being held hinders it as it does any attack."""
    held = modifiers(grappler, "melee", rules).get("held", 0)
    skill = score_of(
        grappler, "skill", grappling_skill(grappler.character), rules, first_grab=_FIRST_GRAB, held=held
    )
    return Contest(grappler.id, skill, foe.id, _plain(grappling_skill(foe.character)))


def break_free(captive: Fighter, holder: Fighter, rules: RuleSet) -> Contest:
    book, grip = rules.book, holder.grip
    has_both = grip is not None and len(grip.hands) == 2
    if grip and grip.pins:
        bonus = {"pin": book.two_handed_pin if has_both else book.one_handed_pin}
    else:
        bonus = {"two_hands": book.two_handed_hold if has_both else 0}
    return Contest(captive.id, _strength(captive), holder.id, _strength(holder, **bonus))


def takedown(holder: Fighter, foe: Fighter, rules: RuleSet) -> Contest:
    skill = score_of(holder, "skill", grappling_skill(holder.character), rules)
    resistance = _strength(foe)
    if rules.book.skill_resists_takedown:
        resistance = _better(resistance, _plain(grappling_skill(foe.character)))
    return Contest(holder.id, _better(_strength(holder), skill), foe.id, resistance)


def pin(holder: Fighter, foe: Fighter, _rules: RuleSet) -> Contest:
    larger_by = _PER_SIZE * (holder.character.size - foe.character.size)
    ours, theirs = _strength(holder, larger=max(0, larger_by)), _strength(foe, larger=max(0, -larger_by))
    return Contest(holder.id, ours, foe.id, theirs)


def strangle(holder: Fighter, foe: Fighter, rules: RuleSet) -> Contest:
    resistance = score_of(foe, "ht", foe.character.ht, rules)
    if rules.book.st_resists_strangling:
        resistance = _better(resistance, _strength(foe))
    return Contest(holder.id, _strength(holder), foe.id, resistance)


def strangling(foe: Fighter, lead: int, rules: RuleSet) -> Hit:
    """Where the neck is no hit location, the lead is the injury, whatever the DR."""
    force = Force(Damage(None, Dice(0, lead), "cr"))
    if "neck" in locations(foe, rules):
        return hit_on(foe, force, "neck", rules)
    return hit_on(foe, force._replace(skips_dr=True), "torso", rules)


def collide(slammer: Fighter, foe: Fighter, rules: RuleSet) -> Contest:
    """The first contest of a slam that is no attack roll."""
    skill = score_of(slammer, "skill", slammer.character.dx, rules)
    return Contest(slammer.id, skill, foe.id, _plain(foe.character.dx))


def overbear(slammer: Fighter, foe: Fighter, hexes_run: int) -> Contest:
    """And its second."""
    run_up = _RUN_UP if hexes_run >= _RUN_UP_HEXES else 0
    return Contest(slammer.id, _strength(slammer, run_up=run_up), foe.id, _strength(foe))


def _strength(fighter: Fighter, **more: int) -> Score:
    character = fighter.character
    training = min(2, max(0, character.level("Wrestling") - character.dx))
    return score(character.st, {"wrestling": training, **more}, {})


def _plain(level: int) -> Score:
    return Score(level, {})


def _better(one: Score, other: Score) -> Score:
    return max(one, other, key=lambda rated: rated.total)
