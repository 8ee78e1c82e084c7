import pytest

from hexbattle.importers.loading import load_sheet
from hexbattle.importers.sheet import FOURTH_EDITION as RULES
from hexbattle.rules import derived
from hexbattle.rules.defense import block_score, dodge_score, parry_score
from hexbattle.rules.revision import with_attribute
from hexbattle.text import say
from tests.support.gca_sheets import (
    armor,
    attack,
    body,
    character,
    entry,
    items,
    leveled,
    skill,
    swordsman,
    write,
)
from tests.support.sheets import PORTRAIT


@pytest.fixture
def read(tmp_path):
    return lambda *characters: load_sheet(write(tmp_path / "ann.gca5", *characters))


def remarks(sheet):
    return " ".join(map(say, sheet.remarks))


def dr(sheet, cover, kind):
    worn = [piece for piece in sheet.character.armor if cover in piece.covers]
    return sheet.character.dr + sum(piece.dr_against(kind) for piece in worn)


def defenses(sheet):
    fighter, weapon = sheet.fighter, sheet.character.weapons[0]
    parry = parry_score(fighter, weapon, weapon.modes[0], RULES)
    return dodge_score(fighter, RULES), parry, block_score(fighter, RULES)


def test_a_plain_sheet_needs_no_offsets_and_follows_later_edits(read):
    sheet = read(swordsman())
    ann, sword = sheet.character, sheet.character.weapons[0]
    assert (sheet.remarks, sheet.thrust, sheet.swing) == ((), "1d-1", "1d+2")
    assert not any(ann.offsets.model_dump().values())
    assert (str(sword.modes[0].damage), sword.skill, sword.weight) == ("sw+1 cut", "Broadsword", 3)
    assert (ann.learned("Broadsword").attribute, ann.learned("Broadsword").difficulty) == ("dx", "average")
    assert derived.plain_skill(with_attribute(ann, "dx", 13), sword, sword.modes[0]) == 15


def test_bought_up_scores_and_the_load_give_the_sheets_totals(read):
    scores = {
        "Hit Points": 20,
        "Will": 13,
        "Basic Speed": "6,25",
        "Dodge": 11,
        "Basic Lift": 45,
        "Striking ST": 14,
    }
    scores |= {"Light Encumbrance Move": 5, "Size Modifier": 3}
    rope = entry("Rope", weight=10, parentkey="k7")
    table = {"basicdamage": {"st": 14, "thbase": 1, "thadd": "+2", "swbase": 3, "swadd": 0}}
    pack = entry("Pack", weight=50, idkey=7)
    sheet = read(swordsman(scores=scores, equipment=[pack, rope], basicdamages=table))
    ann = sheet.character
    assert (ann.hp, ann.will, ann.speed, ann.size, ann.footprint) == (20, 13, 6.25, 3, 7)
    assert (derived.load(ann, RULES), derived.encumbrance(ann, RULES)) == (53, 1)
    assert (derived.move(sheet.fighter, RULES), dodge_score(sheet.fighter, RULES)) == (5, 10)
    assert (str(derived.thrust(ann, RULES)), str(derived.swing(ann, RULES))) == ("1d+2", "3d")
    assert str(derived.damage(ann, ann.weapons[0], ann.weapons[0].modes[0], RULES)) == "1d+3 cut"


