from hexbattle.hexes import Hex
from tests.support.battles import duel
from tests.support.mouse import Mouse

NIGHT = {"light": -10, "lighting": True, "fog": True}


def flame(table):
    (glow,) = table.screen.scene.board.light.glows
    return glow.source.at[0]


def test_the_pool_of_light_glides_with_its_bearer(open_table, qtbot):
    table = open_table(duel(a_state={"light": 2}, yards=20, map=NIGHT), animated=True)
    Mouse(table.view).drag("A", Hex(6, 6))
    assert table.session.battle.figure("A").hex == Hex(6, 6) and flame(table) < 9
    qtbot.waitUntil(lambda: table.screen.scene.board is table.screen.view.board)
    assert flame(table) == 9


def test_undo_in_mid_glide_leaves_the_light_where_the_bearer_is(open_table, qtbot):
    table = open_table(duel(a_state={"light": 2}, yards=20, map=NIGHT), animated=True)
    Mouse(table.view).drag("A", Hex(6, 6))
    table.window.action("edit.undo").trigger()
    qtbot.wait(600)
    assert flame(table) == 5 and table.screen.scene.board is table.screen.view.board
