"""Damage, hit locations and what wounds do."""

import pytest

from tests.support.battles import BOW, SPEAR, duel, twin, weapon
from tests.support.fights import after_turns, fight, judged


def blow(damage, at="torso", rolls=None, victim=None, state=None, **rules):
    """A flat amount of damage on someone with no armor and HP 13, or 12 in fourth edition."""
    battle = duel(twin(weapon("Thing", damage), skill=25), victim or twin(armor=[]), b_state=state, **rules)
    return fight(battle, rolls, at=at, force=True)


@pytest.mark.parametrize(
    ("kind", "injury"),
    [("cr", 5), ("cut", 7), ("imp", 10), ("pi-", 2), ("pi", 5), ("pi+", 7), ("pi++", 10), ("burn", 5)],
)
def test_multipliers(kind, injury):
    assert blow(f"7 {kind}", victim=twin()).injury == injury


def test_anything_that_passes_dr_injures():
    assert blow("3 pi-", victim=twin()).injury == 1


def test_dr_adds_up_and_pd_does_not():
    layers = [{"pd": 1, "dr": 1}, {"pd": 3, "dr": 4}]
    fought = blow("10 cr", victim=twin(armor=layers, dr=2), state={"effects": [{"name": "Bark", "dr": 1}]})
    assert (fought.wound.dr, fought.landing.defense) == (8, 10)


@pytest.mark.parametrize(("divisor", "dr"), [("2", 2), ("10", 0), ("0.5", 10)])
def test_armor_divisors(divisor, dr):
    assert blow(f"12({divisor}) cr", victim=twin(armor=[{"dr": 5}])).wound.dr == dr


def test_range_halves_before_a_graze_and_adds_come_first():
    battle = duel(
        twin(weapon("Gun", "3d pi", None, mode={"range": "2/50"}), skill=15), yards=3, damage="fixed"
    )
    assert fight(battle, {"attack": 15}, all_out="damage").wound.basic == 3  # 11 + 2, halved twice


THIRD = "brain brain head shield_arm weapon_hand weapon_arm torso torso torso far_leg near_leg near_leg"
FOURTH = "brain brain head near_leg near_leg weapon_arm torso torso groin shield_arm far_leg far_leg"


@pytest.mark.parametrize(
    ("edition", "table"),
    [("3e", f"{THIRD} foot foot vitals vitals"), ("4e", f"{FOURTH} weapon_hand foot neck neck")],
)
def test_random_locations(edition, table):
    victim = twin(shield="small")
    struck = [blow("1 cr", "random", {"location": n}, victim, edition=edition).wound for n in range(3, 19)]
    assert [wound.location for wound in struck] == table.split()


@pytest.mark.parametrize(
    ("total", "shield", "die", "location"),
    [
        *[(7, "small", 3, "weapon_hand"), (7, "small", 4, "shield_hand")],
        *[(6, None, 3, "weapon_arm"), (8, None, 4, "shield_arm"), (8, "small", 4, "weapon_arm")],
    ],
)
def test_a_die_picks_the_side(total, shield, die, location):
    assert (
        blow("1 cr", "random", {"location": total, "side": die}, twin(shield=shield)).wound.location
        == location
    )


@pytest.mark.parametrize(
    ("at", "kind", "third", "fourth"),
    [
        *[("brain", "cr", 4, 4), ("head", "cut", 4, 4), ("eye", "cr", 3, 12), ("eye", "imp", 12, 12)],
        *[("vitals", "imp", 9, 9), ("vitals", "pi-", 9, 9), ("vitals", "cut", 4, 4)],
        *[("neck", "cr", 3, 4), ("neck", "cut", 4, 6), ("groin", "imp", 6, 6)],
        *[
            ("near_leg", "imp", 6, 3),
            ("near_leg", "pi++", 6, 3),
            ("foot", "pi+", 4, 3),
            ("foot", "cut", 4, 4),
        ],
    ],
)
def test_locations_multiply(at, kind, third, fourth):
    assert [blow(f"3 {kind}", at, edition=edition).injury for edition in ("3e", "4e")] == [third, fourth]


def test_an_eye_slit_meets_no_armor():
    helm = twin(armor=[{"pd": 4, "dr": 7, "covers": ["brain", "head", "eyes"], "closed": True}])
    fought = fight(duel(twin(SPEAR, skill=20), helm), {"damage": 1}, at="eye_slit", defense="dodge")
    assert (fought.landing.defense, fought.injury) == (5, 8)


def test_a_sling_stone_in_the_eye_reaches_the_brain():
    sling = weapon("Sling", "2 cr", None, mode={"range": "x6/x10"})
    assert {"unconscious", "eye_blinded"} <= fight(duel(twin(sling, skill=20)), at="eye").conditions


@pytest.mark.parametrize(
    ("edition", "damage", "blinded"), [("3e", 2, False), ("3e", 3, True), ("4e", 1, True)]
)
def test_blinding_an_eye(edition, damage, blinded):
    assert ("eye_blinded" in blow(f"{damage} cr", "eye", edition=edition).conditions) == blinded


@pytest.mark.parametrize(("damage", "injury", "crippled"), [(5, 5, False), (6, 6, True), (9, 6, True)])
def test_crippling_is_not_off_by_one(damage, injury, crippled):
    fought = blow(f"{damage} cr", "weapon_arm", victim=twin(st=10, armor=[]), edition="4e")
    assert (fought.injury, "crippled" in fought.conditions) == (injury, crippled)


def test_an_eye_wound_asks_for_one_roll():
    fought = blow("2 imp", "eye", edition="4e")
    assert (fought.rolls, fought.scores["knockdown"]) == (["attack", "defense", "knockdown"], 3)