@pytest.mark.parametrize(
    ("trait", "played", "left"),
    [
        (leveled("Night Vision", 5), ["night_vision 5"], []),
        (leveled("Fit", 2, "Fit, Very Fit"), ["fit 2"], []),
        (leveled("Peripheral Vision", 2, ",360° Vision"), ["vision_360"], []),
        (leveled("Combat Reflexes", 1, ",Enhanced Time Sense"), ["combat_reflexes"], []),
        (
            leveled("Combat Reflexes", 2, ",Enhanced Time Sense"),
            ["combat_reflexes"],
            ["Combat Reflexes (Enhanced Time Sense)"],
        ),
        (leveled("Regeneration", 4, "[None], Slow, Regular, Fast, Very Fast"), ["regeneration 1"], []),
        (entry("Injury Tolerance", nameext="Unliving"), ["unliving"], []),
        (
            entry("Injury Tolerance", modifiers=[entry("No Brain"), entry("No Vitals")]),
            ["no_brain", "no_vitals"],
            [],
        ),
        (leveled("Injury Tolerance", 2, "2, 3, 4", nameext="Damage Reduction"), ["damage_reduction 3"], []),
        (
            leveled("Vulnerability", 2, "x2, x3", nameext="Crushing", modifiers=[entry("Common")]),
            ["vulnerability cr 3"],
            [],
        ),
        (leveled("Resistant to Poison", 3, "+3 to resist,+8 to resist,Immune"), ["immune tox"], []),
        (entry("Stone Heart", ref={"basedon": "High Pain Threshold"}), ["high_pain_threshold"], []),
        (entry("Imp Flight"), ["flight"], []),
        (entry("Magery 0"), ["magery 0"], []),
        (leveled("Hard to Kill", 0), [], []),
        (entry("Berserk", cat="Mundane, Mental"), [], ["Berserk"]),
        (entry("Guild Member", cat="Mundane, Social"), [], []),
        (leveled("Extra Air Move", 2, cat="Attributes"), [], []),
    ],
    ids=lambda value: value["name"] if isinstance(value, dict) else "",
)
def test_a_trait_is_played_or_named_or_out_of_the_way(read, trait, played, left):
    ann = read(character(advantages=[trait], quirks=[entry("Hums")], vitals={"race": "Imp"})).character
    assert (list(ann.traits), list(ann.reminders)) == (played, left)


def test_the_traits_of_another_form_wait_for_it(read):
    tough = entry("High Pain Threshold")
    forms = {"transform": {"name": "Wolf", "items": items(tough)}}
    human = read(character(advantages=[tough], transforms=forms)).character
    wolf = read(character(advantages=[tough], transforms=forms, currenttransform="Wolf")).character
    assert (human.traits, human.reminders, wolf.traits) == (
        (),
        ("Alternate Form (Wolf)",),
        ("high_pain_threshold",),
    )


def test_a_gun_and_a_grenade_have_their_numbers(read):
    numbers = {
        "rangehalfdam": 500,
        "rangemax": "3,500",
        "acc": 5,
        "rof": 12,
        "rcl": 2,
        "shots": "30+1(3)",
        "bulk": -6,
    }
    rifle = entry(
        "Rifle", attack("", "5d", "pi", 13, "SK:Guns (Rifle)", armordivisor=2, minst="9†", **numbers)
    )
    grenade = entry(
        "Grenade", attack("", "4d [2d]", "cr ex", 12, "ST:DX", rangemax=30, shots="T(1)"), count=2, weight=2
    )
    ann = read(character(equipment=[rifle, grenade], skills=[skill("Guns", 13, nameext="Rifle")])).character
    gun, first, second = ann.weapons
    (mode,) = gun.modes
    assert (gun.skill, gun.min_st, str(mode.damage), str(mode.range)) == (
        "Guns (Rifle)",
        9,
        "5d(2) pi",
        "500/3500",
    )
    assert (mode.acc, mode.rof.shots, mode.rcl, mode.shots, mode.reload, mode.bulk) == (5, 12, 2, 31, 3, -6)
    assert (mode.two_handed, mode.skill_offset) == (True, 0)
    assert (str(first.modes[0].damage), first.modes[0].thrown, second.weight) == ("4d cr ex [2d]", True, 1)


