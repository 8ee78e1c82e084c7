"""The manual's tables of the rule book. `python -m tests.support.manual_tables` rewrites them."""

import json
import re
from itertools import groupby
from pathlib import Path

from hexbattle.rules.book.house import value_at
from hexbattle.rules.book.values import TOTALS
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.traits import TRAITS
from hexbattle.text import say, set_language, tr
from hexbattle.text.house import kind_at, point_at, row_effect
from hexbattle.text.house_labels import SECTIONS
from hexbattle.text.labels import capital

DOCS = Path(__file__).resolve().parents[2] / "docs"
THIRD, FOURTH, FIXED = RuleSet(), RuleSet(edition="4e"), RuleSet(damage="fixed")


def _table(heads, rows):
    lines = [f"| {' | '.join(cells)} |" for cells in (heads, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(heads), *lines[1:]])


def _charts(heads, *charts):
    """Neighboring totals that read alike share a line."""
    rows = []
    for cells, run in groupby(
        TOTALS, key=lambda total: [capital(row_effect(chart[total])) for chart in charts]
    ):
        first, *rest = run
        rows.append([f"{first}–{rest[-1]}" if rest else str(first), *cells])
    return _table(["3d", *heads], rows)


def _criticals(rules):
    return _charts(["Body", "Head"], rules.book.criticals.body, rules.book.criticals.head)


def _options():
    def written(rules, name):
        return "`" + json.dumps(value_at(rules.book, (name,))) + "`"

    rows = []
    for name, label in (entry for labels in SECTIONS.values() for entry in labels.items()):
        if not kind_at((name,)).is_table:
            others = "; ".join(
                f"`{value}`: {words}" for value, words in point_at((name,), THIRD).choices.items()
            )
            meaning = f"{label.title} ({others})" if others else label.title
            rows.append(
                [f"`{name}`", f"{meaning}. {label.note}".strip(), written(THIRD, name), written(FOURTH, name)]
            )
    return _table(["Field", "Meaning", "3e", "4e"], rows)


def _traits():
    def written(key, kind):
        return " ".join(filter(None, (key, kind.has_subject and "TYPE", kind.levels and "N")))

    rows = (
        [say(kind.title), f"`{written(key, kind)}`", tr(kind.meaning.template, level="N", subject="TYPE")]
        for key, kind in TRAITS.items()
    )
    return _table(["Trait", "In a file", "What it does"], sorted(rows))


_MADE = {
    "third": lambda: _criticals(THIRD),
    "fourth": lambda: _criticals(FOURTH),
    "fixed": lambda: _criticals(FIXED),
    "fumbles": lambda: _charts(["Fumble"], THIRD.book.fumbles),
    "options": _options,
    "traits": _traits,
}
PAGES = [DOCS / "criticals.md", DOCS / "rule-files.md", DOCS / "traits.md"]


def renewed(page):
    """The page with each table that follows a mark such as `<!-- made: fumbles -->` made again."""
    return re.sub(
        r"<!-- made: (\w+) -->\n\n(?:\|.*\n)*",
        lambda mark: f"<!-- made: {mark[1]} -->\n\n{_MADE[mark[1]]()}\n",
        page.read_text(encoding="utf-8"),
    )


if __name__ == "__main__":
    set_language("en")
    for page in PAGES:
        page.write_bytes(renewed(page).encode())
