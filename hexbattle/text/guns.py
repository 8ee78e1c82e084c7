"""Bursts, blasts and follow-ups in words."""

from typing import assert_never

from hexbattle.rules.arms import Damage
from hexbattle.rules.equipment import FollowUp, Mode
from hexbattle.rules.gun_facts import (
    Afflicted,
    BurstLanded,
    Caught,
    Dives,
    FollowsUp,
    GunFact,
    RolledForAll,
    Scatters,
)
from hexbattle.text.catalog import later, tr, trn
from hexbattle.text.labels import for_turns, injury_text, named, state_name
from hexbattle.text.wording import notation

_SHAPES = {"blast": later("the blast"), "area": later("in the area"), "cone": later("in the cone")}


def gun_fact(fact: GunFact) -> str:
    match fact:
        case BurstLanded():
            shots = trn("{n} shot", "{n} shots", fact.shots)
            return f"{shots}, {trn('{n} hit', '{n} hits', fact.hits)}" if fact.hits else shots
        case FollowsUp(resist=None):
            return tr("follow-up")
        case FollowsUp():
            return tr("follow-up, resisted by {roll}", roll=notation(fact.resist))
        case Afflicted():
            return for_turns(state_name("named", fact.name), fact.turns)
        case Scatters():
            return tr("lands {yards} yd off", yards=fact.yards)
        case RolledForAll():
            return tr("damage {dice}: {amount}", dice=notation(fact.dice), amount=fact.amount)
        case Dives():
            return tr("dives a hex away") if fact.gets_away else tr("drops on the spot")
        case _:
            assert_never(fact)


def shape_name(shape: str) -> str:
    return named(_SHAPES, shape)


def caught(victim: Caught) -> str:
    """`the blast at 2 yd — injury 3`."""
    cause = shape_name(victim.shape)
    if victim.shape == "blast" and victim.yards:
        cause = tr("the blast at {yards} yd", yards=victim.yards)
    return f"{cause} — {injury_text(victim.injury)}"


def follow_up_text(follow_up: FollowUp) -> str:
    """`then 2d tox, stunned, unless HT-2`."""
    effect = follow_up.effect
    does = [notation(follow_up.damage)] if follow_up.damage else []
    if effect:
        does.append(state_name(effect) if isinstance(effect, str) else state_name(effect.kind, effect.name))
    text = tr("then {what}", what=", ".join(does)) if does else tr("follow-up")
    return (
        tr("{what}, resisted by {roll}", what=text, roll=notation(follow_up.resist))
        if follow_up.resist
        else text
    )


def damage_text(damage: Damage | None, mode: Mode) -> str:
    """For a list. A gaze has a follow-up in place of damage, and a mode with neither is asked about."""
    if damage:
        return notation(damage)
    return follow_up_text(mode.follow_up) if mode.follow_up else "?"


def extras(mode: Mode) -> list[str]:
    """What a mode does beyond its damage and range, for a line that lists it."""
    found = [
        tr("RoF {rate}", rate=str(mode.rof)) if mode.rof.is_burst else "",
        tr("area {size}", size=mode.area) if mode.area else "",
        tr("cone {yards} yd wide", yards=mode.cone) if mode.cone else "",
        follow_up_text(mode.follow_up) if mode.follow_up and mode.damage else "",
    ]
    return list(filter(None, found))
