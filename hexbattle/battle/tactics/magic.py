"""Which spell is worth a caster's next turns."""

from collections.abc import Iterator
from typing import NamedTuple

from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance
from hexbattle.battle.tactics.outlook import Outlook, Plan
from hexbattle.battle.tactics.worth import body_of, chance_of, sturdiness, worth_of_hit
from hexbattle.messages import Msg
from hexbattle.rules import derived
from hexbattle.rules.blasts import blast_radius
from hexbattle.rules.casting import Working, most_missile_energy
from hexbattle.rules.damage import Force, hit_on
from hexbattle.rules.ranges import range_penalty
from hexbattle.rules.spells import Spell

_FOES_WEIGHED = 2
_SPARE_FP = 4  # It keeps so many, since a tired figure moves and dodges at half.
_MOST_DICE = 3  # that it pays for in one spell
_UNDODGED = 0.6  # the share of missiles that are not dodged
_AFFLICTION, _BLESSING = 0.5, 0.06  # what a spell with no dice is worth, on a foe and on itself


class RatedSpell(NamedTuple):
    worth: float  # for each turn that it takes
    plan: Plan


def best_spell(outlook: Outlook) -> RatedSpell | None:
    figure = outlook.figure
    if not figure.character.spells or figure.missile or not outlook.foes:
        return None
    known = (spell for spell in figure.character.spells if not spell.asks)
    found = (rated for spell in known for rated in _rated(outlook, spell) if rated.worth > 0)
    return max(found, key=lambda rated: rated.worth, default=None)


def _rated(outlook: Outlook, spell: Spell) -> Iterator[RatedSpell]:
    battle, figure = outlook.battle, outlook.figure
    if not (spell.is_hostile or spell.heal or spell.effect) or not (working := _affordable(outlook, spell)):
        return
    for subject, worth, why in _uses(outlook, working):
        cast = Cast(figure.id, subject.id, spell=spell.name, energy=working.energy)
        if worth and (score := cast.score(battle)):
            chance, turns = chance_of(score.total), working.turns(figure.character)
            if spell.resist:
                defense = subject.character.attribute(spell.resist.attribute.lower()) + spell.resist.modifier
                chance *= chance_of(10 + score.total - defense)
            yield RatedSpell(chance * worth / (turns + (spell.kind == "missile")), Plan(cast, why))


def _uses(outlook: Outlook, working: Working) -> Iterator[tuple[Figure, float, Msg]]:
    """Each subject, with what the spell is worth if it takes."""
    battle, figure, spell = outlook.battle, outlook.figure, working.spell
    if spell.is_hostile:
        radius = blast_radius(working.damage) if working.damage else 0
        for foe in outlook.foes[:_FOES_WEIGHED]:
            is_apart = all(distance(foe, friend) > radius for friend in outlook.friends)
            if is_apart or spell.kind == "regular":
                yield foe, _harm(outlook, working, foe), Msg("the spell does more than a blow would")
    elif working.healing:
        for ally in outlook.allies:
            full = battle.full_hp(ally)
            if ally.is_fighting and 2 * ally.lost > full > 0:
                healed = min(ally.lost, working.healing.mean) / full
                yield ally, healed / 2, Msg("{name} is badly hurt", name=ally.name)
    elif all(on.name != spell.name for on in figure.spells_on) and spell.duration:
        yield figure, _BLESSING, Msg("there is time to prepare")


def _harm(outlook: Outlook, working: Working, foe: Figure) -> float:
    figure, rules, spell = outlook.figure, outlook.battle.rules, working.spell
    if working.damage is None:
        is_afflicted = foe.stunned or any(effect.turns is not None or effect.name for effect in foe.effects)
        return _AFFLICTION if spell.effect and not is_afflicted else 0
    hit = hit_on(foe, Force(working.damage), "torso", rules)
    worth = worth_of_hit(body_of(foe.character), rules, hit, sturdiness(foe, rules))
    if spell.kind == "missile":
        skill = figure.character.level(spell.skill) + range_penalty(distance(figure, foe))
        return worth * chance_of(skill) * _UNDODGED
    return worth


def _affordable(outlook: Outlook, spell: Spell) -> Working | None:
    """With as much energy as is of use and as it can spare."""
    figure = outlook.figure
    most = min(spell.most_energy, _MOST_DICE * spell.per) if spell.damage or spell.heal else spell.cost.least
    if spell.kind == "missile":
        most = min(most, most_missile_energy(figure.character))
    spare = max(0, derived.fp(figure, outlook.battle.rules) - _SPARE_FP)
    workings = (
        Working(spell, energy, 1, 0)
        for energy in range(max(most, spell.cost.least), spell.cost.least - 1, -1)
    )
    return next((working for working in workings if working.cost <= spare), None)
