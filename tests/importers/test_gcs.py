import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.importers.gcs import load_sheet, read_sheet
from hexbattle.messages import Problem
from hexbattle.rules import derived
from hexbattle.rules.defense import block_score, dodge_score, parry_score
from hexbattle.rules.locations import protection
from hexbattle.rules.revision import with_attribute
from hexbattle.rules.ruleset import RuleSet
from tests.support.sheets import (
    PORTRAIT,
    body,
    bonus,
    dr_bonus,
    item,
    melee,
    png,
    ranged,
    sheet,
    skill,
    swordsman,
    trait,
    write,
)

THIRD, FOURTH = RuleSet(), RuleSet(edition="4e")
DB_2 = [bonus(defense, 2) for defense in ("dodge", "parry", "block")]


def read(data):
    return read_sheet(data, "file")


def warnings(imported):
    return " ".join(map(str, imported.warnings))


def only_mode(mode, **more):
    imported = read(sheet(equipment=[item("Thing", 1, mode)], **more))
    weapon = imported.character.weapons[0]
    return imported, weapon, weapon.modes[0]


def test_a_plain_sheet_needs_no_offset_and_gives_no_warning():
    imported = read(swordsman())
    weapon = imported.character.weapons[0]
    assert (weapon.skill, str(weapon.modes[0].damage), weapon.modes[0].skill_offset) == (
        "Broadsword",
        "sw+1 cut",
        0,
    )
    assert not any(dict(imported.character.offsets).values())
    assert imported.warnings == ()


def test_names_and_portraits(tmp_path):
    named = write(tmp_path / "Карты" / "Брод.gcs", sheet("Разбойник Ёж №2", profile={"portrait": PORTRAIT}))
    assert load_sheet(named).character.name == "Разбойник Ёж №2"
    assert load_sheet(named).character.portrait.data == png()
    assert load_sheet(write(tmp_path / "Ёж.GCS", sheet(None))).character.name == "Ёж"
    assert "portrait" in warnings(read(sheet(profile={"portrait": "not a picture"})))


def test_attributes_are_the_computed_ones_even_at_zero():
    data = sheet(scores={"st": 0, "hp": 0, "dx": 14}, calc={"basic_lift": "0 lb"})
    del data["attributes"][0]["calc"]["value"]
    character = read(data).character
    assert (character.st, character.hp, character.dx, derived.speed(character)) == (0, 0, 14, 5)


def test_another_damage_table_is_kept_and_still_follows_st():
    character = read(sheet(calc={"thrust": "1d-1", "swing": "1d+1"})).character
    assert str(derived.swing(character, FOURTH)) == str(derived.swing(character, THIRD)) == "1d+1"
    stronger = with_attribute(character, "st", 11)
    assert (str(derived.swing(stronger, FOURTH)), stronger.hp) == ("1d+2", 11)


@pytest.mark.parametrize(
    ("weight", "lift", "level"),
    [
        ("20 lb", "20 lb", 0),
        ("20.1 lb", "20 lb", 1),
        ("21 kg", "10 kg", 2),
        ("1,000 lb", "20 lb", 4),
        ("400 oz", "29 lb", 0),
    ],
)
def test_encumbrance_is_weighed_against_the_sheets_own_lift(weight, lift, level):
    bag = item("Bag", weight, children=[item("Stone", 5)], equipped=False)
    data = sheet(equipment=[bag], other_equipment=[item("Cart", 500)], calc={"basic_lift": lift})
    fighter = read(data).fighter
    assert derived.encumbrance(fighter.character, FOURTH) == level
    assert (derived.move(fighter, FOURTH), dodge_score(fighter, FOURTH)) == (5 - level, 8 - level)


def test_low_hp_is_not_halved_twice_and_healing_restores_it():
    fighter = read(sheet(current={"hp": 2}, calc={"move": [3, 2, 1, 1, 1], "dodge": [4, 3, 2, 1, 1]})).fighter
    assert (fighter.lost, derived.move(fighter, FOURTH), dodge_score(fighter, FOURTH)) == (8, 3, 4)
    assert (derived.move(fighter.but(lost=0), FOURTH), dodge_score(fighter.but(lost=0), FOURTH)) == (5, 8)


def test_low_fp_is_not_halved_twice_and_counts_in_third_edition_too():
    imported = read(sheet(current={"fp": 1}, calc={"move": [3, 2, 1, 1, 1], "dodge": [4, 3, 2, 1, 1]}))
    assert (derived.move(imported.fighter, FOURTH), dodge_score(imported.fighter, FOURTH)) == (3, 4)
    assert derived.move(imported.fighter, THIRD) == 2
    assert (imported.warnings, derived.move(imported.fighter.but(fatigue=0), FOURTH)) == ((), 5)


