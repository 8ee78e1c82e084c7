"""What the players remember of a room does not change when the GM edits it out of their sight."""

import pytest

from hexbattle.battle.area import Area
from hexbattle.battle.ground.walls import with_opening
from hexbattle.battle.map import Drawing, Floor, Label, Prop, Terrain, Wall
from hexbattle.battle.players.fog_edits import brush_fog, switch_fog, whole_map
from hexbattle.battle.players.view import player_view
from hexbattle.battle.players.witness import witnessed
from hexbattle.battle.reshaping import resized
from hexbattle.hexes import HexSet
from hexbattle.storage.battles import Saved, load_battle, save_battle
from tests.support.secrets import BEYOND, edit, two_rooms, with_door, with_map

TABLE, CHEST = Prop(kind="table", at=(15, 3)), Prop(kind="chest", at=(17, 6), hidden=True)
NORTH = Wall(start=(0, 1), end=(20, 1))  # through both rooms
POOL = HexSet(BEYOND.within(1))
EDITS = {
    "a prop is removed": lambda map: map.but(props=(CHEST,)),
    "a prop is moved": lambda map: map.but(props=(TABLE.but(at=(16, 6)), CHEST)),
    "a hidden prop is shown": lambda map: map.but(props=(TABLE, CHEST.but(hidden=False))),
    "a wall is built": lambda map: map.but(walls=(*map.walls, Wall(start=(18, 4), end=(18, 9)))),
    "a door is cut": lambda map: with_opening(map, Wall(start=(15, 1), end=(16.5, 1), kind="door")),
    "a floor is laid": lambda map: map.but(floors=(Floor(outline=((14, 2), (18, 2), (18, 8))),)),
    "a label is written": lambda map: map.but(labels=(Label(text="Vault", at=(16, 6)),)),
    "a line is drawn": lambda map: map.but(drawings=(Drawing(points=((15, 6), (17, 6))),)),
    "it is flooded": lambda map: map.but(looks={"water": POOL}, terrain=Terrain(water=POOL)),
}


def done(fight, after):
    return witnessed(fight, edit(after)).battle


def shown(fight):
    return player_view(fight).board.map


@pytest.fixture
def fight():
    """The party has been in the east room, and has shut its door."""
    fight = with_map(two_rooms(walls=[NORTH]), props=(TABLE, CHEST))
    return done(fight, fight.but(sight=fight.sight.but(explored=Area.box(0, 0, 21, 14))))


def walked_in(fight):
    return done(fight, fight.with_figures(fight.figure("Hero").but(hex=BEYOND.neighbor(3))))


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_shows_only_once_it_is_seen(fight, name, tmp_path):
    edited = done(fight, fight.but(map=EDITS[name](fight.map)))
    assert shown(edited) == shown(fight)
    save_battle(tmp_path / "a.hexbattle", Saved(edited))
    assert shown(load_battle(tmp_path / "a.hexbattle").battle) == shown(fight)
    there = walked_in(edited)
    assert there.sight.memory.is_empty and shown(there) != shown(walked_in(fight))


def test_edits_upon_edits_are_all_kept_back_and_undone_ones_forgotten(fight):
    edited = fight
    for change in EDITS.values():
        edited = done(edited, edited.but(map=change(edited.map)))
        assert shown(edited) == shown(fight)
    assert done(edited, edited.but(map=fight.map)).sight.memory.is_empty


def test_an_edit_in_sight_shows_at_once_while_the_unseen_one_waits(fight):
    near, far = Prop(kind="barrel", at=(9, 6)), Prop(kind="crate", at=(16, 6))
    assert shown(done(fight, with_map(fight, props=(TABLE, near, far)))).props == (TABLE, near)


def test_a_door_that_opens_is_no_edit(fight):
    assert done(fight, with_door(fight, open=True)).sight.memory.is_empty


def test_charting_the_room_again_or_lifting_the_fog_shows_it_as_it_is(fight):
    edited = done(fight, with_map(fight, props=()))
    for change in (brush_fog(edited, "chart", whole_map(edited)), switch_fog(edited)):
        after = witnessed(edited, change).battle
        assert shown(after).props == () and after.sight.memory.is_empty


def test_the_memory_moves_with_a_map_that_grows(fight):
    edited = done(fight, with_map(fight, props=(), looks={"water": POOL}))
    grown = shown(done(edited, resized(edited, 30, 13, anchor=(1, 0))))
    assert (grown.props, grown.looks) == ((TABLE.but(at=(25, 3)),), {})
