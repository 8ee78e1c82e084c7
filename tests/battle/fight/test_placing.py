import pytest

from hexbattle.battle.fight import ending, health, placing, readying
from hexbattle.battle.party import member_of, party_of
from hexbattle.battle.starting import with_party
from hexbattle.hexes import Hex
from hexbattle.importers.gcs import read_sheet
from hexbattle.rules.fighter import Effect
from hexbattle.rules.table import Table
from hexbattle.storage import starter
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.storage.clips import read_clip, write_clip
from tests.support.battles import KNIFE, SWORD, battle, duel, figure, twin
from tests.support.sheets import PORTRAIT, body, dr_bonus, item, melee, swordsman


def names(change):
    return [one.name for one in change.battle.figures]


def test_copies_are_numbered_unhurt_and_other_people():
    change = placing.duplicate(battle(figure("Bandit", [5, 5], hp=2)), ["Bandit"], 3)
    assert names(change) == ["Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4"]
    copies = change.battle.figures
    assert [copy.lost for copy in copies] == [11, 0, 0, 0]
    assert (
        len({c.hex for c in copies})
        == len({c.id for c in copies})
        == len({c.character.id for c in copies})
        == 4
    )


def test_an_unhurt_copy_has_no_healing_spells_counted_against_it():
    start = battle(figure("Bandit", [5, 5], hp=2, healed_by=["Minor Healing"]))
    assert placing.duplicate(start, ["Bandit"]).battle.figures[-1].healed_by == ()


def test_a_copy_plays_by_the_tactic_of_its_original():
    start = battle(figure("Sentry", [5, 5], tactic="guard"))
    clip = read_clip(write_clip([placing.copy_of(start.figures[0])]))
    for change in (placing.duplicate(start, ["Sentry"]), placing.paste(start, clip, Hex(8, 8))):
        assert change.battle.figures[-1].plays_by == "guard"


def test_numbers_go_on_from_the_highest():
    start = battle(
        figure("Разбойник Ёж №2", [5, 5]), figure("Разбойник Ёж №7", [7, 5]), figure("C31R07", [9, 5])
    )
    assert names(placing.duplicate(start, ["Разбойник Ёж №2"]))[-1] == "Разбойник Ёж №8"
    assert names(placing.duplicate(start, ["C31R07"]))[2:] == ["C31R07 1", "C31R07 2"]


def test_a_group_stays_on_its_side_of_a_wall():
    start = battle(figure("Rat", [2, 4]), map={"walls": [{"from": [4.3, -1], "to": [4.3, 21]}]})
    placed = placing.duplicate(start, ["Rat"], 12).battle
    assert all(placed.map.layout.center(one.hex)[0] < 4.3 for one in placed.figures)


def test_pasted_figures_keep_formation_wounds_and_portraits():
    portrait = read_sheet(swordsman(profile={"portrait": PORTRAIT}), "file").character.portrait
    a, b = duel(yards=3, a_state={"hp": 5}).figures
    copied = read_clip(write_clip([a.but(character=a.character.but(portrait=portrait)), b]))
    first, second = placing.paste(battle(), copied, Hex(5, 9)).battle.figures
    assert (first.name, first.hex, first.lost, first.character.portrait) == ("A", (5, 9), 8, portrait)
    assert (second.hex, second.side, second.facing) == ((8, 9), "foes", 3)


def test_a_newer_sheet_keeps_place_wounds_pd_and_the_weapon_in_hand():
    def sheet(level, *weapons):
        mail = item("Mail", 9, features=[dr_bonus(4, "torso")])
        data = swordsman(level=level, table=body(torso=4, vitals=4))
        return read_sheet(
            data | {"id": f"A{level}", "equipment": [*weapons, *data["equipment"], mail]}, f"v{level}"
        ).character

    old = sheet(12)
    start = battle(figure("Tester", [4, 4], character=old.but(armor=(old.armor[0].but(pd=3),)), hp=6))
    start = start.with_figures(start.figures[0].with_state(old.weapons[0], held=True))
    new = sheet(14, item("Axe", 4, melee(level=16, parry="11")))
    assert placing.older_versions(start, new) == ["Tester"]
    assert placing.older_versions(start, new.but(name="Another")) == []
    (after,) = placing.import_sheets(start, [], {"Tester": new}).battle.figures
    assert (after.hex, after.lost, after.character.level("Broadsword")) == ((4, 4), 4, 14)
    assert (after.character.id, after.character.armor[0].pd, after.held[0].name) == (old.id, 3, "Broadsword")