def test_a_thrown_weapon_at_default_names_its_skill_and_follows_st(read):
    raw = {
        "raw_rangehalfdam": "ST*1",
        "raw_rangemax": "ST*1.5",
        "raw_skillused": "SK:Spear!, ST:DX-4, SK:Thrown Weapon (Spear)",
    }
    thrown = attack("Thrown", "1d+2", "imp", 8, "", rangehalfdam=12, rangemax=18, **raw) | {
        "charskillused": '"ST:DX"-4'
    }
    ann = read(character(equipment=[entry("Spear", thrown)])).character
    (spear,) = ann.weapons
    assert (spear.skill, str(spear.modes[0].range), spear.modes[0].thrown) == (
        "Thrown Weapon (Spear)",
        "x1/x1.5",
        True,
    )
    assert derived.plain_skill(ann, spear, spear.modes[0]) == 8


def test_natural_attacks_are_listed_once_and_senses_are_no_attacks(read):
    punch = attack("Punch", "1d-1", "cr", 14, "SK:Brawling", raw_reach="C", parryscore=10)
    sting = (
        attack("[Name]", "1d", "imp", 12, "ST:DX", reach="C"),
        attack("Follow-up", "2d", "tox", 12, "ST:DX"),
    )
    sheet = read(
        character(
            attributes=[entry("Punch", punch, score=12)],
            skills=[skill("Brawling", 14, punch)],
            advantages=[
                entry("Sting", *sting),
                entry("Acute Vision", attack("see", "0d", "", 13, "ST:Vision")),
            ],
        )
    )
    stinger, fist = sheet.character.weapons
    assert (fist.name, fist.natural, str(fist.modes[0].reach), sheet.remarks) == ("Punch", True, "C", ())
    assert [str(mode.follow_up.damage) for mode in stinger.modes] == ["2d tox"]


def test_what_an_attack_does_beyond_its_dice_is_named(read):
    bolt = attack("", "3d", "burn", 12, "ST:DX", rangemax=100, armordivisor="∞")
    gaze = attack("", "HT-2", "aff", 12, "ST:DX", rangemax=20)
    sheet = read(character(advantages=[entry("Bolt", bolt, modifiers=[entry("Surge")]), entry("Gaze", gaze)]))
    assert all(words in remarks(sheet) for words in ("Bolt “3d burn (∞)”", "Bolt: Surge", "Gaze “HT-2 aff”"))


def test_split_and_flexible_layers_each_keep_their_own_types(read):
    vest = armor("Vest", "12/5*", "torso", 9, tags={"basedr": 5, "piercingdr": 12, "cuttingdr": 12})
    note = {"itemnotes": "{Split DR: use the lower DR against crushing attacks.}"}
    mail, spare = armor("Hauberk", "4/2*", "torso, arms", 25, note), armor("Spare plate", 6, "torso", 18)
    hide = leveled("Damage Resistance", 1, armordata={"chardr": 1, "location": "skin"})
    parts = body(
        torso="17/8*",
        arms="5/3*",
        skull=3,
        **dict.fromkeys(("face", "neck", "groin", "hands", "legs", "feet"), 1),
    )
    sheet = read(character(equipment=[vest, mail, spare], advantages=[hide], body=parts))
    assert [dr(sheet, "torso", kind) for kind in ("pi", "cut", "imp", "cr")] == [17, 17, 10, 8]
    assert [dr(sheet, "arms", kind) for kind in ("cut", "cr")] == [5, 3]
    assert [(piece.name, piece.flexible) for piece in sheet.character.armor] == [
        ("Vest", True),
        ("Hauberk", True),
    ]
    assert (sheet.character.dr, sheet.dr["torso"], derived.load(sheet.character, RULES), sheet.remarks) == (
        1,
        17,
        52,
        (),
    )


@pytest.mark.parametrize(("level", "expected"), [(3, [8, 8, 2]), (8, [8, 2, 2])])
def test_split_dr_that_nothing_explains_goes_by_the_tech_level_and_says_so(read, level, expected):
    sheet = read(character(scores={"Tech Level": level}, body=body(torso="8/2*")))
    assert [dr(sheet, "torso", kind) for kind in ("pi", "imp", "cr")] == expected
    assert sheet.character.armor[0].flexible
    assert "Split DR is not explained" in remarks(sheet)


