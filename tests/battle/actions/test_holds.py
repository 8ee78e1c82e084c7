"""Holds, sentence by sentence: taking one, the contests within it, what it forbids, and how it ends."""

from fractions import Fraction

import pytest

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.focus import Aim
from hexbattle.battle.actions.holds import BreakFree, Grapple, LetGo, Pin, Strangle, Takedown
from hexbattle.battle.actions.maneuvers import ChangePosture, Concentrate, DoNothing
from hexbattle.battle.actions.moving import Move, MoveUp
from hexbattle.battle.events import Change
from hexbattle.battle.fight import ending, placing, roster, rulings
from hexbattle.battle.fight.checks import chance_to_win
from hexbattle.battle.moving import movement
from hexbattle.battle.players.witness import witnessed
from hexbattle.battle.tactics.next_step import next_action
from hexbattle.document.document import Document
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem, Refusal
from hexbattle.rules.fighter import Effect
from hexbattle.rules.situation import Orders, Strike
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.text import say
from hexbattle.text.events import details, headline
from tests.support.battles import BOW, KNIFE, SWORD, battle, duel, figure, weapon
from tests.support.fights import dice, do, fight, judged
from tests.support.wrestling import HOLD, PLAIN, hold, rolls_of, states, tried

WRESTLER = {"skills": {"Wrestling": 12}}
LYING = {"posture": "lying"}


def pair(a=PLAIN, b=PLAIN, edition="4e", **more):
    return duel(a, b, edition=edition, **more)


def refusal(state, action):
    reason = action.why_not(state, any_turn=True)
    return say(reason) if reason else None


# Taking hold


@pytest.mark.parametrize(("at", "skill"), [("torso", 14), ("arm", 13), ("leg", 13), ("neck", 11)])
@pytest.mark.parametrize("hit_locations", [True, False])
def test_a_grapple_is_an_attack_with_the_best_grappling_skill(at, skill, hit_locations):
    skills = {"skills": {"Judo": 11, "Sumo Wrestling": 14, "Karate": 18}}
    done = tried(pair(skills, hit_locations=hit_locations), Grapple("A", "B", at=at))
    assert (done.skill, done.change.battle.figure("A").grip.at) == (skill, at)


@pytest.mark.parametrize(("own", "theirs", "result"), [(12, 10, "success"), (13, 10, "failure")])
def test_in_third_edition_it_is_a_contest_at_3_which_a_tie_loses(own, theirs, result):
    state = pair(WRESTLER, {"skills": {"Judo": 12}}, "3e")
    done = tried(state, Grapple("A", "B", at="neck"), contest=own, resist=theirs)
    assert (done.result, rolls_of(done)) == (result, [("contest", 15), ("resist", 12)])


@pytest.mark.parametrize("damage", ["rolled", "fixed"])
@pytest.mark.parametrize(
    ("attack", "defense", "result"),
    [(11, 16, "failure"), (10, 9, "success"), (10, 8, "defended"), (4, 3, "success")],
)
def test_it_has_no_grazes_and_steps_in_whatever_comes(damage, attack, defense, result):
    done = tried(pair(damage=damage), Grapple("A", "B", defense="dodge"), attack=attack, defense=defense)
    after = done.change.battle
    assert (done.result, after.figure("A").hex) == (result, Hex(3, 6))
    assert ("held" in states(after, "B")) == (result == "success")
    assert "critical" not in dict(rolls_of(done))


def test_on_a_critical_failure_the_grappler_falls_and_rolls_on_no_table():
    done = tried(pair(), Grapple("A", "B"), attack=18)
    assert (rolls_of(done), states(done.change.battle, "A")) == ([("attack", 10)], {"lying"})


@pytest.mark.parametrize(("defense", "hex", "grip"), [(11, Hex(4, 6), False), (12, Hex(3, 6), True)])
def test_a_retreat_takes_the_foe_away_only_if_it_serves(defense, hex, grip):
    after = do(pair(), Grapple("A", "B", defense="dodge", retreat=True), defense=defense)
    assert (after.figure("B").hex, bool(after.figure("A").grip)) == (hex, grip)


