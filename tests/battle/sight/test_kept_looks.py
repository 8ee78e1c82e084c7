"""What is seen is kept when a door opens out of sight, and is still what a first look would find."""

import random
from itertools import pairwise

from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.sight import vision
from tests.benchmarks.battles import build


def looks(battle):
    seen = vision.vision(battle)
    return seen.seen, seen.picture(battle.sight.explored)


def test_a_kept_look_is_the_same_as_a_new_one_after_any_door():
    start = build("usual")
    battle = start.but(map=start.map.but(fog=True))
    doors = [number for number, wall in enumerate(battle.map.walls) if wall.kind == "door"]
    kept = [(battle, looks(battle))]
    for door in random.Random(1).choices(doors, k=50):
        battle = toggle_door(battle, door).battle
        kept.append((battle, looks(battle)))
    for battle, seen in kept:
        # Other props, though equal, share nothing that is remembered.
        props = tuple(prop.but() for prop in battle.map.props)
        assert seen == looks(battle.but(map=battle.map.but(props=props)))
    assert {one[1] == other[1] for one, other in pairwise(kept)} == {True, False}
