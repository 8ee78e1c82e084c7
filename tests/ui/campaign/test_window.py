"""The campaign's window, by mouse and keys."""

import json
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QScrollArea

from hexbattle.battle.fight.ending import end_fight
from hexbattle.campaign import ledger, party
from hexbattle.storage.campaigns import SavedCampaign, load_campaign, save_campaign
from hexbattle.text import set_language
from hexbattle.ui.app import LANGUAGE, speak_chosen_language
from hexbattle.ui.campaign.feature import Campaigns
from hexbattle.ui.campaign.member_editor import MemberEditor
from hexbattle.ui.campaign.score_sheet import Scale
from hexbattle.ui.launcher import Launcher
from tests.support import sheets
from tests.support.battles import battle, figure
from tests.support.campaigns import adventurer, begun, rescued, swordsman
from tests.support.dialogs import choose, press
from tests.support.looks import clipped, nameless
from tests.support.mouse import Mouse
from tests.support.user import click

LEFT, CTRL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
AWARDS, PARTY, BATTLES, SETTINGS = range(4)


def click_text(root, text):
    QApplication.processEvents()
    click(next(b for b in root.findChildren(QAbstractButton) if b.isVisible() and b.text() == text))


def click_row(table, line):
    QApplication.processEvents()
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.topLevelItem(line)).center())


def turn_to(shown, page):
    QTest.mouseClick(shown.tabs, LEFT, pos=shown.tabs.tabRect(page).center())


def type_in(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)


def cells(table):
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[item.text(column) for column in range(table.columnCount())] for item in items]


def score(shown, progress, failure, **roleplay):
    click(shown.awards.party.progress.button(progress))
    click(shown.awards.party.failure.button(failure))
    for name, value in roleplay.items():
        click(shown.awards.characters.rows[name].roleplay.button(value))


def ambush():
    heroes = [
        figure(name, [2, 4 + 2 * n], "party", swordsman())
        for n, name in enumerate(("Leader", "Mage", "Fencer"))
    ]
    return battle(*heroes, figure("Bandit", [3, 8], "foes", facing=3))


def skill_on_the_card(window, attacker):
    mouse = Mouse(window.view)
    window.session.select([next(f.id for f in window.session.battle.figures if f.name == attacker)])
    mouse.click("Bandit")
    return window.dock("card").content.form.scores.skill_total.text()


def test_two_evenings_give_7_0_and_7_and_training_shows_on_the_next_attack_card(
    open_window, open_campaign, modals
):
    window = open_window(ambush())
    assert skill_on_the_card(window, "Fencer") == "= 13"
    shown = open_campaign(window)
    modals.expect(press("Add to the party"))
    click_text(shown, "Add from the open battle")

    score(shown, 3, 0, Leader=1, Mage=-2, Fencer=2)
    click(shown.awards.add_session)
    score(shown, 2, -4, Leader=5, Mage=1, Fencer=3)
    fencer = shown.awards.characters.rows["Fencer"]
    type_in(fencer.bonus, "1")
    type_in(fencer.why, "Held the bridge")
    assert fencer.roleplay.meaning.text() == "Fine"
    click(shown.awards.close_module)
    assert cells(shown.awards.totals) == [
        ["Leader", "+4", "+3", "+7", "7"],
        ["Mage", "+1", "−1", "0", "0"],
        ["Fencer", "+5", "+2", "+7", "7"],
    ]
    assert shown.desk.game_session.award("Fencer").why == "Held the bridge"
    assert not fencer.roleplay.isEnabled()

    turn_to(shown, PARTY)
    click_row(shown.party.members, 2)
    training, before = shown.party.training, shown.desk.campaign
    type_in(training.hours, "64")
    assert (training.level.text(), training.figures["spent"].text()) == ("13 → 14", "4 of 7")
    assert shown.desk.campaign is before
    click(training.train)
    assert [line[1:] for line in cells(shown.party.ledger.lines)] == [["−4", "3"], ["+7", "7"]]

    window.session.document.load(battle(figure("Fencer", [2, 8]), figure("Bandit", [3, 8], "foes", facing=3)))
    turn_to(shown, BATTLES)
    click(shown.battles.send)
    assert skill_on_the_card(window, "Fencer") == "= 14"


def test_undo_takes_back_a_whole_word_even_inside_its_field(window, open_campaign):
    shown = open_campaign(window, begun("Ann"))
    score(shown, 2, 0)
    why = shown.awards.characters.rows["Ann"].why
    type_in(why, "Kept watch")
    QTest.keyClick(why, Qt.Key.Key_Z, CTRL)
    assert (why.text(), shown.desk.game_session.progress) == ("", 2)
    QTest.keyClick(why, Qt.Key.Key_Z, CTRL)
    assert shown.awards.party.progress.value() == 0
    QTest.keyClick(why, Qt.Key.Key_Y, CTRL)
    assert shown.awards.party.progress.value() == 2


