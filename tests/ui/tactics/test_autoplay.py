"""Foes play themselves, by real keys."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexbattle.battle.fight import rulings
from hexbattle.document.document import Document
from hexbattle.document.recorder import Recorder
from hexbattle.text import say
from hexbattle.ui.tactics.autoplay import PAUSE, Autoplay
from hexbattle.ui.tactics.strip import IntentionStrip
from tests.support.battles import battle, figure, twin
from tests.support.card import CardUser, click

CTRL = Qt.KeyboardModifier.ControlModifier
LONG = 5000  # a pause that no test sits through
PLACES = ([8, 5], [8, 4], [7, 7], [2, 5], [2, 7])


def ambush(own_dice=False, bandits=5, **state):
    """Bandits that can all reach the hero, and that hit on any roll but 17 and 18."""
    hero = figure("Hero", [5, 5], character=twin(speed=4, hp=300), own_dice=own_dice)
    foes = (
        figure(f"Bandit {n + 1}", at, "foes", twin(skill=18, speed=7 - n / 4), tactic="plain", **state)
        for n, at in enumerate(PLACES[:bandits])
    )
    return battle(hero, *foes, rules={"tactical": False}).but(turn="Bandit 1")


class Gm(CardUser):
    def __init__(self, window, qtbot):
        super().__init__(window)
        self.qtbot, self.flow, self.document = qtbot, self.card.flow, window.session.document
        self.autoplay, self.strip = window.findChild(Autoplay), window.findChild(IntentionStrip)

    def watch(self):
        self.qtbot.waitUntil(lambda: not self.autoplay.is_running, timeout=30_000)

    def read(self):
        self.qtbot.waitUntil(lambda: bool(self.strip.deeds.text().strip()))
        text = f"{self.strip.deeds.text()} / {self.strip.why.text()}"
        return text.replace("\u2068", "").replace("\u2069", "")

    def steps(self):
        return [say(step.label).replace("\u2068", "").replace("\u2069", "") for step in self._steps()]

    def _steps(self):
        return self.document.history.steps[1:]


@pytest.fixture
def table(open_window, qtbot):
    def start(state, pause=2):
        PAUSE.set(pause)
        gm = Gm(open_window(state), qtbot)
        gm.document.dice.seed(3)
        gm.window.view.setFocus()
        QApplication.processEvents()
        return gm

    return start


def test_a_round_of_five_bandits_takes_one_key_and_the_players_own_rolls(table):
    gm, asked = table(ambush(own_dice=True)), []
    gm.press("J")
    gm.watch()
    while gm.flow.step == "wait":
        asked.append((gm.session.battle.turn, gm.flow.pending.question.slot[1:3]))
        assert gm.flow.draft.situation.yards == 1  # The walk is on the map before the player is asked.
        gm.press("5", "Return", "Return")
        gm.watch()
    assert asked == [(f"Bandit {n}", ("Hero", "defense")) for n in range(1, 6)]
    assert (gm.session.battle.turn, gm.hp("Hero"), gm.flow.aside) == ("Hero", 300, [])
    assert gm.steps() == [f"Turn of Bandit {n}" for n in range(1, 6)]
    assert not gm.autoplay.is_playing


def test_one_turn_is_played_and_one_undo_takes_it_back(table):
    gm = table(start := ambush())
    click(gm.strip.play_turn)
    gm.watch()
    played, log = gm.session.battle, gm.document.log
    assert played.turn == "Bandit 2" and gm.figure("Bandit 1").hex.distance(gm.figure("Hero").hex) == 1
    assert "Bandit 1" in gm.card.story.text()
    gm.press("Z", modifier=CTRL)
    assert (gm.session.battle, gm.document.log) == (start, [])
    gm.press("Y", modifier=CTRL)
    assert (gm.session.battle, gm.document.log) == (played, log)


def test_played_turns_are_recovered_as_one_step_each(table):
    gm = table(start := ambush(bandits=2))
    gm.press("J")
    gm.watch()
    recorder = Recorder.of(gm.document)
    path = recorder._journal.path
    recorder._journal.close()
    recorder._journal = None
    again = Recorder.of(Document(start))
    again.resume(path)
    assert (again.document.battle, again.document.log) == (gm.session.battle, gm.document.log)
    again.document.undo()
    assert again.document.battle.turn == "Bandit 2" and len(again.document.history.steps) == 3
    again.leave()


def test_escape_stops_after_the_walk_and_the_key_goes_on_in_the_same_step(table):
    gm = table(ambush(), LONG)
    gm.press("J")
    assert gm.strip.stop.isVisible() and gm.figure("Bandit 1").steps and not gm.figure("Bandit 1").has_acted
    gm.press("Escape")
    assert not gm.autoplay.is_playing and gm.strip.play_on.isVisible()
    PAUSE.set(2)
    gm.press("I")
    gm.watch()
    assert gm.steps() == ["Turn of Bandit 1"] and gm.session.battle.turn == "Bandit 2"


def test_the_player_chooses_a_defense_and_a_retreat_and_the_attack_roll_stays(table):
    gm = table(ambush(own_dice=True, bandits=1))
    gm.press("J")
    gm.watch()
    rolled, stood = dict(gm.flow.pending.answers), gm.figure("Hero").hex
    gm.pick(gm.card.form.scores.defense, "Dodge")
    click(gm.card.form.scores.retreat)
    assert gm.flow.pending.answers == rolled and gm.session.called_rolls[0].key == "dodge"
    gm.type_dice(defense=5)
    gm.press("Return", "Return")
    gm.watch()
    assert gm.figure("Hero").hex != stood and gm.session.battle.turn == "Hero"


def test_dice_that_play_was_stopped_over_come_back_and_are_not_rolled_again(table):
    gm = table(ambush(own_dice=True))
    gm.press("J")
    gm.watch()
    job, rolled = gm.flow.job, dict(gm.flow.pending.answers)
    gm.press("J", "I")
    assert gm.flow.job is job and "not finished" in gm.card.warning.text()
    gm.press("Escape")
    assert gm.flow.aside == [job] and not gm.autoplay.is_playing
    gm.press("I")
    assert gm.flow.job is job and job.pending.answers == rolled
    gm.press("5", "I")
    assert gm.flow.step == "apply"  # What was typed is shown first.
    gm.press("I")
    gm.watch()
    assert gm.steps() == ["Turn of Bandit 1"] and gm.session.battle.turn == "Bandit 2"


def test_an_enter_too_many_after_apply_does_not_stop_the_round(table):
    gm = table(ambush(own_dice=True))
    gm.press("J")
    gm.watch()
    PAUSE.set(LONG)
    gm.press("5", "Return", "Return", "Return")
    gm.qtbot.waitUntil(lambda: gm.figure("Bandit 2").steps > 0)
    assert gm.autoplay.is_running


def test_a_roll_between_turns_waits_for_its_player(table):
    fight = ambush(own_dice=True, bandits=1, hidden=True)
    gm = table(fight.with_figures(fight.figure("Hero").but(stunned=True)))
    gm.press("J")
    gm.watch()
    while gm.flow.step != "wait":
        gm.press("N")
    assert gm.flow.pending.question.slot.roller == "Hero"
    gm.press("5", "Return", "Return")
    gm.watch()
    assert not gm.figure("Hero").stunned and not gm.autoplay.is_playing


@pytest.mark.parametrize("meddle", ["undo", "edit", "load", "attack"])
def test_anything_that_the_gm_does_stops_play(table, meddle):
    gm = table(ambush(), LONG)
    gm.press("J")
    {
        "undo": lambda: gm.press("Z", modifier=CTRL),
        "edit": lambda: gm.session.commit(rulings.set_notes(gm.session.battle, "Hero", "A note")),
        "load": lambda: gm.document.load(ambush(bandits=1)),
        "attack": lambda: gm.press("T"),
    }[meddle]()
    assert not gm.autoplay.is_playing and not gm.autoplay.findChild(QTimer).isActive()


def test_typing_in_a_field_stops_play_before_the_selection_moves(table):
    gm = table(ambush(), 400)
    gm.press("J")
    gm.card.listing.search.setFocus()
    gm.watch()
    assert gm.session.battle.turn == "Bandit 1"


def test_hidden_figures_make_no_pause(table, monkeypatch):
    monkeypatch.setattr("hexbattle.ui.tactics.autoplay._LONGEST_RUSH", 60)
    gm = table(ambush(hidden=True), LONG)
    QTest.keyClick(gm.window.view, Qt.Key.Key_J)
    assert gm.session.battle.turn == "Hero" and not any(event.seen for event in gm.document.log)


def test_play_on_ends_a_heros_turn_only_once_the_hero_has_acted(table):
    fight = ambush(bandits=1).but(turn="Hero", acted=("Bandit 1",))
    gm = table(fight.with_figures(fight.figure("Bandit 1").but(hex=fight.figure("Hero").hex.neighbors()[0])))
    gm.press("J")
    assert not gm.steps() and "yet to act" in gm.window.notices.texts()[-1] and not gm.strip.isVisible()
    gm.press("T", "Return", "J")
    gm.watch()
    assert (gm.session.battle.round, gm.session.battle.turn) == (fight.round + 1, "Hero")
    assert len(gm.steps()) == 3 and not gm.flow.aside  # The rolled attack was applied first.


def test_play_ends_with_the_fight_or_when_nobody_does_anything(table):
    sides = (figure("A", [2, 2], "reds", tactic="guard"), figure("B", [2, 12], "blues", tactic="guard"))
    gm = table(battle(*sides), 0)
    gm.press("J")
    gm.watch()
    assert gm.window.notices.texts()[-1] == "Nobody has anything to do."
    gm.document.load(battle(sides[0], figure("B", [3, 2], "blues", lost=25)))
    gm.press("J")
    gm.watch()
    assert "The fight is over." in gm.window.notices.texts()


def test_the_card_says_the_whole_intention_and_the_panel_offers_no_other(table):
    gm = table(ambush())
    assert gm.read().startswith("Walk 2 yd → Attack Hero (") and "nearest foe" in gm.read()
    step = gm.window.dock("figure").content.single.bar.next
    assert not step.isVisible()
    gm.window.dock("card").hide()
    assert step.isVisible()


def test_a_tactic_is_set_on_a_selection_and_changes_the_intention(table):
    gm = table(ambush())
    gm.press("S")
    gm.window.action("tactic.reckless").trigger()
    assert [one.plays_by for one in gm.session.battle.figures] == ["skilled", *["reckless"] * 5]
    assert gm.window.action("tactic.reckless").isChecked()
    assert gm.read().endswith("It is reckless")
