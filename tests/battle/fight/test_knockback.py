import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.bodily import Shove, Slam
from hexbattle.battle.actions.holds import Grapple
from hexbattle.battle.fight import health
from hexbattle.battle.fight.aftermath import follow_through
from hexbattle.battle.fight.attacks import attack
from hexbattle.battle.fight.knockback import push_path
from hexbattle.battle.ground import barriers
from hexbattle.battle.players.view import player_view
from hexbattle.battle.players.witness import witnessed
from hexbattle.hexes import Hex
from hexbattle.rules.arms import parse_damage
from hexbattle.rules.consequences import Push
from hexbattle.rules.table import Roll
from hexbattle.text import say
from hexbattle.text.events import details, headline
from hexbattle.ui.projector.results import last_result
from tests.support.battles import battle, figure, twin, weapon
from tests.support.fights import dice, do, fight, orders


def brawl(damage="4d cr", edition="4e", victim=None, others=(), at=(3, 6), state=None, map=None, **mode):
    """A strikes B from (2, 6). B has ST 10, DX 10 and 200 HP."""
    club = weapon("Club", damage, None if "range" in mode else "C,1", mode=mode, ammo=50)
    return battle(
        figure("A", [2, 6], character=twin(club)),
        figure("B", at, "foes", {"hp": 200} | (victim or {}), **(state or {})),
        *others,
        rules={"edition": edition, "knockback": True},
        map=map,
    )


def hit(state, damage, **rolls):
    return fight(state, {"damage": damage, "balance": 4} | rolls, defense="none")


def balance_scores(change):
    facts = (fact for event in change.events for fact in event.facts)
    return [fact.score for fact in facts if isinstance(fact, Roll) and fact.key == "balance"]


@pytest.mark.parametrize(
    ("edition", "kind", "victim", "damage", "yards"),
    [
        ("4e", "cr", {}, 7, 0),
        ("4e", "cr", {}, 8, 1),
        ("4e", "cr", {}, 23, 2),
        ("4e", "cr", {"dr": 30}, 24, 3),
        ("4e", "cr", {"st": 14}, 23, 1),
        ("4e", "cr", {"st": 4}, 9, 4),
        ("4e", "cr", {"st": 3}, 5, 5),
        ("4e", "cr", {"st": 1}, 5, 5),
        ("4e", "cr", {"st": 0, "hp": 12}, 20, 2),
        ("4e", "cut", {"dr": 15}, 16, 0),
        ("4e", "cut", {"dr": 16}, 16, 2),
        ("4e", "imp", {"dr": 30}, 24, 0),
        ("4e", "burn", {}, 24, 0),
        ("3e", "cr", {"st": 3}, 7, 0),
        ("3e", "cr", {"st": 30}, 16, 2),
        ("3e", "cut", {}, 15, 1),
        ("3e", "imp", {}, 24, 0),
    ],
)
def test_the_yards_of_a_blow(edition, kind, victim, damage, yards):
    assert hit(brawl(f"4d {kind}", edition, victim), damage).target.hex == (3 + yards, 6)


def test_nothing_moves_with_the_switch_off_or_with_no_attacker():
    state = brawl()
    assert hit(state.but(rules=state.rules.but(knockback=False)), 24).target.hex == (3, 6)
    table = dice(damage=24)
    harmed = follow_through(state, health.harm(state, ["B"], parse_damage("4d cr"), "torso", table), table)
    assert harmed.battle.figure("B").hex == (3, 6)


def test_a_follow_up_adds_none():
    fought = hit(brawl(follow_up={"damage": "4d cr"}), [7, 24])
    assert (fought.target.lost, fought.target.hex) == (31, (3, 6))


@pytest.mark.parametrize(
    ("skills", "score"),
    [({}, 8), ({"Acrobatics": 13}, 11), ({"Judo": 14, "Acrobatics": 12}, 12), ({"Judo": 8}, 8)],
)
def test_balance_is_the_best_skill_less_each_yard_after_the_first(skills, score):
    state = brawl(victim={"skills": skills})
    assert hit(state, 24, balance=score).target.posture == "standing"
    fought = hit(state, 24, balance=score + 1)
    assert (fought.target.posture, balance_scores(fought.change)) == ("lying", [score])
    assert fought.change.paths == (("B", ((3, 6), (4, 6), (5, 6), (6, 6))),)


