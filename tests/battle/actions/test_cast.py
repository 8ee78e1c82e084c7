"""Spells, rule by rule. A casts; B stands next to it unless a test says otherwise."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from pydantic import ValidationError

from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.actions.keep_spell import EndSpell, Maintain
from hexbattle.battle.actions.listing import actions_of
from hexbattle.battle.actions.maneuvers import DoNothing
from hexbattle.battle.fight import ending, roster, rulings
from hexbattle.battle.players.witness import witnessed
from hexbattle.battle.sight.light import light_at
from hexbattle.battle.tactics.next_step import next_action
from hexbattle.hexes import Hex
from hexbattle.messages import Problem, Refusal
from hexbattle.rules import derived, hands
from hexbattle.rules.conditions import conditions
from hexbattle.rules.dice import ways
from hexbattle.rules.spells import Spell
from hexbattle.text import say
from hexbattle.text.events import details, headline
from tests.support.battles import SWORD, battle, figure, twin
from tests.support.fights import after_turns, dice, do, fight

FIREBALL = {"kind": "missile", "cost": "1-9", "damage": "1d+1 burn", "range": "25/50", "acc": 1}
WARD = {"duration": 2, "maintain": 2, "cost": 3, "effect": {"dr": 2}}


def scene(spell, yards=1, a=(), b=(), a_state=(), b_state=(), others=(), map=None, edition="4e", **rules):
    mage = {"dx": 14, "fp": 30, "spells": [{"name": "S", "level": 14} | spell]} | dict(a)
    return battle(
        figure("A", [2, 6], "party", mage, **dict(a_state)),
        figure("B", [2 + yards, 6], "foes", {"hp": 30} | dict(b), facing=3, **dict(b_state)),
        *others,
        rules={"edition": edition} | rules,
        map=map,
    )


def cast(on, target="B", place=None, energy=None, radius=None, force=False, **rolls):
    action = Cast("A", None if place else target, place and Hex(*place), "S", energy, radius)
    return action.perform(on, dice(**{"skill": 9} | rolls), force, any_turn=True)


def after(*given, **more):
    return cast(*given, **more).change.battle


def spent(outcome):
    return outcome.change.battle.figure("A").fatigue


def told(outcome):
    return " | ".join(part for event in outcome.change.events for part in (headline(event), *details(event)))


@pytest.mark.parametrize(
    ("spell", "turns"),
    [
        ({}, 1),
        ({"time": 3}, 3),
        ({"time": 3, "level": 19}, 3),
        ({"time": 3, "level": 20}, 2),
        ({"level": 25}, 1),
    ],
)
def test_the_roll_comes_at_the_end_of_the_last_turn(spell, turns):
    on = scene(spell | {"cost": 5})
    for _ in range(turns - 1):
        outcome = cast(on)
        assert (outcome.result, outcome.skill, spent(outcome)) == ("casting", None, 0)
        assert outcome.change.battle.figure("A").maneuver == "concentrate"
        on = after_turns(outcome.change.battle, 2)
        assert next_action(on, on.figure("A")) == Cast("A", "B", spell="S")
    assert cast(on).result == "success"
    assert after(on).figure("A").casting is None


@pytest.mark.parametrize(
    ("magery", "energy", "turns"), [(None, 3, 3), (0, 2, 2), (2, 2, 1), (2, 3, 2), (2, 6, 3), (3, 9, 3)]
)
def test_a_missile_grows_by_magery_whatever_its_level(magery, energy, turns):
    on = scene(
        FIREBALL | {"level": 20, "time": 9}, a={"traits": [] if magery is None else [f"magery {magery}"]}
    )
    results = []
    for turn in range(turns):
        outcome = cast(on, energy=None if turn else energy)
        on, results = outcome.change.battle, [*results, outcome.result]
    assert results == ["casting"] * (turns - 1) + ["success"]
    assert str(on.figure("A").missile.modes[0].damage) == f"{energy}d+{energy} burn"


def test_a_missile_holds_three_times_magery_unless_the_gm_insists():
    on = scene(FIREBALL, a={"traits": ["magery 2"]})
    with pytest.raises(Refusal, match="at most 6"):
        cast(on, energy=7)
    assert cast(on, energy=7, force=True).result == "casting"


def test_other_energy_or_another_maneuver_starts_the_casting_afresh():
    begun = after(scene({"time": 2, "cost": "1-3"}), energy=2)
    assert cast(begun, energy=3).result == "casting"
    assert cast(do(after_turns(begun, 2), DoNothing("A"))).result == "casting"
    assert after_turns(begun, 3).figure("A").casting is None
    assert spent(cast(begun)) == 2


@pytest.mark.parametrize(
    ("rolls", "choices", "asked", "is_kept"),
    [
        ({"attack": 16}, {}, 0, True),  # a miss needs no defense
        ({"defense": 4, "concentration": 7}, {}, 1, True),
        ({"defense": 4, "concentration": 8}, {}, 1, False),
        ({"damage": 1, "concentration": 7}, {"defense": "none"}, 1, True),
        ({"damage": 1, "concentration": 8}, {"defense": "none"}, 1, False),
        ({"damage": 1, "concentration": 7}, {}, 1, True),  # one roll for a blow that is dodged in vain
        ({"damage": 6, "knockdown": 12}, {"defense": "none"}, 0, False),  # stunned
    ],
)
def test_a_caster_who_is_hurt_or_defends_rolls_will_less_3(rolls, choices, asked, is_kept):
    begun = after(scene({"time": 3}, b=twin(SWORD)))
    fought = fight(begun, rolls, by="B", on="A", **choices)
    assert fought.rolls.count("concentration") == asked
    assert fought.scores.get("concentration", 7) == 7
    assert (fought.target.casting is not None) == is_kept


def test_a_caster_whom_the_gm_stuns_loses_the_spell():
    begun = after(scene({"time": 3}))
    assert rulings.set_flag(begun, ["A"], "stunned", True, dice()).battle.figure("A").casting is None


@pytest.mark.parametrize(
    ("setting", "skill"),
    [
        ({}, 14),
        ({"yards": 0}, 14),
        ({"yards": 2}, 12),
        ({"yards": 7}, 7),
        ({"a_state": {"shock": 2}}, 12),
        ({"b": {"traits": ["magic_resistance 3"]}}, 11),
    ],
)
def test_the_roll_of_a_regular_spell(setting, skill):
    assert cast(scene({}, **setting)).skill == skill


@pytest.mark.parametrize(("q", "radius", "skill"), [(2, 1, 14), (3, 1, 13), (8, 3, 10), (4, 5, 14)])
def test_an_area_is_at_minus_1_a_yard_to_its_nearest_hex(q, radius, skill):
    on = scene({"kind": "area"}, b={"traits": ["magic_resistance 3"]})
    assert cast(on, place=(q, 6), radius=radius).skill == skill


def test_each_spell_that_is_on_gives_minus_1_until_it_ends():
    on = after(after(scene(WARD)), target="A")
    assert cast(on).skill == 12
    assert cast(do(on, EndSpell("A", spell="s1"))).skill == 13
    assert cast(after(scene({"effect": {"dr": 1}}))).skill == 14  # with no duration it is never on


def test_healing_is_harder_for_each_earlier_casting_on_that_patient():
    on = after(after(scene({"heal": 2}, b_state={"hp": 5})), skill=16)
    assert (cast(on).skill, cast(on, target="A").skill) == (8, 14)
    assert cast(ending.end_fight(on).battle).skill == 8


@pytest.mark.parametrize(
    ("spell", "setting", "choices", "cost"),
    [
        ({"cost": 4}, {}, {}, 4),
        ({"cost": "2-5"}, {}, {}, 2),
        ({"cost": 4, "level": 15}, {}, {}, 3),
        ({"cost": 4, "level": 19}, {}, {}, 3),
        ({"cost": 4, "level": 20}, {}, {}, 2),
        ({"cost": 2, "level": 30}, {}, {}, 0),
        ({"cost": 2, "level": 15}, {"b": {"size": 2}}, {}, 5),
        ({"cost": 2}, {"b": {"size": -2}}, {}, 2),
        ({"cost": 2, "level": 15}, {"yards": 3}, {}, 1),  # by the level, not by the roll's score
        ({"cost": 2, "level": 15, "kind": "area"}, {"b": {"size": 2}}, {"radius": 3}, 5),
        ({"cost": 4}, {}, {"skill": 4}, 0),
        ({"cost": 4}, {}, {"skill": 15}, 1),
        ({"cost": 1, "level": 15}, {}, {"skill": 16}, 0),
        ({"cost": 4, "level": 15}, {}, {"skill": 17}, 3),
        ({"cost": 4, "level": 16}, {}, {"skill": 17}, 1),
        ({"cost": 4}, {"yards": 10}, {"skill": 14}, 4),  # missed by 10
        ({"cost": 4, "resist": "HT"}, {}, {"resist": 3}, 4),
        ({"cost": 4}, {"a": {"fp": 0}}, {}, 0),
    ],
)
def test_the_cost(spell, setting, choices, cost):
    assert spent(cast(scene(spell, **setting), **choices)) == cost


def test_a_critical_failure_suggests_a_backfire_and_plays_none_of_it():
    on = scene({"damage": "1d burn"})
    said = {told(cast(on, skill=18, backfire=total)).partition("if you like: ")[2] for total in range(3, 19)}
    assert len(said) == 10 and "" not in said
    assert [f.lost for f in after(on, skill=18).figures] == [0, 0]


def test_a_spell_can_cost_the_caster_hp_and_its_consciousness_and_still_works():
    done = after(scene({"cost": 6, "heal": 1}, a={"fp": 3}, b_state={"hp": 5}))
    assert (derived.fp(done.figure("A"), done.rules), done.figure("A").lost) == (-3, 3)
    assert (done.figure("A").collapsed, done.hp(done.figure("B"))) == (True, 11)


@pytest.mark.parametrize(
    ("level", "b", "skill", "resist", "result"),
    [
        (14, {}, 10, 6, "resisted"),  # a tie
        (14, {}, 10, 7, "success"),
        (14, {}, 4, 3, "success"),  # a critical success
        (20, {}, 10, 4, "resisted"),  # as if 16
        (20, {}, 10, 5, "success"),
        (20, {"ht": 18}, 10, 10, "resisted"),  # as if 18
        (20, {"ht": 18}, 10, 11, "success"),
        (14, {"traits": ["magic_resistance 2"]}, 10, 10, "resisted"),  # 12 against 12
        (14, {"traits": ["magic_resistance 2"]}, 10, 11, "success"),
        (14, {"traits": ["fit 1"]}, 10, 7, "resisted"),
    ],
)
def test_resistance(level, b, skill, resist, result):
    outcome = cast(
        scene({"level": level, "resist": "HT", "effect": "stunned"}, b=b), skill=skill, resist=resist
    )
    assert outcome.result == result
    assert outcome.change.battle.figure("B").stunned == (result == "success")


def test_the_players_are_not_told_of_a_success_when_the_resistance_has_lost():
    on = scene({"level": 16, "resist": "HT", "effect": "stunned"})
    told = witnessed(on, cast(on, skill=8, resist=9).change).events[-1].seen
    assert "resistance 9" in details(told)[0].split(" · ")


@pytest.mark.parametrize(("level", "will", "against"), [(14, 10, 0), (21, 12, 1), (21, 19, 0), (5, 3, 0)])
def test_the_odds_of_a_resisted_spell_are_those_of_every_throw_of_the_dice(level, will, against):
    traits = [f"magic_resistance {against}"] if against else []
    spell = {"level": level, "resist": "Will-1", "damage": "1d cut"}
    on = scene(spell, b={"will": will, "dr": 2, "traits": traits})
    results, injuries = Counter(), Counter()
    for (skill, one), (resist, other), die in product(ways(3).items(), ways(3).items(), range(1, 7)):
        outcome, chance = cast(on, skill=skill, resist=resist, damage=die), Fraction(one * other, 6**7)
        results[outcome.result] += chance
        injuries[outcome.change.battle.figure("B").lost] += chance
    odds = Cast("A", "B", spell="S").odds(on)
    assert (odds.results, odds.injury) == (results, injuries)


def test_the_odds_of_a_resisted_area_are_those_of_every_throw_of_the_dice():
    on = scene(
        {"kind": "area", "resist": "HT", "effect": "stunned", "level": 18},
        yards=3,
        others=[figure("C", [6, 6], "party", {"ht": 13})],
    )
    results, stunned = Counter(), Counter()
    for (skill, a), (first, b), (second, c) in product(ways(3).items(), repeat=3):
        outcome = cast(on, place=(6, 6), radius=2, skill=skill, resist=[first, second])
        results[outcome.result] += Fraction(a * b * c, 6**9)
        stunned.update({f.id: Fraction(a * b * c, 6**9) for f in outcome.change.battle.figures if f.stunned})
    odds = Cast("A", None, Hex(6, 6), "S", radius=2).odds(on)
    assert odds.results == results
    assert {key: victim.success for key, victim in odds.victims.items()} == stunned


def test_damage_is_for_each_point_strikes_the_torso_meets_dr_and_is_not_defended():
    outcome = cast(scene({"cost": "1-3", "damage": "1d-1 cut"}, b=twin()), energy=2, damage=8, defense=3)
    assert outcome.change.battle.figure("B").lost == 6
    assert "2d−2 rolls 6 cut − DR 2 = 4, ×1.5 = 6" in told(outcome).replace("d-", "d−")
    assert after(scene({"cost": 3, "damage": "1d burn"}, damage="fixed")).figure("B").lost == 11


def test_an_area_rolls_once_for_friend_and_foe_and_a_wall_shields():
    others = [figure("C", [6, 6], "party", {"dr": 1}), figure("D", [7, 6]), figure("E", [4, 6])]
    wall = {"walls": [{"from": [7.5, 0], "to": [7.5, 12]}]}
    on = scene({"kind": "area", "cost": 2, "damage": "1d burn"}, yards=3, others=others, map=wall)
    outcome = cast(on, place=(5, 6), radius=2, damage=[4, 12])
    assert [f.lost for f in outcome.change.battle.figures] == [0, 4, 3, 0, 0]
    assert len(outcome.change.events) == 3 and Hex(6, 6) in outcome.change.blast


def test_an_area_that_knocks_back_still_shows_the_hexes_that_it_swept():
    on = scene({"kind": "area", "cost": 2, "damage": "2d cr"}, yards=4, knockback=True)
    change = cast(on, place=(5, 6), radius=2, damage=24).change
    assert change.battle.figure("B").hex != Hex(6, 6)
    assert set(change.blast) == set(Hex(5, 6).within(1))


@pytest.mark.parametrize(("heal", "hp", "healed"), [(2, 5, 11), ("1d", 5, 15), ("1d-1", 5, 12), (2, 28, 30)])
def test_healing_is_a_number_or_dice_and_stops_at_full_hp(heal, hp, healed):
    done = after(scene({"cost": "1-4", "heal": heal}, b_state={"hp": hp}), energy=3, healing=10)
    assert done.hp(done.figure("B")) == healed


def test_a_missile_is_a_weapon_with_one_shot_that_never_lies_on_the_ground():
    held = after(scene(FIREBALL, yards=2, a={"weapons": [SWORD]}))
    assert [weapon.name for weapon in hands.at_hand(held.figure("A"), held.rules)][:2] == ["S", "Broadsword"]
    assert held.figure("A").character == scene(FIREBALL, a={"weapons": [SWORD]}).figure("A").character
    thrown = fight(held, {"damage": 4}, defense="none")
    assert (thrown.scores["attack"], thrown.injury, thrown.attacker.missile) == (10, 5, None)  # DX-4
    for total in range(3, 19):
        fumbled = fight(held, {"attack": 18, "fumble": total})
        assert fumbled.attacker.missile is None and "self_injury" not in fumbled.rolls
        assert "S" not in [item.weapon.name for item in fumbled.battle.dropped]
    assert ending.end_fight(held).battle.figure("A").missile is None
    assert after(scene(FIREBALL), skill=16).figure("A").missile is None


def test_a_missile_cannot_be_thrown_twice_in_an_all_out_attack():
    held = after(scene(FIREBALL, yards=2, edition="3e"))
    with pytest.raises(Refusal):
        fight(held, all_out="double")


def test_a_spell_runs_out_as_its_casters_turn_begins_and_is_maintained_or_lapses():
    on = after(scene(WARD | {"level": 15}))
    assert "spell_on" in conditions(on.figure("A"), on.rules) and on.figure("B").effects[0].dr == 2
    assert Maintain.urgent(after_turns(on, 3), after_turns(on, 3).figure("A")) is None
    due = after_turns(on, 4)
    question = next_action(due, due.figure("A"))
    assert question == Maintain("A", spell="s1")
    kept = do(due, question)
    assert (kept.figure("A").fatigue, kept.figure("A").has_acted) == (2 + 1, False)
    assert after_turns(kept, 3).figure("B").effects
    for ended in (after_turns(due), do(due, question.choose(due, "answer", "end"))):
        assert (ended.figure("A").spells_on, ended.figure("B").effects) == ((), ())


@pytest.mark.parametrize(("maintain", "cost"), [(1, 2), ("half", 4), ("same", 8), (0, 0)])
def test_maintenance_is_reckoned_like_the_cost(maintain, cost):
    on = scene({"kind": "area", "level": 15, "cost": 3, "duration": 5, "maintain": maintain})
    assert after(on, place=(4, 6), radius=3).figure("A").spells_on[0].maintain == cost


def test_a_spell_that_cannot_be_maintained_or_whose_caster_is_down_just_ends():
    assert after_turns(after(scene(WARD | {"maintain": None})), 4).figure("B").effects == ()
    fallen = rulings.set_flag(after(scene(WARD)), ["A"], "unconscious", True, dice()).battle
    assert after_turns(fallen, 2).figure("B").effects
    assert after_turns(fallen, 3).figure("B").effects == ()


@pytest.mark.parametrize("condition", ["unconscious", "blinded"])
def test_a_condition_ends_with_its_spell(condition):
    on = after(scene({"duration": 9, "effect": condition}))
    assert condition in conditions(on.figure("B"), on.rules)
    ended = do(on, EndSpell("A", spell="s1"))
    assert condition not in conditions(ended.figure("B"), on.rules)


def test_a_spell_ends_with_its_effect_its_caster_or_the_fight_and_a_copy_shares_none():
    on = after(scene(WARD))
    lifted = rulings.remove_effect(on, "B", on.figure("B").effects[0]).battle
    assert (lifted.figure("A").spells_on, lifted.figure("B").effects) == ((), ())
    assert roster.remove(on, ["A"], dice()).battle.figure("B").effects == ()
    assert [(f.spells_on, f.effects) for f in ending.end_fight(on).battle.figures] == [((), ())] * 2
    copies = roster.add(on, [f.but(hex=Hex(9, n)) for n, f in enumerate(on.figures)]).battle.figures[2:]
    assert [(f.spells_on, f.effects) for f in copies] == [((), ())] * 2


def test_a_light_shines_on_a_figure_or_a_hex():
    on = scene({"duration": 9, "light": 2}, map={"light": -9, "lighting": True})
    assert light_at(after(on, target="A"), Hex(4, 6)) == 0
    lit = after(on, place=(6, 6))
    assert (light_at(lit, Hex(8, 6)), light_at(do(lit, EndSpell("A", spell="s1")), Hex(8, 6))) == (0, -9)
    assert light_at(lit.with_figures(lit.figure("A").but(hidden=True)), Hex(8, 6)) == -9


def test_what_the_sheet_does_not_give_is_asked_once_and_remembered():
    on = scene({"asks": ["cost", "time", "duration", "maintain"], "notes": "Varies"})
    asked = Cast("A", "B", spell="S")
    assert [choice.key for choice in asked.choices(on)] == ["spell", "energy", "time", "duration", "maintain"]
    done = do(on, Cast("A", "B", None, "S", 4, None, 1, 30, 2), skill=9)
    assert done.figure("A").character.spells == (
        Spell(name="S", level=14, cost=4, duration=30, maintain=2, notes="Varies"),
    )
    assert (done.figure("A").fatigue, [c.key for c in asked.choices(done)]) == (4, ["spell", "energy"])


def test_the_list_has_each_spell_with_its_level_cost_and_time_aimed_at_the_likeliest():
    spells = [
        {"name": "Mend", "level": 15, "cost": "1-4", "heal": 2},
        {"name": "Bolt", "level": 12} | FIREBALL,
    ]
    on = scene({}, a={"spells": spells}, others=[figure("C", [2, 7], hp=3)])
    entries = [action for action in actions_of(on, on.figure("A")) if isinstance(action, Cast)]
    assert [(say(entry.title(on)), say(entry.detail(on))) for entry in entries] == [
        ("Mend: C", "level 15 · 0–3 FP · 1 turn"),
        ("Bolt", "level 12 · 1–3 FP · 1–3 turns"),
    ]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"cost": 10**9}, "at most 1000"),
        ({"cost": "1-5000"}, "at most 1000"),
        ({"cost": "3-1"}, "like 2 or 1-3"),
        ({"cost": -1}, "like 2 or 1-3"),
        ({"maintain": 10**9}, "from 0 to 1000"),
        ({"cost": 60, "damage": "2d burn"}, "at most 100 dice"),
        ({"damage": "sw cut"}, "plain dice"),
        ({"light": 10**6}, "100"),
    ],
)
def test_a_spell_beyond_reason_is_refused_with_the_limit(fields, words):
    with pytest.raises(ValidationError, match=words):
        Spell.model_validate({"name": "S"} | fields)


def test_energy_beyond_the_spells_is_refused_even_if_the_gm_insists():
    with pytest.raises(Problem, match="at most 3 energy"):
        cast(scene({"cost": "1-3"}), energy=4, force=True)


def test_an_areas_damage_is_rolled_even_for_nobody():
    """Or a player who is asked for the dice would know that somebody unseen is there."""
    done = cast(scene({"kind": "area", "damage": "1d burn"}, yards=9), place=(4, 6))
    assert "damage" in [fact.key for fact in done.change.events[0].facts if fact.kind == "roll"]
