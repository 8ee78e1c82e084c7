import pytest

from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.fight import readying, roster, turns
from hexbattle.campaign import ledger, party
from hexbattle.campaign.battles import bring_wounds_back, figures_of
from hexbattle.campaign.campaign import BattleRecord
from hexbattle.campaign.member import Member
from hexbattle.campaign.muster import pass_on_skills, send_party
from hexbattle.messages import Problem
from hexbattle.rules.character import Character
from hexbattle.rules.fighter import Effect
from hexbattle.rules.training import Course
from tests.support.battles import battle, figure
from tests.support.campaigns import TODAY, adventurer, begun, rescued, swordsman
from tests.support.fights import dice, do

KEPT = BattleRecord(digest="0" * 64)


def trained():
    return ledger.train(rescued(), "Fencer", Course("Broadsword", "dx", "average", 64), TODAY).campaign


def sheet(level, points, **more):
    return Character.model_validate(
        swordsman(skills={"Broadsword": {"level": level, "points": points}}) | more
    )


def test_renaming_keeps_the_scores_and_removing_takes_them():
    assert ledger.gains(party.rename(rescued(), "Fencer", "Ёж").campaign) == {"Leader": 7, "Mage": 0, "Ёж": 7}
    assert ledger.gains(party.remove(rescued(), "Fencer").campaign) == {"Leader": 7, "Mage": 0}
    with pytest.raises(Problem, match="already has Mage"):
        party.rename(rescued(), "Fencer", " Mage ")


def test_twins_get_names_and_sheets_of_their_own():
    first, second = party.join(begun(), [adventurer("Ann", swordsman(id="x"))] * 2).campaign.party
    assert (first.name, second.name) == ("Ann", "Ann 2")
    assert first.character.id != second.character.id


@pytest.mark.parametrize(("take_sheet", "level"), [(False, 15), (True, 14)])
def test_a_newer_sheet_without_the_training_clashes_until_the_gm_chooses(take_sheet, level):
    campaign = party.renew_sheet(trained(), "Fencer", sheet(14, 4, dx=13)).campaign
    fencer = campaign.member("Fencer")
    assert (fencer.character.dx, fencer.character.level("Broadsword")) == (13, 15)
    (clash,) = fencer.clashes
    settled = party.settle_clash(campaign, "Fencer", clash, take_sheet).campaign.member("Fencer")
    assert (settled.character.level("Broadsword"), settled.clashes) == (level, ())


def test_a_newer_sheet_that_has_the_training_does_not_clash():
    assert party.renew_sheet(trained(), "Fencer", sheet(14, 8)).campaign.member("Fencer").clashes == ()


def test_wounds_come_back_and_go_into_the_next_battle():
    fight = send_party(rescued(), battle(figure("Bandit", [20, 6], "foes")), dice()).battle
    figures = figures_of(rescued(), fight)
    crippled = Effect(kind="crippled", limb="shield_arm")
    hurt = figures["Fencer"].but(lost=6, stunned=True, effects=(crippled, Effect(name="Haste", turns=2)))
    fight = fight.with_figures(hurt, figures["Mage"].but(lost=40, dead=True))
    campaign = bring_wounds_back(rescued(), fight, KEPT, TODAY).campaign
    assert campaign.battles[0].fell == ("Mage",)
    again = figures_of(campaign, send_party(campaign, battle(), dice()).battle)
    assert set(again) == {"Leader", "Fencer"}
    assert (again["Fencer"].lost, again["Fencer"].effects, again["Fencer"].stunned) == (6, (crippled,), False)


def test_a_foe_made_from_the_same_sheet_is_not_the_member():
    fight = battle(figure("Double", [3, 3], "foes", swordsman(id="Fencer"), hp=1))
    with pytest.raises(Problem, match="Nobody"):
        bring_wounds_back(rescued(), fight, KEPT, TODAY)


@pytest.mark.parametrize(("state", "lost"), [({"round": 3}, 5), ({"setup": True}, 0)])
def test_sending_again_renews_the_sheet_in_place_and_keeps_a_running_fights_wounds(state, lost):
    fight = battle(figure("Fencer", [3, 3], "party", swordsman(id="Fencer"), hp=8), **state)
    fight = send_party(trained(), fight, dice()).battle
    fencer = fight.figure("Fencer")
    assert (len(fight.figures), fencer.hex, fencer.lost) == (3, (3, 3), lost)
    assert fencer.character.level("Broadsword") == 14


def test_a_party_sent_in_before_the_first_turn_takes_its_place_by_speed():
    fight = send_party(rescued(), battle(figure("Bandit", [20, 6], "foes")), dice()).battle
    assert (fight.current.name, fight.acted) == ("Leader", ())


def test_the_first_blow_of_a_fight_is_not_healed_by_sending_again():
    fight = battle(figure("Bandit", [4, 3], "foes"), figure("Fencer", [3, 3], hp=8))
    fight = fight.with_figures(fight.figure("Bandit").but(has_acted=True))
    assert send_party(rescued(), fight, dice()).battle.figure("Fencer").lost == 5


