"""The rules give today what they gave when these fights and odds were recorded."""

import pytest

from tests.support.recorded import RECORD, RULE_SETS, lines


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_seeded_fights_and_odds_repeat(rules):
    recorded = set(RECORD.read_text(encoding="utf-8").splitlines())
    assert [line for line in lines(rules) if line not in recorded] == []
