"""The manual's files: which one a reader gets, where a link leads, and what the contents list."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from hexbattle.folders import MANUAL
from hexbattle.text import language

INDEX = "README.md"


class Place(NamedTuple):
    page: Path
    heading: int = 0  # counted from the page's title, so it is the same in a translation


class Chapter(NamedTuple):
    title: str
    pages: list[tuple[str, Path]]


def page_named(name: str) -> Path:
    """In the reader's language if it has been translated, and otherwise in English."""
    translated = MANUAL / language() / name
    return translated if translated.is_file() else MANUAL / name


def markdown(page: Path) -> str:
    return re.sub(r"<!--.*?-->", "", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> list[str]:
    """The names by which links know the page's headings, made as GitHub makes them."""
    prose = re.sub(r"(?ms)^```.*?^```", "", markdown(page))
    titles = re.findall(r"(?m)^#+ +(.+)", prose)
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def follow(page: Path, address: str) -> Place | None:
    """Where a link on this page leads, or None if that is not in the manual."""
    name, _, anchor = unquote(address).partition("#")
    target = (page.parent / name).resolve() if name else page
    if not (target.is_relative_to(MANUAL) and target.suffix == ".md" and target.is_file()):
        return None
    known = anchors(target)
    if anchor and anchor not in known:
        return None
    return Place(page_named(target.name), known.index(anchor) if anchor else 0)


def contents() -> list[Chapter]:
    """Each section of the index that has a table of pages, with the link that starts each row."""
    index = page_named(INDEX)
    chapters = []
    for section in markdown(index).split("\n## ")[1:]:
        rows = re.findall(r"(?m)^\| \[(.+?)\]\((.+?)\)", section)
        pages = [(title, place.page) for title, address in rows if (place := follow(index, address))]
        if pages:
            chapters.append(Chapter(section.partition("\n")[0], pages))
    return chapters
