import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.importers.gcs import load_sheet, read_sheet
from hexbattle.importers.reminders import playable, with_reminders_played
from hexbattle.importers.traits import Listed, Modifier, read_traits
from hexbattle.rules.character import Character
from hexbattle.rules.traits import TRAITS, parse_trait
from hexbattle.text import say
from hexbattle.text.catalog import speaking
from tests.support.sheets import dr_bonus, item, melee, sheet, skill, trait


def listed(name, *modifiers, **more):
    return Listed(name, modifiers=tuple(Modifier(*text.split(": ", 1)) for text in modifiers), **more)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("key", sorted(TRAITS.keys() - {"vulnerability", "immune", "regeneration"}))
def test_every_row_of_the_table_is_known_by_its_title(key, language):
    with speaking(language):
        title = say(TRAITS[key].title)
    for name in (title, title.upper(), *TRAITS[key].also_called):
        found = read_traits([Listed(name, 2)])
        assert found == ((f"{key} 2" if TRAITS[key].levels else key,), (), ())


@pytest.mark.parametrize(
    ("row", "played"),
    [
        (listed("Injury Tolerance", "Unliving", "No Blood", "No Brain"), "unliving, no_brain"),
        (listed("Injury Tolerance (No Blood, No Vitals)"), "no_vitals"),
        (listed("Injury Tolerance: Homogeneous"), "homogenous"),
        (listed("Injury Tolerance", notes="No blood (it is dry). Unliving (imp x1, pi x1/3)"), "unliving"),
        (listed("Injury Tolerance (Damage Reduction)", level=3), "damage_reduction 3"),
        (listed("Injury Tolerance", "Damage Reduction 2", "No Eyes"), "damage_reduction 2, no_eyes"),
        (listed("Damage Reduction", "Divisor 4"), "damage_reduction 4"),
        (listed("Night Vision 5"), "night_vision 5"),
        (listed("Hard to Kill (3)"), "hard_to_kill 3"),
        (listed("Very Fit"), "fit 2"),
        (listed("Fit", "Very Fit"), "fit 2"),
        (listed("Fragile (Unnatural)"), "unnatural"),
        (listed("Fragile", "Unnatural"), "unnatural"),
        (listed("Regeneration", "Very Fast: You recover 1 HP per second"), "regeneration 1"),
        (listed("Regeneration (Extreme)"), "regeneration 10"),
        (listed("Regeneration (3 HP/second)"), "regeneration 3"),
        (listed("Regeneration", "Fast: You recover 1 HP per minute"), ""),
        (listed("Vulnerability", "Crushing", "Wounding x2"), "vulnerability cr 2"),
        (listed("Vulnerability", "Silver: Occasional", "Wounding x4"), "vulnerability silver 4"),
        (listed("Vulnerability (Holy water ×3)"), "vulnerability holy water 3"),
        (listed("Vulnerability (Wax x2)"), "vulnerability wax 2"),
        (
            listed("Vulnerability to Cutting and Burning attacks (x2)"),
            "vulnerability cut 2, vulnerability burn 2",
        ),
        (listed("Vulnerability", "Common", "Wounding x2", notes="Fire"), "vulnerability fire 2"),
        (listed("Immunity", "Poison"), "immune tox"),
        (listed("Immunity to Metabolic Hazards"), "immune tox"),
        (listed("Immunity to Disease and Poison"), "immune tox"),
        (listed("Resistant", "Metabolic Hazards", "Immunity"), "immune tox"),
        (listed("Resistant to Poison", "Immunity"), "immune tox"),
        (listed("Resistant", notes="Immune to metabolic hazards"), "immune tox"),
        (listed("Immunity", "Very Common: Metabolic Hazards"), "immune tox"),
        (listed("Высокий порог боли"), "high_pain_threshold"),
        (listed("Амбидекстрия"), "ambidextrous"),
        (listed("Инфразрение"), "dark_vision"),
        (listed("В отличной форме"), "fit 2"),
        (listed("Устойчивость к ранениям (Неживое, Без мозга)"), "unliving, no_brain"),
        (listed("Уязвимость (дробящий х2)"), "vulnerability cr 2"),
        (listed("Иммунитет к ядам"), "immune tox"),
        (listed("Регенерация (Очень быстрая)"), "regeneration 1"),
    ],
    ids=str,
)
def test_a_wording_that_is_understood_leaves_nothing_to_the_gm(row, played):
    found = read_traits([row])
    assert (", ".join(found.played), found.reminders) == (played, ())


@pytest.mark.parametrize(
    "row",
    [
        listed("Regeneration", "Very Fast", "Limited: Heads only"),
        listed("Regeneration"),
        listed("Damage Reduction", "Limited: Physical", level=2),
        listed("Vulnerability", "@Common attack@", "Wounding x2"),
        listed("Vulnerability", "Iron", "Wounding x2", "Fatigue Only"),
        listed("Vulnerability (Silver)"),
        listed("Resistant", "Poison", "+8 to all HT rolls"),
        listed("Immunity", "Ingested Poison"),
        listed("Immunity", "@Common: Poison, Sickness, etc.@"),
        listed("Blindness", "Mitigator: Visor"),
        listed("Night Vision"),
        listed("Fragile (Explosive)"),
        listed("Unfit"),
        listed("Will to Live"),
        listed("Damage Resistance", level=3, is_counted=False),
        listed("Something of our own"),
        listed("Berserk", tags=("mental",)),
        listed("Неистовство", tags=("mental",)),
    ],
    ids=str,
)
def test_what_cannot_be_played_exactly_is_left_to_the_gm(row):
    assert read_traits([row]) == ((), (str(row),), ())


