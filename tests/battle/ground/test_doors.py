from hexbattle.battle.ground.doors import doors_among, fixed_walls
from hexbattle.battle.ground.joints import opaque_segments
from hexbattle.battle.map import Wall

WALL, DOOR = Wall(start=(0, 0), end=(2, 0)), Wall(start=(2.05, 0), end=(3, 0), kind="door")


def test_the_fixed_walls_outlast_the_opening_of_a_door_and_its_joint_does_not():
    shut, opened = (WALL, DOOR), (WALL, DOOR.but(open=True))
    assert fixed_walls(shut) is fixed_walls(opened)
    assert (doors_among(shut), doors_among(opened)) == (shut[1:], opened[1:])
    assert set(opaque_segments(shut)) == {(0, 0, 2, 0), (2.05, 0, 3, 0), (2, 0, 2.05, 0), (2.05, 0, 2, 0)}
    assert opaque_segments(opened) == [(0, 0, 2, 0)]


def test_a_door_that_is_moved_or_walled_up_is_another_plan():
    assert len(opaque_segments((WALL, DOOR))) == 4
    assert opaque_segments((WALL, DOOR.but(start=(2.5, 0)))) == [(0, 0, 2, 0), (2.5, 0, 3, 0)]
    assert doors_among((WALL, DOOR.but(kind="wall"))) == ()
