"""The warning that imported sheets are trained by another edition's costs."""

import pytest

from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.training import TrainingRules
from tests.support.campaigns import begun
from tests.support.dialogs import choose
from tests.support.gca_sheets import swordsman, write


@pytest.mark.parametrize(("rules", "costs"), [("3e", "4e"), ("4e", "3e")])
def test_it_follows_the_cost_table_and_not_the_rule_set(
    window, open_campaign, modals, tmp_path, rules, costs
):
    campaign = begun().but(rules=RuleSet(edition=rules), training=TrainingRules(edition=costs))
    shown = open_campaign(window, campaign)
    modals.expect(choose(write(tmp_path / "ann.gca5", swordsman("Ann", 14))))
    shown.commands["party.from_sheets"].trigger()
    said = shown.notice.label.text() if shown.notice else ""
    assert ("third edition's costs" in said) == (costs == "3e")