@pytest.mark.parametrize("edition", ["3e", "4e"])
@pytest.mark.parametrize(
    "state", [{"side": "bystanders"}, {"unconscious": True}, {"dead": True}, {"status": "surrendered"}]
)
def test_one_that_does_not_resist_is_held_with_no_roll(edition, state):
    before = battle(
        figure("A", [2, 6], character=PLAIN),
        figure("B", [3, 6], "foes", PLAIN) | state,
        rules={"edition": edition},
    )
    done = tried(before, Grapple("A", "B"))
    assert (done.skill, rolls_of(done), Grapple("A", "B").odds(before)) == (None, [], None)
    assert "held" in states(done.change.battle, "B")


@pytest.mark.parametrize(
    ("sheet", "hands"),
    [
        (PLAIN, ("weapon", "shield")),
        ({"weapons": [SWORD]}, ("shield",)),
        ({"shield": "small"}, ("weapon",)),
        ({"weapons": [SWORD], "shield": "small"}, ()),
    ],
)
def test_it_needs_a_free_hand_and_uses_two_if_it_can(sheet, hands):
    state = pair(sheet)
    assert bool(refusal(state, Grapple("A", "B"))) == (not hands)
    assert do(state, Grapple("A", "B"), force=True).figure("A").grip.hands == hands


def test_what_cannot_be_grappled():
    assert "Diffuse" in refusal(pair(b={"traits": ["diffuse"]}), Grapple("A", "B"))
    assert "no such part" in refusal(pair(b={"traits": ["no_neck"]}), Grapple("A", "B", at="neck"))
    for edition in ("3e", "4e"):
        assert "2 yd away" in refusal(pair(yards=2, edition=edition), Grapple("A", "B"))
        wall = {"walls": [{"from": [5.5, 0], "to": [5.5, 20]}]}
        assert refusal(pair(map=wall, edition=edition), Grapple("A", "B"))


def test_a_foe_further_off_is_walked_up_to_first():
    state = pair(yards=3)
    assert isinstance(next_action(state, state.figure("A"), Grapple("A", "B")), MoveUp)


def test_the_odds_are_exact():
    odds = Grapple("A", "B", defense="dodge").odds(pair(WRESTLER))
    critical, hit, dodge = Fraction(4, 216), Fraction(160, 216), Fraction(56, 216)
    assert odds.success == critical + (hit - critical) * (1 - dodge)
    assert Grapple("A", "B").odds(pair(WRESTLER, edition="3e")).success == chance_to_win(15, 10)
    assert BreakFree("B", "A").odds(hold()).success == chance_to_win(10, 15)
    strangling = Strangle("A", "B").odds(hold(grip={"at": "neck"}))
    assert sum(strangling.injury.values()) == 1 and strangling.injury[0] == 1 - chance_to_win(10, 10)


# The contests


@pytest.mark.parametrize(
    ("edition", "hands", "pins", "bonus"),
    [
        *[("4e", 1, False, 0), ("4e", 2, False, 5), ("4e", 1, True, 5), ("4e", 2, True, 10)],
        *[("3e", 1, False, 0), ("3e", 2, False, 0), ("3e", 1, True, 5), ("3e", 2, True, 10)],
    ],
)
def test_the_holders_bonus_against_breaking_free(edition, hands, pins, bonus):
    grip = {"hands": ["weapon", "shield"][:hands], "pins": pins}
    done = tried(hold(grip=grip, b_state=LYING, edition=edition), BreakFree("B", "A"), contest=3, resist=16)
    assert rolls_of(done) == [("contest", 10), ("resist", 10 + bonus)]
    assert done.result == "success" and states(done.change.battle, "B") == {"lying"}
    assert len(done.change.events) == 1


