"""The cliff sample, played to its end by mouse and keys, and what a hold looks like in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexbattle.battle.actions.holds import Grapple
from hexbattle.folders import SAMPLES
from hexbattle.hexes import Hex
from hexbattle.rules.conditions import conditions
from hexbattle.storage.battles import load_battle
from hexbattle.text import set_language, tr
from hexbattle.ui.figure.action_bar import ActionBar
from hexbattle.ui.figure.states import states
from hexbattle.ui.projector.results import recent_result
from hexbattle.ui.scene.hold_band import BAND
from hexbattle.ui.tactics.strip import THINKING_MS, IntentionStrip
from tests.support.battles import SWORD, duel
from tests.support.card import CardUser, click
from tests.support.fights import dice
from tests.support.looks import clipped
from tests.support.wrestling import PLAIN, hold


class Gm(CardUser):
    def __init__(self, window):
        super().__init__(window)
        window.view.setFocus()
        QApplication.processEvents()

    def states(self, name):
        return set(conditions(self.figure(name), self.session.battle.rules))

    def roll(self, **totals):
        """Types real dice as the card asks for them, and applies the result. The rest are good HT rolls."""
        waiting = {key: list(given) for key, given in totals.items()}
        while self.card.flow.step == "roll":
            asked = self.card.flow.pending.question
            total = waiting[asked.slot.key].pop(0) if waiting.get(asked.slot.key) else 2 * asked.dice
            assert clipped(self.card) == []
            self.press(*str(total), "Tab")
            assert self.card.flow.pending.question != asked
        assert self.card.flow.step == "apply" and not any(waiting.values())
        self.next()

    def pass_to(self, name):
        for _ in range(40):
            if self.session.battle.current.name == name and not self.session.battle.current.has_acted:
                return
            self.press("N" if self.card.flow.step == "end_turn" else "Return")
        raise AssertionError(f"the turn never came to {name}")

    def take_next_step(self, words):
        """The panel offers it to a hero. For a foe the card says it, and the GM takes it from the list."""
        bar, strip = self.window.findChild(ActionBar), self.window.findChild(IntentionStrip)
        if strip.isVisible():
            QTest.qWait(2 * THINKING_MS)
            assert tr(words) in strip.deeds.text()
            self.choose_action(tr(words))
        else:
            assert bar.next.toolTip().count(tr(words))
            click(bar.next)

    def drag(self, name, place):
        self.mouse.press(self.figure(name).id)
        self.mouse.move(place)
        self.mouse.release(place)
        QApplication.processEvents()


def has_band(view):
    picture, band = view.grab().toImage(), QColor(BAND).rgb()
    return any(
        picture.pixel(x, y) == band for x in range(picture.width()) for y in range(0, picture.height(), 3)
    )


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_fight_at_the_cliff(open_window, language):
    set_language(language)
    gm = Gm(open_window(load_battle(SAMPLES / "cliff.json").battle))
    assert gm.states("Captive") == {"held"} and has_band(gm.window.view)

    gm.aim_at("Bandit 1")
    gm.next()  # Move up
    gm.chip("deceptive")
    assert gm.card.flow.draft.orders.options["deceptive"] >= 1
    gm.roll(attack=[8], defense=[15])
    assert gm.figure("Bandit 1").lost > 0

    gm.pass_to("Leader")
    gm.choose_action(tr("Slam"))
    gm.aim_at("Bandit 2")
    gm.roll(contest=[9, 9], resist=[10, 11])
    assert "fallen" in gm.states("Bandit 2")
    verdict = tr("{name} wins by {margin}", name=gm.figure("Leader").name, margin=2)
    assert verdict in gm.card.story.text().splitlines()

    gm.pass_to("Bandit chief")
    gm.drag("Bandit chief", Hex(25, 14))
    gm.roll()
    assert all("fallen" in gm.states(name) for name in ("Bandit chief", "Captive"))
    assert not has_band(gm.window.view)
    plate = recent_result(gm.session.document.log, None)
    assert gm.figure("Captive").name in plate.title and gm.figure("Bandit chief").name in plate.details[-1]

    gm.pass_to("Thug")
    gm.choose_action(tr("Grapple"))
    gm.aim_at("Mage")
    gm.next()  # Move up
    gm.roll(contest=[8], resist=[12])
    assert "held" in gm.states("Mage") and gm.figure("Thug").hex == gm.figure("Mage").hex

    gm.pass_to("Leader")
    gm.drag("Leader", Hex(24, 16))
    gm.roll()
    assert "fallen" in gm.states("Leader")

    for step, state in (("Takedown", "lying"), ("Pin", "pinned")):
        gm.pass_to("Thug")
        gm.take_next_step(step)
        gm.roll(contest=[8], resist=[13])
        assert state in gm.states("Mage")

    for own, theirs, is_held in ((10, 10, True), (4, 16, False)):
        gm.pass_to("Mage")
        gm.take_next_step("Break free")
        gm.roll(contest=[own], resist=[theirs])
        assert ("held" in gm.states("Mage")) == is_held
    gm.press("Z", modifier=Qt.KeyboardModifier.ControlModifier)
    assert "pinned" in gm.states("Mage") and not gm.session.battle.setup


@pytest.mark.parametrize("edition", ["3e", "4e"])
@pytest.mark.parametrize(
    ("action", "yards", "clicks"), [("Grapple", 1, 3), ("Grapple", 3, 4), ("Slam", 4, 3)]
)
def test_a_grapple_or_a_slam_takes_at_most_four_clicks(open_window, edition, action, yards, clicks):
    gm = Gm(open_window(duel(PLAIN, PLAIN, yards, edition=edition)))
    assert any(line.title.startswith(action) for line in gm.card.listing.shown[:4])  # with no scrolling
    gm.choose_action(action)
    for _ in range(clicks - 1):
        assert not gm.figure("A").has_acted
        gm.next()
    assert any(getattr(event.headline, "move", "") == action.lower() for event in gm.session.document.log)


def test_back_takes_a_roll_away_and_a_refusal_can_be_overruled(open_window):
    gm = Gm(open_window(duel({"weapons": [SWORD], "shield": "small"}, PLAIN, edition="4e")))
    gm.choose_action("Grapple")
    assert "no free hand" in gm.card.warning.text()
    click(gm.card.anyway)
    click(gm.card.action_form.chips.chip("at", "neck"))
    gm.type_dice(attack=16)
    gm.press("Tab")
    assert gm.card.flow.step == "apply"
    click(gm.card.back)
    assert gm.card.flow.action == Grapple("A", "B", at="neck")
    gm.type_dice(attack=3)
    gm.press("Tab")
    gm.next()
    assert gm.figure("A").grip.at == "neck"


@pytest.mark.parametrize(("name", "words"), [("A", "holding: B, neck"), ("B", "held by: A, neck")])
def test_the_panel_names_the_other_and_its_chip_ends_the_hold(name, words):
    state = hold(grip={"at": "neck"})
    (chip,) = states(state, state.figure(name))
    assert chip.text == words
    assert not any(one.is_in_hold for one in chip.end(state, dice()).battle.figures)