def test_one_who_lies_slides_with_no_roll():
    fought = hit(brawl(state={"posture": "lying"}), 16)
    assert (fought.target.hex, balance_scores(fought.change)) == ((5, 6), [])


@pytest.mark.parametrize(
    ("setting", "end"),
    [
        ({"map": {"terrain": {"blocked": [[5, 6]]}}}, 4),
        ({"map": {"terrain": {"blocked": [[4, 6]]}}}, 3),
        ({"map": {"terrain": {"water": [[4, 6]], "rough": [[5, 6]]}}}, 6),
        ({"map": {"walls": [{"from": [7.5, 0], "to": [7.5, 15], "kind": "window"}]}}, 4),
        ({"map": {"walls": [{"from": [7.5, 0], "to": [7.5, 15], "kind": "door", "open": True}]}}, 6),
        ({"map": {"width": 8}}, 5),
        ({"others": [figure("C", [5, 6], "foes")]}, 4),
        ({"others": [figure("C", [5, 6])]}, 4),
        ({"others": [figure("C", [5, 6], posture="kneeling")]}, 6),
        ({"others": [figure("C", [5, 6], status="fled")]}, 6),
    ],
)
def test_what_stops_it_does_not_ease_the_roll(setting, end):
    fought = hit(brawl(**setting), 24)
    assert (fought.target.hex, balance_scores(fought.change)) == ((end, 6), [8])


def test_it_goes_on_along_the_line_of_a_shot():
    assert hit(brawl(at=(6, 8), range="50/100"), 24).target.hex == (8, 9)


def test_within_one_hex_it_goes_by_the_attackers_facing():
    state = brawl(at=(2, 6))
    state = state.with_figures(state.figure("A").but(facing=5))
    assert hit(state, 16).target.hex == (2, 8)


def test_a_burst_sums_its_hits():
    fought = hit(brawl("1d cr", range="50/100", rof=3, shots=6), [6, 5, 5], attack=7)
    assert (len(fought.blows[0].wounds), fought.target.hex, balance_scores(fought.change)) == (3, (5, 6), [9])


def grenade(state, center):
    return attack(state, "A", Hex(*center), orders(state), dice(damage=24, balance=4)).change


def test_a_blast_pushes_from_its_center_and_there_by_the_throwers_facing():
    state = brawl(
        "4d cr ex", at=(14, 6), others=[figure("C", [14, 7], character={"hp": 200})], range="50/100"
    )
    after = grenade(state, (14, 7)).battle
    assert (after.figure("B").hex, after.figure("C").hex) == ((14, 5), (17, 7))


def holding(state, holder, held):
    return do(state, Grapple(holder, held), force=True, contest=3, resist=18)


@pytest.mark.parametrize(("holder", "held"), [("B", "C"), ("C", "B")])
def test_the_other_of_a_hold_goes_along_and_the_holder_falls_first(holder, held):
    others = [figure("C", [3, 6], character={"hp": 200})]
    state = holding(brawl(edition="3e", others=others, map={"terrain": {"drop": [[5, 6]]}}), holder, held)
    fought = hit(state, [24, 30, 40], attack=7)
    falls = [(e.target.id, e.headline.injury) for e in fought.change.events if e.headline.kind == "fell"]
    assert falls == [(holder, 10), (held, 20)]
    assert dict(fought.change.paths) == dict.fromkeys("BC", ((3, 6), (4, 6), (5, 6)))
    assert all(f.fallen and not f.is_in_hold for f in fought.battle.figures[1:])


def test_a_blast_moves_a_hold_once():
    state = brawl(
        "4d cr ex", at=(14, 6), others=[figure("C", [14, 6], character={"hp": 200})], range="50/100"
    )
    after = grenade(holding(state, "C", "B"), (13, 6)).battle
    assert after.figure("B").hex == after.figure("C").hex == (15, 6)


