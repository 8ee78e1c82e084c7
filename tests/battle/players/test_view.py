"""What the players' view holds, and what it leaves out."""

import subprocess
import sys

import pytest
from hypothesis import given, settings

from hexbattle.battle.actions.ready import Drop
from hexbattle.battle.area import Area
from hexbattle.battle.figure import Dropped
from hexbattle.battle.ground import barriers
from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.map import Map, Prop, Wall
from hexbattle.battle.moving import movement
from hexbattle.battle.players import fog_edits, public_map
from hexbattle.battle.players.view import player_view, seen_paths
from hexbattle.battle.sight.fog_view import in_sight, seen_ids
from hexbattle.document.document import Document
from hexbattle.hexes import Hex
from hexbattle.rules.table import RollingTable
from hexbattle.storage.battles import Saved, load_battle, save_battle
from tests.support.battles import figure, twin
from tests.support.secrets import (
    BEYOND,
    DOOR,
    HERO,
    doorless,
    edit,
    joined,
    lurker,
    random_rooms,
    two_rooms,
    with_door,
    with_map,
)  # fmt: skip

EAST = Area.box(13, 0, 20, 13)
NORTH_WEST = Hex(1, 1)  # out of line with the doorway


def names(fight):
    return {token.name for token in player_view(fight).board.tokens}


def knows(fight, x, y):
    return player_view(fight).board.fog.known.has(x, y)


def door_seen(fight):
    return next((wall for wall in player_view(fight).board.map.walls if wall.kind == "door"), None)


def test_a_door_opens_and_the_room_appears_then_stays_remembered_without_its_foe(tmp_path):
    document = Document(joined(two_rooms(), lurker(BEYOND)))
    assert names(document.battle) == {"Hero"} and not knows(document.battle, 16, 6)
    document.commit(toggle_door(document.battle, DOOR))
    assert names(document.battle) == {"Hero", "Lurker"}
    document.commit(toggle_door(document.battle, DOOR))
    assert names(document.battle) == {"Hero"} and knows(document.battle, 16, 6)
    for name in ("fight.hexbattle", "fight.json"):
        save_battle(tmp_path / name, Saved(document.battle, ()))
        assert load_battle(tmp_path / name).battle.sight == document.battle.sight
    document.undo()
    document.undo()
    assert not knows(document.battle, 16, 6)


def test_a_window_lets_sight_through():
    assert "Lurker" in names(with_door(joined(two_rooms(), lurker(BEYOND)), kind="window"))


def test_a_pillar_is_seen_and_hides_what_stands_behind_it():
    fight = with_map(joined(two_rooms(), lurker(Hex(8, 7))), props=(Prop(kind="pillar", at=(9.5, 6.06)),))
    assert names(fight) == {"Hero"}
    assert player_view(fight).board.map.props and knows(fight, 9.5, 6.06)


@settings(max_examples=15)
@given(random_rooms())
def test_a_hex_is_in_sight_exactly_when_a_shot_could_reach_it(fight):
    fight = with_door(fight.but(figures=fight.figures[:1]), open=True)
    places = [place for place in HERO.within(12) if fight.map.has(place)]
    assert in_sight(fight, places) == [
        not barriers.is_line_blocked(fight.map, HERO, place) for place in places
    ]


@pytest.mark.parametrize(
    "state",
    [{"hidden": True}, {"unconscious": True}, {"status": "fled"}, {"character": twin(traits=["blind"])}],
)
def test_these_of_the_party_see_nothing_for_it(state):
    scout = figure("Scout", BEYOND.neighbor(0))
    assert "Lurker" in names(joined(two_rooms(scout), lurker(BEYOND)))
    assert "Lurker" not in names(joined(two_rooms(scout | state), lurker(BEYOND)))


def test_what_is_passed_on_the_way_is_explored_but_set_up_explores_nothing():
    fight = with_door(two_rooms(), open=True)
    fight = fight.with_figures(fight.figure("Hero").but(hex=NORTH_WEST))
    ended = fight.with_figures(fight.figure("Hero").but(hex=Hex(-4, 13)))
    for battle, paths, expected in (
        (ended, (), False),
        (ended, (("Hero", (NORTH_WEST, HERO, Hex(-4, 13))),), True),
        (ended.but(setup=True), (("Hero", (NORTH_WEST, HERO, Hex(-4, 13))),), False),
    ):
        document = Document(fight)
        document.commit(edit(battle, paths=paths))
        assert document.battle.sight.explored.has(19, 6) == expected


def test_a_door_out_of_sight_stays_as_it_was_last_seen():
    screen = {"from": [3, 0], "to": [3, 5]}
    document = Document(two_rooms(walls=[screen]))
    document.commit(movement.place(document.battle, {"Hero": NORTH_WEST}))
    before = player_view(document.battle)
    document.commit(toggle_door(document.battle, DOOR))
    assert player_view(document.battle) == before
    document.commit(movement.place(document.battle, {"Hero": HERO}))
    document.commit(movement.place(document.battle, {"Hero": NORTH_WEST}))
    document.commit(toggle_door(document.battle, DOOR))
    assert door_seen(document.battle).open


@pytest.mark.parametrize("fog", [True, False])
def test_a_secret_door_is_wall_until_it_opens(fog):
    fight = with_door(two_rooms(fog=fog), secret=True)
    assert player_view(fight) == player_view(doorless(fight))
    assert door_seen(with_door(fight, open=True)) == Wall(start=(12, 5), end=(12, 7), kind="door", open=True)