def test_an_earlier_module_is_reopened_and_an_absence_corrected(window, open_campaign):
    shown = open_campaign(window, rescued())
    click(shown.awards.add_module)
    click_row(shown.awards.outline, 0)
    click_row(shown.awards.outline, 1)
    click(shown.awards.reopen)
    click(shown.awards.characters.rows["Leader"].present)
    click(shown.awards.close_module)
    assert ledger.gains(shown.desk.campaign) == {"Leader": 3, "Mage": 0, "Fencer": 7}


def test_a_new_skill_by_hours_alone_under_the_settings(window, open_campaign):
    shown = open_campaign(window, rescued())
    turn_to(shown, SETTINGS)
    click(shown.settings.edition.button("4e"))
    turn_to(shown, PARTY)
    training = shown.party.training
    click_row(shown.party.skills, 1)
    QTest.keyClicks(training.skill, "first aid")
    click(training.pay.button(False))
    click(training.to_next)
    assert (training.hours.value(), training.level.text()) == (200, "learned at 9")
    click(training.train)
    assert cells(shown.party.skills)[1] == ["First Aid", "9", "1"]
    assert shown.party.free.text() == "7"


def test_a_newer_sheet_shows_its_clash(window, open_campaign, modals, tmp_path):
    path = tmp_path / "Ann.gcs"
    stealth = {"name": "Stealth", "difficulty": "dx/a", "points": 1, "calc": {"level": 9}}
    path.write_text(json.dumps(sheets.sheet("Ann", skills=[stealth])))
    shown = open_campaign(window)
    modals.expect(choose(path))
    click_text(shown, "Take GCS or GCA sheets")
    click_text(shown, "Use fourth edition")
    turn_to(shown, PARTY)
    type_in(shown.party.training.hours, "200")
    click(shown.party.training.train)
    modals.expect(choose(path))
    shown.commands["party.from_sheets"].trigger()
    assert "Here: level 10, points 2. On the sheet: level 9, points 1." in shown.party.clash.label.text()
    click_text(shown, "Keep the training")
    assert (shown.party.clash, cells(shown.party.skills)[0]) == (None, ["Stealth", "10", "2"])


def test_the_library_is_searched_and_a_row_is_ticked_by_a_click(window, open_campaign, modals):
    def tick_mira(picker):
        QTest.keyClicks(picker.search, "mira")
        click_row(picker.list, next(line for line, item in enumerate(picker.items) if not item.isHidden()))
        click(picker.add)

    shown = open_campaign(window)
    modals.expect(tick_mira)
    click_text(shown, "Add from the library")
    assert list(shown.awards.characters.rows) == ["Mira"]


def test_a_name_is_typed_through_one_that_is_taken(window, open_campaign):
    shown = open_campaign(window, rescued())
    turn_to(shown, PARTY)
    type_in(shown.party.name, "Mage the Elder")
    assert ledger.gains(shown.desk.campaign) == {"Mage the Elder": 7, "Mage": 0, "Fencer": 7}
    shown.undo()
    assert shown.party.name.text() == "Leader"


def test_the_editor_changes_the_campaign_at_once_and_closes_with_its_character(window, open_campaign):
    shown = open_campaign(window, rescued())
    turn_to(shown, PARTY)
    click_text(shown, "Edit the sheet")
    editor = shown.findChild(MemberEditor)
    field = next(f for f in editor.findChildren(QLineEdit) if f.accessibleName() == "ST")
    type_in(field, "15")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert shown.desk.campaign.member("Leader").character.st == 15
    shown.commands["member.remove"].trigger()
    assert not editor.isVisible()
    assert shown.desk.campaign.member("Mage").character.st == 12


def test_the_end_of_a_fight_offers_to_bring_the_wounds_back(open_window, open_campaign):
    fight = ambush()
    window = open_window(fight.with_figures(fight.figure("Mage").but(lost=5)).but(round=4))
    shown = open_campaign(window, rescued())
    window.session.commit(end_fight(window.session.battle))
    click_text(window, "Bring the wounds back")
    assert (shown.desk.campaign.member("Mage").lost, shown.desk.campaign.battles[0].rounds) == (5, 4)


