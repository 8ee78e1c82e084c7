"""The same keys and clicks give the players the same pictures and log, with and without a secret.

For a longer hunt: HEXBATTLE_SEEDS=20 HEXBATTLE_STEPS=80 pytest tests/ui/projector/test_secrets_in_play.py
"""

import json
import os
import random
from pathlib import Path

import pytest

from hexbattle.battle.actions.holds import Grapple, LetGo, Pin, Takedown
from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.map import Floor, Label, Light, Note, Prop, Wall
from hexbattle.battle.moving import advance, movement
from hexbattle.battle.players.view import player_view
from hexbattle.battle.players.witness import witnessed
from hexbattle.document.document import Document
from hexbattle.hexes import Hex, HexSet
from hexbattle.rules.fighter import Grip
from hexbattle.ui.card.flow import Flow
from hexbattle.ui.library import adding
from hexbattle.ui.library.entries import Entry
from hexbattle.ui.projector import director
from hexbattle.ui.projector.settings import CAMERA
from hexbattle.ui.tactics import autoplay
from tests.support.battles import BOW, figure, twin
from tests.support.fights import dice as rolled
from tests.support.secrets import BEYOND, HERO, doorless, edit, joined, lurker, two_rooms, with_door, with_map
from tests.support.twin_runs import CTRL, Key, Run, first_difference, random_steps
from tests.support.wrestling import hold

SEEDS = int(os.environ.get("HEXBATTLE_SEEDS", "1"))
STEPS = int(os.environ.get("HEXBATTLE_STEPS", "25"))


@pytest.fixture
def table(open_table, monkeypatch):
    monkeypatch.setattr(director, "REST_MS", 0)
    table = open_table(None, (480, 270))
    table.window.setUpdatesEnabled(False)  # Painting the GM's own window would take most of the time.
    return table


def pair(name):
    files = (Path(__file__).parent / "pairs" / f"{name}_{letter}.json" for letter in "ab")
    return [Battle.model_validate(_without_format(file)) for file in files]


def _without_format(file):
    return {key: value for key, value in json.loads(file.read_bytes()).items() if key != "format"}


def difference(table, plain, secret, steps):
    extra = {one.id for one in secret.figures} - {one.id for one in plain.figures}
    return first_difference(Run(table, plain).play(steps), Run(table, secret, extra).play(steps))


@pytest.mark.parametrize(
    ("name", "camera", "steps"),
    [
        ("advance_on_hidden", "action", [("key", Key.Key_A)]),
        ("next_target", "action", [("key", Key.Key_T)] * 3),
        ("gmcam_fit", "gm", [("key", Key.Key_G), ("key", Key.Key_F), *[("key", Key.Key_N)] * 4]),
        ("line_of_fire", "action", [("click", 1)]),
        ("hp_2_vs_m1", "action", [("end_turn",)]),
    ],
)
def test_pairs_that_once_gave_their_secret_away(table, name, camera, steps):
    CAMERA.set(camera)
    assert difference(table, *pair(name), steps) is None


def test_a_namesake_placed_in_the_dark_changes_nothing_for_the_players(table):
    fight = pair("namesake_placed_in_dark")[0]
    table.session.document.load(fight)
    before = table.picture()
    adding.use(table.window, [Entry(fight.figure("Orc").character.but(name="Orc"))], "foes", 1, Hex(25, 7))
    assert table.session.battle.figures[-1].name == "Orc 2" and table.picture() == before


def skirmish(dice):
    room = [at for at in HERO.within(5) if at != HERO and at.q + at.r / 2 < 11.5]
    archer, orc, goblin, *free = dice.sample(room, 6)
    others = (
        figure("Archer", archer, character=twin(BOW, speed=6), own_dice=dice.random() < 0.5),
        figure("Orc", orc, "foes", twin(hp=60), hp=58),
        figure("Goblin", goblin, "foes", twin(BOW, speed=4)),
    )
    return two_rooms(*others, rules={"tactical": dice.random() < 0.6}), free


# Each gives a battle without its secret, and with it.


def hidden_foes(fight, free, dice):
    for number, at in enumerate(free):
        foe = lurker(at, dice.choice((3, 5.75, 6.5)), hidden=True)
        fight = joined(fight, foe.but(id=f"lurker {number}"))
    return fight.but(figures=fight.figures[len(free) :]), fight


def hidden_foes_without_fog(fight, free, dice):
    return hidden_foes(with_map(fight, fog=False), free, dice)


def hidden_friend(fight, free, dice):
    return fight, joined(fight, lurker(free[0], hidden=True).but(side="party"))


