"""Fast-Draw and a Heroic Archer save turns of drawing and reloading."""

import pytest

from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.fight.readying import readyings
from hexbattle.rules import hands
from tests.support.battles import BOW, KNIFE, SWORD, duel, twin
from tests.support.fights import dice
from tests.support.guns import gunner

EMPTY = {"gear": [{"weapon": "w1", "held": True, "fired": 1}]}


def readied(battle, task, totals):
    readying = next(r for r in readyings(battle, battle.figure("A")) if r.task == task)
    return Ready("A", readying=readying).perform(battle, dice(skill=totals)).change.battle


@pytest.mark.parametrize(
    ("skill", "total", "held", "has_acted"),
    [
        ("Fast-Draw (Sword)", 12, "Broadsword", False),
        ("Выхватывание (Меч)", 12, "Broadsword", False),
        ("Fast-Draw", 13, "Broadsword", True),
        ("Fast-Draw (Arrow)", 3, "Broadsword", True),
        ("Fast-Draw (Sword)", 18, "Large knife", True),
    ],
)
def test_drawing(skill, total, held, has_acted):
    after = readied(duel(twin(KNIFE, SWORD, skills={skill: 12}, speed=7)), "draw", [total])
    figure = after.figure("A")
    assert (figure.held[0].name, figure.has_acted, len(after.dropped)) == (held, has_acted, int(total == 18))


@pytest.mark.parametrize(
    ("traits", "totals", "left", "has_acted", "arrows"),
    [
        ([], [12], 0, True, 20),
        ([], [13], 1, True, 20),
        ([], [18], 2, True, 19),
        (["heroic_archer"], [12, 11], 0, False, 20),
        (["heroic_archer"], [12, 12], 0, True, 20),
    ],
)
def test_reloading(traits, totals, left, has_acted, arrows):
    archer = twin(BOW, skills={"Fast-Draw (Arrow)": 12}, traits=traits, speed=7)
    figure = readied(duel(archer, a_state=EMPTY), "reload", totals).figure("A")
    (bow,) = figure.held
    assert (hands.reload_left(figure, bow), figure.has_acted, bow.ammo) == (left, has_acted, arrows)


@pytest.mark.parametrize(("reload", "total", "has_acted"), [(1, 12, False), (1, 13, True), (2, 12, True)])
def test_a_quick_hand_saves_one_turn_with_a_gun_that_loads_one_by_one(reload, total, has_acted):
    sheet = gunner(damage="1d pi", shots=6, reload=reload, reload_each=True) | {"skills": {"Fast-Draw": 12}}
    empty = {"gear": [{"weapon": "w1", "held": True, "fired": 6}]}
    figure = readied(duel(sheet | {"speed": 7}, a_state=empty), "reload", [total]).figure("A")
    assert (figure.states[0].fired, figure.has_acted) == (5, has_acted)
