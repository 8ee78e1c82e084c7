import pytest

from hexbattle.folders import ASSETS
from hexbattle.rules.equipment import SHIELDS
from hexbattle.rules.names import name_in
from hexbattle.rules.skills import built_in_skills
from hexbattle.storage import starter

EVERYONE = [
    sheet for role in ("heroes", "opponents", "bystanders") for sheet in starter.characters(role).values()
]


@pytest.mark.parametrize(
    ("name", "modes", "weight", "min_st"),
    [
        ("Large knife", "sw-1 cut C,1; thr imp C; thr imp ST-2/ST+5", 1, 0),
        ("Dagger", "thr-1 imp C; thr-1 imp ST-5/x1", 0.25, 0),
        ("Spear", "thr+2 imp 1*; thr+3 imp 1,2*; thr+3 imp x1/x1.5", 4, 9),
        ("Shortsword", "sw cut 1; thr imp 1", 2, 7),
        ("Broadsword", "sw+1 cut 1; thr+1 cr 1", 3, 10),
        ("Greatsword", "sw+3 cut 1,2; thr+2 cr 2", 7, 12),
        ("Smallsword", "thr+1 imp 1", 1, 0),
        ("Rapier", "thr+1 imp 1,2", 1.5, 0),
        ("Saber", "sw cut 1; thr+1 imp 1", 2, 7),
        ("Axe", "sw+2 cut 1", 4, 12),
        ("Mace", "sw+3 cr 1", 5, 12),
        ("Flail", "sw+4 cr 1,2*", 8, 13),
        ("Quarterstaff", "sw+2 cr 1,2; thr+2 cr 1,2", 4, 6),
        ("Halberd", "sw+5 cut 2,3*; thr+3 imp 1-3*", 12, 13),
        ("Bow", "thr+1 imp x15/x20", 2, 10),
        ("Longbow", "thr+2 imp x15/x20", 3, 11),
        ("Crossbow", "thr+4 imp x20/x25", 6, 7),
        ("Sling", "sw cr x6/x10", 0.5, 0),
    ],
)
def test_weapons(name, modes, weight, min_st):
    weapon = starter.weapons()[name]
    assert "; ".join(f"{mode.damage} {mode.reach or mode.range}" for mode in weapon.modes) == modes
    assert (weapon.weight, weapon.min_st) == (weight, min_st)


def test_armor_and_shields():
    assert [(piece.pd, piece.dr, piece.weight) for piece in starter.armor().values()] == [
        *[(1, 1, 6), (1, 1, 14), (2, 2, 10), (2, 2, 20), (3, 4, 25), (3, 4, 45), (4, 6, 35), (4, 6, 90)],
        *[(3, 4, 5), (4, 7, 10)],
    ]
    mail = starter.armor()["Mail shirt"]
    assert (mail.pd_against("imp"), mail.dr_against("imp"), starter.armor()["Great helm"].closed) == (
        1,
        2,
        True,
    )
    assert list(SHIELDS.values()) == [(1, 1, 2), (2, 1, 8), (3, 2, 15), (4, 3, 25)]


def test_every_built_in_name_has_its_russian():
    weapons = [*starter.weapons().values(), *(weapon for sheet in EVERYONE for weapon in sheet.weapons)]
    things = [
        *EVERYONE,
        *weapons,
        *(mode for weapon in weapons for mode in weapon.modes),
        *starter.armor().values(),
    ]
    names = [thing.name for thing in (*things, *built_in_skills().values())]
    names += [reminder for sheet in EVERYONE for reminder in sheet.reminders]
    assert [name for name in names if name_in("ru", name) == name] == []


def test_ready_characters_are_ready_to_fight_and_to_train():
    assert len(starter.characters("heroes")) >= 4 and len(starter.characters("opponents")) >= 12
    for sheet in EVERYONE:
        assert (ASSETS / "emblems" / f"{sheet.emblem}.svg").is_file()
        assert all(sheet.learned(weapon.skill) and sheet.st >= weapon.min_st for weapon in sheet.weapons), (
            sheet.name
        )
        assert all(skill.attribute and skill.difficulty for skill in sheet.skills), sheet.name
    wolf = starter.character("Wolf")
    assert (wolf.body, wolf.weapons[0].natural, wolf.dodge) == ("beast", True, 8)
