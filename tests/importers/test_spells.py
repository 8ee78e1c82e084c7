"""Spells from the words of any sheet, from GCS sheets and from GCS spell lists."""

import json

import pytest

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs import load_sheet
from hexbattle.importers.gcs.spells import load_spell_list
from hexbattle.importers.spell_texts import WrittenSpell, read_spell, with_damage
from hexbattle.messages import Problem
from hexbattle.rules.casting import Working
from hexbattle.rules.revision import updated, with_attribute

FIREBALL = {
    "id": "p1",
    "name": "Ball of Ice",
    "spell_class": "Missile",
    "casting_cost": "2-2xMagery",
    "casting_time": "1-3 sec",
    "duration": "Instant",
    "weapons": [
        {"id": "W1", "damage": {"type": "cr ex/2 points", "base": "1d"}, "accuracy": "2", "range": "20/40"}
    ],
}


def read(**texts):
    return read_spell(WrittenSpell("S", **{"cost": "1", "time": "1 sec", "duration": "Instant"} | texts))


@pytest.mark.parametrize(
    ("text", "cost", "maintain"),
    [
        ("2", "2", None),
        ("3#", "3", None),
        ("1 to 3", "1-3", None),
        ("4/2", "4", 2),
        ("2/H#", "2", "half"),
        ("1 to 5/S#", "1-5", "same"),
        ("1/pt/H", "1+", "half"),
        ("2/gal.", "2+", None),
        ("2 per ST+/S", "2+", "same"),
        ("1-Magery", "1+", None),
    ],
)
def test_a_cost_with_its_maintenance(text, cost, maintain):
    spell = read(cost=text, duration="1 min.")
    assert (str(spell.cost), spell.maintain, spell.duration, spell.asks) == (cost, maintain, 60, ())


@pytest.mark.parametrize(
    ("texts", "asks"),
    [
        ({"cost": "Varies"}, ("cost",)),
        ({"cost": "2/4/6"}, ("cost",)),
        ({"cost": "5000"}, ("cost",)),
        ({"cost": ""}, ("cost",)),
        ({"time": "1-5 sec"}, ("time",)),
        ({"time": "sec=radius in yards"}, ("time",)),
        ({"duration": "Varies", "maintain": "1/ min"}, ("duration", "maintain")),
        ({"duration": "Perm.", "maintain": "Varies", "time": "Instant"}, ()),
        ({"kind": "Missile", "time": "1-3 sec"}, ()),
    ],
)
def test_words_that_give_no_number_are_asked_about_and_kept_as_a_note(texts, asks):
    spell = read(**texts)
    assert spell.asks == asks and all(text in spell.notes for text in texts.values())


@pytest.mark.parametrize(
    ("text", "turns"), [("2 sec.", 2), ("5 min #", 300), ("1 Hour", 3600), ("1 day", 86400)]
)
def test_times(text, turns):
    assert (read(time=text).time, read(duration=text).duration) == (turns, turns)


@pytest.mark.parametrize(
    ("texts", "kind", "resist"),
    [
        ({"kind": "Area/R-Will-1"}, "area", "Will-1"),
        ({"kind": "Reg/R-Will+Magery"}, "regular", "Will"),
        ({"kind": "Regular/R-spell"}, "regular", "None"),
        ({"kind": "Blocking", "resist": "HT+2"}, "regular", "HT+2"),
        ({"kind": "Missile/Special", "resist": "Special"}, "missile", "None"),
    ],
)
def test_class_and_resistance(texts, kind, resist):
    assert (read(**texts).kind, str(read(**texts).resist)) == (kind, resist)


@pytest.mark.parametrize(
    ("text", "damage", "per", "is_doubted"),
    [
        ("1d burn/point", "1d burn", 1, False),
        ("1d-1 burn", "1d-1 burn", 2, False),
        ("Cough/Weep", "None", 1, True),
    ],
)
def test_damage_is_for_so_many_points(text, damage, per, is_doubted):
    doubts = Doubts()
    spell = with_damage(read(cost="2"), text, doubts)
    assert (str(spell.damage), spell.per, bool(doubts.messages())) == (damage, per, is_doubted)


def test_a_ready_spells_name_brings_what_it_does_only_at_the_same_cost():
    known, other = (
        read_spell(WrittenSpell("major healing", cost=cost, time="1 sec")) for cost in ("1-4", "3")
    )
    assert (str(known.heal), other.heal) == ("2", None)


def test_a_spell_list_with_a_damaged_row(tmp_path):
    rows = [
        {"id": "P1", "name": "Water", "children": [FIREBALL, {"id": "p2", "name": "Odd", "duration": []}]}
    ]
    path = tmp_path / "water.spl"
    path.write_text(json.dumps({"version": 5, "rows": rows}), encoding="utf-8")
    found = load_spell_list(path)
    (spell,) = found.items
    assert (str(spell.damage), spell.per, str(spell.range), spell.acc) == ("1d cr ex", 2, "20/40", 2)
    assert "Odd" in str(found.warnings[0])
    path.write_text(
        json.dumps({"version": 5, "rows": [{"id": "e1", "description": "Rope"}]}), encoding="utf-8"
    )
    with pytest.raises(Problem, match="not a GCS spell list"):
        load_spell_list(path)


def test_a_real_wizard(shared):
    sheet = load_sheet(shared / "samples" / "gcs" / "v5_mage_wizard_scholar.gcs")
    wizard, fireball = sheet.character, sheet.character.spell("Fireball")
    assert (len(wizard.spells), fireball.level, str(fireball.damage)) == (30, 18, "1d burn")
    assert [wizard.level(wizard.spell(name).skill) for name in ("Fireball", "Lightning")] == [13, 12]
    assert wizard.spell("Explosive Fireball").damage.is_explosive
    weapons = [weapon.name for weapon in wizard.weapons]
    assert "Flame Jet" in weapons and "Fireball" not in weapons  # or it would be thrown for no FP
    assert "Fireball" in [line.weapon for line in sheet.attacks]
    assert with_attribute(wizard, "iq", wizard.iq + 1).spell("Fireball").level == 19

    heat = wizard.spell("Heat")
    answered = heat.but(cost=fireball.cost, maintain=2, asks=(), effect="stunned")
    assert updated(wizard.but(spells=(answered,)), wizard).spell("Heat") == answered


def test_damage_that_names_no_points_grows_with_the_energy_only_in_a_missile():
    area, missile = (
        with_damage(read(kind=kind, cost="Varies"), "1d burn", Doubts()) for kind in ("Area", "Missile")
    )
    assert [str(Working(spell, 3).damage) for spell in (area, missile)] == ["1d burn", "3d burn"]