def test_wounds_come_back_in_one_step_and_the_battle_is_kept(open_window, open_campaign, modals, tmp_path):
    fight = ambush()
    window = open_window(fight.with_figures(fight.figure("Mage").but(lost=5)))
    shown = open_campaign(window, rescued())
    turn_to(shown, BATTLES)
    click(shown.battles.bring_back)
    click(shown.battles.bring_back)
    assert (shown.desk.campaign.member("Mage").lost, len(shown.desk.campaign.battles)) == (5, 1)
    modals.expect(choose(tmp_path / "log"))
    click_text(shown, "Export its log")
    assert (tmp_path / "log.md").read_text().startswith("# Test\n")
    window.session.document.load(battle())
    click_text(shown, "Open a copy of the kept battle")
    assert window.session.battle.figure("Mage").lost == 5
    shown.undo()
    assert shown.desk.campaign == rescued()


def test_quitting_asks_about_the_campaign_though_its_window_is_closed(
    window, open_campaign, modals, tmp_path
):
    shown = open_campaign(window, begun("Ann"))
    score(shown, 4, 0)
    shown.close()
    modals.expect(press("Cancel"))
    assert not window.close()
    modals.expect(press("Save"), choose(tmp_path / "Дороги"))
    assert window.close()
    assert load_campaign(tmp_path / "Дороги.hexcampaign").campaign.modules[0].gain("Ann") == 4


def test_a_damaged_file_leaves_the_open_campaign_alone(window, open_campaign, modals, tmp_path):
    shown = open_campaign(window, rescued())
    save_campaign(path := tmp_path / "cut.hexcampaign", SavedCampaign(begun("Ann")))
    path.write_bytes(path.read_bytes()[:-30])
    modals.expect(choose(path))
    QTest.keyClick(shown, Qt.Key.Key_O, CTRL)
    assert "cut off" in shown.notice.label.text()
    assert shown.desk.campaign == rescued()


def test_unsaved_work_outlasts_a_change_of_language_and_the_program(qtbot, tmp_path):
    def launch(path=None):
        launcher = Launcher(path)
        qtbot.waitSignal(launcher.window.started).wait()
        return launcher

    def opened(launcher):
        return launcher.window.findChild(Campaigns).opened

    save_campaign(path := tmp_path / "roads.hexcampaign", SavedCampaign(begun("Ann")))
    first = launch(path)
    document, english = opened(first).desk.document, first.window
    try:
        score(opened(first).window, 4, 0)
        LANGUAGE.set("ru")
        qtbot.waitUntil(lambda: first.window is not english)
        assert "Кампания" in opened(first).window.windowTitle()
        assert opened(first).window.commands["edit.undo"].isEnabled()
    finally:
        first.dispose()
        LANGUAGE.set("")
        speak_chosen_language()
    document.close(discard=False)
    second = launch()
    notices, campaign = second.window.notices.texts(), opened(second).desk.campaign
    second.dispose()
    assert any("is recovered" in text for text in notices)
    assert campaign.modules[0].gain("Ann") == 4


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_page_fits_a_small_laptop(open_window, open_campaign, language):
    set_language(language)
    shown = open_campaign(open_window())
    assert clipped(shown) + nameless(shown) == []
    shown.desk.load(SavedCampaign(party.rename(rescued(), "Leader", "<b>Разбойник & Ёж</b> " * 8).campaign))
    shown.commands["module.reopen"].trigger()
    shown.desk.tell("A notice takes a line.")
    for page in (AWARDS, PARTY, BATTLES, SETTINGS):
        turn_to(shown, page)
        assert clipped(shown) + nameless(shown) == []
        assert shown.width() <= 1366
        assert shown.height() <= 700


def test_a_party_carried_to_a_new_map_is_offered_its_training(window, open_campaign):
    open_campaign(window, rescued()).close()
    untrained = swordsman(id="Leader", skills={"Broadsword": 12})
    window.session.document.load(battle(figure("Leader", [2, 6], "party", untrained), setup=True))
    assert "Skills on the map differ from the campaign's: Leader." in window.notices.texts()
    click_text(window, "Take the campaign's sheets")
    assert window.session.battle.figure("Leader").character.skills == rescued().party[0].character.skills
    assert not any("differ" in text for text in window.notices.texts())


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_scores_fit_the_window_at_its_narrowest(open_window, open_campaign, qtbot, language):
    set_language(language)
    shown = open_campaign(open_window(), rescued())
    shown.resize(600, 680)
    qtbot.wait(50)
    scales = shown.findChildren(Scale)
    assert (len(scales), clipped(shown)) == (5, [])
    assert not any(scale.geometry().intersects(scale.meaning.geometry()) for scale in scales)
    assert all(area.widget().width() <= area.width() for area in shown.awards.findChildren(QScrollArea))