def test_what_cannot_move_does_not():
    assert derived.move(read(sheet(scores={"basic_move": 0}, calc={"move": [0] * 5})).fighter, FOURTH) == 0


def test_shield_and_combat_reflexes_count_once():
    shield = item("Heater", 7, melee("1d-2 cr", 12, "thr", "Shield", block="12"), features=DB_2)
    sword = item("Broadsword", 3, melee(parry="12"))
    data = sheet(
        traits=[trait("Combat Reflexes")],
        skills=[skill("Broadsword", 12), skill("Shield", 12, "dx/e", specialization="Buckler")],
        spells=[skill("Shield", 18, "iq/h")],
        equipment=[shield, sword],
        calc={"dodge": [11, 10, 9, 8, 7], "dodge_bonus": 3, "parry_bonus": 3, "block_bonus": 3},
    )
    fighter = read(data).fighter
    (held,) = fighter.held
    assert (fighter.character.shield, derived.load(fighter.character, FOURTH), held.name) == (
        "medium",
        10,
        "Broadsword",
    )
    assert (dodge_score(fighter, FOURTH), block_score(fighter, FOURTH)) == (11, 12)
    assert parry_score(fighter, held, held.modes[0], FOURTH) == 12
    assert not any(dict(fighter.character.offsets).values())
    assert fighter.character.level("Shield spell") == 18


def test_dr_keys_are_differences_and_the_skull_counts_once():
    mail = {"all": 5, "crushing": -2}
    features = [dr_bonus(4, "torso", "vitals"), dr_bonus(-2, "torso", specialization="crushing")]
    table = body(torso=mail, vitals=mail, skull=3, face=1, neck=1, groin=1, arm=1, leg=1, hand=1, foot=1)
    imported = read(sheet(table=table, equipment=[item("Mail", 16, features=features)]))
    struck = [("torso", "cut"), ("torso", "cr"), ("brain", "cut"), ("weapon_arm", "cut"), ("eye", "imp")]
    assert [protection(imported.fighter, *blow, FOURTH)[1] for blow in struck] == [5, 3, 3, 1, 0]
    assert ([piece.name for piece in imported.character.armor], imported.character.dr) == (["Mail"], 1)
    assert imported.warnings == ()


def test_totals_win_where_the_pieces_do_not_explain_them():
    imported = read(
        sheet(table=body(torso=3, vitals=3), equipment=[item("Plate", 9, features=[dr_bonus(6, "torso")])])
    )
    assert (
        protection(imported.fighter, "torso", "cut", FOURTH)[1],
        derived.load(imported.character, FOURTH),
    ) == (3, 9)


def test_dr_that_cannot_be_played_is_reported():
    table = body(torso={"all": 2, "fire": 5, "cold": 9, "cut/piercing": 3}, vitals=9)
    table["locations"][4]["calc"]["dr"]["all"] = 4
    imported = read(sheet(table=table))
    assert [protection(imported.fighter, "torso", kind, FOURTH)[1] for kind in ("cut", "pi+", "burn")] == [
        5,
        5,
        7,
    ]
    assert all(word in warnings(imported) for word in ("cold", "vitals", "Arm"))
    assert imported.character.reminders == ("DR 9 (vitals)", "DR +9 (cold)")  # Fire's is played.


def test_dr_against_a_type_of_damage_is_no_reminder_however_it_is_worded():
    against = {"all": 2, "crushing attacks": 3, "Cutting Damage": 1}
    imported = read(sheet(table=body(torso=against, vitals=against)))
    assert [protection(imported.fighter, "torso", kind, FOURTH)[1] for kind in ("cr", "cut")] == [5, 3]
    assert imported.character.reminders == ()


def test_bodies_without_a_torso_arms_or_limbs():
    chest = read(sheet(table=body(("skull", "chest", "leftarm", "rightleg"), chest=4)))
    assert (chest.dr["torso"], chest.character.body, "no torso" in warnings(chest)) == (4, "humanoid", True)
    assert read(sheet(table=body(("skull", "torso", "leg"), "Quadruped"))).character.body == "beast"
    assert read(sheet(table=body(("skull", "torso"), "Vermiform"))).character.body == "solid"


def test_size_adds_only_active_features():
    big = [bonus("sm", 1, per_level=True)]
    modifiers = [
        {"name": "Huge", "features": [bonus("sm", 1)]},
        {"disabled": True, "features": [bonus("sm", 9)]},
    ]
    traits = [
        trait("Growth", levels="2", features=big, modifiers=modifiers),
        trait("Off", levels=5, features=big, disabled=True),
    ]
    stilts = item("Stilts", features=[bonus("sm", 7)], equipped=False)
    assert read(sheet(profile={"SM": -1}, traits=traits, equipment=[stilts])).character.size == 2


