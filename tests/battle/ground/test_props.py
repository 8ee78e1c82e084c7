from typing import get_args

import pytest

from hexbattle.battle.ground.cover import cover_penalty
from hexbattle.battle.ground.props import sight_edges, terrain_with_props
from hexbattle.battle.map import Map
from hexbattle.battle.prop_kinds import BUILDS, PropKind
from hexbattle.folders import ASSETS
from hexbattle.hexes import POINTY, Hex, HexSet


def field(*props, **more):
    placed = [{"kind": kind, "at": POINTY.center(Hex(q, 6)), **rest} for kind, q, rest in props]
    return Map.model_validate({"props": placed, **more})


def test_every_kind_has_a_build_and_art_of_its_size():
    assert set(BUILDS) == set(get_args(PropKind)) == {path.stem for path in (ASSETS / "props").iterdir()}
    for kind, build in BUILDS.items():
        width, height = (round(yards * 100) for yards in build.size)
        assert f' {width} {height}"' in (ASSETS / "props" / f"{kind}.svg").read_text().splitlines()[0]


@pytest.mark.parametrize("kind", ["oak", "pine", "pillar"])
def test_a_tree_or_pillar_blocks_its_own_hex_and_sight(kind):
    map = field((kind, 5, {}))
    assert list(terrain_with_props(map).blocked) == [(5, 6)]
    assert len(sight_edges(map)) == 8


def test_a_hidden_prop_does_nothing():
    map = field(("oak", 5, {"hidden": True}), ("bush", 6, {"hidden": True}))
    assert not terrain_with_props(map).blocked and not sight_edges(map)
    assert cover_penalty(map, Hex(0, 6), Hex(7, 6)) == 0


def test_a_bridge_lifts_the_terrain_under_it():
    terrain = terrain_with_props(
        field(("bridge", 5, {}), terrain={"blocked": ["6: 5", "9: 5"], "water": ["6: 6"]})
    )
    assert (terrain.blocked, terrain.water) == (HexSet([(5, 9)]), HexSet())


@pytest.mark.parametrize("angle", range(0, 180, 15))
def test_a_long_prop_leaves_no_gap_at_any_angle(angle):
    blocked = set(terrain_with_props(field(("counter", 5, {"angle": angle}))).blocked)
    assert len(blocked) >= 3
    assert all(blocked & set(place.neighbors()) for place in blocked)


def test_a_prop_far_off_the_map_is_harmless():
    assert not terrain_with_props(Map(props=[{"kind": "oak", "at": (-9000, 9000)}])).blocked


@pytest.mark.parametrize(
    ("attacker", "target", "penalty"),
    [
        ((0, 6), (6, 6), -2),
        ((0, 6), (5, 6), -2),
        ((4, 6), (6, 6), -2),
        ((6, 6), (0, 6), 0),
        ((5, 6), (0, 6), 0),
        ((0, 6), (3, 6), 0),
        ((0, 9), (6, 9), 0),
        ((5, 6), (5, 6), 0),
    ],
)
def test_a_bush_covers_the_one_in_or_behind_it_and_not_the_one_shooting_from_it(attacker, target, penalty):
    assert cover_penalty(field(("bush", 5, {})), Hex(*attacker), Hex(*target)) == penalty


def test_only_the_best_cover_counts():
    assert cover_penalty(field(("table", 4, {}), ("boulder", 7, {})), Hex(0, 6), Hex(8, 6)) == -4
