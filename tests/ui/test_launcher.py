"""From one start of the program to the next."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QDialog

from hexbattle.battle.events import Change
from hexbattle.messages import Msg
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.ui.app import LANGUAGE, speak_chosen_language
from hexbattle.ui.launcher import FIRST_SAMPLE, Launcher
from hexbattle.ui.preferences import Setting
from tests.support.battles import duel
from tests.support.dialogs import choose


@pytest.fixture
def launch(qtbot):
    launchers = []

    def start(path=None, rules=None):
        launchers.append(launcher := Launcher(path, rules))
        qtbot.waitSignal(launcher.window.started).wait()
        return launcher

    yield start
    for launcher in launchers:
        launcher.dispose()
    LANGUAGE.set("")
    speak_chosen_language()


def test_the_first_start_opens_the_sample_with_a_hint(launch):
    window = launch().window
    assert window.session.battle == load_battle(FIRST_SAMPLE).battle
    assert window.session.document.path is None
    assert [card.notice.key for card in window.notices.cards] == ["hint", "which rules"]


def test_a_start_with_rules_plays_by_them_and_asks_nothing(launch):
    window = launch(rules=(rules := duel(edition="4e", shock=False).rules)).window
    assert (window.session.battle.rules, window.notices.offer()) == (rules, None)


def test_a_later_start_opens_the_last_saved_battle(launch, modals, tmp_path):
    window = launch().window
    modals.expect(choose(tmp_path / "Брод"))
    window.action("file.save").trigger()
    assert window.close()
    assert launch().window.session.document.path == tmp_path / "Брод.hexbattle"


def test_a_last_battle_that_is_gone_is_reported_and_the_sample_opens(launch, tmp_path):
    path = tmp_path / "gone.hexbattle"
    save_battle(path, Saved(duel()))
    assert launch(path).window.close()
    path.unlink()
    window = launch().window
    assert window.session.battle == load_battle(FIRST_SAMPLE).battle
    assert any("gone.hexbattle" in text for text in window.notices.texts())


def test_a_damaged_file_on_the_command_line_is_reported_in_the_window(launch, tmp_path):
    path = tmp_path / "bad.json"
    path.write_text("{")
    assert any("bad.json" in text for text in launch(path).window.notices.texts())


def test_panels_remember_their_places_until_the_layout_is_reset(launch):
    window = launch().window
    window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, window.dock("log"))
    window.action("view.turns").trigger()
    assert window.close()
    window = launch().window
    assert window.dockWidgetArea(window.dock("log")) == Qt.DockWidgetArea.BottomDockWidgetArea
    assert window.dock("turns").isHidden()
    window.action("view.reset_layout").trigger()
    assert window.dockWidgetArea(window.dock("log")) == Qt.DockWidgetArea.RightDockWidgetArea
    assert window.dock("turns").isVisible()


def test_the_language_changes_at_once_and_the_battle_goes_on(qtbot, launch):
    launcher = launch()
    old, document = launcher.window, launcher.window.session.document
    listeners = len(document.listeners)
    document.commit(Change(Msg("Rename the battle"), document.battle.but(name="Unsaved")))
    old.session.set_grid("large")
    old.action("edit.preferences").trigger()
    old.findChild(QDialog, "preferences").controls["language"].setCurrentText("Русский")
    qtbot.waitUntil(lambda: launcher.window is not old)

    window = launcher.window
    assert window.session.document is document
    assert (window.session.grid, len(document.listeners)) == ("large", listeners)
    assert window.isWindowModified()
    assert window.action("edit.undo").text() == "Отменить: Переименовать бой"
    buttons = window.findChild(QDialog, "preferences").findChildren(QAbstractButton)
    assert any(button.text() == "Закрыть" for button in buttons)  # Qt's own word


@pytest.mark.parametrize("stored", ["nonsense", '\\"text\\"', "101", "1.5", "true", "@Invalid()", "1, 2"])
def test_a_damaged_setting_reads_as_its_default(home, stored):
    (home / "settings.ini").write_text(f"[test]\nyards={stored}\nother=7\n")
    assert Setting("test/yards", 10, limits=(0, 100)).get() == 10
    assert Setting("test/other", 0).get() == 7