def test_training_is_offered_to_the_figure_on_the_map_and_changes_only_its_skills(open_window, open_campaign):
    leader = rescued().party[0]
    window = open_window(battle(figure("Leader", [2, 6], "party", leader.character.but(st=17), lost=3)))
    shown = open_campaign(window, rescued())
    turn_to(shown, PARTY)
    click(shown.party.training.to_next)
    click(shown.party.training.train)
    trained = shown.desk.campaign.party[0].character.skills
    assert trained != leader.character.skills
    assert "Skills on the map differ from the campaign's: Leader." in window.notices.texts()
    click_text(shown, "Update the figures")
    (on_map,) = window.session.battle.figures
    assert (on_map.character.skills, on_map.character.st, on_map.lost) == (trained, 17, 3)
    assert shown.notice is None
    assert not any("differ" in text for text in window.notices.texts())


def test_a_level_typed_after_a_skill_is_no_part_of_its_name(window, open_campaign):
    shown = open_campaign(window, rescued())
    turn_to(shown, PARTY)
    click_row(shown.party.skills, 1)
    QTest.keyClicks(shown.party.training.skill, "first aid 12")
    assert shown.party.training.course.skill == "First Aid"


def test_the_party_rests_for_an_hour_and_then_for_days(window, open_campaign):
    sheet = swordsman(ht=16, hp=40)
    hurt = adventurer("Ann", sheet, lost=35, fatigue=8, healed_by=("Major Healing",))
    shown = open_campaign(window, party.join(begun(), [hurt]).campaign)
    turn_to(shown, PARTY)
    click(shown.party.rest.usual[60])
    assert (shown.desk.member.lost, shown.desk.member.fatigue, len(shown.desk.member.healed_by)) == (35, 2, 1)
    shown.party.rest.unit.setCurrentIndex(2)
    click(shown.party.rest.go)
    assert 35 - 8 <= shown.desk.member.lost < 35
    assert (shown.desk.member.fatigue, shown.desk.member.healed_by) == (0, ())


def test_a_notice_moves_no_button_from_under_the_pointer(window, open_campaign, qtbot):
    shown = open_campaign(window, party.join(begun(), [adventurer("Ann", swordsman(), fatigue=3)]).campaign)
    turn_to(shown, PARTY)
    button = shown.party.rest.go
    qtbot.wait(1)
    place = button.mapToGlobal(button.rect().center())
    click(button)
    qtbot.waitUntil(lambda: shown.notice.isVisible())
    qtbot.wait(1)
    assert button.mapToGlobal(button.rect().center()) == place


def test_the_rolls_of_a_rest_are_shown(window, open_campaign):
    hurt = adventurer("Ann", swordsman(ht=11, hp=40), lost=35)
    shown = open_campaign(window, party.join(begun(), [hurt]).campaign)
    turn_to(shown, PARTY)
    notices = []
    shown.desk.noticed.connect(notices.append)
    shown.desk.dice.seed(1)
    shown.party.rest.unit.setCurrentIndex(2)
    click(shown.party.rest.go)
    totals = re.search(r"rolled ([\d ]+) vs 11", notices[-1].text)[1].split()
    assert 35 - shown.desk.member.lost == sum(int(total) <= 11 for total in totals) > 0


def test_the_dice_of_a_rest_can_be_typed(window, open_campaign, modals):
    hurt = [adventurer(name, swordsman(ht=11, hp=40), lost=20) for name in ("Ann", "Bo")]
    shown = open_campaign(window, party.join(begun(), hurt).campaign)
    turn_to(shown, PARTY)
    click(shown.party.own_dice)
    click(shown.party.rest.usual[60])  # It needs no dice, and asks nothing.

    def type_dice(dialog):
        fields = list(dialog.fields.values())
        for field, total in zip(fields, (19, 11, 12, 17, 16, 3), strict=True):
            QTest.keyClicks(field, str(total))
        press("Rest")(dialog)
        assert dialog.isVisible() and dialog.fault.text() == "3d shows 3 to 18, never 19."
        QTest.keyClicks(fields[0], "9")
        press("Rest")(dialog)

    modals.expect(press("Cancel"), type_dice)
    click(shown.party.rest.usual[3 * 24 * 60])
    assert [member.lost for member in shown.desk.campaign.party] == [20, 20]
    click(shown.party.rest.usual[3 * 24 * 60])
    assert [member.lost for member in shown.desk.campaign.party] == [18, 19]