def hidden_hold(fight, free, dice):
    captive = lurker(free[0], hidden=True).but(id="captive", side="party")
    holder = lurker(free[0], hidden=True).but(grip=Grip(target=captive.id, hands=()))
    return fight, joined(joined(fight, captive), holder).with_true_holds()


def foe_in_the_next_room(fight, free, dice):
    return fight, joined(fight, lurker(dice.choice((BEYOND, Hex(9, 7))), dice.choice((3, 6.5))))


def guard_in_the_next_room(fight, free, dice):
    return fight, joined(fight, lurker(BEYOND, dice.choice((3, 4.5)), tactic="guard"))


def secret_door(fight, free, dice):
    return doorless(fight), with_door(fight, secret=True)


def hidden_things(fight, free, dice):
    spots = [fight.map.layout.center(at) for at in free]
    props = tuple(Prop(kind="pillar", at=at, hidden=True) for at in spots)
    return fight, with_map(fight, props=props, notes=(Note(text="A pit", at=spots[0]),))


def foes_exact_hp(fight, free, dice):
    return fight, fight.with_figures(fight.figure("Orc").but(lost=7))


def by_torchlight(fight, dice):
    fight = with_map(fight, lighting=True, light=dice.choice((-7, -10)))
    return fight.with_figures(fight.figure("Hero").but(light=2))


def hidden_figures_light(fight, free, dice):
    fight = with_map(by_torchlight(fight, dice), fog=dice.random() < 0.7)
    return fight, joined(fight, lurker(free[0], hidden=True, light=4))


def lights_in_the_next_room(fight, free, dice):
    """The room is remembered, so that no opaque fog covers a leak."""
    fight = by_torchlight(fight, dice)
    fight = fight.but(sight=fight.sight.but(explored=Area.box(0, 0, 21, 14)))
    lamps = (
        Light(at=(12.1, dice.uniform(1, 12))),
        Light(at=(14, 6), portable=True),
        Light(at=(7, 7), hidden=True),
    )
    return fight, joined(with_map(fight, lights=lamps), lurker(BEYOND, light=2))


def edit_of_a_remembered_room(fight, free, dice):
    fight = with_map(
        by_torchlight(fight, dice), props=(Prop(kind="table", at=(15, 3)),), light=dice.choice((0, -7))
    )
    fight = witnessed(fight, edit(fight.but(sight=fight.sight.but(explored=Area.box(0, 0, 21, 14))))).battle
    edited = with_map(
        fight,
        walls=(*fight.map.walls, Wall(start=(14, 9), end=(18, 9))),
        props=(Prop(kind="brazier", at=(15, 6)),),
        floors=(Floor(outline=((14, 1), (18, 1), (18, 5))),),
        labels=(Label(text="New", at=(16, 11)),),
        looks={"water": HexSet(BEYOND.within(1))},
    )
    return fight, witnessed(fight, edit(edited)).battle


SECRETS = [
    hidden_foes, hidden_foes_without_fog, hidden_friend, foe_in_the_next_room, secret_door, hidden_things,
    foes_exact_hp, hidden_figures_light, lights_in_the_next_room, edit_of_a_remembered_room, hidden_hold,
]  # fmt: skip


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("secret", SECRETS)
def test_random_play_keeps_a_secret(table, secret, seed):
    dice = random.Random(f"{secret.__name__} {seed}")
    CAMERA.set(("gm", "action")[(SECRETS.index(secret) + seed) % 2])
    plain, with_secret = secret(*skirmish(dice), dice)
    assert difference(table, plain, with_secret, random_steps(dice.random(), STEPS)) is None


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(
    "secret",
    [hidden_foes, hidden_foes_without_fog, guard_in_the_next_room, secret_door, hidden_figures_light],
)
def test_foes_that_play_themselves_keep_a_secret(table, secret, seed, monkeypatch):
    monkeypatch.setattr(autoplay, "_LONGEST_RUSH", 60)
    dice = random.Random(f"played {secret.__name__} {seed}")
    CAMERA.set(dice.choice(("gm", "action")))
    plain, with_secret = secret(*skirmish(dice), dice)
    extra = {one.id for one in with_secret.figures} - {one.id for one in plain.figures}
    steps = [("play_on",)] * 3
    one, other = Run(table, plain).play(steps), Run(table, with_secret, extra).play(steps)
    assert [step for step, *_ in one] == [step for step, *_ in other] and len(one) > 2 * len(steps)
    assert first_difference(one, other) is None


def test_the_same_steps_do_tell_a_foe_that_is_not_hidden(table):
    plain, secret = pair("advance_on_hidden")
    shown = secret.with_figures(secret.figure("L").but(hidden=False))
    assert difference(table, plain, shown, [("key", Key.Key_A)])


