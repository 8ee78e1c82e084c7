"""The manual's links lead somewhere, and its examples print what it says."""

import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support import catalog
from tests.support.commands import hexbattle

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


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
    assert {*PAGES[1:], *(ROOT / "docs/pictures").iterdir()} - linked == set()


def test_the_example_attack_prints_what_the_manual_says(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = fenced(ROOT / "docs/commands.md", "console")
    check_example(example)


def test_the_example_campaign_earns_what_the_manual_says(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs/campaigns.md"
    (tmp_path / "rescue.json").write_text(fenced(page, "json")[0], encoding="utf-8")
    check_example(fenced(page, "console")[0])


def test_the_readme_gives_the_two_commands_that_the_run_script_is_tested_for():
    assert fenced(ROOT / "README.md", "sh") == ["python3 run.py\n", "python3 run.py test\n"]


def test_the_russian_quick_start_uses_the_windows_own_words():
    text = " ".join((ROOT / "docs/quick-start.ru.md").read_text(encoding="utf-8").split())
    named = {part for bold in re.findall(r"\*\*([^*]+)\*\*", text) for part in bold.split(" > ")}
    shown = {
        words.replace("&", "").rstrip("…") for *_, words in catalog.translated() if isinstance(words, str)
    }
    assert {name.rstrip(".…") for name in named} - shown == set()
