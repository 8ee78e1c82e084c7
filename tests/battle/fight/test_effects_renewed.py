"""An effect that is laid on a figure which has it already."""

from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.actions.keep_spell import EndSpell
from tests.support.battles import duel
from tests.support.fights import do
from tests.support.guns import field, fire, gunner

SLEEP = {"effect": "unconscious", "duration": 9}


def mage(**spells):
    return {"fp": 30, "spells": [{"name": name, "level": 14} | spell for name, spell in spells.items()]}


def cast(start, *spells):
    for spell in spells:
        start = do(start, Cast("A", "B", spell=spell), force=True, skill=9)
    return start


def ended(start):
    return do(start, EndSpell("A", spell=start.figure("A").spells_on[0].id))


def test_a_second_dose_takes_the_place_of_the_first():
    numb = {"effect": {"name": "Numb", "turns": 3, "attack": -2}}
    once = fire(field(gunner(damage="1d pi", shots=2, follow_up=numb), [4, 6])).change.battle
    assert [effect.attack for effect in fire(once).change.battle.figure("B").effects] == [-2]


def test_a_spell_that_is_cast_again_on_one_subject_ends_the_first():
    ward = {"effect": {"dr": 2}, "duration": 9}
    twice = cast(duel(mage(Ward=ward, Skin=ward)), "Ward", "Skin", "Ward")
    assert [effect.name for effect in twice.figure("B").effects] == ["Skin", "Ward"]
    assert [on.name for on in twice.figure("A").spells_on] == ["Skin", "Ward"]


def test_a_sleep_that_is_cast_again_lasts_as_the_second_does():
    twice = cast(duel(mage(Sleep=SLEEP)), "Sleep", "Sleep")
    assert twice.figure("B").unconscious and not ended(twice).figure("B").unconscious


def test_one_under_two_sleeps_wakes_when_both_have_ended():
    both = cast(duel(mage(Sleep=SLEEP, Swoon=SLEEP)), "Sleep", "Swoon")
    assert ended(both).figure("B").unconscious and not ended(ended(both)).figure("B").unconscious


def test_no_sleep_that_ends_wakes_one_who_was_knocked_out_before_it():
    start = duel(mage(Sleep=SLEEP), b_state={"unconscious": True})
    assert ended(cast(start, "Sleep", "Sleep")).figure("B").unconscious