def test_which_attacks_are_taken_and_which_are_stowed():
    data = sheet(
        traits=[
            trait("Form", disabled=True, children=[trait("Claws", melee())]),
            trait(
                "Race",
                children=[trait("@Kind@ Teeth", melee(), melee(hide=True), replacements={"Kind": "Sharp"})],
            ),
        ],
        equipment=[
            item("Axe", 4, melee(), equipped=False),
            item("Pack", 3, equipped=False, children=[item("Knife", 1, melee())]),
            item("Club", 2, melee()),
        ],
        other_equipment=[item("Lance", 6, melee())],
        spells=[skill("Fireball", 14, "iq/h", weapons=[ranged("1d burn")])],
    )
    imported = read(data)
    listed = [(attack.weapon, attack.stowed) for attack in imported.attacks]
    assert listed == [
        ("Sharp Teeth", False),
        ("Axe", True),
        ("Knife", True),
        ("Club", False),
        ("Fireball", False),
    ]
    assert [weapon.name for weapon in imported.fighter.held] == ["Club"]
    assert [weapon.name for weapon in imported.character.weapons if weapon.natural] == [
        "Sharp Teeth",
        "Fireball",
    ]
    assert derived.load(imported.character, FOURTH) == 9


def test_version_2_has_other_names_for_things():
    bow = ranged(type="ranged_weapon", id="w-any-uuid")
    data = sheet(
        advantages=[trait("Bite", melee(parry="No", type="melee_weapon"))], equipment=[item("Bow", 2, bow)]
    )
    data |= {"version": 2, "type": "character", "settings": {"hit_locations": body(torso=3, vitals=3)}}
    imported = read(data)
    assert [(a.parry, a.range) for a in imported.attacks] == [(None, None), (None, "100/200")]
    assert imported.dr["torso"] == 3


def test_minimum_st_is_not_subtracted_twice():
    imported, weapon, mode = only_mode(melee(level=10, strength="12R†"), skills=[skill("Broadsword", 12)])
    assert (weapon.min_st, mode.two_handed, mode.skill_offset) == (12, True, 0)
    assert derived.weakness(imported.character, weapon, mode) == -2


def test_an_attack_with_no_level_has_skill_0():
    imported, weapon, mode = only_mode(melee(level=0))
    assert (derived.plain_skill(imported.character, weapon, mode), "no skill" in warnings(imported)) == (
        0,
        True,
    )


@pytest.mark.parametrize(
    ("raw", "shown", "style", "unbalanced"), [("0U", "9U", "normal", True), ("0F", "11F", "fencing", False)]
)
def test_parries_match_the_sheet(raw, shown, style, unbalanced):
    imported, weapon, mode = only_mode(melee(parry=shown) | {"parry": raw})
    assert (weapon.style, weapon.unbalanced) == (style, unbalanced)
    assert parry_score(imported.fighter, weapon, mode, FOURTH) == int(shown[:-1])
    assert not only_mode(melee())[2].can_parry


@pytest.mark.parametrize(
    ("text", "yards"),
    [("C", (0,)), ("C, 1", (0, 1)), ("1-2*", (1, 2)), ("C-2", (0, 1, 2)), ("C,1-2", (0, 1, 2))],
)
def test_reach(text, yards):
    imported, _, mode = only_mode(melee(reach=text))
    assert (mode.reach.yards, mode.reach.needs_ready, imported.warnings) == (yards, "*" in text, ())


@pytest.mark.parametrize(
    ("text", "read_as"),
    [("x15/x20", "x15/x20"), ("20", "20"), ("120/1,300", "120/1300"), ("1/2 mi", "1760/3520")],
)
def test_range(text, read_as):
    assert str(only_mode(ranged(range=text))[2].range) == read_as


@pytest.mark.parametrize(
    ("text", "expected"),
    [("T", (1, 0, True)), ("1(2)", (1, 2, False)), ("8+1(3)", (9, 3, False)), ("6(3i)", (6, 3, False))],
)
def test_shots(text, expected):
    mode = only_mode(ranged(shots=text))[2]
    assert (mode.shots, mode.reload, mode.thrown) == expected


def test_what_has_no_reach_range_or_rule_is_reported():
    assert "reach" in warnings(only_mode(melee(reach="Special"))[0])
    assert "range" in warnings(only_mode(ranged(range="Jet"))[0])
    assert "RoF Jet" in warnings(only_mode(ranged(rate_of_fire="Jet"))[0])


