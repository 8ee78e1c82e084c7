"""A table's rules as a page to read and print: its switches, and what it changes in the book."""

from html import escape
from itertools import groupby

from hexbattle.rules.ruleset import RuleSet
from hexbattle.text.catalog import language, tr
from hexbattle.text.house import changes
from hexbattle.text.rule_sets import set_title, switches_summary

# Only what both a browser and Qt's own PDF writer understand.
_STYLE = """
body { font-family: Inter, "Segoe UI", Helvetica, sans-serif; font-size: 11pt; color: #1d1f23;
       background: #ffffff; }
main { display: block; max-width: 46em; margin: 2em auto; }
h1 { font-size: 22pt; margin-bottom: 4px; }
h2 { font-size: 13pt; color: #85601a; margin-top: 22px; margin-bottom: 4px; page-break-after: avoid; }
table { border-collapse: collapse; }
tr { page-break-inside: avoid; }
th, td { padding: 5px 12px 5px 0; border-bottom: 1px solid #d5d2ca; vertical-align: top; }
th { font-size: 9pt; font-weight: normal; color: #62666e; }
.book, .switches { color: #62666e; }
.now { font-weight: 600; }
"""


def house_page(rules: RuleSet) -> str:
    """One HTML file that needs nothing beside it."""
    heads = ((tr("Rule"), 34), (tr("At our table"), 38), (tr("In the book"), 28))
    head = "".join(f'<th align="left" width="{width}%">{escape(text)}</th>' for text, width in heads)
    parts = []
    for section, changed in groupby(changes(rules), key=lambda each: each.point.section):
        rows = "".join(
            f'<tr><td>{escape(each.point.title)}</td><td class="now">{escape(each.now)}</td>'
            f'<td class="book">{escape(each.by_book)}</td></tr>\n'
            for each in changed
        )
        parts.append(f'<h2>{escape(section)}</h2>\n<table width="100%">\n<tr>{head}</tr>\n{rows}</table>')
    body = "\n".join(parts) or f"<p>{escape(tr('Everything is played by the book.'))}</p>"
    title = escape(set_title(rules))
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<head><meta charset="utf-8"><title>{title}</title>'
        f"<style>{_STYLE}</style></head>\n<body><main>\n<h1>{title}</h1>\n"
        f'<p class="switches">{escape(switches_summary(rules))}</p>\n{body}\n</main></body>\n</html>\n'
    )