def test_a_big_figure_stops_when_any_of_it_meets_a_block():
    state = brawl(victim={"footprint": 7}, at=(4, 6), map={"terrain": {"blocked": [[6, 7]]}})
    assert hit(state, 24).target.hex == (5, 6)


def test_a_flyer_stops_over_the_drop_and_a_bridge_carries_anyone():
    drop = {"terrain": {"drop": [[4, 6], [5, 6]]}}
    flyer = hit(brawl(victim={"traits": ["flight"]}, map=drop), 24).target
    assert (flyer.hex, flyer.fallen, flyer.lost) == ((4, 6), False, 24)
    bridged = hit(brawl(map=drop | {"props": [{"kind": "bridge", "at": [7.5, 5.2]}]}), 16).target
    assert (bridged.hex, bridged.fallen) == ((5, 6), False)


def test_the_players_see_the_same_with_and_without_a_hidden_figure_in_the_way():
    def seen(*others):
        state = brawl(others=others)
        change = witnessed(state, hit(state, 24).change)
        return change.paths, [event.seen for event in change.events], player_view(change.battle).board.tokens

    assert seen(figure("C", [5, 6], "foes", hidden=True)) == seen()


def test_the_players_learn_neither_a_foes_st_nor_its_dx():
    state = brawl(map={"terrain": {"blocked": [[5, 6]]}})
    told = witnessed(state, hit(state, 24, balance=9).change).events[-1]
    assert headline(told) == "B: knockback of 3 yd, cut short at 1"
    assert details(told) == ["balance 9 vs 8: failure", "lying"]
    assert (headline(told.seen), details(told.seen)[0]) == ("B: knockback of 1 yd", "balance 9: failure")


def test_the_projector_tells_knockback_with_its_blow_and_a_fall_as_a_fall():
    def plate(**map):
        state = brawl(map=map)
        return last_result(
            event.seen for event in reversed(witnessed(state, hit(state, [16, 60]).change).events)
        )

    assert (plate().outcome, plate().details[-1]) == ("−16", "B: knockback of 2 yd, balance 4: success")
    fall = plate(terrain={"drop": [[4, 6]]})
    assert fall.details[0] == "falls 10 yd"
    assert fall.details[-1].startswith("A → B") and "16" in fall.details[-1]


def test_the_card_is_warned_only_of_a_drop_that_the_blow_can_reach():
    def warning(kind, q, **setting):
        found = kind("A", "B").warning(brawl(map={"terrain": {"drop": [[q, 6]]}}, **setting))
        return found and say(found)

    assert warning(Attack, 6) == "Knockback of 3 yd sends B over the edge."
    assert warning(Shove, 4) == warning(Slam, 4, edition="3e") == "Knockback of 1 yd sends B over the edge."
    assert warning(Attack, 7) is warning(Attack, 4, damage="4d imp") is warning(Shove, 6) is None
    assert warning(Attack, 4, victim={"traits": ["flight"]}) is None


PLACES = st.tuples(st.integers(0, 8), st.integers(2, 10))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(PLACES, st.integers(1, 12), st.lists(PLACES, max_size=12), st.lists(PLACES, max_size=12))
def test_a_push_goes_hex_by_hex_ever_farther_and_ends_at_the_first_drop(start, yards, blocked, drop):
    terrain = {"blocked": [h for h in blocked if h != start], "drop": [h for h in drop if h != start]}
    state = brawl(at=start, map={"terrain": terrain})
    path = push_path(state, Push("B", "A", yards))
    near = Hex(2, 6).distance(path[0])
    assert [Hex(2, 6).distance(place) for place in path] == list(range(near, near + len(path)))
    assert len(path) <= yards + 1 and all(map(state.map.has, path))
    assert not any(barriers.is_impassable(state.map, place) for place in path[:-1])
    assert path[-1] not in state.map.terrain.blocked


def test_the_warning_of_a_drop_counts_every_pellet():
    cliff = {"terrain": {"drop": [[11, 6]]}}
    shot = brawl("1d cr", at=(8, 6), map=cliff, range="40/800", rof="1x9", rcl=1, shots=5)
    assert say(Attack("A", "B").warning(shot)) == "Knockback of 3 yd sends B over the edge."
