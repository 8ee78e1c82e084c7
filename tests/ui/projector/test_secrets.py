"""Battles that differ only in secrets give the players the same picture, to the pixel."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtWidgets import QApplication

from hexbattle.battle.figure import Dropped
from hexbattle.battle.map import Drawing, Label, Note, Prop, Wall
from hexbattle.battle.players import fog_edits
from hexbattle.document.document import Document
from hexbattle.hexes import Hex
from hexbattle.rules.spells import SpellOn
from hexbattle.storage import starter
from hexbattle.ui.projector.picture import players_picture
from hexbattle.ui.session import CalledRoll
from tests.support.battles import figure
from tests.support.mouse import ALT, Mouse
from tests.support.secrets import (
    BEYOND,
    HERO,
    blow,
    doorless,
    edit,
    joined,
    lurker,
    random_rooms,
    two_rooms,
    with_door,
    with_map,
)  # fmt: skip

grids = pytest.mark.parametrize("grid", ["small", "large"])
near = st.sampled_from([*HERO.ring(1), *HERO.ring(2)])
SPOT = (8.5, 5)


def picture(fight, grid):
    document = fight if isinstance(fight, Document) else Document(fight)
    image = players_picture(document.battle, document.log, grid, QSize(640, 360))
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return image


def opened(fight):
    return fog_edits.brush_fog(fight, "reveal", fog_edits.whole_map(fight)).battle


# Each gives a plain battle, the same with a secret, and a pair that differs only in that secret made known.


def hidden_foe(fight, place):
    return fight, joined(fight, lurker(place, hidden=True)), (fight, joined(fight, lurker(place)))


def hidden_foe_without_fog(fight, place):
    return hidden_foe(with_map(fight, fog=False), place)


def hidden_foe_on_its_turn(fight, place):
    secret, known = (
        joined(fight, lurker(place, 9, hidden=hidden), turn="lurker") for hidden in (True, False)
    )
    return fight, secret, (fight, known)


def hidden_foe_at_the_rounds_end(fight, place):
    acted = tuple(figure.id for figure in fight.figures)
    foes = (lurker(place, 1, hidden=hidden) for hidden in (True, False))
    secret, known = (joined(fight, foe, turn="lurker", acted=acted) for foe in foes)
    return fight.but(round=2), secret, (fight.but(round=2), known)


def unseen_foe_on_its_turn(fight, _):
    secret = joined(fight, lurker(BEYOND, 9), turn="lurker")
    return fight, secret, (with_door(fight, open=True), with_door(secret, open=True))


def hidden_foe_in_the_heros_hex(fight, _):
    return hidden_foe(fight, HERO)


def notes(fight, _):
    noted = fight.with_figures(fight.figure("Hero").but(notes="Cursed"))
    secret = with_map(noted, notes=(Note(text="A pit", at=SPOT),))
    return fight, secret, (fight, with_map(fight, labels=(Label(text="A pit", at=SPOT),)))


def hidden_things(fight, _):
    def furnished(hidden):
        return with_map(
            fight,
            props=(Prop(kind="pillar", at=SPOT, hidden=hidden),),
            labels=(Label(text="Trap", at=SPOT, hidden=hidden),),
            drawings=(Drawing(points=(SPOT, (9, 7)), hidden=hidden),),
        )

    return fight, furnished(True), (fight, furnished(False))


def secret_door(fight, _):
    return doorless(fight), with_door(fight, secret=True), (doorless(fight), fight)


def secret_door_without_fog(fight, place):
    return secret_door(with_map(fight, fog=False), place)


def unexplored_room(fight, _):
    walls = (*fight.map.walls, Wall(start=(12, 8), end=(18, 8)))
    props = (Prop(kind="campfire", at=(12.8, 6)), Prop(kind="oak", at=(13, 4)))
    bow = Dropped(weapon=lurker(BEYOND).character.weapons[0], hex=Hex(9, 7))
    secret = with_map(fight, walls=walls, props=props).but(dropped=(bow,))
    return fight, secret, (opened(fight), opened(secret))


def foes_exact_hp(fight, place):
    pair = [joined(fight, lurker(place).but(lost=lost)) for lost in (1, 6)]
    return *pair, [fog_edits.switch_numbers(one).battle for one in pair]


def archers_name(fight, place):
    def shot(name, hidden):
        document = Document(joined(fight, lurker(place, name=name, hidden=hidden)))
        document.commit(blow(document.battle, "lurker", "Hero"))
        # Out of sight afterwards either way, so only the last result can tell.
        if not hidden:
            document.commit(fog_edits.switch_hidden(document.battle, ["lurker"]))
        return document

    return shot("Robin", True), shot("Marian", True), (shot("Robin", False), shot("Marian", False))


SECRETS = [
    hidden_foe, hidden_foe_without_fog, hidden_foe_on_its_turn, hidden_foe_at_the_rounds_end,
    unseen_foe_on_its_turn, hidden_foe_in_the_heros_hex, notes, hidden_things, secret_door,
    secret_door_without_fog, unexplored_room, foes_exact_hp, archers_name,
]  # fmt: skip


@grids
@pytest.mark.parametrize("secret", SECRETS)
@settings(max_examples=3)
@given(random_rooms(), near)
def test_a_secret_changes_no_pixel_until_it_is_revealed(secret, grid, fight, place):
    plain, with_secret, (without, revealed) = secret(fight, place)
    assert picture(with_secret, grid) == picture(plain, grid)
    assert picture(revealed, grid) != picture(without, grid)


def load(table, fight, grid):
    table.session.document.load(fight)
    table.session.set_grid(grid)
    table.view.fit(table.view.visible_yards().adjusted(-9, -9, 9, 9))


@grids
def test_nothing_that_the_gm_does_in_secret_shows_on_the_running_projector(open_table, grid):
    table = open_table(None, (640, 360))
    mouse, session = Mouse(table.view), table.session

    @settings(max_examples=3)
    @given(random_rooms(), near)
    def check(fight, place):
        load(table, fight, grid)
        plain = table.picture()

        for hidden in (True, False):
            load(table, joined(fight, lurker(place, 9, hidden=hidden), turn="lurker"), grid)
            pictures = [table.picture()]
            mouse.press("lurker")
            mouse.move(Hex(1, 7))
            pictures.append(table.picture())
            mouse.release(Hex(1, 7))
            mouse.drag("lurker", HERO.neighbor(3), keys=ALT)
            assert session.battle.figure("lurker").hex == HERO.neighbor(3)
            pictures.append(table.picture())
            assert [shown == plain for shown in pictures] == [hidden] * 3

        # A foe in plain sight: its attack is the GM's own until it is applied.
        waiting = table.picture()
        session.aim_at("Hero", "lurker")
        session.call_rolls((CalledRoll("lurker", "attack", 12),))
        assert table.picture() == waiting
        session.call_rolls(())
        session.commit(blow(session.battle, "lurker", "Hero"))
        assert table.picture() != waiting

    check()


@grids
def test_the_heros_path_on_the_projector_does_not_bend_round_a_hidden_foe(open_table, grid):
    table = open_table(None, (640, 360))
    mouse = Mouse(table.view)

    def dragging(fight):
        load(table, fight, grid)
        mouse.press("Hero")
        mouse.move(Hex(7, 7))
        shown = table.picture()
        mouse.move(HERO)
        mouse.release(HERO)
        assert shown != table.picture()
        return shown

    @settings(max_examples=2)
    @given(random_rooms())
    def check(fight):
        plain = dragging(fight)
        assert dragging(joined(fight, lurker(Hex(5, 7), hidden=True))) == plain
        assert dragging(joined(fight, lurker(Hex(5, 7)))) != plain

    check()


@pytest.mark.parametrize("damage", ["rolled", "fixed"])
def test_a_hidden_foes_card_shows_the_players_their_own_number_and_then_the_result(open_table, qtbot, damage):
    fight = joined(two_rooms(rules={"damage": damage}), lurker(Hex(2, 7), 9, hidden=True), turn="lurker")
    table = open_table(fight.with_figures(fight.figure("Hero").but(own_dice=True)))
    plain, pictures = table.picture(), []
    table.session.document.dice.seed(1)
    Mouse(table.view).click("Hero")
    assert table.session.engagement == ("lurker", "Hero") and table.picture() == plain
    while not table.screen.calls and len(pictures) < 3:
        pictures.append(table.picture())
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert all(shown == plain for shown in pictures)
    assert [(call.token.name, call.what, call.score) for call in table.screen.calls] == [("Hero", "dodge", 9)]
    qtbot.keyClicks(QApplication.focusWidget(), "8")
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert not table.session.document.log and table.picture() == plain
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert (table.screen.result.title, table.screen.result.outcome) == ("Someone → Hero", "dodged")


@grids
def test_render_draws_exactly_what_the_projector_opens_with(open_table, grid):
    table = open_table(joined(two_rooms(), lurker(HERO.neighbor(0))))
    table.session.set_grid(grid)
    table.session.commit(blow(table.session.battle, "Hero", "lurker"))
    table.projector.close()
    screen = table.projector.open().window
    QApplication.processEvents()
    shown = screen.grab().toImage()
    assert screen.result and screen.scene.marks.moves
    assert shown == players_picture(table.session.battle, table.session.document.log, grid, screen.size())


def with_area(fight, caster, spell, at=(6, 7), radius=2):
    on = SpellOn(id="s1", name=spell, at=at, radius=radius, turns=2)
    return fight.with_figures(fight.figure(caster).but(spells_on=(on,)))


def casters(place=(7, 5), **foe):
    sheet = starter.character("Oswin")
    return two_rooms(figure("Mage", [3, 8], character=sheet), figure("Witch", place, "foes", sheet, **foe))


@pytest.mark.parametrize(
    ("caster", "spell", "names"),
    [("Mage", "Blinding Glare", ["Blinding Glare"]), ("Witch", "Sheet of Flame", [""])],
)
def test_the_players_see_their_own_area_by_name_and_a_foes_fire_without(open_table, caster, spell, names):
    table = open_table(casters())
    plain = table.picture()
    table.session.commit(edit(with_area(table.session.battle, caster, spell)))
    assert [area.name for area in table.screen.scene.board.spells] == names
    assert table.picture() != plain


@pytest.mark.parametrize(
    ("fight", "spell", "at"),
    [
        (casters(), "Blinding Glare", (6, 7)),
        (casters(hidden=True), "Sheet of Flame", (6, 7)),
        (casters(BEYOND), "Sheet of Flame", (6, 7)),
        (casters(), "Sheet of Flame", BEYOND),
    ],
    ids=["harmless", "hidden caster", "caster out of sight", "area out of sight"],
)
def test_any_other_area_of_a_foe_changes_no_pixel(open_table, fight, spell, at):
    table = open_table(fight)
    plain = table.picture()
    table.session.commit(edit(with_area(table.session.battle, "Witch", spell, at)))
    assert table.window.view.map_scene.board.spells
    assert table.picture() == plain