def test_nothing_of_an_unexplored_room_is_in_the_view():
    fight = two_rooms()
    furnished = with_map(
        fight,
        walls=(
            *fight.map.walls,
            Wall(start=(12, 9), end=(18, 9)),
            Wall(start=(15, 1), end=(15, 3), kind="door"),
        ),
        props=(Prop(kind="bookshelf", at=(12.3, 3), angle=90), Prop(kind="campfire", at=(13, 10))),
    ).but(dropped=(Dropped(weapon=lurker(BEYOND).character.weapons[0], hex=BEYOND),))
    assert player_view(furnished) == player_view(fight)
    board = player_view(fog_edits.brush_fog(furnished, "reveal", EAST | Area.box(12, 0, 13, 13)).battle).board
    assert (len(board.map.walls), len(board.map.props), len(board.dropped)) == (5, 2, 1)


def test_what_a_hidden_figure_drops_is_hidden_until_it_is_shown():
    fight = joined(two_rooms(), lurker(HERO.neighbor(0), hidden=True))
    (drop,) = Drop.offered(fight, fight.figure("lurker"))
    after = drop.perform(fight, RollingTable(), any_turn=True).change.battle
    assert after.dropped and player_view(after) == player_view(fight)
    shown = after.with_figures(after.figure("lurker").but(hidden=False))
    assert len(player_view(shown).board.dropped) == 1


def test_each_field_of_a_map_has_been_judged_public_or_not():
    filtered, secret = (
        {"walls", "props", "labels", "drawings"},
        {"notes", "lights", "drop_yards", "yards_per_square"},
    )
    assert {*public_map.PLAIN_FIELDS, *filtered, *secret} == Map.model_fields.keys()
    assert Wall.model_fields.keys() == {"start", "end", "kind", "open", "secret"}


@pytest.mark.parametrize(
    ("brush", "is_known", "is_seen"),
    [("reveal", True, True), ("chart", True, False), ("conceal", False, False), ("reset", False, False)],
)
def test_brushes_on_a_shut_room(brush, is_known, is_seen):
    document = Document(joined(two_rooms(), lurker(BEYOND)))
    for stroke in ("reveal", "conceal", brush):
        document.commit(fog_edits.brush_fog(document.battle, stroke, EAST))
    assert (knows(document.battle, 16, 6), "Lurker" in names(document.battle)) == (is_known, is_seen)


def test_concealing_overrules_sight_but_never_hides_the_party():
    fight = joined(two_rooms(fog=False), lurker(HERO.neighbor(0)))
    assert names(fog_edits.brush_fog(fight, "conceal", fog_edits.whole_map(fight)).battle) == {"Hero"}


def test_a_foes_health_is_one_of_four_words_unless_the_gm_shows_numbers():
    def view(**state):
        return player_view(joined(two_rooms(), lurker(Hex(6, 7)).but(**state)))

    assert view(lost=1) == view(lost=8, shock=5) != view()
    assert view(lost=10) == view(lost=14) != view(lost=8)
    assert [(place.health, place.hp) for place in view(lost=12).this_round] == [
        ("unhurt", "13/13"),
        ("badly hurt", ""),
    ]
    assert view(lost=14, unconscious=True).board.token("lurker").health == 0
    told = fog_edits.switch_numbers(joined(two_rooms(), lurker(HERO.neighbor(0)).but(lost=4))).battle
    assert player_view(told).this_round[1].hp == "9/13"


def test_when_an_unseen_figure_ends_the_round_the_players_are_in_the_next():
    fight = two_rooms()
    waiting = joined(fight, lurker(BEYOND, speed=1), turn="lurker", acted=("Hero",))
    assert player_view(waiting) == player_view(fight.but(round=2))


def test_a_foe_glides_only_where_it_is_seen():
    fight = with_door(joined(two_rooms(), lurker(BEYOND)), open=True)
    path = (Hex(14, 2), Hex(13, 3), Hex(12, 7), BEYOND)
    assert list(seen_paths(fight, [("lurker", path)])) == [("lurker", path[2:])]


def test_the_players_plan_no_way_through_the_dark():
    fight = two_rooms(walls=[{"from": [9, 3], "to": [9, 9]}])
    view = player_view(fight)
    assert Hex(6, 7) not in view.marks().moves
    assert all(knows(fight, *fight.map.layout.center(place)) for place in view.marks().moves)
    assert view.drag("Hero", Hex(0, 7)).walks[0].hexes[-1] == Hex(0, 7)


def test_sight_kept_from_before_a_door_opened_is_still_true():
    fight = joined(
        two_rooms(figure("Far", [-4, 12]), walls=[{"from": [4, 0], "to": [4, 13]}]), lurker(BEYOND)
    )
    assert "lurker" not in seen_ids(fight)
    assert "lurker" in seen_ids(toggle_door(fight, DOOR).battle)


def test_without_fog_a_commit_loads_nothing_heavy():
    script = (
        "import sys; from tests.support.battles import duel; from hexbattle.battle.fight import rulings;"
        "from hexbattle.document.document import Document; d = Document(duel());"
        "d.commit(rulings.set_hp(d.battle, 'A', 3)); assert d.log[0].seen;"
        "assert not {'numpy', 'shapely'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_seen_trees_crown_shows_whole_but_not_beyond_a_wall():
    fight = with_map(two_rooms(), props=(Prop(kind="oak", at=(11, 6.06)),))
    assert knows(fight, 11.8, 6.06) and not knows(fight, 12.2, 6.06)