@pytest.mark.parametrize(("level", "st"), [(9, 10), (10, 10), (11, 11), (12, 12), (16, 12)])
def test_wrestling_adds_to_st_on_either_side(level, st):
    sheet = {"skills": {"Wrestling": level}}
    assert rolls_of(tried(hold(sheet, sheet, b_state=LYING), Pin("A", "B"))) == [
        ("contest", st),
        ("resist", st),
    ]


@pytest.mark.parametrize(("edition", "resistance"), [("4e", 14), ("3e", 11)])
def test_a_takedown_goes_by_the_better_of_st_and_skill(edition, resistance):
    state = hold({"st": 13}, {"st": 11, "dx": 14}, edition=edition)
    assert rolls_of(tried(state, Takedown("A", "B"))) == [("contest", 13), ("resist", resistance)]


def test_shock_lowers_skill_but_neither_st_nor_the_side_that_resists():
    sheet, shock = {"dx": 13, "st": 11}, {"shock": 3}
    state = hold(sheet, sheet, a_state=shock, b_state=shock)
    assert rolls_of(tried(state, Takedown("A", "B"))) == [("contest", 11), ("resist", 13)]


@pytest.mark.parametrize(
    ("roll", "holder", "foe"),
    [(9, {"holding"}, {"held", "lying"}), (10, {"holding"}, {"held"}), (11, {"lying"}, set())],
)
def test_the_loser_of_a_takedown_falls_and_lets_go(roll, holder, foe):
    after = do(hold(), Takedown("A", "B"), contest=roll, resist=10)
    assert (states(after, "A"), states(after, "B")) == (holder, foe)


@pytest.mark.parametrize(("size", "scores"), [(2, [16, 10]), (-1, [10, 13])])
def test_size_helps_the_larger_in_a_pin(size, scores):
    done = tried(hold({"size": size}, b_state=LYING), Pin("A", "B"))
    assert [score for _, score in rolls_of(done)] == scores


def test_each_move_needs_its_own_kind_of_hold():
    assert refusal(hold(), Pin("A", "B")) and refusal(hold(), Strangle("A", "B"))
    assert refusal(hold(b_state=LYING), Takedown("A", "B"))
    assert refusal(hold(b_state={"posture": "kneeling"}), Takedown("A", "B"))
    for action in (Takedown("A", "B"), LetGo("A"), BreakFree("B", "A"), BreakFree("B")):
        with pytest.raises(Problem):
            do(pair(), action, force=True)


@pytest.mark.parametrize(
    ("rules", "resistance", "injury"),
    [
        ({"edition": "4e"}, 12, 3),  # wins by 4, less DR 2, x1.5
        ({"edition": "4e", "damage": "fixed"}, 12, 3),
        ({"edition": "4e", "hit_locations": False}, 12, 4),
        ({"edition": "3e"}, 11, 5),
    ],
)
def test_strangling_injures_by_the_margin(rules, resistance, injury):
    collar = {"st": 12, "ht": 11, "armor": [{"name": "Coat", "dr": 2, "covers": ["neck", "torso"]}]}
    state = hold(b=collar, grip={"at": "neck"}, knockback=True, **rules)
    done = tried(state, Strangle("A", "B"), contest=6, resist=12)
    foe = done.change.battle.figure("B")
    assert (dict(rolls_of(done))["resist"], foe.lost, foe.hex) == (resistance, injury, HOLD)


# What a hold forbids


@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_the_held_attack_only_at_reach_c_and_at_minus_4(edition):
    state = hold(b={"weapons": [KNIFE], "skills": {"Knife": 14}}, edition=edition)
    assert (judged(state, "B", "A").skill.total, judged(state, "B", "A").refusal) == (10, None)
    beside = state.but(figures=(*state.figures, state.figure("A").but(id="C", hex=Hex(4, 6), grip=None)))
    assert "reach C" in say(judged(beside, "B", "C").refusal)
    archer = hold(b={"weapons": [BOW]}, edition=edition)
    (bow,) = archer.figure("B").held
    assert "reach C" in say(Attack("B", "A", orders=Orders(Strike(bow, bow.modes[0]))).refusal(archer))


