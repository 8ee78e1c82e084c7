"""The search for where a figure can go."""

from hexbattle.battle.ground import barriers
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.reach import Reach
from hexbattle.rules import derived


def rows(bench):
    battle, hero = bench.battle, bench.battle.figure("Hero")
    assert battle.rules.tactical and derived.move(hero, battle.rules) == 24
    barriers.walled_steps(battle.map)
    known = movement.reach(battle, hero)

    def search(_):
        Reach(battle.map, known.walker, movement.DETOUR).hexes()  # `movement.reach` would only remember it

    yield bench.time("Hexes within Move 24, facing counted", search, 30)

    def with_other_walls(number):
        changed = battle.but(map=battle.map.but(walls=battle.map.walls[1:]))
        movement.reach(changed, hero).hexes()

    yield bench.time("The same, just after a wall or door has changed", with_other_walls, 30, 20)
