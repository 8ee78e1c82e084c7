"""The worked fight, by mouse and typed dice alone."""

from PySide6.QtCore import Qt

from hexbattle.folders import SAMPLES
from hexbattle.storage.battles import load_battle
from hexbattle.text.events import details, headline
from tests.support.card import CardUser
from tests.support.dialogs import choose

CTRL = Qt.KeyboardModifier.ControlModifier


def told(session):
    return [(headline(event), details(event)) for event in session.document.log]


def test_the_twins_fight_then_undo_redo_save_and_reopen(open_window, modals, tmp_path):
    gm = CardUser(open_window(load_battle(SAMPLES / "duel.json").battle))

    gm.aim_at("Spear")
    gm.type_dice(attack=15, defense=10, damage=4)
    gm.next()
    assert gm.card.story.text().splitlines()[1:] == [
        "15 vs 17: hits",
        "parry 10 vs 8: fails",
        "1d+1 rolls 5 cut − DR 2 = 3, ×1.5 = 4",
        "HP 13 → 9",
    ]
    assert gm.hp("Spear") == 13
    gm.next()
    assert gm.hp("Spear") == 9
    gm.next()

    gm.aim_at("Knife")
    gm.pick(gm.card.form.scores.defense, "Dodge")
    gm.type_dice(attack=7, defense=8, damage=6)
    gm.next()
    gm.type_dice(knockdown=8)
    gm.next()
    assert "dodge 8 vs 7: fails by 1\n1d+1 rolls 7 imp − DR 2 = 5, ×2 = 10" in gm.card.story.text()
    gm.next()
    assert (gm.hp("Knife"), gm.figure("Knife").stunned) == (3, True)
    log = told(gm.session)

    gm.press("Z", modifier=CTRL)
    assert (gm.hp("Knife"), told(gm.session)) == (13, log[:-1])
    gm.press("Y", modifier=CTRL)
    assert (gm.hp("Knife"), told(gm.session)) == (3, log)

    path = tmp_path / "twins.hexbattle"
    modals.expect(choose(path))
    gm.press("S", modifier=CTRL)
    fought = gm.session.battle
    gm.window.retire()

    again = CardUser(open_window())
    modals.expect(choose(path))
    again.window.view.setFocus()
    again.press("O", modifier=CTRL)
    assert (again.session.battle, told(again.session)) == (fought, log)
    assert again.session.battle.current.name == "Spear"