@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_the_held_defend_worse_and_cannot_retreat_aim_or_concentrate(edition):
    sheet = {"weapons": [KNIFE], "shield": "small", "skills": {"Knife": 14, "Shield": 14}}
    free, held = pair(b=sheet, edition=edition), hold(b=sheet, edition=edition)
    before, after = ({one.kind: one.score.total for one in judged(state).defenses} for state in (free, held))
    assert {kind: after[kind] - before[kind] for kind in before} == {"dodge": -1, "block": -2, "parry": -2}
    assert "cannot retreat" in say(judged(held, mode=1, retreat=True).refusal)
    assert "cannot aim" in refusal(held, Aim("B", "A")) and refusal(held, Concentrate("B"))


def test_the_pinned_have_no_defense_and_may_only_break_free():
    state = hold(grip={"pins": True}, b_state=LYING)
    assert judged(state, mode=1).tries == ()
    assert "pinned" in say(judged(state, "B", "A").refusal)
    assert "pinned" in refusal(state, ChangePosture("B", posture="kneeling"))
    assert not refusal(state, BreakFree("B", "A")) and not refusal(state, DoNothing("B"))
    assert "stunned" in refusal(state.with_figures(state.figure("B").but(stunned=True)), BreakFree("B", "A"))


def test_a_holding_hand_cannot_strike_or_parry():
    def defenses(state):
        return {one.kind for one in judged(state, "B", "A").defenses if not one.why_not}

    assert "no hand to spare" in say(judged(hold(), mode=0).refusal)
    assert judged(hold()).strike.mode.name == "kick"
    assert judged(hold(), mode=1).refusal is None and defenses(hold()) == {"dodge"}
    knife = hold({"weapons": [KNIFE]})
    assert judged(knife).refusal is None and defenses(knife) == {"dodge", "parry"}
    staff = hold({"weapons": [weapon("Staff", "sw cr", "C,1", mode={"two_handed": True})]})
    assert judged(staff).strike.weapon.natural and defenses(staff) == {"dodge"}


# Walking


@pytest.mark.parametrize("tactical", [False, True])
def test_a_holder_walks_one_hex_a_turn_and_takes_the_foe_along(tactical):
    state = hold(tactical=tactical)
    assert set(movement.destinations(state, state.figure("A"))) == set(HOLD.neighbors())
    assert "one hex" in refusal(state, Move("A", hex=Hex(5, 6)))
    change = movement.move(state, "A", Hex(8, 6))
    assert [one.hex for one in change.battle.figures] == [Hex(4, 6)] * 2 and len(change.paths) == 2
    assert "one hex" in refusal(change.battle, Move("A", hex=Hex(5, 6)))


def test_a_stronger_foe_cannot_be_dragged():
    state = hold(b={"st": 11})
    assert movement.destinations(state, state.figure("A")) == []
    assert "must let go" in refusal(state, Move("A", hex=Hex(4, 6)))
    assert not refusal(do(state, LetGo("A", "B")), Move("A", hex=Hex(1, 6)))


def test_the_held_walk_only_with_twice_the_holders_st():
    with pytest.raises(Refusal, match="twice"):
        Move("B", hex=Hex(4, 6)).perform(hold(b={"st": 19}), dice(), any_turn=True)
    after = Move("B", hex=Hex(7, 6)).perform(hold(b={"st": 20}), dice(), any_turn=True).change.battle
    assert after.figure("A").hex == Hex(7, 6) and after.figure("B").held_by == ("A",)


# How it ends


def committed(state, change):
    document = Document(state)
    document.commit(change)
    return document


