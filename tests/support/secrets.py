"""Battles with something to hide, and ways to look at them as the players do."""

import random

from hypothesis import strategies as st

from hexbattle.battle.events import Change
from hexbattle.battle.fight.attacks import attack, usual_strike
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.figure import Figure
from hexbattle.battle.map import Wall
from hexbattle.hexes import POINTY, Hex
from hexbattle.messages import Msg
from hexbattle.rules.situation import Orders
from hexbattle.rules.table import RollingTable
from tests.support.battles import BOW, battle, figure, twin

HERO = Hex(4, 7)  # at (7.5, 6.1); three yards around him and the way east stay clear
BEYOND = Hex(13, 7)  # at (16.5, 6.1), behind the door
DOOR = 2  # its place among the walls


def two_rooms(*others, walls=(), rules=None, fog=True, **more):
    """Hero stands in the west room. A wall at x = 12 with a shut door parts it from the east one."""
    parting = [
        {"from": [12, 0], "to": [12, 5]},
        {"from": [12, 7], "to": [12, 13]},
        {"from": [12, 5], "to": [12, 7], "kind": "door"},
    ]
    ground = {"width": 20, "height": 13, "fog": fog, "walls": [*parting, *walls]}
    return battle(figure("Hero", HERO, character=twin(speed=7)), *others, rules=rules, map=ground, **more)


@st.composite
def random_rooms(draw):
    dice = random.Random(draw(st.integers(0, 10**6)))
    walls = []
    for _ in range(dice.randint(0, 6)):
        (x, y), kind = (dice.uniform(0, 11), dice.choice((1, 2, 10.5, 11.5))), dice.choice(("wall", "window"))
        walls.append({"from": [x, y], "to": [dice.uniform(0, 11), y + dice.uniform(-1, 1)], "kind": kind})
    room = [place for place in HERO.within(7) if 0 < POINTY.center(place)[0] < 12 and 0 < place.r < 15]
    places = dice.sample([place for place in room if place.distance(HERO) > 3], dice.randint(1, 5))
    others = [
        figure(f"Other {n}", place, dice.choice(("party", "foes", "wolves")), hp=dice.randint(5, 13))
        for n, place in enumerate(places)
    ]
    return two_rooms(*others, walls=walls, rules={"tactical": dice.random() < 0.5})


def lurker(place, speed=5, name="Lurker", **more):
    sheet = twin(BOW, speed=speed, id="lurker")
    return Figure.model_validate(figure(name, place, "foes", sheet, **more) | {"id": "lurker"})


def joined(fight, newcomer, **changes):
    """The newcomer is listed first, where it would sway whatever goes by the order of placing."""
    return fight.but(figures=(newcomer, *fight.figures), **changes)


def with_map(fight, **changes):
    return fight.but(map=fight.map.but(**changes))


def with_door(fight, **changes):
    walls = list(fight.map.walls)
    walls[DOOR] = walls[DOOR].but(**changes)
    return with_map(fight, walls=tuple(walls))


def doorless(fight):
    return with_map(fight, walls=(Wall(start=(12, 0), end=(12, 13)), *fight.map.walls[DOOR + 1 :]))


def blow(fight, attacker, target, **rolls):
    """An attack with these dice. Unless told otherwise it hits, and nothing comes of it but the wound."""
    one, other = fight.figure(attacker), fight.figure(target)
    orders = Orders(usual_strike(fight, one, other, situation(fight, one, other)))
    given = {"attack": 7, "defense": 14, "damage": 4, "knockdown": 8} | rolls
    table = RollingTable(random.Random(1), {key: [total] for key, total in given.items()})
    return attack(fight, attacker, target, orders, table, force=True).change


def edit(fight, *events, paths=()):
    return Change(Msg("Set HP"), fight, events, paths)