@pytest.mark.parametrize("select", [("key", Key.Key_S), ("key", Key.Key_A, CTRL)])
def test_a_hidden_friend_does_not_show_in_how_a_group_is_followed_or_told(table, select):
    CAMERA.set("gm")
    plain = two_rooms(figure("Orc", [5, 7], "foes"), figure("Friend", [0, 9]))
    secret = joined(plain, lurker(Hex(1, 2), hidden=True).but(side="party"))
    steps = [select, ("wheel", 4), ("key", Key.Key_F), ("key", Key.Key_A), ("key", Key.Key_Escape)]
    assert difference(table, plain, secret, steps) is None


@pytest.mark.parametrize("camera", ["gm", "action"])
@pytest.mark.parametrize("is_holder", [False, True])
def test_a_hold_with_a_hidden_figure_shows_in_no_band_badge_or_reach(table, camera, is_holder):
    CAMERA.set(camera)
    plain = two_rooms(figure("Orc", [5, 7], "foes"))
    hero, ghost = plain.figures[0], lurker(HERO, hidden=True)
    if is_holder:
        ghost = ghost.but(grip=Grip(target=hero.id, hands=()))
    else:
        hero = hero.but(grip=Grip(target=ghost.id, hands=()))
    secret = joined(plain.with_figures(hero), ghost).with_true_holds()
    assert secret.figure(hero.id).is_in_hold
    steps = [("key", Key.Key_G), ("key", Key.Key_F), *[("key", Key.Key_N)] * 3]
    assert difference(table, plain, secret, steps) is None
    shown = secret.with_figures(secret.figure(ghost.id).but(hidden=False))
    assert player_view(shown).board.holds


@pytest.mark.parametrize("hidden", ["A", "B"])
def test_the_log_tells_nothing_of_a_hold_with_a_hidden_figure(hidden):
    state = hold(b_state={"unconscious": True})
    document = Document(state.with_figures(state.figure(hidden).but(hidden=True)))
    for action in (LetGo("A", "B"), Grapple("A", "B"), Takedown("A", "B"), Pin("A", "B")):
        document.commit(action.perform(document.battle, rolled(contest=3, resist=18), force=True).change)
    document.commit(movement.place(document.battle, {"B": Hex(9, 9)}))
    assert len(document.log) == 5 and not any(event.seen for event in document.log)


@pytest.mark.parametrize("command", ["turn.end", "battle.setup"])
@pytest.mark.parametrize("where", [{"place": Hex(6, 5), "hidden": True}, {"place": BEYOND}])
def test_the_turn_does_not_wait_for_the_rolls_of_an_unseen_figure(table, where, command):
    is_setup = command == "battle.setup"
    plain = two_rooms(figure("Orc", [5, 7], "foes", twin(speed=4)))
    plain = plain.but(setup=True, turn=None) if is_setup else plain
    pictures = []
    for fight in (plain, joined(plain, lurker(speed=9 if is_setup else 6, **where).but(lost=14))):
        table.session.document.load(fight)
        table.window.action(command).trigger()
        pictures.append(table.picture())
    assert pictures[0] == pictures[1]
    assert any(event.actor.id == "lurker" for event in table.session.document.log if event.facts)


def test_an_unseen_figure_with_its_own_dice_is_waited_for(table):
    table.session.document.load(joined(two_rooms(), lurker(BEYOND, own_dice=True).but(lost=14)))
    table.window.action("turn.end").trigger()
    assert table.window.findChild(Flow).step == "wait"


@pytest.mark.parametrize(("count", "footprint"), [(1, 1), (4, 1), (1, 7)])
def test_newcomers_leave_no_gap_for_a_hidden_figure(table, count, footprint):
    plain, spot, pictures = two_rooms(), Hex(5, 4), []
    orc = plain.figure("Hero").character.but(name="Orc", footprint=footprint)
    for fight in (plain, joined(plain, lurker(spot, hidden=True))):
        table.session.document.load(fight)
        adding.use(table.window, [Entry(orc)], "foes", count, spot)
        pictures.append(table.picture())
    assert pictures[0] == pictures[1]


def test_an_advance_takes_no_more_rounds_for_its_hidden_members():
    plain = two_rooms(figure("Orc", [2, 2], "foes"), fog=False)
    secret = joined(plain, lurker(Hex(0, 13), hidden=True))
    goals = {"Orc": Hex(6, 2), "lurker": Hex(10, 0)}
    plans = [
        advance.plan(fight, advance.Order([f.id for f in fight.figures if f.id in goals], goals, turns=5))
        for fight in (plain, secret)
    ]
    assert [plan.turns for plan in plans] == [1, 1]
    assert len(plans[1].walks[1].hexes) > 1
