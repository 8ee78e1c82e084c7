from tests.support.dialogs import choose
from tests.support.gca_sheets import swordsman, write


def test_a_gca_sheet_joins_the_party_and_is_renewed(window, open_campaign, modals, tmp_path):
    shown = open_campaign(window)
    for level in (14, 15):
        modals.expect(choose(write(tmp_path / "ann.gca5", swordsman("Ann", level))))
        shown.commands["party.from_sheets"].trigger()
        assert shown.desk.campaign.member("Ann").character.level("Broadsword") == level
