"""The manual's links lead somewhere, and its examples print what it says, and its Russian keeps up."""

import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support import catalog
from tests.support.commands import hexbattle

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
CHORD = r"\b(?:(?:Ctrl|Shift|Alt)\+)+\w+|\bF\d+\b"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
TRANSLATED = sorted(page.name for page in (DOCS / "ru").glob("*.md"))
each_translated = pytest.mark.parametrize("name", TRANSLATED)


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page):
    return MarkdownIt().enable("table").parse(read(page))


def addresses(page):
    inline = [token for block in blocks(page) for token in block.children or ()]
    found = [token.attrs.get("href") or token.attrs.get("src") for token in inline]
    return [address for address in found if address and "://" not in address]


def anchors(page):
    tokens = blocks(page)
    titles = [tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def fenced(page, language):
    return [block.content for block in blocks(page) if block.type == "fence" and block.info == language]


def check_example(example):
    command, printed = example.split("\n", 1)
    prompt, program, *words = shlex.split(command)
    ran = hexbattle(*words)
    assert (prompt, program, ran.code, ran.out) == ("$", "hexbattle", 0, printed)


@each_page
def test_links_and_pictures_exist(page):
    def is_there(address):
        name, _, anchor = MarkdownIt().normalizeLinkText(address).partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [address for address in addresses(page) if not is_there(address)] == []


def test_every_page_and_picture_is_linked_to():
    linked = {(page.parent / a.partition("#")[0]).resolve() for page in PAGES for a in addresses(page)}
    assert {*PAGES[1:], *(ROOT / "docs/pictures").rglob("*.*")} - linked == set()


def test_the_example_attack_prints_what_the_manual_says(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = fenced(ROOT / "docs/commands.md", "console")
    check_example(example)


def test_the_example_campaign_earns_what_the_manual_says(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs/files.md"
    (tmp_path / "rescue.json").write_text(fenced(page, "json")[1], encoding="utf-8")
    check_example(fenced(page, "console")[0])


def test_the_readme_gives_the_two_commands_that_the_run_script_is_tested_for():
    assert fenced(ROOT / "README.md", "sh") == ["python3 run.py\n", "python3 run.py test\n"]


def test_every_page_on_play_is_in_russian_too():
    on_play = read(DOCS / "README.md").partition("## Reference")[0]
    assert {"README.md", *re.findall(r"\]\(([\w-]+\.md)\)", on_play)} == set(TRANSLATED)


@each_translated
def test_a_russian_page_is_built_as_its_english_twin_is(name):
    def outline(page):
        """Its headings, paragraphs, list items and table cells, in order."""
        return [block.tag for block in blocks(page) if block.nesting == 1]

    def targets(page):
        return [Path(address.partition("#")[0]).name for address in addresses(page)]

    def keys(page):
        return set(re.findall(CHORD, read(page)))

    for trait in (outline, targets, keys):
        assert trait(DOCS / "ru" / name) == trait(DOCS / name), trait.__name__
    pictures = [address for address in addresses(DOCS / "ru" / name) if "pictures/" in address]
    assert all("pictures/ru/" in address for address in pictures)


@each_translated
def test_what_a_page_on_play_sets_in_bold_is_the_windows_own_words_in_both_languages(name):
    def label(text):
        return re.split(r"[:\n]", text.replace("&", ""))[0].rstrip("…")

    def bold(page):
        found = re.findall(r"\*\*([^*]+)\*\*", " ".join(read(page).split()))
        return [part for words in found for part in words.split(" > ")]

    shown = {
        (label(english), label(russian))
        for *_, english, russian in catalog.translated()
        if isinstance(russian, str)
    }
    assert set(zip(bold(DOCS / name), bold(DOCS / "ru" / name), strict=True)) - shown == set()
