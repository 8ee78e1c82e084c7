"""The projector tells the story of a fight, in a picture that reads from across the room."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QRectF

from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.moving import movement
from hexbattle.battle.players import fog_edits
from hexbattle.battle.players.view import player_view
from hexbattle.battle.tactics.playing import play_turn
from hexbattle.hexes import POINTY, Hex
from hexbattle.rules.table import RollingTable
from hexbattle.ui.card.flow import Flow
from hexbattle.ui.projector import glass, plates, settings, story, window
from hexbattle.ui.projector.order import CURRENT, NAME, PAD, WIDTH, WORDS_LEFT
from hexbattle.ui.session import CalledRoll
from tests.support.battles import BOW, battle, duel, figure, twin, weapon
from tests.support.card import CardUser
from tests.support.mouse import Mouse
from tests.support.secrets import blow, edit, joined, lurker

MIDDLE, MAGE = Hex(14, 14), Hex(26, 14)
NAMES = {
    "en": ("Sir Roland of the Marches", "Bandit with an axe"),
    "ru": ("Ярополк Святославович", "Разбойник с топором"),
}


def melee(language="en", footprint=1, mage_speed=1):
    """Eight who touch, with the acting one in their midst, and a mage far off."""
    hero, foe = NAMES[language]
    places = [*MIDDLE.ring(1), Hex(16, 14) if footprint == 1 else Hex(17, 14)]
    others = [
        figure(f"{foe} {n}", at, "foes" if n % 2 else "party", twin(footprint=footprint if n == 7 else 1))
        for n, at in enumerate(places, 1)
    ]
    mage = figure("Mage", MAGE, character=twin(BOW, speed=mage_speed))
    return battle(
        figure(hero, MIDDLE, character=twin(speed=7)), *others, mage, map={"width": 60, "height": 40}
    )


def on_screen(table, box):
    return QRectF(table.camera.mapFromScene(box).boundingRect().translated(table.camera.pos()))


def shows(table, place):
    return table.camera.visible_yards().contains(*POINTY.center(place))


def assert_nothing_covers_a_token(table):
    screen, labels = table.screen, table.screen.scene.pieces.labels
    tokens, names = list(labels.token_boxes()), list(labels.name_boxes())
    assert not any(name.intersects(token) for name in names for token in tokens)
    assert not any(one.intersects(other) for one, other in combinations(names, 2))
    assert not screen.order_panel.geometry().intersects(screen.camera.geometry())
    edge = round(glass.SHADOW * screen.text_unit) + 3
    for panel in (screen.result_panel, screen.call_panel):
        plate = panel.geometry().adjusted(edge, edge, -edge, -edge) & screen.camera.geometry()
        assert panel.isHidden() or not any(on_screen(table, box).intersects(QRectF(plate)) for box in tokens)


@pytest.fixture
def written(monkeypatch):
    """Each line that goes onto a plate, with the height of its letters on the screen."""
    lines, write = [], glass.Type.write

    def noting(self, painter, box, texts, *args):
        lines.extend((text, self.size * painter.transform().m22()) for text in texts)
        write(self, painter, box, texts, *args)

    monkeypatch.setattr(glass.Type, "write", noting)
    return lines


@pytest.mark.parametrize("language", NAMES)
def test_in_a_melee_of_eight_no_name_covers_a_token_and_no_text_is_small(request, written, language):
    if language == "ru":
        request.getfixturevalue("russian")
    table = request.getfixturevalue("open_table")(None)
    screen, (hero, foe) = table.screen, NAMES[language]
    target, labels = f"{foe} 1", screen.scene.pieces.labels
    for size in ((1280, 720), (1024, 768), (1920, 1080)):
        for footprint, grid in ((1, "large"), (7, "large"), (1, "small")):
            screen.resize(*size)
            table.picture()
            written.clear()
            table.session.document.load(melee(language, footprint))
            table.session.set_grid(grid)
            Mouse(table.view).click(target)
            assert screen.attack == (hero, target) and screen.call_panel.isVisible()
            assert_nothing_covers_a_token(table)

            assert labels.names.keys() - {"Mage"} == {hero, target}
            assert all(caption.text.startswith(key) for key, caption in labels.names.items())
            whole = QRectF(screen.camera.geometry())
            boxes = dict(zip(labels.names, labels.name_boxes(), strict=True))
            assert all(whole.contains(on_screen(table, boxes[key])) for key in (hero, target))
            numbers = {key: int(caption.text) for key, caption in labels.numbers.items()}
            assert len(numbers.keys() - {"Mage"}) == 8
            assert numbers.items() <= screen.view.board.numbers.items()
            on_the_map = [caption.pixels for caption in (*labels.names.values(), *labels.numbers.values())]
            table.window.findChild(Flow).close()
            table.session.commit(blow(table.session.battle, hero, target))
            assert screen.result_panel.isVisible()
            assert_nothing_covers_a_token(table)
            heights = [*on_the_map, screen.scene.frame.letters(0), *(height for _, height in written)]
            assert min(heights) >= size[1] / 40
            assert hero in " ".join(text for text, _ in written)
            assert not any("…" in text for text, _ in written)


def test_the_gm_scales_the_text(open_table, written):
    table = open_table(melee(), (1280, 720))
    written.clear()
    table.window.action("projector.calibrate").trigger()
    table.window.dock("projector").content.text_sizes.chosen.emit(160)
    assert settings.TEXT_SIZE.get() == 160
    assert min(table.screen.scene.frame.least_letters, *(height for _, height in written)) >= 1.6 * 720 / 40
    assert_nothing_covers_a_token(table)


def test_no_name_is_cut_by_the_edge_of_the_picture(open_table):
    spread = (
        figure(f"Bandit with an axe {n}", at, "foes") for n, at in enumerate(list(MIDDLE.within(8))[::13])
    )
    table = open_table(battle(*spread, map={"width": 60, "height": 40}))
    table.show.director.place_by_hand(QPointF(*POINTY.center(MIDDLE)), 48)
    names = [on_screen(table, box) for box in table.screen.scene.pieces.labels.name_boxes()]
    assert names and all(map(QRectF(table.camera.geometry()).adjusted(-2, -2, 2, 2).contains, names))
    named = map(table.screen.view.board.token, table.screen.scene.pieces.labels.names)
    assert all(shows(table, token.hex) for token in named)


def test_a_blast_blooms_from_its_heart(open_table, qtbot):
    table = open_table(duel(), animated=True)
    scene, others = table.screen.scene, table.screen.scene.items()
    table.session.commit(
        replace(edit(table.session.battle.but(name="Boom")), blast=(Hex(5, 6), *Hex(5, 6).ring(1)))
    )
    (flash,) = (item for item in scene.items() if item not in others)
    assert flash.scale() < 0.5
    qtbot.waitUntil(lambda: flash.scale() == 1)


def test_opening_a_battle_ends_a_shot_in_flight(open_table):
    table = open_table(joined(duel(), lurker(Hex(9, 9))), animated=True)
    table.session.commit(blow(table.session.battle, "lurker", "A"))
    table.session.document.load(duel())
    assert not table.screen.scene.strikes.playing and table.screen.attack is None


def in_a_crowd(open_table, size=(1280, 720), hero="A"):
    """It fills the players' map."""
    crowd = [figure(f"Orc {n}", at, "foes") for n, at in enumerate(MIDDLE.within(6)) if at != MIDDLE]
    table = open_table(battle(figure(hero, MIDDLE), *crowd, map={"width": 60, "height": 40}), size)
    table.show.director.place_by_hand(QPointF(*POINTY.center(MIDDLE)), 90)
    return table