ENDINGS = {
    "stunned": lambda b: rulings.set_flag(b, ["A"], "stunned", True, dice()),
    "knocked out": lambda b: rulings.set_flag(b, ["A"], "unconscious", True, dice()),
    "killed": lambda b: rulings.set_flag(b, ["A"], "dead", True, dice()),
    "surrenders": lambda b: roster.set_status(b, ["A"], "surrendered", dice()),
    "the foe flees": lambda b: roster.set_status(b, ["B"], "fled", dice()),
    "the holder is removed": lambda b: roster.remove(b, ["A"], dice()),
    "the foe is removed": lambda b: roster.remove(b, ["B"], dice()),
    "the foe is put elsewhere": lambda b: movement.place(b, {"B": Hex(9, 9)}),
    "the fight ends": ending.end_fight,
    "it retreats": lambda b: fight(b, by="B", on="A", rolls={"attack": 5, "defense": 6}, retreat=True).change,
    "a blow stuns it": lambda b: (
        fight(
            b.with_figures(b.figure("B").but(character=b.figure("B").character.but(st=20))),
            {"attack": 5, "damage": 9, "knockdown": 12},
            "B",
            "A",
        ).change
    ),
}


@pytest.mark.parametrize("cause", ENDINGS)
def test_a_hold_ends_on_both_sides_and_undo_brings_it_back(cause):
    state = hold()
    document = committed(state, ENDINGS[cause](state))
    assert not any(one.is_in_hold or one.pinned for one in document.battle.figures)
    is_told = len(document.battle.figures) == 2 and cause != "the fight ends"
    assert sum("lets go" in headline(event) for event in document.log) == is_told
    document.undo()
    assert document.battle == state


def test_letting_go_takes_no_time_and_needs_no_turn():
    after = do(hold().but(turn="B"), LetGo("A", "B"))
    assert not any(one.is_in_hold or one.has_acted or one.maneuver for one in after.figures)


def test_a_body_can_still_be_held():
    state = hold()
    after = committed(state, rulings.set_flag(state, ["B"], "dead", True, dice())).battle
    assert after.figure("B").held_by == ("A",)


def test_a_crippled_arm_lets_go_and_a_pin_ends_when_the_foe_is_up():
    state = hold(grip={"pins": True}, b_state=LYING)
    lame = rulings.add_effect(state, ["A"], Effect(kind="crippled", limb="weapon_arm")).battle
    assert lame.figure("A").grip.hands == ("shield",)
    assert (
        not rulings.add_effect(lame, ["A"], Effect(kind="crippled", limb="shield_hand"))
        .battle.figure("A")
        .grip
    )
    assert states(rulings.set_posture(state, ["B"], "standing").battle, "B") == {"held"}


def test_a_holder_that_is_put_elsewhere_takes_its_captive():
    after = committed(state := hold(), movement.place(state, {"A": Hex(9, 9)})).battle
    assert (after.figure("B").hex, after.figure("B").held_by) == (Hex(9, 9), ("A",))


def test_a_hold_is_saved_once_and_copies_are_free_of_it(tmp_path):
    state = hold(grip={"pins": True, "at": "neck"}, b_state=LYING)
    for name in ("hold.json", "hold.hexbattle"):
        save_battle(tmp_path / name, Saved(state, ()))
        assert load_battle(tmp_path / name).battle == state
    assert "held_by" not in (tmp_path / "hold.json").read_text("utf-8")
    copied = committed(state, placing.duplicate(state, ["A", "B"])).battle
    assert [one.is_in_hold for one in copied.figures] == [True, True, False, False]


@pytest.mark.parametrize(
    "state", [{"grip": {"target": "nobody"}}, {"grip": {"target": "A"}}, {"held_by": ["B"]}]
)
def test_a_file_cannot_give_a_hold_with_nobody(state):
    assert not duel(PLAIN, PLAIN, a_state=state).figure("A").is_in_hold


