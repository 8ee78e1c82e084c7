from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.campaign import ledger, party, scoring
from hexbattle.campaign.scoring import Place
from hexbattle.messages import Problem
from hexbattle.rules.training import Course
from hexbattle.storage.campaigns import SavedCampaign, from_archive, to_archive
from tests.support.campaigns import TODAY, adventurer, rescued


def some_edit(campaign, pick):
    name = pick([member.name for member in campaign.party])
    module = pick(range(len(campaign.modules)))
    place = Place(module, pick(range(len(campaign.modules[module].sessions))))
    course = Course(pick(["Broadsword", "Net"]), "dx", "average", pick([0, 9, 64, 450]), pick([True, False]))
    return pick(
        [
            lambda: scoring.add_module(campaign, "More", TODAY),
            lambda: scoring.add_session(campaign, module, TODAY),
            lambda: scoring.close_module(campaign, module),
            lambda: scoring.reopen_module(campaign, module),
            lambda: scoring.score_party(campaign, place, "progress", pick(range(-3, 6))),
            lambda: scoring.score_character(campaign, place, name, "roleplay", pick(range(-6, 7))),
            lambda: scoring.set_attendance(campaign, place, name, pick([True, False])),
            lambda: party.join(campaign, [adventurer(pick(["Ёж", "mage", "Mage"]))]),
            lambda: party.rename(campaign, name, pick(["Ёж", "LEADER", " "])),
            lambda: party.renew_sheet(campaign, name, adventurer("New").character),
            lambda: ledger.train(campaign, name, course, TODAY),
            lambda: ledger.adjust(campaign, name, pick([-3, 0.5, 2]), "", TODAY),
        ]
    )()


@settings(max_examples=30)
@given(st.randoms(use_true_random=False))
def test_any_edits_leave_a_campaign_that_opens_again_and_no_point_from_nowhere(random):
    campaign = rescued()
    for _ in range(25):
        with suppress(Problem):
            campaign = some_edit(campaign, random.choice).campaign
    assert from_archive(to_archive(SavedCampaign(campaign))).campaign == campaign
    for member in campaign.party:
        gained, entered = ledger.gains(campaign)[member.name], sum(entry.points for entry in member.entries)
        assert gained >= 0
        assert ledger.free_points(campaign, member) == gained + entered