@pytest.mark.parametrize(
    ("text", "played", "is_noted"),
    [
        ("3dx5 cr", "3dx5 cr", False),
        ("4(100) cr", "4(100) cr", False),
        ("2 burn", "2 burn", False),
        ("2d+1(0.5) pi++", "2d+1(0.5) pi++", False),
        ("1d Toxic", "1d tox", False),
        ("1d fat", "1d fat", False),
        ("4d cr ex [2d cut]", "4d cr ex [2d]", False),
        ("4d [2d] cr ex", "4d cr ex [2d]", False),
        ("3d burn ex sur", "3d burn ex", True),
        ("1к+2 дроб", "1d+2 cr", False),
        ("1d-1 cr + Paralysis", "1d-1 cr", True),
        ("1d burn/point", "1d burn", True),
        *(
            (text, "None", True)
            for text in ("cr", "Special", "1d+2(5)", "2d ctrl", "1d cut/imp", "2d3 cr", "1d crit")
        ),
    ],
)
def test_irregular_damage(text, played, is_noted):
    imported, _, mode = only_mode(melee(text, base=""))
    assert (str(mode.damage), imported.attacks[0].damage) == (played, text)
    assert (text in warnings(imported), text in mode.notes) == (is_noted, is_noted)


@pytest.mark.parametrize("shown", ["3d+2 cut", "1d-3 cut", "2 cut", "1dx2 cut"])
def test_strength_based_damage_comes_to_what_the_sheet_shows(shown):
    imported, weapon, mode = only_mode(melee(shown, strength="3"))
    assert str(derived.damage(imported.character, weapon, mode, FOURTH)) == shown


def test_skills_spells_and_traits():
    tolerance = trait(
        "Injury Tolerance", tags=["Exotic"], modifiers=[{"name": "Diffuse"}, {"name": "X", "disabled": True}]
    )
    character = read(
        sheet(
            skills=[skill("Thrown Weapon", 13, "dx/e", specialization="Knife"), skill("Search", 11, "per/a")],
            spells=[{"id": "P1", "name": "Fire", "children": [skill("Ignite Fire", 15, "iq/h")]}],
            traits=[trait("Greed"), trait("High Pain Threshold"), tolerance, trait("Luck")],
        )
    ).character
    assert [character.level(name) for name in ("Knife Throwing", "Search", "Ignite Fire")] == [13, 11, 15]
    assert (character.skills[1].attribute, character.skills[1].difficulty, character.skills[1].points) == (
        "per",
        "average",
        4,
    )
    assert (character.traits, character.reminders) == (
        ("high_pain_threshold", "diffuse"),
        ("Luck",),
    )
    assert character.notes == "Greed"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"type": "character", "version": 1, "profile": {}}, "older than December 2021"),
        ({"type": "character", "version": 2, "attributes": []}, "older than December 2021"),
        ({"type": "skill_list", "version": 2, "rows": []}, "a skill list, not a character"),
        ({"version": 5, "rows": [{"id": "E1"}]}, "an equipment list, not a character"),
        ({"version": 5, "id": "B1", "traits": []}, "a template, not a character"),
        ({"type": "template", "version": 4}, "a template, not a character"),
        ([1, 2], "not a GCS character sheet"),
        (sheet(equipment=[item("Rock", "3 stone")]), r"equipment\[0\].calc.extended_weight"),
    ],
)
def test_refusals_say_what_the_file_is(data, words):
    with pytest.raises(Problem, match=words):
        read(data)


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_xml_is_too_old(tmp_path, encoding):
    (tmp_path / "old.gcs").write_text('<?xml version="1.0"?>\n<character version="4"/>', encoding=encoding)
    with pytest.raises(Problem, match="older than December 2021"):
        load_sheet(tmp_path / "old.gcs")


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


@settings(max_examples=300)
@given(st.data())
def test_any_damage_to_a_sheet_gives_a_character_or_a_clear_error(data):
    damaged = swordsman(traits=[trait("Spit", ranged(shots="1(2)"), levels=1, features=[bonus("sm", 1)])])
    damaged["equipment"].append(item("Mail", 9, features=[dr_bonus(2, "torso")]))
    odd = st.sampled_from([None, "", "x", "9" * 30, -1, 0.5, 10**7, True, [], [1], {}, {"a": 1}]) | st.text(
        max_size=5
    )
    slots = list(_slots(damaged))
    for index in data.draw(st.lists(st.integers(0, len(slots) - 1), min_size=1, max_size=3)):
        holder, key = slots[index]
        holder[key] = data.draw(odd)
    try:
        assert read(damaged).character.source == "file"
    except Problem as problem:
        assert str(problem)


def test_show_keeps_a_russian_name_in_a_russian_folder_under_any_locale(tmp_path):
    path = write(tmp_path / "Карты" / "Брод" / "Разбойник Ёж №2.gcs", swordsman(None))
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "hexbattle", "show", path, "--json"]
    shown = json.loads(subprocess.run(command, env=ascii_only, capture_output=True, check=True).stdout)
    assert (shown["name"], shown["swing"], shown["dr"]["torso"]) == ("Разбойник Ёж №2", "1d", 0)
    assert (shown["attacks"][0]["damage"], shown["warnings"]) == ("1d+1 cut", [])
