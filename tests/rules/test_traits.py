"""Each trait's corners, and the order in which they apply."""

import pytest

from hexbattle.messages import Problem
from hexbattle.rules.ranking import aims
from hexbattle.rules.traits import TRAITS, Trait, parse_trait
from hexbattle.text.events import details
from hexbattle.text.traits import trait_meaning, trait_name
from tests.support.battles import BOW, duel, twin, weapon
from tests.support.fights import after_turns, fight, judged


def struck(traits, damage, at="torso", edition="4e", rolls=None, hp=60, state=None, **choices):
    """A blow of exactly this damage on a bare body."""
    battle = duel(
        twin(weapon("Club", damage), skill=25),
        twin(hp=hp, armor=[], traits=traits),
        b_state=state,
        edition=edition,
    )
    return fight(battle, rolls, at=at, defense="none", **choices)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Night Vision 5", "night_vision 5"),
        ("hard_to_kill", "hard_to_kill 1"),
        ("vulnerability crushing x3", "vulnerability cr 3"),
        ("vulnerability Cold Iron", "vulnerability cold iron 2"),
        ("immune токс", "immune tox"),
        ("vision_360", "vision_360"),
    ],
)
def test_a_trait_is_read_as_people_write_it(text, written):
    assert str(parse_trait(text)) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("unlivng", "no trait"),
        ("fit 0", "from 1 to"),
        ("fit --2", "like fit 1"),
        ("fit -2", "from 1 to"),
        ("unliving 2", "like unliving"),
        ("immune", "like immune burn"),
    ],
)
def test_a_bad_trait_is_refused_with_its_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_trait(text)


@pytest.mark.parametrize("name", TRAITS)
def test_every_trait_has_its_words(russian, name):
    trait = Trait(name, 2, "burn" if TRAITS[name].has_subject else "")
    assert not (trait_name(trait) + trait_meaning(trait)).isascii()
    assert "{" not in trait_meaning(trait)


@pytest.mark.parametrize(
    ("traits", "damage", "at", "injury"),
    [
        (["unliving"], "12 pi+", "near_leg", 6),
        (["unliving"], "12 cut", "neck", 24),
        (["unliving"], "12 pi", "neck", 4),
        (["unliving"], "12 pi", "brain", 40),
        (["unliving"], "12 pi", "eye", 48),
        (["unliving"], "4 pi-", "torso", 1),
        (["homogenous"], "12 imp", "brain", 5),
        (["homogenous"], "12 cut", "neck", 18),
        (["homogenous"], "12 imp", "eye", 6),
        (["diffuse"], "12 cut", "brain", 2),
        (["no_brain"], "12 imp", "brain", 20),
        (["no_brain"], "12 imp", "eye", 24),
        (["no_brain", "unliving"], "12 pi", "eye", 4),
        (["no_vitals", "unliving"], "12 imp", "vitals", 12),
        (["unliving", "vulnerability pi 2"], "5 pi", "torso", 3),
        (["vulnerability cr 2"], "5 cr", "brain", 24),
        (["vulnerability silver 2"], "5 cut", "torso", 7),
        (["diffuse", "damage_reduction 2"], "12 cut", "torso", 1),
        (["damage_reduction 2"], "50 cr", "near_leg", 25),
        (["damage_reduction 2"], "80 cr", "near_leg", 31),
        (["immune burn", "vulnerability burn 2"], "12 burn", "brain", 0),
    ],
)
def test_injury(traits, damage, at, injury):
    assert struck(traits, damage, at).injury == injury


def test_a_bane_counts_when_the_weapon_is_one():
    assert struck(["vulnerability silver 2"], "5 cut", banes=("silver",)).injury == 15


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        (["unliving"], "8 imp, Unliving ×1 = 8"),
        (["damage_reduction 3"], "8 imp, ×2 = 16, Damage Reduction 3 → 6"),
        (["immune imp"], "8 imp, ×2 = 16, Immunity (imp) → 0"),
    ],
)
def test_whatever_changes_the_injury_is_named_beside_it(traits, words):
    assert words in details(struck(traits, "8 imp").change.events[0])


