"""GCS's equipment lists, and what `show` prints for them and for sheets."""

import json

import pytest

from hexbattle.cli.main import main
from hexbattle.importers.gcs import read_sheet
from hexbattle.importers.gcs.lists import read_equipment
from hexbattle.messages import Problem
from hexbattle.rules.character import Character
from tests.support.sheets import (
    PORTRAIT,
    dr_bonus,
    equipment_list,
    item,
    melee,
    ranged,
    swordsman,
    trait,
    write,
)


def listed(damage, **more):
    return melee(damage, level=0, **more)


def shown(capsys, path):
    assert main(["show", str(path), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_weapons_keep_their_damage_relative_and_name_their_skill():
    modes = (listed("sw+1 cut", usage="Swung", strength="10") | {"parry": "0U"}, listed("thr imp"))
    rifle = ranged("7d pi", rate_of_fire="11", shots="20+1(3)", recoil="3")
    rack = item(
        "Rack", id="E1", children=[item("Falchion", 3, *modes, base_value="400"), item("Rifle", 11, rifle)]
    )
    sword, gun = read_equipment(equipment_list(rack)).items
    assert (sword.skill, sword.weight, sword.price, sword.min_st, sword.unbalanced) == (
        "Broadsword",
        3,
        400,
        10,
        True,
    )
    assert [(str(m.damage), m.can_parry, m.skill_offset) for m in sword.modes] == [
        ("sw+1 cut", True, 0),
        ("thr imp", False, 0),
    ]
    assert (sword.stowed, str(gun.modes[0].rof), gun.modes[0].shots) == (False, "11", 21)


def test_an_older_list_has_only_the_parts_of_damage_and_weight():
    mode = {
        "type": "melee_weapon",
        "reach": "C",
        "parry": "-1",
        "defaults": [{"type": "skill", "name": "Knife"}],
    }
    mode["damage"] = {"st": "thr", "base": "1", "type": "imp", "armor_divisor": 2}
    row = {"type": "equipment", "description": "Stiletto", "weight": "4 oz", "weapons": [mode]}
    (knife,) = read_equipment({"type": "equipment_list", "version": 2, "rows": [row]}).items
    assert (str(knife.modes[0].damage), knife.weight, knife.modes[0].parry_offset) == (
        "thr+1(2) imp",
        0.25,
        0,
    )


def test_namesakes_are_told_apart_and_what_is_left_out_is_named():
    vests = [item("Vest", 2, tech_level=str(n), features=[dr_bonus(n, "torso")]) for n in (8, 9, 9)]
    shield = item("Large Shield", 25, listed("thr cr") | {"block": "0"})
    found = read_equipment(
        equipment_list(*vests, shield, item("Rope", 5), item("Odd", "3 stone", listed("sw cr")))
    )
    assert [(piece.name, piece.dr) for piece in found.items] == [("Vest (TL8)", 8), ("Vest (TL9)", 9)]
    assert all(
        words in " ".join(map(str, found.warnings)) for words in ("Large Shield", "armor: 1", "read: Odd")
    )


def test_another_file_is_no_equipment_list():
    for data in (swordsman(), {"version": 5, "rows": [{"id": "s1"}]}, [1]):
        with pytest.raises(Problem, match="not a GCS equipment list"):
            read_equipment(data)


def test_show_names_the_entries_of_a_list(tmp_path, capsys):
    arms = write(tmp_path / "arms.eqp", equipment_list(item("Mace", 5, listed("sw+3 cr"))))
    assert shown(capsys, arms) == {"kind": "library", "names": ["Mace"], "warnings": []}
    spells = write(tmp_path / "fire.spl", {"version": 5, "rows": [{"id": "p1", "name": "Fireball"}]})
    assert shown(capsys, spells)["names"] == ["Fireball"]


def test_show_gives_a_sheets_whole_character(tmp_path, capsys):
    rows = [trait("Night Vision", levels=5), trait("Luck"), trait("Greed")]
    data = swordsman(traits=rows, profile={"portrait": PORTRAIT})
    found = shown(capsys, write(tmp_path / "ann.gcs", data))
    assert (found["traits"], found["encumbrance"]) == (["night_vision 5"], 0)
    assert (found["reminders"], found["warnings"]) == (["Luck", "Greed"], ["Left to the GM: Luck."])
    assert Character.model_validate(found["character"]) == read_sheet(data, "ann").character.but(
        portrait=None
    )


def test_show_prints_a_reach_that_it_cannot_read(tmp_path, capsys):
    assert (
        main(
            [
                "show",
                str(write(tmp_path / "a.gcs", swordsman(traits=[trait("Aura", melee(reach="Special"))]))),
            ]
        )
        == 0
    )
    assert "reach Special" in capsys.readouterr().out