def test_the_unplayed_part_of_a_played_trait_is_named():
    rows = [listed("Weapon Master", "Swords only"), listed("Fragile", "Brittle", "Unnatural")]
    assert read_traits(rows) == (
        ("weapon_master", "unnatural"),
        ("Fragile (Brittle)", "Weapon Master (Swords only)"),
        (),
    )


def test_a_limit_in_a_short_note_counts_as_a_modifier():
    found = read_traits([Listed("Damage Reduction", 2, notes="Only against crushing.")])
    assert found == ((), ("Damage Reduction 2 (Only against crushing)",), ())


def test_short_notes_go_with_a_reminder_and_a_sheets_own_rules_are_pointed_to():
    data = sheet(traits=[trait("Weakness", local_notes="Sunlight")], notes=[{"text": "It attacks twice."}])
    assert read_sheet(data, "file").character.reminders == ("Weakness (Sunlight)", "Rules in its notes")
    assert read_sheet(sheet(notes=[{"text": "Born in a mill."}]), "file").character.reminders == ()


def test_levels_bought_twice_add_up():
    rows = [Listed("Night Vision", 3), Listed("Night Vision", 2), Listed("Fit"), Listed("Very Fit")]
    assert read_traits(rows).played == ("night_vision 5", "fit 2")


def test_what_changes_an_injury_comes_first_and_manners_are_set_aside():
    rows = [
        Listed("Luck", tags=("mental",)),
        Listed("Likes cats", tags=("quirk",)),
        Listed("Terror", tags=("supernatural",)),
        Listed("Guild Standing", tags=("social",)),
        Listed("Xenophilia", tags=("mental",)),
        Listed("Supernatural Durability"),
        Listed("Increased Strength", 4, (Modifier("Size"),)),
    ]
    assert read_traits(rows)[1:] == (
        ("Supernatural Durability", "Terror", "Luck"),
        ("Likes cats", "Guild Standing", "Xenophilia"),
    )


WORDS = ["Vulnerability", "Injury Tolerance", "Regeneration", "Damage Reduction", "Immunity", "Fit", "Poison"]
WORDS += ["x2", "0", "99999", "(", ")", ",", ":", "to", "1 HP/sec", "@", "cr", "-", "Night Vision", "огонь"]
PHRASES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)


@given(PHRASES, st.integers(-2, 10**6), st.lists(PHRASES, max_size=2), PHRASES)
def test_whatever_is_played_is_a_trait_that_a_file_can_hold(name, level, modifiers, notes):
    for text in read_traits([listed(name, *modifiers, level=level, notes=notes)]).played:
        assert str(parse_trait(text)) == text


def test_gcs_rows_nest_and_fill_their_blanks():
    bane = [{"name": "@Common attack@"}, {"name": "Wounding x2"}, {"name": "Wounding x4", "disabled": True}]
    race = [
        trait("Vulnerability", modifiers=bane, replacements={"Common attack": "Crushing"}),
        trait("Meta", children=[trait("Night Vision", can_level=True, levels=4)]),
        trait("Off", disabled=True, children=[trait("Diffuse")]),
        trait("Hard to Kill", can_level=True),
        trait("Mist form", modifiers=[{"name": "Only at night"}], children=[trait("Diffuse")]),
        trait("Hums", calc={"points": -1}),
    ]
    imported = read_sheet(sheet(traits=[trait("Race", children=race)]), "file")
    assert imported.character.traits == ("vulnerability cr 2", "night_vision 4")
    assert (imported.character.reminders, imported.other_traits) == (("Diffuse (Only at night)",), ("Hums",))


def test_worn_things_and_techniques_that_bear_on_a_fight_are_reminders():
    plate = item("Breastplate", 9, features=[dr_bonus(5, "torso")], notes="Polished. Front only.")
    charm = item(
        "Charm", features=[{"type": "conditional_modifier", "situation": "to hit ghosts", "amount": 1}]
    )
    kicking = skill("Kicking", 13, "h", default={"type": "skill", "name": "Karate"})
    data = sheet(equipment=[plate, charm, item("Club", 1, melee())], skills=[kicking])
    assert read_sheet(data, "file").character.reminders == (
        "Breastplate (Front only)",
        "Charm (+1 to hit ghosts)",
        "Kicking 13",
    )


@given(st.lists(PHRASES, max_size=4), st.sampled_from(["", "file"]))
def test_reminders_are_offered_once(reminders, source):
    character = with_reminders_played(Character(reminders=reminders, source=source))
    assert playable(character) == ()


def test_a_fresh_import_has_nothing_to_offer(shared):
    for path in (shared / "samples" / "gcs").glob("v5_*.gcs"):
        assert playable(load_sheet(path).character) == (), path.name
