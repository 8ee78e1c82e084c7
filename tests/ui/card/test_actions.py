"""The list of actions, and the one card that shows any of them."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtWidgets import QAbstractButton, QApplication

from hexbattle.battle.actions import listing
from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.choices import Amount, OneOf, Option, Switch
from hexbattle.battle.actions.outcome import Chances, Outcome
from hexbattle.battle.events import Change
from hexbattle.battle.fight import health, roster
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, HexSet
from hexbattle.messages import Msg, Term
from hexbattle.rules.arms import parse_damage
from hexbattle.text import set_language
from hexbattle.ui import theme
from hexbattle.ui.card.aiming import Aiming
from hexbattle.ui.scene.labels import Remark
from hexbattle.ui.scene.text import tag_size
from tests.support.battles import BOW, KNIFE, SPEAR, SWORD, battle, duel, figure, twin, weapon
from tests.support.card import click
from tests.support.looks import clipped, nameless


@frozen
class Hail(Action):
    """An action that no widget knows: it has every kind of choice, a hex to aim at, and many victims."""

    radius: int = 1
    kind: str = "cr"
    heavy: bool = False

    key, name, icon, aims_at, maneuver = "hail", Msg("Hail"), "effect", "hex", "concentrate"

    def choices(self, battle):
        kinds = Option("cr", Term("ice")), Option("burn", Term("embers"))
        return (
            Amount("radius", Msg("Radius"), self.radius, 1, self.actor(battle).character.iq),
            OneOf("kind", Msg("Of"), self.kind, kinds),
            Switch("heavy", Msg("Heavy"), self.heavy),
        )

    def hexes(self, battle):
        return [] if self.hex is None else list(self.hex.within(self.radius))

    def caught(self, battle):
        return [f.id for f in battle.figures if f.hex in self.hexes(battle)]

    def chances(self, battle):
        each = Chances(
            {"success": Fraction(1, 2)}, {0: Fraction(1, 2), 6 if self.heavy else 3: Fraction(1, 2)}
        )
        return Chances({"success": Fraction(3, 4)}, victims=dict.fromkeys(self.caught(battle), each))

    def carry_out(self, battle, table, force):
        damage = parse_damage(f"1d {self.kind}")
        return Outcome(health.harm(battle, self.caught(battle), damage, "torso", table, ignores_dr=True))


@pytest.fixture
def hail(monkeypatch):
    monkeypatch.setattr(listing, "KINDS", (*listing.KINDS, Hail))


def crowd(foes=2):
    places = [place for place in Hex(8, 6).within(2) if place != (7, 6)]
    others = (figure(f"B{n}", list(places[n]), "foes") for n in range(foes))
    return battle(figure("A", [2, 6]), figure("Ally", [7, 6]), *others)


def search(gm, text):
    gm.press("Space")
    QApplication.focusWidget().insert(text)
    return [line.title for line in gm.card.listing.shown]


def marked(gm):
    return gm.window.findChild(Aiming).marked


def test_the_list_gives_odds_and_reasons(table):
    lines = {line.title: (line.odds, line.reason) for line in table().card.listing.shown}
    assert lines["Attack B"] == ("lands 57%", "")
    assert lines["Feint at B"][0].startswith("succeeds")
    assert lines["Aim at B"] == ("", "A holds nothing to shoot or throw")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("typed", ["fei", "ФИНТ"])
def test_the_list_is_searched_in_either_language(table, language, typed):
    set_language(language)
    gm = table()
    assert len(search(gm, typed)) == 1
    gm.press("Return")
    assert gm.card.flow.action.key == "feint"


def test_letters_typed_into_the_search_are_no_shortcuts(table):
    gm = table()
    gm.press("Space", "N", "T", "Escape")
    assert (gm.session.battle.current.name, gm.card.flow.job, gm.window.view.hasFocus()) == ("A", None, True)


def test_a_feint_takes_real_dice_and_back_like_an_attack(table):
    gm = table()
    gm.choose_action("Feint")
    gm.press("5", "Tab", "1", "4", "Return")
    assert (gm.card.next.text(), gm.figure("A").feint) == ("Apply", None)
    gm.press("Backspace", "1", "2", "Return", "Return")
    assert (gm.figure("A").feint.amount, gm.card.next.text()) == (7, "End turn")


def test_any_refusal_can_be_overruled(table):
    gm = table()
    gm.choose_action("Aim")
    assert not gm.card.next.isEnabled()
    click(gm.card.anyway)
    gm.next()
    assert gm.figure("A").aim.target == "B"


def test_an_action_with_no_dice_and_no_choice_takes_one_click(table):
    gm = table()
    gm.choose_action("Wait")
    assert (gm.figure("A").maneuver, gm.card.flow.job) == ("wait", None)


def test_the_list_over_an_attack_is_aimed_at_its_target_and_leaves_it_alone(table):
    gm = table(battle(figure("A", [2, 6]), figure("B", [3, 6], "foes"), figure("C", [1, 6], "foes")))
    gm.aim_at("C")
    gm.chip("skill")
    assert search(gm, "feint") == ["Feint at C"]
    gm.press("Escape")
    assert gm.card.form.chips.chip("skill").isChecked() and gm.card.dice.field("attack").hasFocus()


def test_a_click_on_the_map_or_the_target_key_aims_the_action_at_another_figure(table):
    gm = table(battle(figure("A", [2, 6]), figure("B", [3, 6], "foes"), figure("C", [1, 6], "foes")))
    gm.choose_action("Feint")
    gm.aim_at("C")
    assert (gm.card.flow.action.key, gm.card.flow.action.target, gm.session.target) == ("feint", "C", "C")
    gm.press("T")
    assert (gm.card.flow.action.key, gm.card.flow.action.target) == ("feint", "B")


def test_a_new_action_gets_a_hex_chips_victims_and_one_step_of_undo(table, hail):
    gm = table(crowd())
    gm.choose_action("Hail")
    form = gm.card.action_form
    assert (form.how_to_aim.text(), gm.card.warning.text()) == ("Click a hex on the map.", "")
    gm.mouse.click(gm.window.view.position_of_hex((8, 6)))
    gm.fill(form.chips.field("radius"), 2)
    click(form.chips.chip("kind", "burn"))
    click(form.chips.chip("heavy"))
    assert gm.card.flow.action == Hail("A", hex=Hex(8, 6), radius=2, kind="burn", heavy=True)
    assert marked(gm) == HexSet(Hex(8, 6).within(2))
    assert form.victims.lines == [("Ally (ally)", "50%", "3"), ("B0", "50%", "3"), ("B1", "50%", "3")]
    labels = gm.window.view.map_scene.pieces.labels
    assert labels.remarks == {
        "Ally": Remark("−3", theme.ON_ACCENT, theme.WARNING),
        "B0": Remark("−3"),
        "B1": Remark("−3"),
    }
    gm.next()
    gm.next()
    assert all(gm.hp(name) < 13 for name in ("Ally", "B0", "B1"))
    assert (marked(gm), len(gm.session.document.history.steps)) == (HexSet(), 2)


def test_until_it_is_aimed_the_area_follows_the_pointer(table, hail):
    gm = table(crowd())
    gm.choose_action("Hail")
    gm.mouse.move(gm.window.view.position_of_hex((5, 6)))
    assert marked(gm) == HexSet(Hex(5, 6).within(1))


def test_a_click_on_the_map_does_not_move_a_rolled_blast(table, hail):
    gm = table(crowd())
    gm.session.take(Hail("A", hex=Hex(8, 6)))
    gm.next()
    gm.mouse.click(gm.window.view.position_of_hex((4, 6)))
    (job,) = filter(None, (gm.card.flow.job, *gm.card.flow.aside))
    assert job.choices.action.hex == (8, 6)


def test_a_choice_that_the_changed_battle_forbids_is_named(table, hail):
    gm = table(crowd())
    gm.session.take(Hail("A", hex=Hex(8, 6), radius=9, heavy=True))
    mage = gm.figure("A")
    duller = mage.but(character=mage.character.but(iq=4))
    gm.session.commit(Change(Msg("Edit"), gm.session.battle.with_figures(duller)))
    assert (gm.card.flow.action.radius, gm.card.flow.action.heavy) == (4, True)
    assert gm.card.warning.text() == "Radius: what was chosen is no longer possible."


def test_the_dice_of_many_victims_leave_the_buttons_in_place(table, hail):
    gm = table(crowd(18))
    before = gm.card.next.geometry(), gm.card.size()
    gm.session.take(Hail("A", hex=Hex(8, 6), radius=2))
    gm.next()
    QApplication.processEvents()
    assert len(gm.card.dice.keys()) > 18
    assert (gm.card.next.geometry(), gm.card.size()) == before


def test_the_way_of_moving_up_is_marked(table):
    gm = table(duel(yards=4))
    gm.press("T")
    assert marked(gm) == HexSet([(3, 6), (4, 6), (5, 6)])


def test_only_the_options_that_apply_are_chips(table):
    swordsman, archer = table(), table(duel(twin(BOW), yards=5))
    for gm in (swordsman, archer):
        gm.session.aim_at("B")
    assert swordsman.card.form.chips.chip("damage").isVisible() and not swordsman.card.form.aim.isVisible()
    assert not {"damage", "double"} & set(archer.card.form.chips.keys())
    assert not archer.card.form.scores.retreat.isVisible()


def test_the_odds_follow_a_chip_and_no_button_moves(table):
    gm = table()
    gm.aim_at("B")
    watched = (
        gm.card.next,
        gm.card.back,
        gm.card.one,
        gm.card.form.chips.chip("skill"),
        gm.card.close_button,
    )
    places = [widget.mapTo(gm.window, QPoint()) for widget in watched]
    gm.chip("skill")
    assert gm.card.form.odds.numbers.values[0].text() == "65%"
    gm.chip("double")
    assert [widget.mapTo(gm.window, QPoint()) for widget in watched] == places


def test_a_blast_names_what_is_left_to_the_gm_of_its_victims_its_thrower_and_itself(table):
    mode = {"damage": "1d cr ex", "range": "20", "notes": "Sticky"}
    thrower = twin(weapons=[{"name": "Bomb", "modes": [mode]}], reminders=["Bad Back"])
    gm = table(duel(thrower, twin(reminders=["Brittle"]), yards=6))
    gm.session.take(AttackArea("A", hex=gm.figure("B").hex, weapon="w1"))
    form = gm.card.action_form
    assert (form.reminders.text(), form.own_reminders.text()) == ("B: Brittle", "A: Bad Back")
    assert "Left to the GM: Sticky." in form.notes.text()


def test_the_targets_reminders_come_first(table):
    gm = table(duel(twin(reminders=["Bad Back"]), twin(reminders=["Brittle"])))
    gm.aim_at("B")
    lines = (gm.card.form.reminders, gm.card.form.own_reminders)
    assert [line.text() for line in lines] == ["B: Brittle", "A: Bad Back"]
    assert lines[0].y() < lines[1].y()


def test_in_russian_the_card_has_room_to_spare_and_a_word_on_every_button(table):
    set_language("ru")
    victim = twin(shield="small", traits=["combat_reflexes"], reminders=["Brittle"])
    gm = table(duel(twin(SWORD, KNIFE), victim, map={"light": -2}, edition="4e", damage="fixed"))
    width = gm.card.width()
    gm.aim_at("B")
    assert gm.card.scroll_area.height() - gm.card.form.height() > 10
    faces = [face for face in gm.card.findChildren(QAbstractButton) if face.isVisible()]
    assert all(face.text() for face in faces)
    gm.press("9", "Tab", "1", "5", "Return")
    for _ in range(3):
        QApplication.processEvents()
    assert (clipped(gm.card), nameless(gm.card), gm.card.width()) == ([], [], width)
    assert gm.card.scroll_area.verticalScrollBar().maximum() == 0


def test_the_log_takes_the_room_of_a_taller_window(table):
    gm = table()
    card, log = gm.card.height(), gm.window.dock("log").height()
    gm.window.resize(1366, 1068)
    for _ in range(3):
        QApplication.processEvents()
    assert (gm.card.height(), gm.window.dock("log").height()) == (card, log + 300)


def test_a_click_on_the_map_turns_the_second_blow_on_another_foe(table):
    gm = table(battle(figure("A", [2, 6]), figure("B", [3, 6], "foes"), figure("C", [1, 6], "foes")))
    gm.aim_at("B")
    gm.chip("double")
    click(gm.card.form.which_blow.button(1))
    gm.aim_at("C")
    assert (gm.session.target, gm.card.form.whom.currentText()) == ("B", "C")
    gm.type_dice(attack=16)
    gm.next()
    gm.type_dice(blow=1, attack=9)
    gm.next()
    gm.next()
    assert [event.target.name for event in gm.session.document.log] == ["B", "C"]


def test_a_later_blow_whose_target_is_removed_returns_to_the_first(table):
    gm = table(battle(figure("A", [2, 6]), figure("B", [3, 6], "foes"), figure("C", [1, 6], "foes")))
    gm.aim_at("B")
    gm.chip("double")
    click(gm.card.form.which_blow.button(1))
    gm.pick(gm.card.form.whom, "C")
    gm.session.roll("Remove", lambda state, dice: roster.remove(state, ["C"], dice))
    assert gm.card.warning.text() == "The target of a later blow is gone, so it goes to B."


def test_what_multiplies_the_injury_is_named_before_and_after_the_roll(table):
    gm = table(duel(twin(SPEAR)))
    gm.aim_at("B")
    assert "imp ×2" in gm.card.form.odds.damage.text()
    gm.click_part("vitals")
    assert "vitals ×3" in gm.card.form.odds.damage.text()
    gm.type_dice(attack=9, defense=15, damage=3)
    gm.next()
    assert "= 2, vitals ×3 = 6" in gm.card.story.text()


def test_space_between_dice_is_no_shortcut(table):
    gm = table()
    gm.press("T", "3", "Space", "4", "Space", "4", "Return")
    assert "11 vs 14" in gm.card.story.text()


def test_a_victim_who_can_hardly_be_hurt_has_no_tag_of_minus_nothing(table):
    grenade = weapon("Grenade", "2d cr ex", None, mode={"range": "x3", "thrown": True})
    thrower = figure("A", [2, 6], character=twin(grenade, skill=18))
    gm = table(
        battle(thrower, figure("B", [12, 6], "foes"), figure("C", [13, 6], "foes", character={"dr": 3}))
    )
    gm.choose_action("Grenade")
    chances = gm.card.flow.action_draft.odds()
    assert 0 < chances.victims["C"].expected_injury < 0.05
    assert gm.window.view.map_scene.pieces.labels.remarks.keys() == {"B"}


def test_an_expected_injury_leaves_the_face_of_its_token_in_view(table):
    grenade = weapon("Grenade", "4d cr ex", None, mode={"range": "x3", "thrown": True})
    gm = table(battle(figure("A", [2, 6], character=twin(grenade, skill=18)), figure("B", [12, 6], "foes")))
    gm.choose_action("Grenade")
    pieces = gm.window.view.map_scene.pieces
    gm.session.set_grid("small")
    assert pieces.labels.names["B"].text == f"B {pieces.labels.remarks['B'].text}"
    assert not pieces.labels.remarked
    gm.session.set_grid("large")
    (x, y, diameter), tag = pieces.seats["B"], pieces.labels.remarked["B"]
    face = QRectF(x - diameter / 4, y - diameter / 4, diameter / 2, diameter / 2)
    assert not face.intersects(QRectF(tag.x, tag.y, *tag_size(tag.text, tag.pixels)))
    gm.press("Escape")
    assert not pieces.labels.remarked
