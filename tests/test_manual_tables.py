"""The manual's account of the rule book is the book's own."""

import json
from typing import get_args

import pytest

from hexbattle.rules.book import rows
from hexbattle.rules.book.edition import Edition
from hexbattle.rules.ruleset import RuleSet
from tests.support.manual_tables import DOCS, PAGES, renewed

HOUSE_RULES = (DOCS / "rule-files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_tables_are_those_that_are_played(page):
    text = page.read_text(encoding="utf-8")
    assert "<!-- made" in text and text == renewed(page), "run: python -m tests.support.manual_tables"


def test_every_field_and_value_of_a_rule_file_is_described():
    fields = [name for model in (Edition, rows.Critical, rows.Part) for name in model.model_fields]
    values = [
        name for kind in (rows.Location, rows.CriticalEffect, rows.FumbleEffect) for name in get_args(kind)
    ]
    assert [name for name in (*fields, *values) if f"`{name}`" not in HOUSE_RULES] == []


def test_the_example_file_is_read():
    rules = RuleSet(**json.loads(HOUSE_RULES.split("```json")[1].split("```")[0])["rules"])
    assert rules.book.criticals.body[7].text == "Right between the plates!"


@pytest.mark.parametrize("name", ["rules.md", "criticals.md", "house-rules.md", "rule-files.md", "fight.md"])
def test_no_gm_is_sent_to_the_source(name):
    assert ".py" not in (DOCS / name).read_text(encoding="utf-8")