def test_odd_dr_is_reported(read):
    sheet = read(character(body=body(left_arm=4, legs="3F", feet="1+2")))
    assert [dr(sheet, cover, "cr") for cover in ("arms", "legs", "feet")] == [0, 3, 3]
    assert "Legs “3F”" in remarks(sheet) and "lowest is taken: Arms" in remarks(sheet)


def test_limited_dr_counts_within_its_limit_and_the_attribute_dr_everywhere(read):
    limit = entry("Limited", nameext="Fire")
    hide = leveled("Damage Resistance", 5, armordata={"chardr": 5, "location": "torso"}, modifiers=[limit])
    sheet = read(character(advantages=[hide], body=body(torso=5)))
    assert [dr(sheet, "torso", kind) for kind in ("burn", "cut")] == [5, 0]
    assert read(character(scores={"DR": 3})).character.dr == 3


def test_the_loadout_says_what_is_worn_and_carried(read):
    plate, jack = armor("Plate", 6, "torso", 40), armor("Jack", 2, "torso", 5)
    axe = entry("Axe", attack("", "2d", "cut", 15, "ST:DX", reach=1), weight=4)
    town = {"name": "Town", "items": items(jack), "armoritems": items(jack), "body": body(torso=2)}
    fields = {"currentloadout": "Town", "loadouts": {"loadout": town}, "body": body(torso=8)}
    sheet = read(character(equipment=[plate, jack, axe], **fields))
    assert (dr(sheet, "torso", "cr"), derived.load(sheet.character, RULES)) == (2, 5)
    assert sheet.character.weapons[0].stowed and sheet.attacks[0].stowed


@pytest.mark.parametrize(("is_counted", "dodge"), [(False, 9), (True, 9), (True, 11)])
def test_a_shields_bonus_counts_once(read, is_counted, dodge):
    more = 2 if is_counted else 0
    bash = attack("Bash", "1d-1", "cr", 12, "SK:Shield (Shield)", reach=1, parry="No", blockscore=9 + more)
    shield = entry("Medium Shield", bash, weight=15, armordata={"chardb": 2, "chardr": 7})
    ann = swordsman(
        scores={"Dodge": dodge},
        equipment=[shield],
        skills=[skill("Shield", 12, nameext="Shield")],
        settings={"applydbtoactivedefenses": -1 if is_counted else 0},
    )
    ann["traits"]["equipment"]["trait"][0]["attackmodes"]["attackmode"][0]["charparryscore"] += more
    sheet = read(ann)
    assert (sheet.character.shield, defenses(sheet), derived.load(sheet.character, RULES)) == (
        "medium",
        (11, 12, 11),
        18,
    )
    assert not any(sheet.character.offsets.model_dump().values())
    assert ("leave out the +2" in remarks(sheet)) is not is_counted


def test_a_rings_bonus_adds_to_the_shields(read):
    ring = entry("DB", score=1, bonuslist="+1 from 'Ring'")
    shield = entry("Small Shield", weight=8, armordata={"db": 1})
    block = skill("Shield", 12, blocklevel=10)
    sheet = read(swordsman(scores={"DB": None}, attributes=[ring], equipment=[shield], skills=[block]))
    assert defenses(sheet) == (11, 12, 12)


def test_a_beast_has_its_body_and_its_hexes(read):
    groups = dict.fromkeys(("Skull", "Face", "Torso", "Left Foreleg", "Right Hind Leg"), "Skin")
    horse = read(character(scores={"Size Modifier": 1}, bodytype="Quadruped", body=body(groups))).character
    assert (horse.body, horse.footprint) == ("beast", 2)


def test_an_areas_damage_is_read_as_in_any_other_sheet(read):
    def area(name, damage):
        ref = {"class": "Area", "castingcost": "3", "time": "1 sec.", "duration": "Instant"}
        return entry(name, attack("", damage, "burn", 15, "ST:DX"), level=15, ref=ref)

    rain, blaze = read(character(spells=[area("Rain", "1d-1"), area("Blaze", "~1d")])).character.spells
    assert (str(rain.damage), rain.per) == ("1d-1 burn", 3)  # once, and not for each point of its cost
    assert (str(blaze.damage), blaze.per) == ("1d burn", 1)