@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_shock_lasts_one_turn(edition):
    battle = after_turns(blow("3 cr", edition=edition).battle)
    assert judged(battle, "B", "A").skill.total == 11
    assert judged(after_turns(battle, 2), "B", "A").skill.total == 14


def test_shock_from_ones_own_fumble_counts_next_turn():
    battle = after_turns(fight(duel(), {"attack": 18, "fumble": 6, "damage": 1}).battle, 2)
    assert judged(battle).skill.modifiers == {"shock": -3}
    assert judged(after_turns(battle, 2)).skill.modifiers == {}


def test_a_crippled_arm_drops_its_weapon_and_the_other_cannot_block():
    victim = twin(armor=[], shield="small")
    assert blow("9 cr", "weapon_hand", victim=victim).battle.dropped[0].hex == (3, 6)
    shieldless = blow("9 cr", "shield_arm", victim=victim)
    assert shieldless.target.held
    assert "crippled" in str(judged(shieldless.battle, defense="block").refusal)


def test_a_beast_falls_on_a_crippled_foreleg():
    wolf = twin(weapon("Bite", "1d cut", natural=True), body="beast", armor=[{"dr": 1, "covers": ["legs"]}])
    fought = blow("9 cr", "weapon_arm", victim=wolf)
    assert (fought.wound.dr, fought.target.posture, fought.battle.dropped) == (1, "lying", ())


@pytest.mark.parametrize(
    ("damage", "knockdown", "marks"), [(6, 16, set()), (7, 13, {"stunned"}), (7, 14, {"stunned", "lying"})]
)
def test_major_wounds(damage, knockdown, marks):
    assert blow(f"{damage} cr", rolls={"knockdown": knockdown}).conditions - {"shock"} == marks


@pytest.mark.parametrize(("hp", "marks"), [(24, set()), (23, {"stunned"}), (15, {"stunned", "unconscious"})])
def test_the_brain_stuns_and_knocks_out(hp, marks):
    assert blow("4 cr", "brain", victim=twin(hp=hp)).conditions - {"shock", "lying"} == marks


@pytest.mark.parametrize(
    ("damage", "at", "rolls"),
    [
        *[
            ("2 cr", "brain", True),
            ("1 cr", "brain", False),
            ("1 cut", "head", True),
            ("0 cr", "head", False),
        ],
        *[("1 cr", "vitals", True), ("1 imp", "vitals", False), ("1 cr", "torso", False)],
    ],
)
def test_when_knockout_is_rolled(damage, at, rolls):
    assert ("knockout" in blow(damage, at).rolls) == rolls


@pytest.mark.parametrize(
    ("total", "marks"), [(13, set()), (14, {"stunned", "lying"}), (17, {"stunned", "lying", "unconscious"})]
)
def test_fourth_editions_one_roll(total, marks):
    fought = blow("7 cr", rolls={"knockdown": total}, edition="4e")
    assert (fought.conditions - {"shock"}, bool(fought.battle.dropped)) == (marks, bool(marks))


def test_high_pain_threshold_helps_that_roll():
    tough = twin(armor=[], traits=["high_pain_threshold"])
    assert blow("7 cr", "groin", victim=tough, edition="4e").scores["knockdown"] == 11


@pytest.mark.parametrize(
    ("edition", "hp", "damage", "checks"),
    [
        *[("3e", 0, 12, 0), ("3e", 0, 13, 1), ("3e", -13, 4, 0), ("3e", -13, 5, 1), ("3e", 0, 23, 3)],
        *[("4e", 0, 23, 1), ("4e", 0, 24, 2), ("4e", -13, 46, 3)],
    ],
)
def test_death_checks(edition, hp, damage, checks):
    fought = blow(f"{damage} cr", state={"hp": hp}, edition=edition)
    assert (fought.rolls.count("death"), fought.target.dead) == (checks, False)


def test_five_times_hp_below_zero_is_death():
    assert not blow("77 cr").target.dead
    assert blow("78 cr").target.dead


@pytest.mark.parametrize(
    ("edition", "arm", "at", "location"),
    [
        ("3e", weapon("Axe", "sw cut"), "brain", "torso"),
        ("3e", weapon("Axe", "sw cut"), "vitals", None),
        ("3e", BOW, "vitals", "torso"),
        ("3e", SPEAR, "eye", None),
        ("4e", SPEAR, "eye", "torso"),
        ("4e", SPEAR, "groin", "torso"),
        ("4e", SPEAR, "foot", None),
    ],
)
def test_a_miss_by_one(edition, arm, at, location):
    assert (
        fight(duel(twin(arm, skill=30), edition=edition), {"attack": 17}, at=at).landing.location == location
    )


@pytest.mark.parametrize(("resist", "dropped"), [(10, 0), (11, 1)])
def test_a_blow_at_the_weapon(resist, dropped):
    fought = fight(duel(), {"contest": 10, "resist": resist}, at="weapon", defense="dodge")
    assert (fought.landing.defense, fought.injury, len(fought.battle.dropped)) == (5, 0, dropped)


def test_fatigue_damage_takes_no_hp_from_the_dead():
    ground = duel(twin(weapon("Drain", "9 fat")), b_state={"dead": True, "lost": 20})
    assert fight(ground, force=True).target.lost == 20


def test_a_wound_to_the_eye_takes_no_sight_from_the_blind():
    spear = weapon("Spear", "3 cr")
    fought = fight(duel(twin(spear, skill=20), twin(traits=["blind"])), at="eye")
    assert (fought.injury, fought.target.effects) == (3, ())