def test_a_numbered_namesake_takes_the_next_number():
    joined = party.join(begun(), [adventurer("Guard 1")] * 2).campaign.party
    assert [member.name for member in joined] == ["Guard 1", "Guard 2"]


def test_training_a_spell_among_the_skills_raises_the_spell():
    sheet = {"skills": {"Fireball": 14}, "spells": [{"name": "Fireball", "level": 14}]}
    member = Member.model_validate({"name": "Ann", "character": sheet})
    trained = member.with_skill("Fireball", member.character.skills[0].but(level=15))
    assert trained.character.spells[0].level == 15


@pytest.mark.parametrize(("skill", "level"), [("Shield", 12), ("Shield spell", 13)])
def test_a_spell_does_not_rise_with_the_skill_that_shares_its_name(skill, level):
    sheet = {"skills": {"Shield": 12, "Shield spell": 12}, "spells": [{"name": "Shield", "level": 12}]}
    member = Member.model_validate({"name": "Ann", "character": sheet})
    trained = member.with_skill(skill, member.character.learned(skill).but(level=13))
    assert trained.character.spells[0].level == level


def test_a_trained_spell_reaches_the_figure_along_with_its_skill():
    sheet = {"id": "Ann", "skills": {"Fireball": 14}, "spells": [{"name": "Fireball", "level": 14}]}
    campaign = party.join(begun(), [adventurer("Ann", sheet)]).campaign
    fight, ann = send_party(campaign, battle(), dice()).battle, campaign.member("Ann")
    campaign = campaign.with_members(ann.with_skill("Fireball", ann.character.skills[0].but(level=15)))
    (mage,) = pass_on_skills(campaign, fight, ["Ann"]).battle.figures
    assert (mage.character.level("Fireball"), mage.character.spells[0].level) == (15, 15)


@pytest.mark.parametrize(("field", "value"), [("light", 2), ("fallen", True)])
def test_sending_again_puts_out_no_torch_and_lifts_nobody_out_of_a_drop(field, value):
    fight = battle(figure("Fencer", [3, 3], "party", swordsman(id="Fencer"), **{field: value}), setup=True)
    assert getattr(send_party(rescued(), fight, dice()).battle.figure("Fencer"), field) == value


def test_a_fight_that_is_paused_in_set_up_mode_keeps_its_wounds_and_its_turn():
    fight = battle(figure("Bandit", [9, 3], "foes"), figure("Fencer", [3, 3], hp=8), round=3, turn="Bandit")
    sent = send_party(rescued(), turns.set_setup(fight, True, dice()).battle, dice()).battle
    assert (sent.figure("Fencer").lost, sent.turn, len(sent.figures)) == (5, "Bandit", 4)


@pytest.mark.parametrize(("state", "carried"), [({"round": 3}, 0), ({"setup": True}, 1)])
def test_sending_again_does_not_double_a_weapon_that_lies_on_the_ground(state, carried):
    fight = battle(figure("Fencer", [3, 3], "party", swordsman(id="Fencer")), **state)
    fight = readying.drop(fight, "Fencer", fight.figure("Fencer").held[0]).battle
    sent = send_party(rescued(), fight, dice()).battle
    assert (len(sent.figure("Fencer").character.weapons), len(sent.dropped)) == (carried, 1 - carried)


@pytest.mark.parametrize(("caster", "subject"), [("Mage", "Guide"), ("Guide", "Mage")])
def test_sending_again_before_the_fight_leaves_no_half_of_a_spell(caster, subject):
    sheet = {"spells": [{"name": "Armor", "level": 14, "duration": 60, "effect": {"dr": 2}}]}
    fight = battle(
        figure("Mage", [3, 3], "party", sheet), figure("Guide", [4, 3], "party", sheet), setup=True
    )
    fight = do(fight, Cast(caster, subject, spell="Armor"), skill=9)
    assert fight.figure(caster).spells_on
    sent = send_party(rescued(), fight, dice()).battle
    assert (sent.figure(caster).spells_on, sent.figure(subject).effects) == ((), ())


def test_a_member_who_has_grown_is_given_room():
    campaign = party.join(begun(), [adventurer("Bear", {"id": "Bear", "footprint": 7})]).campaign
    fight = battle(figure("Bear", [6, 6]), figure("Bandit", [7, 6], "foes"), setup=True)
    assert (7, 6) not in send_party(campaign, fight, dice()).battle.figure("Bear").hexes


def test_a_paused_fight_is_still_under_way_when_the_figure_whose_turn_it_was_is_removed():
    fight = battle(figure("Bandit", [9, 3], "foes"), figure("Fencer", [3, 3], hp=8), round=3, turn="Bandit")
    paused = roster.remove(fight.but(setup=True), ["Bandit"], dice()).battle
    assert send_party(rescued(), paused, dice()).battle.figure("Fencer").lost == 5
