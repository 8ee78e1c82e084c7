"""What the card and the figure's panel say, and that it is whole where there is room."""

import pytest
from PySide6.QtWidgets import QApplication

from hexbattle.battle.fight import checks
from hexbattle.hexes import Hex
from hexbattle.storage import starter
from hexbattle.text.events import headline
from hexbattle.ui.card import telling
from hexbattle.ui.card.aiming import Aiming
from tests.support.battles import battle, duel, figure, twin
from tests.support.card import CardUser
from tests.support.wrestling import hold

DRAG = "Drag the figure to move it, and click a foe to attack."


def test_only_a_figure_that_can_walk_is_told_to_drag(open_window):
    gm = CardUser(open_window(duel(yards=20)))
    assert gm.card.hint.text() == DRAG
    gm.mouse.drag("A", (15, 6))
    assert gm.card.hint.text() == "Click a foe to attack."
    gm.session.select(["B"])
    assert gm.card.hint.text() == "B is selected, out of turn · Esc goes back to A"


def test_a_held_figure_is_told_to_break_free(open_window):
    gm = CardUser(open_window(hold().but(turn="B")))
    assert gm.card.hint.text() == "B is held: break free, or click a foe to attack."


@pytest.mark.parametrize(
    ("dice", "result"), [({"attack": 16}, "a miss"), ({"attack": 6, "defense": 5}, "parried")]
)
def test_an_aimed_blow_that_fails_names_its_part(open_window, dice, result):
    gm = CardUser(open_window(duel()))
    gm.aim_at("B")
    gm.click_part("head")
    gm.type_dice(**dice)
    gm.next()
    gm.next()
    assert headline(gm.session.document.log[-1]).endswith(f"— {result} (head)")


def test_a_name_is_shortened_only_when_there_is_no_room(open_window):
    hero, foe = "Rodique de Passan", "The second of the bandits"
    gm = CardUser(
        open_window(battle(figure(hero, [2, 6]), figure("Orc", [3, 6], "foes"), figure(foe, [2, 7], "foes")))
    )
    gm.aim_at("Orc")
    assert gm.card.title.text() == f"{hero} → Orc" and not gm.card.title.is_elided()
    assert not gm.window.dock("figure").content.single.header.name.is_elided()
    gm.aim_at(foe)
    assert gm.card.title.text() == f"Rodique de Pa… → {foe}"


def test_the_panel_shows_no_half_line_of_traits(open_window):
    gm = CardUser(open_window(duel(starter.character("Dragon").but(speed=9, footprint=1), yards=5)))
    panel = gm.window.dock("figure").content.single
    traits, line = panel.traits, panel.traits.fontMetrics().height()
    panel.area.setFixedHeight(traits.y() + line + line // 2 + 2)
    QApplication.processEvents()
    picture = panel.area.grab().toImage()

    def colors(rows):
        return {picture.pixel(x, y) for y in rows for x in range(traits.x(), traits.geometry().right())}

    assert len(colors(range(traits.y(), traits.y() + line))) > 1
    assert len(colors(range(traits.y() + line, picture.height()))) == 1


def test_the_cone_of_an_extra_attack_is_drawn_before_the_roll(open_window):
    dragon = figure("Dragon", [4, 6], character=starter.character("Dragon").but(speed=9))
    gm = CardUser(open_window(battle(dragon, figure("Orc", [7, 6], "foes", twin()), rules={"edition": "4e"})))
    gm.aim_at("Orc")
    assert gm.card.flow.draft.blow(index=1).strike.mode.spreads
    assert Hex(10, 6) in gm.window.findChild(Aiming).marked


def test_a_slam_after_a_run_is_told_line_by_line(open_window):
    gm = CardUser(open_window(duel(yards=3, edition="4e")))
    gm.choose_action("Slam")
    gm.type_dice(attack=8)
    gm.next()
    assert "8 vs" in (text := telling.story(gm.card.flow)[1][1]) and " · " not in text


def test_the_dice_of_each_blow_bear_its_number(open_window):
    gm = CardUser(open_window(duel(twin(traits=["extra_attack 2"], speed=7), edition="4e")))
    gm.aim_at("B")
    for blow in range(2):
        gm.type_dice(blow, attack=16)
        gm.press("Tab")
    names = [gm.card.dice.field("attack", blow).accessibleName() for blow in range(3)]
    assert names == ["attack", "attack 2", "attack 3"]


def test_a_long_story_counts_all_that_it_leaves_out(open_window):
    crowd = [figure(f"F{n}", [n % 15 + 3, n // 15 + 2]) for n in range(45)]
    gm = CardUser(open_window(battle(*crowd)))
    ids = [one["id"] for one in crowd]
    gm.session.roll("DX", lambda state, table: checks.roll_against(state, ids, "DX", 0, table))
    gm.next()
    assert telling.story(gm.card.flow)[40:] == [("", "and 5 more")]
    gm.next()
    assert telling.story(gm.card.flow)[3:] == [("", "and 42 more")]
