"""The two battles that are measured. They are seeded, so every run gets the same ones."""

import math
import random

from hexbattle.battle.battle import Battle
from hexbattle.hexes import POINTY, HexSet
from tests.support.battles import AXE, BOW, SPEAR, SWORD, battle, figure, twin

SIZES = {"usual": (64, 20, 500), "tenfold": (200, 200, 5000)}  # yards a side, figures, walls


def build(name: str) -> Battle:
    """Two sides mixed over a field of ruins, woods and ponds, with facing on.

    The first figure, Hero, has the turn, Move 24 and open ground in the middle; Foe stands next to it.
    """
    yards, figures, walls = SIZES[name]
    dice, middle = random.Random(yards), POINTY.hex_at(yards / 2, yards / 2)

    def spot() -> tuple[float, float]:
        while (
            math.dist(point := (dice.uniform(3, yards - 3), dice.uniform(3, yards - 3)), (yards / 2,) * 2) < 9
        ):
            pass
        return round(point[0], 2), round(point[1], 2)

    def blobs(count: int, radius: int) -> HexSet:
        centers = [POINTY.hex_at(*spot()) for _ in range(count * yards**2 // 4096)]
        return HexSet(place for center in centers for place in center.within(dice.randint(1, radius)))

    def wall() -> dict:
        (x, y), length = spot(), dice.choice((1, 1.5, 2, 3))
        end = (x + length, y) if dice.random() < 0.5 else (x, y + length)
        return {"from": (x, y), "to": end, "kind": dice.choices(("wall", "door", "window"), (90, 6, 4))[0]}

    woods = blobs(4, 3)
    ground = {
        "width": yards,
        "height": yards,
        "walls": [wall() for _ in range(walls)],
        "terrain": {"rough": blobs(6, 3), "water": blobs(3, 4), "blocked": woods},
        "looks": {"earth": blobs(6, 5), "forest": woods},
        "props": [
            {"kind": dice.choice(("oak", "bush", "boulder")), "at": spot()} for _ in range(walls // 15)
        ],
    }
    places = {middle: None, middle.neighbor(0): None}
    while len(places) < figures:
        if (place := POINTY.hex_at(*spot())) not in woods:
            places[place] = None
    crowd = [
        figure("Hero", middle, "party", twin(SWORD, speed=9, move=24)),
        figure("Foe", middle.neighbor(0), "foes", twin(SPEAR, hp=100_000), facing=3),
    ]
    for number, place in enumerate(list(places)[2:], 1):
        is_ally = number % 5 == 0
        name, side = (f"Guard {number}", "party") if is_ally else (f"Bandit {number}", "foes")
        sheet = twin(dice.choice((SWORD, SPEAR, AXE, BOW)))
        crowd.append(figure(name, place, side, sheet, facing=dice.randrange(6), hp=dice.randint(4, 13)))
    return battle(*crowd, rules={"tactical": True}, map=ground)
