"""What each event keeps of the players' side."""

import pytest

from hexbattle.battle.events import Who, event
from hexbattle.battle.fight import health, rulings, turns
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Attacked, Checked, Contested, DoorUsed, Harmed, Maneuvered
from hexbattle.battle.players import fog_edits
from hexbattle.battle.players.witness import witnessed
from hexbattle.hexes import Hex
from hexbattle.rules.dice import parse_dice
from hexbattle.rules.fact import Unknown
from hexbattle.rules.facts import Amended, DamageDone, Defends, Wins
from hexbattle.rules.fighter import Effect
from hexbattle.rules.table import RollingTable
from hexbattle.text.events import details, headline
from tests.support.battles import figure
from tests.support.secrets import BEYOND, HERO, blow, edit, joined, lurker, two_rooms

NEAR = HERO.neighbor(0)


def seen(fight, change):
    return witnessed(fight, change).events[0].seen


def words(event):
    return " | ".join((headline(event), *details(event)))


def test_an_unseen_archer_has_no_name_weapon_or_roll():
    fight = joined(two_rooms(), lurker(Hex(1, 7), hidden=True))
    told = seen(fight, blow(fight, "lurker", "Hero"))
    assert told.actor == Who()
    assert words(told).startswith("Someone → Hero: attack — a hit, injury")
    assert "HP 13 →" in words(told)
    assert not any(word in told.model_dump_json().lower() for word in ("lurker", "bow", '"key":"attack"'))


def test_an_unseen_attackers_options_and_fumble_are_not_told():
    fight = joined(two_rooms(), lurker(NEAR, hidden=True))

    def told(**how):
        missed = event(fight, Attacked("miss", **how), fight.figure("lurker"), fight.figure("Hero"))
        return seen(fight, edit(fight, missed))

    assert told(grade="miss", options="dual_weapon") == told(grade="miss")
    assert told(grade="fumble") == told(grade="near_miss") == told(grade="miss")


def test_a_blow_at_an_unseen_figure_does_not_tell_what_body_it_has():
    def told(body, hidden):
        foe = lurker(NEAR, hidden=hidden)
        fight = joined(two_rooms(), foe)
        hit = Attacked("hit", "hit", location="weapon_arm", injury=3, body=body)
        return words(seen(fight, edit(fight, event(fight, hit, fight.figure("Hero"), foe))))

    assert told("beast", hidden=False) != told("humanoid", hidden=False)
    assert told("beast", hidden=True) == told("humanoid", hidden=True)


def test_a_foes_hp_dr_and_scores_stay_out_unless_the_gm_shows_numbers():
    fight = joined(two_rooms(), lurker(NEAR))
    text = words(seen(fight, blow(fight, "Hero", "lurker")))
    assert "7 vs 14" in text and "injury" in text
    assert not any(secret in text for secret in ("HP", "DR", "14 vs"))
    fight = fog_edits.switch_numbers(fight).battle
    text = words(seen(fight, blow(fight, "Hero", "lurker")))
    assert all(number in text for number in ("HP 13 →", "DR 2", "14 vs"))


def test_whatever_is_new_is_secret():
    fight = two_rooms()
    hero = fight.figure("Hero")
    assert seen(fight, edit(fight, event(fight, Unknown("", "prophecy", {}), hero))) is None
    facts = (Unknown("Hero", "curse", {}), Defends("Hero", "dodge", 6, 2, {"stunned": -4}))
    struck = Attacked("hit", "hit", injury=4, at="eye")
    told = seen(fight, edit(fight, event(fight, struck, None, hero, facts)))
    assert told.headline == Attacked("hit", "hit", injury=4)
    assert told.facts == (Defends("Hero", "dodge"),)


def test_a_secret_roll_and_the_doings_of_the_unseen_leave_nothing():
    fight = joined(two_rooms(), lurker(BEYOND))
    hero, foe = fight.figure("Hero"), fight.figure("lurker")
    for happening in (
        event(fight, Checked(skill="IQ"), hero, secret=True),
        event(fight, Maneuvered(maneuver="aim"), foe, hero),
        event(fight, Harmed("", "torso", "humanoid", 3), None, foe),
        event(fight, DoorUsed(open=True)),
        event(fight, Contested("IQ", "IQ"), hero, foe, (Wins("Hero", margin=2),)),
    ):
        assert seen(fight, edit(fight, happening)) is None


@pytest.mark.parametrize(("who", "is_told"), [("Hero", True), ("lurker", False)])
def test_rulings_on_numbers_and_named_effects_are_told_of_the_party_alone(who, is_told):
    fight = joined(two_rooms(), lurker(NEAR))
    for change in (rulings.set_hp(fight, who, 5), rulings.add_effect(fight, [who], Effect(name="Charm"))):
        assert (seen(fight, change) is not None) == is_told


def test_an_injury_that_the_gm_changed_does_not_show_its_sum():
    fight = joined(two_rooms(), lurker(NEAR))
    change = blow(fight, "lurker", "Hero")
    struck = change.events[0]
    assert "damage" in {fact.kind for fact in seen(fight, change).facts}
    amended = struck.but(facts=(*struck.facts, Amended("Hero", injury=1)))
    assert not {"damage", "amended"} & {fact.kind for fact in seen(fight, edit(change.battle, amended)).facts}


def wounded(hp):
    return lurker(NEAR).but(lost=13 - hp)


def all_seen(fight, change):
    return [logged.seen for logged in witnessed(fight, change).events if logged.seen]


def foes_turn(foe, shows_numbers=False, **rolls):
    fight = joined(two_rooms(), foe, turn="Hero")
    fight = fog_edits.switch_numbers(fight).battle if shows_numbers else fight
    table = RollingTable(given={key: [total] for key, total in rolls.items()})
    return [words(told) for told in all_seen(fight, turns.end_turn(fight, table))]


def test_players_see_only_what_comes_of_a_foes_ht_roll():
    assert foes_turn(wounded(-1), consciousness=8) == foes_turn(wounded(2)) == []
    assert foes_turn(wounded(-1), consciousness=17) == ["Lurker: the turn begins | unconscious"]
    assert foes_turn(wounded(-1), shows_numbers=True, consciousness=8) == [
        "Lurker: the turn begins | HT to stay conscious 8 vs 13: success"
    ]


def test_a_foes_roll_against_death_does_not_tell_its_hp():
    fights = (joined(two_rooms(), wounded(hp)) for hp in (-5, -12))
    changes = [(fight, blow(fight, "Hero", "lurker", death=5)) for fight in fights]
    assert ["HT against death" in words(change.events[0]) for _, change in changes] == [False, True]
    assert seen(*changes[0]) == seen(*changes[1])


def test_the_dice_of_a_foes_poison_and_healing_are_not_seen():
    poisoned = lurker(NEAR).with_effect(Effect(name="Poison", turns=3, injury="1d"))
    assert foes_turn(poisoned, effect=2) == []
    fight = joined(two_rooms(), wounded(2))
    healed = health.heal(fight, ["lurker"], parse_dice("1d"), RollingTable(given={"healing": [4]}))
    assert words(seen(fight, healed)) == "Lurker: is healed"


def test_a_foe_that_strikes_itself_shows_no_sum_that_tells_its_dr_or_hp():
    fight = joined(two_rooms(), Figure.model_validate(figure("Orc", NEAR, "foes")))
    change = blow(fight, "Orc", "Hero", attack=18, fumble=5)
    assert "at most 7" in words(change.events[0])
    assert DamageDone not in map(type, seen(fight, change).facts)