def test_in_a_crowd_that_fills_the_map_the_result_lies_beside_it(open_table):
    table = in_a_crowd(open_table)
    table.session.commit(blow(table.session.battle, "A", "Orc 1"))
    assert table.screen.result_panel.isVisible()
    assert_nothing_covers_a_token(table)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
@pytest.mark.parametrize("language", NAMES)
def test_in_a_crowd_the_roll_to_make_lies_beside_the_map_too(request, written, language, size):
    if language == "ru":
        request.getfixturevalue("russian")
    hero = NAMES[language][0]
    table = in_a_crowd(request.getfixturevalue("open_table"), size, hero)
    table.session.commit(blow(table.session.battle, hero, "Orc 1"))
    written.clear()
    table.session.call_rolls((CalledRoll(hero, "dodge", 11),))
    call, result = table.screen.call_panel, table.screen.result_panel
    assert call.isVisible() and result.isVisible() and not call.box.intersects(result.box)
    assert all(table.screen.rect().contains(panel.geometry()) for panel in (call, result))
    assert_nothing_covers_a_token(table)
    listed = [text for text, _ in written if text.startswith("Orc") and text != "Orc 1"]
    assert 0 < len(listed) < 9  # The turn order ends above the plates.
    assert "11" in dict(written) and min(height for _, height in written) >= size[1] / 40