def test_nothing_of_a_diffuse_body_is_crippled():
    assert "crippled" not in struck(["diffuse"], "9 cut", "foot", hp=3).conditions


def test_a_missing_part_cannot_be_aimed_at_and_a_random_blow_there_strikes_the_torso():
    battle = duel(b=twin(traits=["no_head"]), edition="4e")
    assert not {"head", "brain", "eye"} & set(aims(battle.figure("B"), battle.rules))
    assert struck(["no_head"], "5 cr", "random", rolls={"location": 3}).wound.location == "torso"


def test_a_critical_finds_no_eye_where_there_is_none():
    assert struck(["no_eyes"], "5 cr", "head", rolls={"attack": 3, "critical": 7}).wound.location == "head"


@pytest.mark.parametrize(
    ("traits", "at", "edition", "score"),
    [
        ([], "brain", "4e", 3),
        (["no_brain"], "brain", "4e", 8),
        (["homogenous"], "brain", "4e", 13),
        (["hard_to_subdue 2", "fit 1"], "torso", "4e", 16),
        (["low_pain_threshold"], "torso", "3e", 9),
        (["high_pain_threshold"], "torso", "3e", 13),
    ],
)
def test_the_knockdown_roll(traits, at, edition, score):
    assert struck(traits, "13 cr", at, edition, hp=20).scores["knockdown"] == score


@pytest.mark.parametrize(
    ("traits", "hp", "shock", "penalty"),
    [(["low_pain_threshold"], 13, 9, -8), ([], 19, 3, -3), ([], 20, 3, -1)],
)
def test_shock_in_fourth_edition(traits, hp, shock, penalty):
    battle = duel(twin(hp=hp, traits=traits), a_state={"shock": shock}, edition="4e")
    assert judged(battle).skill.modifiers["shock"] == penalty


@pytest.mark.parametrize(
    ("trait", "light", "skill"),
    [("night_vision 5", -3, 14), ("night_vision 9", -10, 4), ("dark_vision", -10, 14)],
)
def test_seeing_in_the_dark(trait, light, skill):
    assert judged(duel(twin(traits=[trait]), map={"light": light})).skill.total == skill


@pytest.mark.parametrize(("trait", "dodge"), [("peripheral_vision", 6), ("vision_360", 8)])
def test_the_rear_is_defended_without_the_shield(trait, dodge):
    foe = twin(traits=[trait], shield="small", st=14)
    blow = judged(duel(b=foe, b_state={"facing": 0}, edition="4e", tactical=True), defense="dodge")
    assert blow.tries[0].active == dodge
    assert [option.kind for option in blow.defenses if option.why_not] == ["block"]


def test_a_heroic_archer_on_the_move_has_neither_penalty_nor_acc():
    running = {"steps": 3, "moved": 3}
    battle = duel(twin(BOW, traits=["heroic_archer"]), yards=2, a_state=running, edition="4e", tactical=True)
    assert judged(battle).skill.total == 14


def test_regeneration_comes_before_the_roll_to_stay_conscious_and_stops_at_full_hp():
    battle = duel(b=twin(traits=["regeneration 10"]), b_state={"hp": -2})
    assert not after_turns(battle, consciousness=18).figure("B").unconscious
    assert after_turns(battle, 3).figure("B").lost == 0


@pytest.mark.parametrize(
    ("edition", "damage", "fatigue", "lost", "is_out"),
    [
        ("3e", "11 fat", 11, 0, False),
        ("3e", "20 fat", 12, 0, True),
        ("4e", "15 fat", 15, 2, False),
        ("4e", "40 fat", 26, 13, True),
    ],
)
def test_fatigue_damage(edition, damage, fatigue, lost, is_out):
    target = struck([], damage, edition=edition).target
    assert (target.fatigue, target.lost, target.unconscious, target.shock) == (fatigue, lost, is_out, 0)


def test_with_no_fp_left_each_turn_takes_a_will_roll():
    battle = duel(b_state={"fatigue": 13}, edition="4e")
    assert [after_turns(battle, will=total).figure("B").unconscious for total in (9, 10)] == [False, True]
