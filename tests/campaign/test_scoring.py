import pytest

from hexbattle.campaign import ledger, party, scoring
from hexbattle.campaign.campaign import Campaign
from hexbattle.campaign.scoring import Place
from hexbattle.messages import Problem
from hexbattle.rules.training import Course
from tests.support.campaigns import RESCUE, TODAY, adventurer, award, begun, module, rescued

SWORD = Course("Broadsword", "dx", "average", 64)


def free(campaign, name):
    return ledger.free_points(campaign, campaign.member(name))


def test_a_bad_evening_lowers_the_sum_and_a_bad_module_takes_nothing():
    bad_evening = module([award("Leader", 4)], [award("Leader", -1, 0, -2)])
    bad_module = module([award("Leader", -2, -5, -5)])
    campaign = Campaign.model_validate({"modules": [RESCUE, bad_evening, bad_module]})
    lines = ledger.ledger(campaign, campaign.member("Leader"))
    assert [(line.points, line.balance) for line in lines] == [(7, 7), (1, 8), (0, 8)]


def test_a_closed_module_refuses_scores_until_it_is_reopened():
    with pytest.raises(Problem, match="Reopen"):
        scoring.score_character(rescued(), Place(0, 0), "Mage", "roleplay", 2)
    campaign = scoring.reopen_module(rescued(), 0).campaign
    assert free(campaign, "Leader") == 0
    campaign = scoring.score_character(campaign, Place(0, 0), "Mage", "roleplay", 2).campaign
    assert ledger.gains(scoring.close_module(campaign, 0).campaign) == {"Leader": 7, "Mage": 4, "Fencer": 7}


def test_correcting_a_module_whose_points_are_spent_leaves_a_debt_and_the_skill():
    campaign = scoring.reopen_module(ledger.train(rescued(), "Fencer", SWORD, TODAY).campaign, 0).campaign
    campaign = scoring.score_party(campaign, Place(0, 0), "progress", -2).campaign
    campaign = scoring.close_module(campaign, 0).campaign
    assert [line.balance for line in ledger.ledger(campaign, campaign.member("Fencer"))] == [2, -2]
    assert campaign.member("Fencer").character.level("Broadsword") == 14
    assert ledger.study(campaign, campaign.member("Fencer"), SWORD).outcome().spent == 0


def test_who_joins_late_or_misses_an_evening_has_none_of_its_scores():
    campaign = scoring.score_party(begun("Ann", "Bo"), Place(0, 0), "progress", 3).campaign
    campaign = scoring.add_session(party.join(campaign, [adventurer("Cy")]).campaign, 0, TODAY).campaign
    campaign = scoring.score_party(campaign, Place(0, 1), "progress", 2).campaign
    campaign = scoring.set_attendance(campaign, Place(0, 1), "Bo", False).campaign
    assert ledger.gains(scoring.close_module(campaign, 0).campaign) == {"Ann": 5, "Bo": 3, "Cy": 2}


def test_a_campaign_that_stops_giving_points_keeps_those_given():
    campaign = rescued()
    campaign = scoring.add_module(
        campaign.but(training=campaign.training.but(free_points=False)), "", TODAY
    ).campaign
    campaign = scoring.score_party(campaign, Place(1, 0), "progress", 4).campaign
    assert ledger.gains(scoring.close_module(campaign, 1).campaign) == {"Leader": 7, "Mage": 0, "Fencer": 7}


def test_a_score_off_its_scale_is_refused():
    with pytest.raises(Problem, match="-3 is not one of the scores 0, -4, -5"):
        scoring.score_party(begun("Ann"), Place(0, 0), "failure", -3)


def test_spare_hours_are_kept_for_their_own_skill():
    campaign = ledger.train(rescued(), "Fencer", Course("Broadsword", "dx", "average", 10), TODAY).campaign
    campaign = ledger.train(campaign, "Fencer", Course("Knife", "dx", "easy", 6), TODAY).campaign
    assert free(campaign, "Fencer") == 7
    campaign = ledger.train(campaign, "Fencer", Course("Broadsword", "dx", "average", 7), TODAY).campaign
    fencer = campaign.member("Fencer")
    assert (free(campaign, "Fencer"), fencer.spare_hours("Broadsword"), fencer.spare_hours("нож")) == (
        6,
        1,
        6,
    )


def test_the_gm_cannot_spend_more_than_is_free():
    assert free(ledger.adjust(rescued(), "Leader", -7, "Luck", TODAY).campaign, "Leader") == 0
    with pytest.raises(Problem, match="too few"):
        ledger.adjust(rescued(), "Leader", -7.5, "Luck", TODAY)