def test_a_result_too_tall_to_lie_beside_a_crowd_spares_its_details(open_table, written):
    settings.TEXT_SIZE.set(160)
    table = in_a_crowd(open_table, hero=NAMES["en"][0])
    gm = CardUser(table.window)
    gm.aim_at(next(one.id for one in table.session.battle.figures if one.hex.distance(MIDDLE) == 1))
    gm.click_part("random")
    gm.type_dice(attack=9, location=8, defense=16, damage=6)
    gm.press("Return")
    gm.press("Return")
    assert table.screen.result.details and table.screen.result_panel.isVisible()
    assert_nothing_covers_a_token(table)
    assert table.screen.result.outcome in dict(written)


def test_without_the_turn_order_the_roll_to_make_finds_room_at_the_side_of_a_crowd(open_table):
    settings.PANELS.set(False)
    crowd = [figure(f"Orc {n}", at, "foes") for n, at in enumerate(MIDDLE.within(5)) if at != MIDDLE]
    fight = battle(figure(NAMES["en"][0], MIDDLE, own_dice=True), *crowd, map={"width": 60, "height": 40})
    table = open_table(fight, (1280, 720))
    table.show.director.place_by_hand(QPointF(*POINTY.center(MIDDLE)), 75)
    Mouse(table.view).click(MIDDLE.neighbor(0))
    call = table.screen.call_panel
    assert call.isVisible() and table.screen.rect().contains(call.geometry())
    assert_nothing_covers_a_token(table)


@pytest.mark.parametrize("room", [348, 1200])
def test_the_same_roll_is_worded_anew_in_another_language(request, qapp, written, room):
    calls = (plates.Call(player_view(duel()).board.token("A"), "Skill of the GM's own", 13),)
    plates.call_plate(calls, room, glass.Scale(1, 1))
    request.getfixturevalue("russian")
    plates.call_plate(calls, room, glass.Scale(1, 1))
    assert {"less", "меньше"} <= dict(written).keys()


def test_the_camera_fills_with_the_melee_and_takes_in_the_mage_only_while_it_acts(open_table):
    table = open_table(melee(mage_speed=6.5), (1280, 720))
    table.session.set_grid("large")
    assert not shows(table, MAGE) and table.camera.zoom > 720 / 9
    table.session.commit(end_turn(table.session.battle, RollingTable()))
    assert shows(table, MAGE) and shows(table, MIDDLE)
    table.session.commit(end_turn(table.session.battle, RollingTable()))
    shot = table.camera.visible_yards()
    assert not shows(table, MAGE)
    for _ in range(6):
        table.session.commit(end_turn(table.session.battle, RollingTable()))
        assert table.camera.visible_yards() == shot


def test_a_foes_target_is_marked_only_once_its_dice_are_thrown(open_table):
    table = open_table(duel(damage="rolled"))
    before, card = table.picture(), table.window.findChild(Flow)
    table.session.aim_at("A", "B")
    card.overrule()
    assert table.picture() == before
    card.roll()
    assert table.screen.scene.marks.target == "A" and table.screen.scene.strikes.arrow
    card.discard()
    assert table.picture() == before


def test_an_unseen_attacker_marks_nobody(open_table):
    table = open_table(joined(duel(), lurker(Hex(6, 9), hidden=True)))
    table.session.aim_at("A", "lurker")
    table.session.call_rolls((CalledRoll("A", "dodge", 8),))
    assert table.screen.calls and table.screen.attack is None


def charge(table):
    """A's turn as one change: it walks up to B and wounds it."""
    walk = movement.move(table.session.battle, "A", Hex(4, 6), force=True)
    hit = blow(walk.battle, "A", "B")
    table.session.commit(replace(hit, events=(*walk.events, *hit.events), paths=walk.paths))


