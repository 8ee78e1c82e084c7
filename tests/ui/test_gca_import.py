from hexbattle.rules.character import Character
from hexbattle.storage.library import Library
from hexbattle.ui.library.report import Report
from tests.support import sheets
from tests.support.battles import battle
from tests.support.dialogs import choose
from tests.support.editing import drop
from tests.support.gca_sheets import swordsman, write
from tests.support.user import as_dragged


def drop_files(window, *paths):
    drop(window, as_dragged(paths), window.view.position_of_hex((8, 8)))


def levels(window):
    return sorted(
        (figure.name, figure.character.level("Broadsword")) for figure in window.session.battle.figures
    )


def test_sheets_of_both_programs_are_dropped_together_and_renewed(open_window, tmp_path):
    window = open_window(battle())
    bo = sheets.write(tmp_path / "bo.gcs", sheets.swordsman("Bo", 13))
    drop_files(window, write(tmp_path / "ann.GCA5", swordsman("Ann")), bo)
    assert levels(window) == [("Ann", 14), ("Bo", 13)]
    drop_files(window, write(tmp_path / "ann2.gca5", swordsman("Ann", 16)))
    assert levels(window) == [("Ann", 16), ("Bo", 13)]
    window.session.document.undo()
    window.session.document.undo()
    assert levels(window) == []


def test_a_sheet_is_opened_and_updates_a_chosen_figure(open_window, modals, tmp_path):
    window = open_window(battle())
    modals.expect(choose(write(tmp_path / "ann.gca5", swordsman("Ann"))))
    window.action("file.open").trigger()
    (ann,) = window.session.battle.figures
    window.session.select([ann.id])
    modals.expect(choose(write(tmp_path / "other.gca5", swordsman("Other", 17))))
    window.action("sheets.update").trigger()
    assert window.session.battle.figure(ann.id).character.level("Broadsword") == 17


def test_a_folder_goes_into_the_library_and_its_gca_4_sheet_gets_advice(window, qtbot, tmp_path):
    write(tmp_path / "party" / "ann.gca5", swordsman("Ann"))
    (tmp_path / "party" / "old.gca4").write_bytes(b"[Character]")
    drop_files(window, tmp_path / "party")
    report = window.findChild(Report)
    qtbot.waitUntil(lambda: not report.progress.isVisible())
    assert [sheet.name for sheet in Library().things(Character)] == ["Ann"]
    assert "Open it in GCA 5" in report.text.toPlainText()
    report.close()