def test_a_party_takes_only_what_lasts_and_healing_spares_the_dead():
    effects = (Effect(kind="crippled", limb="foot"), Effect(kind="scarred"), Effect(name="Haste", turns=3))
    start = duel(
        a_state={"hp": -2, "unconscious": True, "effects": effects}, b_state={"hp": -70, "dead": True}
    )
    hurt, _ = party_of("Two", start.figures).members
    assert (hurt.lost, hurt.effects, hurt.healed().effects) == (15, effects[:2], effects[1:2])
    a, b = health.restore(start, ["A", "B"], Table()).battle.figures
    assert (a.lost, a.unconscious, a.crippled, b.dead) == (0, False, frozenset(), True)


def test_being_off_balance_is_no_wound_to_take_from_a_fight():
    effects = [{"kind": "off_balance"}, {"kind": "crippled", "limb": "foot"}]
    kept = member_of(duel(a_state={"effects": effects}).figure("A"))
    assert [effect.kind for effect in kept.effects] == ["crippled"]


def test_a_weapon_given_in_set_up_is_in_hand_and_one_given_in_a_fight_is_stowed():
    def held(start):
        armed = placing.give(start, ["A"], [starter.weapons()["Crossbow"]]).battle
        return [weapon.name for weapon in armed.figure("A").held]

    assert (held(duel().but(setup=True, turn=None)), held(duel())) == (["Crossbow"], ["Broadsword"])


def test_the_copy_of_the_longest_name_can_still_be_saved(tmp_path):
    start = duel()
    start = start.with_figures(start.figure("B").but(name="W" * 198 + " 9"))
    copied = placing.duplicate(start, ["B"], times=2).battle
    assert [f.name[-4:] for f in copied.figures[2:]] == ["W 10", "W 11"]
    save_battle(tmp_path / "long.hexbattle", Saved(copied))
    assert load_battle(tmp_path / "long.hexbattle").battle == copied


def test_a_copy_carries_the_light_of_its_original():
    start = battle(figure("Sentry", [5, 5], light=4))
    clip = read_clip(write_clip([placing.copy_of(start.figures[0])]))
    for change in (placing.duplicate(start, ["Sentry"]), placing.paste(start, clip, Hex(8, 8))):
        assert change.battle.figures[-1].light == 4


@pytest.mark.parametrize(("darkness", "light"), [(-8, 2), (0, 0)])
def test_the_party_takes_its_tactics_to_a_new_map_and_its_torches_to_a_dark_one(darkness, light):
    source = battle(figure("Porter", [5, 5], tactic="cautious", light=2, hidden=True))
    (porter,) = with_party(battle(map={"lighting": True, "light": darkness}), source).figures
    assert (porter.plays_by, porter.light, porter.hidden) == ("cautious", light, False)


def test_a_saved_party_keeps_its_tactics():
    (porter,) = party_of("", battle(figure("Porter", [5, 5], tactic="cautious")).figures).members
    assert porter.as_figure("party", Hex(1, 1)).plays_by == "cautious"


@pytest.mark.parametrize("weapons", [(SWORD,), (SWORD, KNIFE), (KNIFE, KNIFE)])
def test_a_newer_sheet_does_not_double_a_weapon_that_lies_on_the_ground(weapons):
    start = duel(twin(*weapons))
    sheet = start.figure("A").character
    disarmed = readying.drop(start, "A", sheet.weapons[0]).battle
    renewed = placing.import_sheets(disarmed, [], {"A": sheet.but(st=13)}).battle
    assert (renewed.figure("A").character.st, renewed.figure("A").held) == (13, ())
    assert ending.gather_weapons(renewed).battle.figure("A").character.weapons == sheet.weapons


def reshaped(start, footprint):
    sheet = start.figure("A").character.but(name="A", footprint=footprint)
    return placing.edit_sheet(start, "A", sheet).battle.figure("A")


def test_a_round_figure_that_becomes_a_long_one_finds_room_for_its_tail():
    start = battle(figure("A", [6, 6], character={"footprint": 7}), figure("B", [4, 6], "foes"))
    assert (4, 6) not in reshaped(start, 3).hexes


def test_a_figure_that_grows_at_the_bottom_of_a_drop_stays_there():
    start = battle(figure("A", [6, 6], fallen=True), map={"terrain": {"drop": ["6: 4..8"]}})
    assert reshaped(start, 2).hex == (6, 6)
