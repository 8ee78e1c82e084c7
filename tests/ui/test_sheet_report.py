"""The report on an import, equipment lists, and the offer to play what used to be reminders."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hexbattle.campaign.campaign import Campaign
from hexbattle.campaign.member import Member
from hexbattle.rules import derived
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Weapon
from hexbattle.storage.campaigns import SavedCampaign
from hexbattle.storage.library import Library
from hexbattle.ui.campaign.open_campaign import OpenCampaign
from hexbattle.ui.library.report import Report
from tests.support.battles import battle, figure
from tests.support.editing import click, press_notice, settle, type_into
from tests.support.looks import clipped, nameless
from tests.support.sheets import equipment_list, item, melee, ranged, sheet, swordsman, trait, write
from tests.ui.test_sheet_import import drop_files

OLD = Character(
    name="Bones",
    source="bones",
    reminders=(
        "Injury Tolerance (No Blood, Unliving)",
        "Vulnerability (Crushing, Wounding x2)",
        "Luck",
        "Greed",
    ),
)
PLAYED = ("unliving", "vulnerability cr 2")


def tick(report, index):
    names = report.heroes.names
    box = names.visualItemRect(names.item(index))
    QTest.mouseClick(
        names.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(box.left() + 14, box.center().y())
    )


def three_sheets(folder):
    traits = [
        trait("Unliving"),
        trait("Berserk"),
        trait("Hums", tags=["Quirk"]),
        trait("Bomb", ranged("2d cr ex")),
    ]
    sheets = [swordsman("Ann"), swordsman("Bo"), sheet("Wight", traits=traits, profile={"SM": 3})]
    return [write(folder / f"{index}.gcs", data) for index, data in enumerate(sheets)]


def test_a_folders_report_tells_what_is_played_and_takes_the_heroes(window, qtbot, tmp_path):
    three_sheets(tmp_path / "sheets")
    drop_files(window, [tmp_path / "sheets"], (3, 6))
    report = window.findChild(Report)
    qtbot.waitUntil(lambda: not report.progress.isVisible())
    assert report.text.toPlainText().splitlines()[-3:] == [
        "Wight (2.gcs)",
        "Played: Unliving, stands in 7 hexes, Bomb (blast).",
        "Left to the GM: Berserk.",
    ]
    click(report, "Foes")
    tick(report, 1)
    sides = {entry.name: entry.side for entry in Library().things(Character)}
    assert sides == {"Ann": "foes", "Bo": "party", "Wight": "foes"}
    assert (clipped(report), nameless(report)) == ([], [])


def test_sheets_dropped_on_the_map_are_given_their_sides_in_the_report(open_window, tmp_path):
    window = open_window(battle())
    drop_files(window, three_sheets(tmp_path))
    press_notice(window, "Report")
    settle()
    tick(window.findChild(Report), 2)
    assert [f.side for f in window.session.battle.figures] == ["party", "party", "foes"]


def test_a_weapon_from_a_dropped_list_is_given_to_a_figure(window, tmp_path):
    rows = [item("Bec de corbin", 8, melee("sw+3 imp", level=0)), item("Rope", 5)]
    path = write(tmp_path / "Оружие.EQP", equipment_list(*rows))
    for _ in range(2):
        drop_files(window, [path], (3, 6))
    assert [weapon.name for weapon in Library().things(Weapon)] == ["Bec de corbin"]
    press_notice(window, "Report")
    report = window.findChild(Report)
    assert "neither weapons nor armor: 1" in report.text.toPlainText()
    click(report, "Close")
    window.session.select(["A"])
    type_into(window.dock("library").content, "Search the library", "corbin")
    character = window.session.battle.figure("A").character
    (weapon,) = [weapon for weapon in character.weapons if weapon.name == "Bec de corbin"]
    swing = derived.swing(character, window.session.battle.rules)
    assert (
        derived.damage(character, weapon, weapon.modes[0], window.session.battle.rules).dice.adds
        == swing.adds + 3
    )


def test_an_opened_battles_figures_are_offered_their_traits(open_window):
    window = open_window(battle(figure("Bones", [3, 3], "foes")))
    old = window.session.battle.with_figures(window.session.battle.figures[0].but(character=OLD))
    window.session.document.load(old)
    assert any("Unliving, Vulnerability (cr) 2" in text for text in window.notices.texts())
    press_notice(window, "Play them")
    character = window.session.battle.figures[0].character
    assert (character.traits, character.reminders) == (PLAYED, ("Luck",))
    assert "Greed" in character.notes
    window.session.document.undo()
    assert window.session.battle == old


def test_the_battle_that_the_program_starts_with_is_offered_them_too(open_window):
    start = battle(figure("Bones", [3, 3], "foes"))
    window = open_window(start.with_figures(start.figures[0].but(character=OLD)))
    settle()
    assert any("can now be played" in text for text in window.notices.texts())
    window.session.document.load(battle())
    assert not any("can now be played" in text for text in window.notices.texts())


def test_the_librarys_entries_are_offered_their_traits(window):
    Library().keep(OLD)
    window.action("figures.add").trigger()
    press_notice(window, "Play them")
    assert [entry.traits for entry in Library().things(Character)] == [PLAYED]
    press_notice(window, "Take it back")
    assert Library().things(Character) == [OLD]


def test_a_campaigns_members_are_offered_their_traits(window):
    campaign = OpenCampaign(window)
    campaign.desk.load(SavedCampaign(Campaign(party=(Member(name="Bones", character=OLD),))))
    campaign.show()
    click(campaign.window, "Play them")
    assert campaign.desk.campaign.party[0].character.traits == PLAYED
    campaign.desk.document.undo()
    campaign.window.close()