def test_two_holders_must_be_broken_from_one_by_one():
    grip = {"grip": {"target": "B"}}
    state = battle(
        *(figure(n, HOLD, character=PLAIN, **grip) for n in "AC"), figure("B", HOLD, "foes", PLAIN)
    )
    assert [entry.target for entry in BreakFree.offered(state, state.figure("B"))] == ["A", "C"]
    after = tried(state, BreakFree("B", "C"), contest=3, resist=16).change.battle
    assert after.figure("B").held_by == ("A",)
    assert committed(state, Change(Msg("Rename"), state)).battle is state


@pytest.mark.parametrize(
    ("more", "holder"),
    [
        ({}, Takedown),
        ({"b_state": LYING}, Pin),
        ({"grip": {"at": "neck"}}, Strangle),
        ({"b_state": {"unconscious": True, **LYING}}, LetGo),
    ],
)
def test_the_holders_next_step(more, holder):
    state = hold(**more)
    assert next_action(state, state.figure("A")) == holder("A", "B")


@pytest.mark.parametrize("pins", [False, True])
def test_the_next_step_of_the_held_is_to_break_free(pins):
    state = hold(grip={"pins": pins}, b_state=LYING).but(turn="B")
    assert next_action(state, state.figure("B")) == BreakFree("B", "A")


# Attacks from outside


def beset(**more):
    """C stands beside the hold with Broadsword-14."""
    sword = {"weapons": [weapon("Club", "1d cr")], "skills": {"Club": 14}}
    return hold(others=[figure("C", [2, 6], "party", sword)], **more)


@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_an_attack_from_outside_is_at_minus_2_on_either(edition):
    state = beset(edition=edition)
    assert [judged(state, "C", on).skill.total for on in "AB"] == [12, 12]
    assert "entangled" not in judged(state, "A", "B").skill.modifiers


@pytest.mark.parametrize(
    ("modifier", "again", "lost"), [(0, 9, 3), (0, 10, 0), (-5, 7, 3), (-5, 8, 0), (0, 18, 0)]
)
def test_a_miss_is_rolled_again_against_the_other_at_9_at_most(modifier, again, lost):
    done = fight(beset(), {"attack": [13, again], "damage": 3}, "C", "B", modifier=modifier, defense="none")
    assert (done.landing.result, done.injury, done.target.lost) == ("miss", 0, 0)
    assert done.battle.figure("A").lost == lost and done.attacker.held
    assert [event.target.id for event in done.change.events] == ["B", "A"]


@pytest.mark.parametrize("rolls", [{"attack": 18}, {"attack": 8, "defense": 5}, {"attack": 8}])
def test_nothing_but_a_plain_miss_is_rolled_again(rolls):
    assert len(fight(beset(), rolls | {"damage": 1}, "C", "B").change.events) == 1


def test_the_other_defends_and_a_stray_arrow_is_spent_once():
    archer = {"weapons": [BOW | {"ammo": 5}], "skills": {"Bow": 16}}
    state = hold(others=[figure("C", [0, 6], "party", archer)])
    done = fight(state, {"attack": [15, 8], "defense": 5}, "C", "B")
    assert (done.change.events[1].headline.result, done.attacker.held[0].ammo) == ("defended", 4)


def test_a_hidden_figure_is_not_in_the_way_of_a_blow():
    state = beset(a_state={"hidden": True})
    assert judged(state, "C", "B").skill.total == 14
    assert len(fight(state, {"attack": 15}, "C", "B").change.events) == 1


@pytest.mark.parametrize(("contest", "resist", "winner"), [(6, 12, "A"), (12, 6, "B")])
def test_the_players_cannot_work_out_a_foes_score_from_the_margin(contest, resist, winner):
    def told(state):
        done = tried(state, Takedown("A", "B"), contest=contest, resist=resist)
        return details(witnessed(state, done.change).events[0].seen)

    state = hold()
    assert f"{winner} wins" in told(state)
    assert f"{winner} wins by 6" in told(state.but(sight=state.sight.but(show_numbers=True)))
