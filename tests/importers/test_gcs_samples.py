"""Real sheets, against values that were read from them independently."""

import json

import pytest

from hexbattle.cli.show_sheet import describe, report
from hexbattle.importers.gcs import load_sheet
from hexbattle.messages import Problem
from hexbattle.rules import derived
from hexbattle.rules.defense import block_score, dodge_score, parry_score
from hexbattle.rules.locations import protection
from hexbattle.rules.ruleset import RuleSet
from tests.support.sheets import noted_db

FOURTH = RuleSet(edition="4e")
OLD = ("v1_", "v2early_", "xml")


@pytest.fixture
def samples(shared):
    folder = shared / "samples" / "gcs"
    expected = json.loads((folder / "expected.json").read_bytes())
    found = [(folder / name, values) for name, values in expected.items() if not name.startswith(OLD)]
    assert len(found) == 17
    return [(path, load_sheet(path), values) for path, values in found]


def test_old_formats_are_refused(shared):
    old = [path for path in (shared / "samples" / "gcs").glob("*.gcs") if path.name.startswith(OLD)]
    assert len(old) == 3
    for path in old:
        with pytest.raises(Problem, match="older than December 2021"):
            load_sheet(path)


def test_show_prints_what_gcs_stored(samples):
    keys = {"ST": "st", "DX": "dx", "IQ": "iq", "HT": "ht", "HP": "hp", "basic_speed": "speed"}
    for path, sheet, expected in samples:
        shown = json.loads(json.dumps(report(sheet)))
        for key in (*keys, "basic_move", "thrust", "swing"):
            assert shown[keys.get(key, key)] == expected[key], (path.name, key)
        assert shown["name"] == (expected["name"] or path.stem)
        assert shown["dr"]["torso"] == (expected["torso_DR"] or 0)
        attacks = [(a["weapon"], a["mode"], a["damage"], a["skill"]) for a in shown["attacks"]]
        listed = [(w["name"], w["usage"], w["damage"], w["level"]) for w in expected["weapons"]]
        stowed = [w for w in expected["excluded_weapons"] if w["why"] == "not equipped"]
        assert set(listed) <= set(attacks) and len(attacks) == len(listed) + len(stowed), path.name
        assert shown["name"] in describe(sheet)


def test_an_untouched_figure_matches_its_sheet(samples):
    for path, sheet, expected in samples:
        fighter, character = sheet.fighter, sheet.character
        level = derived.encumbrance(character, FOURTH)
        assert derived.move(fighter, FOURTH) == expected["move"][level], path.name
        db = noted_db(path)
        assert dodge_score(fighter, FOURTH) == expected["dodge"][level] + db, path.name
        torso = expected["torso_DR_raw"] or {"all": 0}
        limited = 31 if "jelly" in path.name else 0  # against electricity only
        crushing = torso["all"] + torso.get("crushing", 0) - limited
        assert protection(fighter, "torso", "cr", FOURTH)[1] == crushing
        for line in expected["weapons"]:
            played = [
                (
                    derived.plain_skill(character, weapon, mode) + derived.weakness(character, weapon, mode),
                    parry_score(fighter, weapon, mode, FOURTH) if mode.is_melee and mode.can_parry else None,
                    line["damage"]
                    in (str(derived.damage(character, weapon, mode, FOURTH)), mode.notes.split(";")[0]),
                )
                for weapon in character.weapons
                for mode in weapon.modes
                if (weapon.name, mode.name) == (line["name"], line["usage"])
            ]
            if (spell := character.spell(line["name"])) and spell.kind != "regular":
                dice = line["damage"].partition("/")[0].replace(" point ", " ")
                is_same = dice == str(spell.damage) or line["damage"] in spell.notes
                played = [(character.level(spell.skill) if spell.kind == "missile" else 0, None, is_same)]
            parry, block = ((line[key] or "").rstrip("UF") for key in ("parry", "block"))
            assert (line["level"], int(parry) + db if parry.isdigit() else None, True) in played, (
                path.name,
                line,
            )
            if block.isdigit():
                assert block_score(fighter, FOURTH) == int(block) + db, path.name