def test_a_played_turn_walks_first_and_then_strikes(open_table, qtbot):
    table = open_table(duel(yards=3), animated=True)
    scene = table.screen.scene
    charge(table)
    assert (scene.board.token("A").hex, scene.board.token("B").health) == (Hex(4, 6), 1)
    assert table.screen.result is None and not scene.strikes.playing
    with qtbot.waitSignal(table.screen.findChild(story.Story)._next.timeout):
        pass
    assert scene.board.token("B").health < 1 and table.screen.result.title == "A → B"
    assert [strike.is_shot for strike in scene.strikes.playing] == [False]


def test_a_shot_flies_before_it_wounds_but_none_flies_from_an_unseen_archer(open_table, qtbot):
    table = open_table(joined(duel(), lurker(Hex(9, 9))), animated=True)
    scene = table.screen.scene
    table.session.commit(blow(table.session.battle, "lurker", "A"))
    assert [strike.is_shot for strike in scene.strikes.playing] == [True] and table.screen.result is None
    qtbot.waitUntil(lambda: table.screen.result is not None and not scene.strikes.playing)
    table.session.commit(fog_edits.switch_hidden(table.session.battle, ["lurker"]))
    table.session.commit(blow(table.session.battle, "lurker", "A"))
    assert not scene.strikes.playing and table.screen.result.title == "Someone → A"


def test_a_secret_does_not_hurry_the_telling_and_undo_ends_it(open_table, qtbot):
    table = open_table(joined(duel(yards=3), lurker(Hex(9, 9), hidden=True)), animated=True)
    before = table.screen.view
    charge(table)
    fight = table.session.battle
    table.session.commit(edit(fight.with_figures(fight.figure("lurker").but(lost=3))))
    assert table.screen.view.board.token("B").health == 1
    table.session.document.undo()
    table.session.document.undo()
    qtbot.wait(400)
    assert table.screen.view == before and table.screen.result is None and table.screen.attack is None


def test_turns_in_quick_succession_end_on_the_true_picture(open_table, qtbot):
    table, dice = open_table(melee(), animated=True), random.Random(2)
    for _ in range(10):
        table.session.commit(play_turn(table.session.battle, RollingTable(dice)).change)
    qtbot.waitUntil(lambda: table.screen.view == player_view(table.session.battle))


def test_an_old_result_fades_and_does_not_come_back(open_table, qtbot, monkeypatch):
    monkeypatch.setattr(window, "RESULT_MS", 30)
    monkeypatch.setattr(window, "FADE_MS", 30)
    table = open_table(duel(), animated=True)
    table.session.commit(blow(table.session.battle, "A", "B"))
    assert table.screen.result_panel.isVisible()
    qtbot.waitUntil(table.screen.result_panel.isHidden)
    table.session.commit(movement.move(table.session.battle, "A", Hex(1, 6), force=True))
    assert table.screen.result is None


@pytest.mark.parametrize("type", [CURRENT, NAME], ids=["current", "other"])
def test_a_long_russian_name_stays_whole_in_the_turn_order(qapp, type):
    name, room = "Фехтовальщица", WIDTH - WORDS_LEFT - PAD - 6
    assert type.for_whole_words(name, room).wrap(name, room) == (name,)


def test_a_last_miss_does_not_hide_the_wound_before_it(open_table):
    table = open_table(duel())
    hit = blow(table.session.battle, "A", "B")
    miss = blow(hit.battle, "A", "B", attack=16)
    table.session.commit(replace(miss, events=(*hit.events, *miss.events)))
    result = table.screen.result
    assert (result.title, result.outcome) == ("A → B", f"−{hit.battle.figure('B').lost}, a miss")


@pytest.mark.parametrize(("hidden", "title"), [(False, "A: Breath"), (True, "In the cone")])
def test_a_cones_plate_names_who_breathed_it_unless_that_is_a_secret(open_table, hidden, title):
    breath = weapon("Breath", "1d burn", None, mode={"range": "10", "cone": 5})
    table = open_table(
        battle(figure("A", [2, 6], "foes", character=twin(breath), hidden=hidden), figure("B", [6, 6]))
    )
    cone = AttackArea("A", "B", weapon="w1")
    rolls = RollingTable(random.Random(1), {"attack": [8]})
    table.session.commit(cone.perform(table.session.battle, rolls, force=True).change)
    assert table.screen.result.title == title
