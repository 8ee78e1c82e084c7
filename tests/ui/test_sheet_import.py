import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexbattle.importers.gcs import load_sheet
from hexbattle.rules.character import Character
from hexbattle.rules.derived import encumbrance
from hexbattle.storage.library import Library
from hexbattle.ui.library.report import Report
from tests.support.battles import battle, figure
from tests.support.dialogs import choose
from tests.support.editing import click, drop, press_notice
from tests.support.looks import clipped, nameless
from tests.support.sheets import PORTRAIT, melee, noted_db, sheet, swordsman, trait, write
from tests.support.user import as_dragged

OLD = {"type": "character", "version": 1}


def drop_files(window, paths, place=(8, 8)):
    drop(window, as_dragged(paths), window.view.position_of_hex(place))


def test_four_dropped_sheets_stand_ready_in_one_step(open_window, tmp_path):
    window = open_window(battle())
    names = ["Разбойник Ёж №2", "Ann", "Bo", "Cy"]
    drop_files(
        window,
        [write(tmp_path / "Карты" / f"{n}.GCS", swordsman(n, profile={"portrait": PORTRAIT})) for n in names],
    )
    figures = window.session.battle.figures
    assert [(f.name, f.side, bool(f.character.portrait)) for f in figures] == [
        (n, "party", True) for n in names
    ]
    assert (figures[0].hex, len({f.hex for f in figures})) == ((8, 8), 4)
    assert any("only the PD that you give it" in text for text in window.notices.texts())
    window.session.document.undo()
    assert window.session.battle.figures == ()
    press_notice(window, "Switch to 4e")
    assert window.session.battle.rules.edition == "4e"
    assert window.session.document.log[-1].headline.kind == "rules"


def test_a_newer_sheet_updates_its_figure_or_is_added_instead(open_window, tmp_path):
    window = open_window(battle())
    drop_files(window, [write(tmp_path / "ann.gcs", swordsman("Ann", current={"hp": 7}))])
    drop_files(window, [write(tmp_path / "ann.gcs", swordsman("Ann", 15))], (12, 8))
    (ann,) = window.session.battle.figures
    assert (ann.hex, ann.lost, ann.character.level("Broadsword")) == ((8, 8), 3, 15)
    press_notice(window, "Add as new instead")
    levels = [(f.name, f.character.level("Broadsword")) for f in window.session.battle.figures]
    assert levels == [("Ann 1", 12), ("Ann 2", 15)]


def test_a_figure_is_updated_from_any_chosen_sheet(window, modals, tmp_path):
    window.session.select(["A"])
    modals.expect(choose(write(tmp_path / "ann.gcs", swordsman("Ann", 15))))
    window.action("sheets.update").trigger()
    assert window.session.battle.figure("A").character.level("Broadsword") == 15


def test_a_refused_sheet_changes_nothing(window, modals, tmp_path):
    modals.expect(choose(write(tmp_path / "old.gcs", OLD)))
    window.action("sheets.import").trigger()
    assert any("old.gcs" in text and "December 2021" in text for text in window.notices.texts())
    assert window.session.document.undo_label is None


def test_a_folder_goes_into_the_library_with_progress_and_a_report(window, qtbot, tmp_path):
    write(tmp_path / "deep" / "ann.gcs", swordsman("Ann"))
    write(tmp_path / "jelly.gcs", sheet("<i>Jelly", traits=[trait("Sting", melee("Special"))]))
    write(tmp_path / "old.gcs", OLD)
    drop_files(window, [tmp_path], (3, 6))
    report = window.findChild(Report)
    assert report.progress.isVisible() and report.progress.maximum() == 3
    qtbot.waitUntil(lambda: not report.progress.isVisible())
    assert report.headline.text() == "2 sheets imported. With remarks: 1. Not imported: 1."
    assert all(
        words in report.text.toPlainText() for words in ("<i>Jelly", "Sting “Special”", "December 2021")
    )
    assert sorted(sheet.name for sheet in Library().things(Character)) == ["<i>Jelly", "Ann"]
    assert (clipped(report), nameless(report)) == ([], [])
    click(report, "Close")


def test_a_long_import_can_be_stopped(window, tmp_path):
    drop_files(window, [write(tmp_path / f"{n}.gcs", swordsman(f"Ann {n}")) for n in range(20)], (3, 6))
    report = window.findChild(Report)
    report.close()
    assert len(window.session.battle.figures) == 2


def trade_blows(window, path):
    """Drops the sheet beside B, has each strike the other, and returns the defenses offered to it."""
    session, card = window.session, window.dock("card").content
    session.document.load(battle(figure("B", [9, 8], "foes"), rules={"edition": "4e"}))
    drop_files(window, [path])
    imported = session.battle.figures[1].id
    offered = {}
    for attacker, target in ((imported, "B"), ("B", imported)):
        before = session.battle
        session.aim_at(target, attacker)
        for defense in card.flow.draft.blow().defenses if target == imported else ():
            # A sheet's parry is before the -3 for bare hands against a sword.
            offered.setdefault(defense.kind, set()).add(
                defense.active - defense.score.modifiers.get("unarmed", 0)
            )
        assert card.flow.step == "roll" or "turn" in card.warning.text(), (path.name, card.warning.text())
        for control in (card.anyway,) * card.anyway.isVisible() + (card.next, card.next):
            QTest.mouseClick(control, Qt.MouseButton.LeftButton)
        assert session.battle is not before, path.name
        session.document.undo()
    return offered


def test_a_sheet_with_st_0_and_hp_0_still_fights(window, tmp_path):
    ghost = sheet(
        scores={"st": 0, "hp": 0},
        calc={"basic_lift": "0 lb"},
        traits=[trait("Touch", melee("1d tox", base=""))],
    )
    assert trade_blows(window, write(tmp_path / "ghost.gcs", ghost))["dodge"] == {8}


def test_each_real_sheet_attacks_and_is_attacked_with_its_own_defenses(window, shared):
    for path in sorted((shared / "samples" / "gcs").glob("v[245]_*.gcs")):
        imported, offered = load_sheet(path), trade_blows(window, path)
        stored = json.loads(path.read_bytes())["calc"]["dodge"]
        db = noted_db(path)
        assert offered["dodge"] == {stored[encumbrance(imported.character, window.session.battle.rules)] + db}
        for kind in ("parry", "block"):
            shown = {getattr(attack, kind) for attack in imported.attacks if not attack.stowed} - {None}
            assert not shown or (offered[kind] and offered[kind] <= {score + db for score in shown}), (
                path.name,
                kind,
            )


def test_escape_closes_the_report(window, qtbot):
    report = Report(window)
    with qtbot.waitActive(report):
        report.activateWindow()
    QTest.keyClick(report.text, Qt.Key.Key_Escape)
    assert not report.isVisible()
