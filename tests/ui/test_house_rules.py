"""A GM writes house rules in the window, keeps them, sends them and plays by them."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from hexbattle.rules.book.edition import Edition
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage import rule_sets
from hexbattle.storage.campaigns import SavedCampaign
from hexbattle.storage.rule_files import read_rules, write_rules
from hexbattle.storage.rule_sets import ready_made
from hexbattle.text import tr
from hexbattle.text.house import changes
from hexbattle.ui.campaign.feature import Campaigns
from hexbattle.ui.rule_set.charts import ChartPage
from hexbattle.ui.rule_set.editor import RulesEditor
from hexbattle.ui.rule_set.fields import ChoiceField, TickField
from hexbattle.ui.rule_set.offers import offer_rules, play_by
from hexbattle.ui.rule_set.popup import RuleSetPopup
from hexbattle.ui.slips import Slip
from tests.support import user
from tests.support.battles import duel
from tests.support.campaigns import rescued
from tests.support.card import CardUser
from tests.support.dialogs import choose, press
from tests.support.editing import editor_of, turn_to
from tests.support.looks import clipped, nameless

OURS = RuleSet(name="Our table", edition="4e", house={"wounding": {"cut": 2}, "graze": "1/3"})


class Writer:
    """Works the editor by mouse and keys."""

    def __init__(self, window):
        if not (window.findChild(RulesEditor) and window.findChild(RulesEditor).isVisible()):
            window.action("rules.edit").trigger()
        self.editor = window.findChild(RulesEditor)
        user.reactivate(self.editor)

    @property
    def house(self):
        return self.editor.draft.rules.house.written()

    def turn_to(self, title):
        book = self.editor.book
        click_item(book.contents, book.entries[tr(title)])
        return book.page

    def fill(self, field, text):
        user.click(field)
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        write(text)

    def odds(self):
        sample = self.editor.sample
        return sample.by_book[2].text(), sample.by_table[2].text()


def write(text):
    for letter in text:
        user.type_letter(QApplication.focusWidget(), letter)


def click_item(tree, item):
    user.click(tree.viewport(), tree.visualItemRect(item).center())


def pick(box, text):
    """By the keyboard, in the open list."""
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    assert box.view().currentIndex().isValid(), text
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    if not isinstance(box.window(), RuleSetPopup):
        user.reactivate(box.window())


def shown_texts(widget):
    QApplication.processEvents()
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def reset_button(page, name):
    QApplication.processEvents()
    buttons = [b for b in page.findChildren(QAbstractButton) if b.isVisible()]
    return next(b for b in buttons if b.accessibleName() == tr("Back to the book: {name}", name=name))


def drop_on(window, path):
    user.drop(window, user.as_dragged([path]), QPoint(500, 400))


@pytest.fixture
def gm(window):
    return Writer(window)


@pytest.fixture(params=["en", "ru"])
def language(request):
    if request.param == "ru":
        request.getfixturevalue("russian")
    return request.param


def test_from_the_first_word_to_a_critical_read_out_on_the_card(language, open_window, modals, tmp_path):
    words = {"en": "Right <between> the plates", "ru": "Прямо <между> пластин"}[language]
    window = open_window()
    user.click(window.top_row.rules)
    user.click(window.findChild(RuleSetPopup).edit)
    gm = Writer(window)
    editor = gm.editor
    pick(editor.chooser, tr("Fixed damage"))

    table = gm.turn_to("Critical hits: body")
    assert [table.rows.topLevelItem(n).text(0) for n in range(16)] == [str(n) for n in range(3, 19)]
    click_item(table.rows, table.rows.topLevelItem(4))
    write(words)

    damage, seen = gm.turn_to("Damage"), [gm.odds()]
    for path, text in ((("wounding", "cut"), "2"), (("graze",), "1/3")):
        gm.fill(damage.fields[path], text)
        seen.append(gm.odds())
    assert seen[0][0] == seen[0][1]
    assert (len({book for book, _ in seen}), len({ours for _, ours in seen})) == (1, 3)

    gm.fill(editor.name, "Our table")
    for button, file in (
        (editor.save_file, "ours.hexrules"),
        (editor.save_page, "ours.html"),
        (editor.save_page, "ours.pdf"),
    ):
        modals.expect(choose(tmp_path / file))
        user.click(button)
    page = (tmp_path / "ours.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("Our table", "1/3", words.replace("<", "&lt;").replace(">", "&gt;")))
    assert (tmp_path / "ours.pdf").read_bytes().startswith(b"%PDF")
    assert window.session.battle.rules == RuleSet()
    user.click(editor.play)
    row = {"effect": "major_wound", "if_wounded": True, "text": words}
    house = {"wounding": {"cut": 2}, "graze": "1/3", "criticals": {"body": {"7": row}}}
    rules = RuleSet(
        name="Our table", edition="4e", damage="fixed", knockback=True, maneuver_limits=True, house=house
    )
    assert window.session.battle.rules == read_rules(tmp_path / "ours.hexrules") == rules
    assert window.top_row.rules.text() == "Our table"

    # The next fight offers the set, and reads out the row.
    window.session.document.load(duel())
    user.reactivate(window)
    user.click(window.notices.offer().buttons[0])
    card = CardUser(window)
    card.aim_at("B")
    card.type_dice(attack=4)
    card.press("Return")
    card.type_dice(critical=7)
    card.press("Return")
    assert f"7: {words}" in card.card.story.text()

    # A friend drops the file on the window.
    rule_sets.forget("Our table")
    friend = open_window()
    drop_on(friend, tmp_path / "ours.hexrules")
    shown = shown_texts(Writer(friend).editor.book.page)
    assert {"Our table", "1/3", "1/2", "2"} <= set(shown) and any(words in text for text in shown)
    assert friend.session.battle.rules == RuleSet()
    user.click(Writer(friend).editor.play)
    assert friend.session.battle.rules == rule_sets.kept_set("our TABLE") == rules


def test_the_popup_changes_the_battle_at_once_and_each_change_can_be_undone(window):
    user.click(window.top_row.rules)
    popup = window.findChild(RuleSetPopup)
    pick(popup.chooser, "A critical does maximum damage")
    assert window.session.battle.rules.book.critical_damage == "maximum"
    user.click(popup.switches.controls["shock"])
    assert (window.session.battle.rules.shock, popup.count.text()) == (False, "1 house rule")
    popup.close()
    window.session.document.undo()
    assert window.top_row.rules.text() == "A critical does maximum damage"


def leaves(written, above=()):
    for key, value in written.items():
        if isinstance(value, dict) and len(above) < {"criticals": 3}.get((*above, key)[0], 9):
            yield from leaves(value, (*above, key))
        else:
            yield (*above, key)


def test_every_point_of_the_book_has_a_control_that_changes_it(gm):
    """A new field of `Edition` needs a label in `text/house_labels.py`."""
    reached, draft = set(), gm.editor.draft
    for title in gm.editor.book.entries:
        page = gm.turn_to(title)
        assert page.minimumSizeHint().width() <= 776, title
        reached |= page.fields.keys()
        if isinstance(page, ChartPage):
            rows = {(*page.columns["text"].point.path[:-2], str(total)) for total in range(3, 19)}
            reached |= {(*row, name) for row in rows for name in page.columns}
        # One control of each kind and each column is enough: the rest are made by the same code.
        fields = page.columns if isinstance(page, ChartPage) else {p[-1]: f for p, f in page.fields.items()}
        for field in [*fields.values()][-15:]:
            before, path = draft.value(field.point.path), field.point.path
            if isinstance(field, TickField):
                user.click(field)
            elif isinstance(field, ChoiceField):
                QTest.keyClick(field, Qt.Key.Key_Up if field.currentIndex() else Qt.Key.Key_Down)
            else:
                gm.fill(field, {"int": "7", "Dice": "9d"}.get(field.point.kind.type.__name__, "2/7"))
            assert draft.value(path) != before and field.property("changed"), path
            assert len(changes(draft.rules)) == 1
            draft.replace(RuleSet())
    assert set(leaves(RuleSet().book.model_dump(mode="json", include=set(Edition.model_fields)))) <= reached


@pytest.mark.parametrize(
    ("page", "path", "text", "fault"),
    [
        (
            "Damage",
            ("graze",),
            "1.5",
            "A graze's share: it must be above 0 and at most 1. It stays as it was: 1/2.",
        ),
        ("Damage", ("wounding", "cut"), "2z", "Wounding: cutting: “2z” is not a number"),
        (
            "Shock, stun and death",
            ("shock_cap",),
            "2.5",
            "The greatest shock penalty: expected a whole number",
        ),
        ("Locations and crippling", ("locations", "head", "to_hit"), "-99", "Head: to hit: -99 is too small"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_none_of_it_is_taken(gm, page, path, text, fault):
    field = gm.turn_to(page).fields[path]
    gm.fill(field, text)
    user.click(gm.editor.play)
    assert gm.editor.status.text().startswith(fault)
    assert (gm.editor.isVisible(), gm.house, field.property("invalid")) == (True, {}, True)


def test_changes_are_marked_and_reset_one_by_one(gm):
    gm.editor.start_from(
        OURS.but(house=OURS.house.with_change(("fumbles", "9"), "falls").with_change(("nick",), 1))
    )
    page = gm.turn_to("Damage")
    assert {path for path, field in page.fields.items() if field.property("changed")} == {
        ("wounding", "cut"), ("graze",), ("nick",)
    }  # fmt: skip
    user.click(reset_button(page, "Cutting"))
    assert page.fields["wounding", "cut"].text() == "1.5"
    gm.fill(page.fields["nick",], "0,25")
    user.click(reset_button(gm.turn_to("Fumbles"), "A roll of 9"))
    assert gm.house == {"graze": "1/3"}
    user.click(reset_button(gm.turn_to("All changes"), "A graze's share"))
    assert gm.house == {}
    user.click(gm.editor.undo)
    assert gm.house == {"graze": "1/3"}
    gm.editor.hide()


def test_unkept_work_is_not_closed_away_without_a_question(gm, window, modals):
    gm.fill(gm.turn_to("Damage").fields["average_die",], "4")
    modals.expect(press("Cancel"), press("Cancel"))
    QTest.keyClick(gm.editor, Qt.Key.Key_Escape)
    assert not window.close()
    assert (gm.editor.isVisible(), gm.house) == (True, {"average_die": 4})
    modals.expect(press("Lose the changes"))
    QTest.keyClick(gm.editor, Qt.Key.Key_Escape)
    assert Writer(window).house == {}


def test_work_that_a_crash_interrupts_comes_back(gm, open_window, qtbot):
    gm.fill(gm.turn_to("Damage").fields["average_die",], "4")
    gm.editor.findChild(Slip).leave_behind()
    gm.editor.hide()
    later = open_window()
    later.rebuilt.emit(later)
    qtbot.waitUntil(lambda: later.notices.offer() is not None)
    user.click(later.notices.offer().buttons[0])
    assert Writer(later).house == {"average_die": 4}


def test_a_change_of_language_keeps_the_work(gm, window, open_window):
    gm.fill(gm.turn_to("Damage").fields["average_die",], "4")
    window.retire()
    later = open_window()
    later.rebuilt.emit(window)
    assert Writer(later).house == {"average_die": 4}


def test_the_sheet_editor_follows_a_house_rule(window):
    window.action("edit.character").trigger()
    turn_to(sheet := editor_of(window), 3)
    assert "PD" in shown_texts(sheet)
    play_by(window.session, RuleSet(house={"passive_defense": False}))
    assert "PD" not in shown_texts(sheet)


def test_the_wounding_table_shows_the_multipliers_that_are_played(open_window):
    gm = Writer(open_window(duel(edition="4e")))
    fields = gm.turn_to("Wounding by location").fields
    played = {
        ("brain", "cut"): "4",
        ("brain", "tox"): "1",
        ("eye", "cr"): "4",
        ("eye", "tox"): "1",
        ("head", "cut"): "1.5",
    }
    for (place, damage), times in played.items():
        field = fields["locations", place, "wounding", damage]
        assert (field.text() or field.placeholderText()) == times
    gm.fill(fields["locations", "brain", "wounding", "tox"], "4")
    assert gm.house == {"locations": {"brain": {"wounding": {"tox": 4}}}}


def test_a_friends_set_never_replaces_a_namesake_unasked(window, modals, tmp_path):
    rule_sets.keep(OURS)
    write_rules(tmp_path / "theirs.hexrules", theirs := OURS.but(edition="3e"))
    drop_on(window, tmp_path / "theirs.hexrules")
    for answer, kept in (("Cancel", OURS), ("Replace it", theirs)):
        modals.expect(press(answer))
        user.click(Writer(window).editor.play)
        assert rule_sets.kept_sets() == ([kept], [])


def test_a_kept_set_is_removed_from_the_list(gm, modals):
    rule_sets.keep(OURS)
    pick(gm.editor.chooser, "Our table")
    modals.expect(press("Remove"))
    user.click(gm.editor.forget)
    assert rule_sets.kept_sets() == ([], [])


def test_a_rule_file_that_mail_has_renamed_is_known_by_its_content(window, tmp_path):
    write_rules(tmp_path / "ours.hexrules.txt", OURS)
    drop_on(window, tmp_path / "ours.hexrules.txt")
    assert (Writer(window).editor.draft.rules, window.session.battle) == (OURS, duel())


def test_nothing_in_the_editor_is_cut_off_or_nameless(language, open_window):
    gm = Writer(open_window(duel(**OURS.model_dump())))
    gm.editor.resize(1330, 700)
    for title in gm.editor.book.entries:
        gm.editor.book.turn_to(title)
        QTest.qWait(1)
        assert (clipped(gm.editor), nameless(gm.editor)) == ([], []), title


def test_the_campaigns_rules_go_with_its_party_into_a_fight_that_has_not_begun(window):
    rule_sets.keep(OURS)
    opened = window.findChild(Campaigns).opened
    opened.desk.load(SavedCampaign(rescued()))
    opened.desk.set_rules(OURS)
    window.session.document.load(duel().but(round=3))
    window.action("campaign.send").trigger()
    assert window.session.battle.rules == RuleSet()
    user.click(window.notices.offer().buttons[0])
    assert window.session.battle.rules == OURS
    window.session.document.load(duel())
    window.action("campaign.send").trigger()
    assert window.session.battle.rules == OURS
    assert "The battle is now played by the campaign's rules: Our table." in window.notices.texts()


def test_a_damaged_file_is_named_and_opens_no_editor(window, tmp_path):
    (tmp_path / "bad.hexrules").write_text(json.dumps({"rules": {"house": {"graze": 3}}}))
    drop_on(window, tmp_path / "bad.hexrules")
    assert "bad.hexrules: In rules > house > graze" in window.notices.texts()[-1]
    assert window.findChild(RulesEditor) is None


def test_the_first_start_asks_once_and_later_battles_are_offered_the_answer(open_window):
    first = open_window()
    first.started.emit()
    question = first.notices.offer()
    assert [b.text() for b in question.buttons] == ["Classic 3e", "Fourth edition", "Fixed damage", "More…"]
    user.click(question.buttons[2])
    assert first.session.battle.rules == RuleSet(
        edition="4e", damage="fixed", knockback=True, maneuver_limits=True
    )
    assert not first.isWindowModified()
    second = open_window()
    second.started.emit()
    assert [b.text() for b in second.notices.offer().buttons] == ["Play by “Fixed damage”"]
    assert second.session.battle.rules == RuleSet()


def test_an_offer_of_rules_with_a_like_name_says_how_they_differ(open_window):
    window = open_window(duel(edition="4e", maneuver_limits=True))
    offer_rules(window.session, RuleSet(edition="4e", knockback=True, maneuver_limits=True))
    assert "This battle has other rules: Knockback is off." in window.notices.texts()


def test_a_question_that_is_ignored_goes_when_play_begins_and_is_not_asked_again(open_window):
    first = open_window()
    first.started.emit()
    first.action("turn.end").trigger()
    second = open_window()
    second.started.emit()
    assert first.notices.offer() is second.notices.offer() is None


def test_a_new_map_offers_every_kept_set(window, modals):
    rule_sets.keep(OURS)

    def answer(dialog):
        pick(dialog.rules, "Our table")
        dialog.accept()

    modals.expect(answer)
    window.action("file.new").trigger()
    assert (window.session.battle.rules, window.notices.offer()) == (OURS, None)


@pytest.mark.parametrize("work", ["moved", "in a file", "unnamed rules"])
def test_other_rules_are_unsaved_work_unless_the_sample_is_untouched(open_window, tmp_path, work):
    window = open_window(path=tmp_path / "duel.json" if work == "in a file" else None)
    if work == "moved":
        window.action("turn.end").trigger()
    rules = ready_made()["fixed"]
    play_by(window.session, rules.but(tech_level=7) if work == "unnamed rules" else rules)
    assert window.isWindowModified()