def test_spells_are_read_with_their_missiles(read):
    def spell(name, kind, cost, *modes, **fields):
        ref = {"class": kind, "castingcost": cost, "time": "2 sec.", "duration": "1 min.", "ident": "Holy"}
        return entry(name, *modes, level=15, ref=ref, **fields)

    dart = attack(
        "", "~1d-1", "imp", 13, "SK:Innate Attack (Projectile)", rangehalfdam=30, rangemax=60, acc=3
    )
    jet = attack("", "~1d", "burn", 11, "ST:DX", reach="~1", parry="No")
    spells = [spell("Hush", "Area/R-Will", "4/2", nameext="Holy"), spell("Dart", "Missile", "1 to 3", dart)]
    skills = [skill("Innate Attack", 13, nameext="Projectile")]
    sheet = read(character(spells=[*spells, spell("Jet", "Regular", "1 to 3/S", jet)], skills=skills))
    hush, missile, _ = sheet.character.spells
    assert (hush.name, hush.level, hush.kind, hush.cost.least, hush.maintain, hush.time) == (
        "Hush",
        15,
        "area",
        4,
        2,
        2,
    )
    assert (str(missile.damage), str(missile.range), missile.acc) == ("1d-1 imp", "30/60", 3)
    assert sheet.character.level(missile.skill) == 13
    assert [weapon.name for weapon in sheet.character.weapons] == ["Jet"]
    assert "Jet “1d burn/point”" in remarks(sheet)


def test_the_portrait_the_notes_and_the_ticked_wounds_come_along(read):
    notes = (
        r"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}}\pard\fs17 Owes \{5\}\par \'c0\u1085?\u1085?\'e0\par}"
    )
    hp = entry("Hit Points", {"uses_used": 9}, score=12)
    sheet = read(
        character(
            scores={"Hit Points": None}, attributes=[hp], notes=notes, vitals={"portraitimage": PORTRAIT}
        )
    )
    assert (sheet.character.notes, bool(sheet.character.portrait)) == ("Owes {5}\nАнна", True)
    assert (sheet.lost, derived.move(sheet.fighter, RULES), sheet.character.offsets.move) == (9, 3, 0)


def test_what_the_file_lacks_or_has_too_much_of_is_reported(read):
    sheet = read(character("", vitals={"portraitfile": "C:\\ann.png"}), character("Bo"))
    assert (sheet.character.name, sheet.character.portrait) == ("ann", None)
    assert "Save these apart: Bo" in remarks(sheet) and "does not hold the picture" in remarks(sheet)


@pytest.mark.parametrize(
    ("name", "totals", "traits", "spells"),
    [
        ("agent", (11, 5, 8, 12), {"night_vision 5"}, 0),
        ("cleric", (12, 6, 9, 0), set(), 35),
        ("gargoyle", (14, 7, 9, 2), {"flight", "night_vision 8"}, 0),
    ],
)
def test_the_samples_match_their_sheets(shared, name, totals, traits, spells):
    sheet = load_sheet(shared / "samples" / "gca" / f"{name}.gca5")
    fighter, hero = sheet.fighter, sheet.character
    assert (
        hero.hp,
        derived.move(fighter, RULES),
        dodge_score(fighter, RULES),
        dr(sheet, "torso", "pi"),
    ) == totals
    assert (set(hero.traits), len(hero.spells)) == (traits, spells)
    lines = {(line.weapon, line.mode): line for line in sheet.attacks}
    for weapon in hero.weapons:
        for mode in weapon.modes:
            line = lines[weapon.name, mode.name]
            assert str(derived.damage(hero, weapon, mode, RULES)) == line.damage
            assert derived.plain_skill(hero, weapon, mode) == line.skill
            assert line.parry in (None, parry_score(fighter, weapon, mode, RULES))
