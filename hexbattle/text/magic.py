"""Spells, First Aid and rest in words."""

from typing import assert_never

from hexbattle.battle.magic_headlines import (
    FirstAidGiven,
    MagicHeadline,
    Rested,
    SpellCast,
    SpellEnded,
    SpellMaintained,
    SpellStruck,
    TiredByFight,
)
from hexbattle.rules.magic_facts import (
    Backfire,
    HealingRolled,
    MagicFact,
    Mishap,
    MissileInHand,
    SpellLost,
    ToResist,
)
from hexbattle.rules.recovery import DAY, HOUR
from hexbattle.text.catalog import later, tr, trn
from hexbattle.text.isolation import isolated, toward
from hexbattle.text.labels import brief_injury, maneuver_name
from hexbattle.text.wording import notation, signed, term

MISHAPS: dict[Mishap, str] = {
    "caller": later("something from elsewhere hears the spell, and comes to see who called"),
    "drained": later("the spell drinks on: the caster loses 1d more FP"),
    "reversed": later("the spell does the opposite of what was meant"),
    "on_caster": later("the spell turns on its caster; a helpful one goes to the nearest foe"),
    "on_friend": later("the spell leaps to whoever stands nearest to its subject"),
    "fizzle": later("sparks, smoke and a bang that is heard far off, and nothing worse"),
    "dazzle": later("a flash dazzles the caster, who is at −3 to everything next turn"),
    "stun": later("the recoil stuns the caster"),
    "burn": later("the energy bursts in the caster's hands, for 1d of burning"),
    "forgotten": later("the spell slips from the caster's mind until after a night's sleep"),
}


def magic_fact(fact: MagicFact) -> str:
    match fact:
        case SpellLost():
            return tr("loses the spell: {spell}", spell=term(fact.spell))
        case Backfire():
            return tr("a backfire, if you like: {mishap}", mishap=tr(MISHAPS.get(fact.mishap, fact.mishap)))
        case ToResist():
            return tr("needs a margin of {margin} to resist", margin=fact.margin)
        case HealingRolled():
            return tr("{dice} rolls {amount}", dice=notation(fact.dice), amount=fact.amount)
        case MissileInHand() if fact.damage:
            return tr("in hand: {damage}", damage=notation(fact.damage))
        case MissileInHand():
            return tr("in hand")
        case _:
            assert_never(fact)


def magic_headline(what: MagicHeadline) -> str:
    match what:
        case SpellCast():
            return _cast(what) if what.spell else maneuver_name("concentrate")
        case SpellStruck():
            name, result = what.spell or what.known_as, spell_outcome(what)
            name = isolated(term(name)) if name else tr("a spell")
            return f"{name} — {result}" if result else name
        case SpellMaintained():
            return tr("maintains: {spell}", spell=term(what.spell))
        case SpellEnded():
            return tr("{effect} ends", effect=term(what.spell))
        case FirstAidGiven():
            return tr("First Aid") + (" — " + tr("HP {hp}", hp=signed(what.hp)) if what.hp else "")
        case TiredByFight():
            return tr("fatigue from the fight")
        case Rested():
            return tr("rests for {time}", time=rest_time(what.minutes))
        case _:
            assert_never(what)


def spell_outcome(what: SpellStruck) -> str:
    """In a word or two, to float over the subject."""
    if what.is_resisted:
        return tr("resisted")
    if what.injury is not None:
        return brief_injury(what.injury)
    return signed(what.healed) if what.healed else ""


def rest_time(minutes: int) -> str:
    if minutes % DAY == 0:
        return trn("{n} day", "{n} days", minutes // DAY)
    if minutes % HOUR == 0:
        return tr("{n} h", n=minutes // HOUR)
    return tr("{n} min", n=minutes)


def _cast(cast: SpellCast) -> str:
    name = isolated(term(cast.spell or ""))
    parts = [toward(name, cast.subject) if cast.subject else name]
    if cast.energy is not None:
        parts.append(tr("energy {energy}", energy=cast.energy))
    if cast.radius:
        parts.append(tr("radius {radius}", radius=cast.radius))
    if cast.result == "casting":
        result = tr("turn {turn} of {turns}", turn=cast.turn, turns=cast.turns)
    else:
        result = tr("the spell is cast") if cast.result == "success" else tr("the spell fails")
    return f"{', '.join(parts)} — {result}"
