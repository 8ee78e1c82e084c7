"""Guns, blasts, follow-ups, shields and armor, as GCS writes them."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.importers.gcs import load_sheet, read_sheet
from hexbattle.rules import derived, hands
from hexbattle.rules.defense import Threat, block_score, defenses
from hexbattle.rules.locations import protection
from hexbattle.rules.ruleset import RuleSet
from tests.support.sheets import HUMANOID, body, bonus, dr_bonus, item, melee, ranged, sheet, skill, trait

FOURTH = RuleSet(edition="4e")


def read(**sections):
    return read_sheet(sheet(**sections), "file")


def said(imported):
    return " ".join(map(str, imported.remarks))


def mode_of(raw, **more):
    imported = read(traits=[trait("Thing", raw, **more)])
    return imported.character.weapons[0].modes[0], said(imported)


def follow_up(mode):
    return mode.follow_up and " ".join(str(value) for _, value in mode.follow_up if value)


def test_a_guns_numbers():
    raw = ranged("2d+2 pi", rate_of_fire="13", recoil="2", bulk="-4", shots="30+1(3)", accuracy="4")
    mode, remarks = mode_of(raw)
    assert (str(mode.rof), mode.rcl, mode.bulk, mode.shots, mode.reload, mode.acc) == ("13", 2, -4, 31, 3, 4)
    assert (remarks, mode.notes, mode.reload_each) == ("", "", False)
    mode, remarks = mode_of(ranged("1d+1 pi", rate_of_fire="2x11", recoil="1", shots="6(3i)"))
    assert (str(mode.rof), mode.shots, mode.reload, mode.reload_each, remarks) == ("2x11", 6, 3, True, "")


@pytest.mark.parametrize(
    ("column", "text", "field", "value"),
    [
        ("range", "10-330", "range", "330"),
        ("range", "100/10-500", "range", "100/500"),
        ("range", "360/35-2,200", "range", "360/2200"),
        ("shots", "25x2s", "shots", "25"),
        ("rate_of_fire", "9!", "rof", "9"),
        ("rate_of_fire", "9000", "rof", "1"),
        ("recoil", "1/7", "rcl", "1"),
        ("accuracy", "10+2", "acc", "10"),
        ("bulk", "-5*", "bulk", "-5"),
    ],
)
def test_a_column_that_says_more_is_played_and_named(column, text, field, value):
    mode, remarks = mode_of(ranged(**{column: text}))
    assert (str(getattr(mode, field)), text in remarks, text in mode.notes) == (value, True, True)


@pytest.mark.parametrize(
    ("damage", "note", "expected", "is_whole"),
    [
        ("1d imp", "Follow-up 2d toxic (HT-2 to resist)", "2d tox HT-2", True),
        ("1d imp", "Follow-Up: 1d-1 tox, resisted by HT", "1d-1 tox HT", True),
        ("1d imp", "+ 1 point fatigue follow-up", "1 fat", True),
        ("1d imp", "Venom: HT−4 or 2d tox", "2d tox HT-4", False),
        ("1d imp", "Roll HT-3 or be stunned", "HT-3 stunned", True),
        ("1d imp", "Follow-up 2d toxic, or 1d with a HT roll", "2d tox HT", False),
        (
            "1d imp",
            "Follow-Up: 3d tox, or 2d with a good HT roll. The victim turns blue.",
            "3d tox HT",
            False,
        ),
        ("1d cut [1d burn]", "", "1d burn", True),
        ("1d imp + 2d tox", "", "2d tox", True),
        ("1d imp + follow-up 1d-3 cor", "", "1d-3 cor", True),
        ("Special", "Will-2 or fall unconscious", "Will-2 unconscious", True),
        ("1d imp", "Follow-up 4d tox, onset 1 hour", None, False),
        ("1d burn", "HT at -1 per 2 points of injury to avoid stun", None, False),
        ("2d tox", "Follow-up 2d tox", None, False),
        ("1d+2(5)", "Follow-up 1d tox", None, False),
    ],
)
def test_follow_ups(damage, note, expected, is_whole):
    mode, remarks = mode_of(melee(damage, base="", usage_notes=note))
    assert follow_up(mode) == expected
    assert (
        (remarks, mode.notes) == ("", "") if is_whole else note.rstrip(".") in remarks and note in mode.notes
    )


def test_a_follow_up_goes_only_to_the_attack_that_carries_it():
    modes = [melee("1d cr", usage=usage) for usage in ("Bite", "Kick")]
    limits = [{"name": "Follow-Up", "local_notes": "Fangs"}, {"name": "Resistible", "local_notes": "HT-1"}]
    rows = [
        trait("Natural Attacks", *modes, local_notes="Bite: follow-up 1d cor"),
        trait("Fangs", melee("1d imp")),
        trait("Venom", melee("2d tox", base=""), modifiers=limits),
    ]
    weapons = read(traits=rows).character.weapons
    assert [follow_up(mode) for weapon in weapons for mode in weapon.modes] == [
        "1d cor",
        None,
        "2d tox HT-1",
        None,
    ]


@pytest.mark.parametrize(
    ("raw", "modifier", "expected"),
    [
        (ranged("3d burn"), {"name": "Cone, 4 yards"}, (4, 0, "100/200")),
        (ranged("3d burn"), {"name": "Cone", "notes": "1 yard"}, (1, 0, "100/200")),
        (ranged("3d burn"), {"name": "Cone", "levels": 3}, (3, 0, "100/200")),
        (ranged("3d burn", usage_notes="Cone 5 yards wide, 20 yards long"), {}, (5, 0, "20")),
        (melee("3d burn", base="", usage_notes="2-yard-wide × 10-yard-long cone"), {}, (2, 0, "10")),
        (ranged("2d tox"), {"name": "Area Effect", "levels": 2, "notes": "4 yard radius"}, (0, 4, "100/200")),
        (ranged("2d tox"), {"name": "Area Effect", "levels": 3}, (0, 8, "100/200")),
    ],
)
def test_cones_and_areas(raw, modifier, expected):
    mode, _ = mode_of(raw, modifiers=[modifier])
    assert (mode.cone, mode.area, str(mode.range)) == expected


def test_a_cone_of_unknown_width_is_left_to_the_gm():
    mode, remarks = mode_of(ranged("3d burn", usage_notes="A cone 10 yards long"))
    assert (mode.cone, "cone 10 yards long" in remarks) == (0, True)


def test_a_blast_stays_one_when_it_goes_by_strength_and_a_laser_is_a_tight_beam():
    assert str(mode_of(melee("1d+2 cr ex"))[0].damage) == "sw+2 cr ex"
    laser = ranged("3d(2) burn") | {"defaults": [{"type": "skill", "name": "Beam Weapons"}]}
    assert (mode_of(laser)[0].tight_beam, mode_of(ranged("3d burn"))[0].tight_beam) == (True, False)


PIECES = "0 1 3 99999 2d 100d 1d-1 x × - + / , ( ) [ ] ! i s T C * ex cr tox pi sw HT-2 cone wide long radius"
TYPED = st.lists(
    st.sampled_from([*PIECES.split(), " ", " yards ", "follow-up ", " or be stunned"]), max_size=7
).map("".join)
COLUMNS = ("range", "reach", "accuracy", "rate_of_fire", "recoil", "bulk", "shots", "usage_notes")


@settings(max_examples=200)
@given(
    st.sampled_from([melee, ranged]),
    TYPED | st.just("9d pi"),
    st.dictionaries(st.sampled_from(COLUMNS), TYPED),
)
def test_nothing_typed_in_a_weapons_columns_costs_the_sheet(kind, damage, columns):
    mode, remarks = mode_of(kind(damage) | columns)
    assert mode.is_known or "No usable damage" in remarks


def dodges(imported):
    fists = hands.bare_hands(FOURTH)
    threats = [Threat(fists, fists.modes[0], arc) for arc in ("front", "right")]
    return [defenses(imported.fighter, threat, FOURTH, {})[0].active for threat in threats]


def test_a_shields_bonus_counts_once_wherever_the_sheet_keeps_it():
    bash = melee("1d-2 cr", 12, "thr", "Shield", block="9")
    note = [{"type": "conditional_modifier", "situation": "to all defenses from the front", "amount": 2}]
    noted = read(equipment=[item("Heater Shield", 15, bash, features=note)])
    assert (dodges(noted), "+2" in said(noted)) == ([10, 6], True)
    assert dodges(read(equipment=[item("Medium Shield", 15, bash)])) == [10, 6]

    totals = {"dodge": [10, 9, 8, 7, 6], "dodge_bonus": 2, "parry_bonus": 2, "block_bonus": 2}
    db = [bonus(defense, 2) for defense in ("dodge", "parry", "block")]
    assert dodges(read(equipment=[item("Medium Shield", 15, bash, features=db + note)], calc=totals)) == [
        10,
        6,
    ]
    shield, apart = item("Medium Shield", 15, bash, features=note), trait("Shield DB", features=db)
    assert dodges(read(equipment=[shield], traits=[apart], calc=totals)) == [10, 6]


def test_what_is_in_a_bag_of_lightness_weighs_what_the_bag_lets_it():
    mauls = item("Maul", 50, melee(), quantity=4)
    imported = read(equipment=[item("Bag", 11, children=[mauls])])
    assert (derived.load(imported.character, FOURTH), derived.encumbrance(imported.character, FOURTH)) == (
        11,
        0,
    )
    assert not any(dict(imported.character.offsets).values()) and imported.warnings == ()


def test_the_sheets_that_were_misread_in_use():
    folder = Path(__file__).parents[1] / "faults"
    guard, porter, fighter = (
        load_sheet(folder / f"{name}.gcs") for name in ("shield-note", "light-bag", "russian-traits")
    )
    assert (dodges(guard), block_score(guard.fighter, FOURTH)) == ([10, 6], 11)
    assert (derived.encumbrance(porter.character, FOURTH), porter.remarks) == (0, ())
    assert fighter.character.traits == ("high_pain_threshold", "combat_reflexes")
    assert not any(value for each in (guard, porter, fighter) for _, value in each.character.offsets)


def test_optional_specializations_are_skills_of_their_own():
    levels = {"Acoustics": 12, "Optics": 14}
    rows = [skill("Physics", level, "iq/h", optional_specialization=name) for name, level in levels.items()]
    skills = read(skills=rows).character.skills
    assert [(each.name, each.level) for each in skills] == [
        ("Physics (Acoustics)", 12),
        ("Physics (Optics)", 14),
    ]


@pytest.mark.parametrize(
    ("limit", "against"), [("Fire", [2, 12]), ("Crushing attacks", [12, 2]), ("Cold", [2, 2])]
)
def test_limited_dr_counts_only_within_its_limit(limit, against):
    parts = sorted(set(HUMANOID) - {"eye"})
    limited = [{"name": "Limited", "local_notes": limit}]
    rows = [
        trait("Damage Resistance", features=[dr_bonus(2, *parts)]),
        trait("Damage Resistance", features=[dr_bonus(10, *parts)], modifiers=limited),
    ]
    imported = read(traits=rows, table=body(**dict.fromkeys(parts, 12) | {"skull": 14}))
    assert [protection(imported.fighter, "torso", kind, FOURTH)[1] for kind in ("cr", "burn")] == against
    assert imported.character.reminders == (f"Damage Resistance (Limited: {limit})",)


def test_flexible_armor():
    worn = [
        item("Mail", 16, features=[dr_bonus(4, "torso", "vitals")], local_notes="Flexible, concealable."),
        item("Helm", 5, features=[dr_bonus(4, "skull")], local_notes="Inflexible"),
    ]
    armor = read(equipment=worn, table=body(torso=4, vitals=4, skull=6)).character.armor
    assert [(piece.name, piece.flexible) for piece in armor] == [("Mail", True), ("Helm", False)]


@pytest.mark.parametrize(
    ("size", "upright", "beast"), [(0, 1, 1), (1, 1, 2), (2, 1, 3), (4, 7, 7), (5, 19, 19)]
)
def test_size_gives_the_footprint(size, upright, beast):
    tables = (body(), body(("skull", "torso", "leg"), "Quadruped"))
    assert [read(profile={"SM": size}, table=table).character.footprint for table in tables] == [
        upright,
        beast,
    ]


def test_a_sheets_own_punch_and_kick_take_the_place_of_ours():
    def unarmed(*usages):
        fighter = read(traits=[trait("Own", *(melee(usage=usage) for usage in usages))]).fighter
        return [
            (weapon.name, mode.name) for weapon in hands.at_hand(fighter, FOURTH) for mode in weapon.modes
        ]

    assert unarmed("Punch", "Kick") == [("Own", "Punch"), ("Own", "Kick")]
    assert unarmed("Punch") == [("Own", "Punch"), ("Bare hands", "kick")]
    assert len(unarmed("Bite")) == 3
