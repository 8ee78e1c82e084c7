"""Small campaigns for tests."""

import datetime

from hexbattle.battle.party import Adventurer
from hexbattle.campaign import party, scoring
from hexbattle.campaign.campaign import Campaign
from hexbattle.rules.character import Character
from tests.support.battles import twin

TODAY = datetime.date(2026, 3, 14)


def award(character, progress=0, failure=0, roleplay=0, bonus=0):
    return {
        "character": character,
        "progress": progress,
        "failure": failure,
        "roleplay": roleplay,
        "bonus": bonus,
    }


def module(*sessions, finished=True, name="The rescue"):
    return {"name": name, "finished": finished, "sessions": [{"awards": awards} for awards in sessions]}


RESCUE = module(
    [award("Leader", 3, 0, 1), award("Mage", 3, 0, -2), award("Fencer", 3, 0, 2)],
    [award("Leader", 2, -4, 5), award("Mage", 2, -4, 1), award("Fencer", 2, -4, 3, 1)],
)


def swordsman(**more):
    """DX 12 and Broadsword 13, which is 4 points in either edition; 4 more make it 14."""
    return twin(skill=13, dx=12, **more)


def adventurer(name, sheet=None, **more):
    return Adventurer(name=name, character=Character.model_validate(sheet or swordsman()), **more)


def rescued():
    """After the rescue: the leader and the fencer have 7 free points, and the mage none."""
    members = [{"name": name, "character": swordsman(id=name)} for name in ("Leader", "Mage", "Fencer")]
    return Campaign.model_validate({"name": "Northern roads", "modules": [RESCUE], "party": members})


def begun(*names):
    """One open module with one session that nobody has scored."""
    campaign = scoring.add_module(Campaign(), "The rescue", TODAY).campaign
    return party.join(campaign, map(adventurer, names)).campaign
