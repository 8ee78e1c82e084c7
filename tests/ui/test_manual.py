"""Help opens the manual, and all of it can be read there."""

import re

import pytest
from markdown_it import MarkdownIt
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtTest import QTest

from hexbattle.folders import MANUAL
from hexbattle.text import set_language
from hexbattle.ui.keys import key_name, written_keys
from hexbattle.ui.manual import pages
from hexbattle.ui.manual.reader import Reader
from hexbattle.ui.manual.typesetting import MARGIN, blocks
from hexbattle.ui.manual.window import ManualWindow
from tests.support.user import click, click_entry, reactivate

Key, Held = Qt.Key, Qt.KeyboardModifier


@pytest.fixture
def manual(window):
    menu = next(
        owner for owner in window.action("help.manual").associatedObjects() if hasattr(owner, "popup")
    )
    menu.popup(QPoint())
    click_entry(menu, window.action("help.manual").text())
    manual = window.findChild(ManualWindow)
    reactivate(manual)
    return manual


def runs(reader):
    return [
        (block.position() + run.start, run.format.toCharFormat())
        for block in blocks(reader.document())
        for run in block.textFormats()
    ]


def choose(manual, name):
    items = map(manual.contents.item, range(manual.contents.count()))
    item = next(item for item in items if item.data(Qt.ItemDataRole.UserRole) == name)
    manual.contents.scrollToItem(item)
    click(manual.contents.viewport(), manual.contents.visualItemRect(item).center())


def click_link(reader, address):
    """Returns how far the page had to be scrolled for it."""
    cursor = QTextCursor(reader.document())
    cursor.setPosition(next(start for start, style in runs(reader) if style.anchorHref() == address) + 1)
    reader.setTextCursor(cursor)
    scrolled = reader.verticalScrollBar().value()
    click(reader.viewport(), reader.cursorRect().center())
    return scrolled


def heading_at_the_top(reader):
    return reader.cursorForPosition(QPoint(MARGIN + 5, MARGIN + 8)).block().text()


def test_the_contents_and_links_turn_the_pages_and_back_returns_to_the_same_line(manual):
    reader = manual.reader
    assert (reader.page, manual.back.isEnabled()) == (MANUAL / "README.md", False)
    choose(manual, "figures.md")
    scrolled = click_link(reader, "rules-magic.md#first-aid-and-rest")
    assert (reader.page.name, reader.textCursor().block().text()) == ("rules-magic.md", "First Aid and rest")
    assert reader.viewport().rect().contains(reader.cursorRect())
    assert "magic" in manual.contents.currentItem().text()
    click(manual.back)
    assert (reader.page.name, reader.verticalScrollBar().value()) == ("figures.md", scrolled)
    assert scrolled > 0
    QTest.keyClick(reader, Key.Key_Left, Held.AltModifier)
    assert (reader.page.name, manual.back.isEnabled()) == ("README.md", False)


def test_the_search_steps_through_the_matches_and_escape_ends_it_before_it_closes_the_window(manual):
    choose(manual, "fight.md")
    count = manual.reader.toPlainText().lower().count("apply")
    QTest.keyClick(manual.reader, Key.Key_F, Held.ControlModifier)
    QTest.keyClicks(manual.focusWidget(), "APPLY")
    assert (manual.found.text(), manual.reader.textCursor().selectedText()) == (f"1 of {count}", "Apply")
    QTest.keyClick(manual.search, Key.Key_Return)
    click(manual.next)
    assert manual.found.text() == f"3 of {count}"
    for _ in range(3):
        QTest.keyClick(manual.search, Key.Key_Return, Held.ShiftModifier)
    assert manual.found.text() == f"{count} of {count}"
    assert manual.reader.viewport().rect().contains(manual.reader.cursorRect())
    QTest.keyClicks(manual.search, "zz")
    assert (manual.found.text(), manual.reader.extraSelections()) == ("Not on this page", [])
    QTest.keyClick(manual.search, Key.Key_Escape)
    assert (manual.search.text(), manual.isVisible()) == ("", True)
    QTest.keyClick(manual.reader, Key.Key_Escape)
    assert not manual.isVisible()


def test_it_opens_again_at_the_line_where_it_was_closed(window, manual):
    choose(manual, "fight.md")
    QTest.keyClick(manual.reader, Key.Key_PageDown)
    scrolled = manual.reader.verticalScrollBar().value()
    QTest.keyClick(manual.reader, Key.Key_Escape)
    reactivate(window)
    QTest.keyClick(window.view, Key.Key_F1, Held.ShiftModifier)
    assert window.findChildren(ManualWindow) == [manual] and manual.isVisible()
    assert manual.reader.page.name == "fight.md"
    assert manual.reader.verticalScrollBar().value() == scrolled > 0


def test_keys_pressed_in_the_manual_do_not_play_the_battle(window, manual):
    before = window.session.battle
    for key in (Key.Key_N, Key.Key_Down, Key.Key_Return):
        QTest.keyClick(manual.reader, key)
    assert window.session.battle is before


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_contents_list_every_page(language):
    set_language(language)
    listed = [page.name for chapter in pages.contents() for _, page in chapter.pages]
    assert sorted(["README.md", *listed]) == sorted(page.name for page in MANUAL.glob("*.md"))


def test_in_russian_the_reference_is_english_and_leads_back_to_russian_pages(russian, manual):
    reader = manual.reader
    assert (reader.page, manual.windowTitle()) == (MANUAL / "ru/README.md", "Руководство")
    choose(manual, "traits.md")
    assert reader.page == MANUAL / "traits.md"
    click_link(reader, "characters.md#make-a-monster")
    heading = reader.textCursor().block().text()
    assert (reader.page, heading) == (MANUAL / "ru/characters.md", "Как создать чудовище")
    assert reader.viewport().rect().contains(reader.cursorRect())
    choose(manual, "light.md")
    click_link(reader, "figures.md#проверки-урон-и-лечение")
    assert heading_at_the_top(reader) == "Проверки, урон и лечение"


def test_the_pages_name_only_menu_entries_and_keys_that_exist(window):
    commands = [action.command for action in window.commands.by_id.values()]
    paths = set()
    for command in commands:
        steps = [command.menu.title(), *filter(None, [command.submenu]), command.text.rstrip("…")]
        paths |= {" > ".join(steps), " > ".join(steps[:2])}
    keys = {key_name(key) for command in commands for key in written_keys(command.shortcut)}
    on_play = (MANUAL / page.name for page in (MANUAL / "ru").glob("*.md"))
    # The table of a Mac's keys is checked with the other keys of that page.
    text = " ".join(word for page in on_play for word in pages.markdown(page).split("## On a Mac")[0].split())
    assert {bold for bold in text.split("**")[1::2] if " > " in bold} - paths == set()
    assert set(re.findall(r"\b(?:(?:Ctrl|Shift|Alt)\+)+\w+|\bF\d+\b", text)) - keys == set()


@pytest.mark.parametrize("page", sorted(MANUAL.rglob("*.md")), ids=lambda p: p.relative_to(MANUAL).as_posix())
def test_a_page_is_shown_whole_with_its_links_and_pictures(qtbot, page):
    set_language("ru" if page.parent.name == "ru" else "en")
    reader = Reader()
    qtbot.addWidget(reader)
    reader.resize(900, 640)
    reader.show()
    reader.go_to(pages.Place(page))
    tokens = MarkdownIt().enable("table").parse(pages.markdown(page))
    written = [token for block in tokens for token in block.children or ()]
    styles = [style for _, style in runs(reader)]

    shown = " ".join(reader.toPlainText().split())
    words = (" ".join(token.content.split()) for token in written if token.type in ("text", "code_inline"))
    assert [text for text in words if text not in shown] == []
    assert len(reader.headings()) == len(pages.anchors(page))
    assert reader.horizontalScrollBar().maximum() == 0

    links = {style.anchorHref() for style in styles if style.isAnchor()}
    assert len(links) == len({token.attrs["href"] for token in written if token.type == "link_open"})
    assert [link for link in links if not (link.startswith("https:") or pages.follow(page, link))] == []

    pictures = [style.toImageFormat() for style in styles if style.isImageFormat()]
    assert [one.name() for one in pictures] == [one.attrs["src"] for one in written if one.type == "image"]
    for picture in pictures:
        image = reader.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()))
        assert 0 < image.width() == picture.width() < reader.viewport().width()
