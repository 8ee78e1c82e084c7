from hexbattle.battle.fight.ending import end_fight, gather_weapons, hand_over
from hexbattle.battle.fight.turns import end_turn
from hexbattle.rules.conditions import conditions
from hexbattle.rules.table import Table
from hexbattle.text.events import details, headline
from tests.support.battles import AXE, KNIFE, battle, duel, figure, twin


def test_what_passes_is_cleared_and_wounds_stay():
    state = {
        "hp": 6,
        "fatigue": 2,
        "stunned": True,
        "surprised": True,
        "shock": 7,
        "posture": "lying",
        "maneuver": "all_out_attack",
        "aim": {"target": "B", "amount": 2},
        "gear": [{"weapon": "w1", "held": True, "readies": 1}],
    }
    after = end_fight(duel(twin(AXE), a_state=state)).battle
    fighter = after.figure("A")
    assert conditions(fighter, after.rules) == () and (fighter.lost, fighter.fatigue) == (7, 2)


def test_only_lasting_effects_outlive_the_fight():
    effects = [
        {"name": "Haste", "turns": 3},
        {"name": "Burning", "for_fight": True},
        {"kind": "off_balance"},
        {"name": "Curse"},
        {"kind": "crippled", "limb": "foot"},
    ]
    fighter = end_fight(duel(a_state={"effects": effects, "posture": "lying"})).battle.figure("A")
    assert [effect.name or effect.limb for effect in fighter.effects] == ["Curse", "foot"]
    assert fighter.posture == "lying"


def test_the_wounds_are_logged():
    figures = figure("A", [2, 6]), figure("B", [3, 6], hp=-2, unconscious=True), figure("C", [4, 6], hp=9)
    (event,) = end_fight(battle(*figures, round=3)).events
    assert headline(event) == "The fight ends after 3 rounds"
    assert details(event) == ["B: HP −2 of 13, unconscious", "C: HP 9 of 13"]


def test_the_next_fight_starts_afresh():
    after = end_fight(duel().but(round=4, turn="B", acted=("A",))).battle
    assert after.setup and after.current is None
    again = end_turn(after, Table()).battle
    assert (again.round, again.turn) == (1, "A")


def test_only_owners_who_are_up_take_their_weapons_back():
    figures = (
        figure("A", [2, 6], gear=[]),
        figure("B", [3, 6], "foes", unconscious=True),
        figure("C", [4, 6], "foes", status="surrendered"),
    )
    lying = (AXE, "A"), (KNIFE, "A"), (AXE, "B"), (AXE, "C"), (AXE, "gone")
    fight = battle(*figures, dropped=[{"weapon": w, "hex": [9, 9], "owner": owner} for w, owner in lying])
    change = gather_weapons(fight)
    owner = change.battle.figure("A")
    assert [weapon.name for weapon in owner.character.weapons] == ["Broadsword", "Axe", "Large knife"]
    assert [weapon.name for weapon in owner.held] == ["Axe"] and len(change.events) == 2
    assert [dropped.owner for dropped in change.battle.dropped] == ["B", "C", "gone"]


def test_loot_is_stowed_when_the_hands_are_full():
    fight = battle(figure("A", [2, 6]), dropped=[{"weapon": AXE, "hex": [9, 9]}])
    after = hand_over(fight, fight.dropped[0], "A").battle
    assert [weapon.name for weapon in after.figure("A").held] == ["Broadsword"]
    assert after.figure("A").character.weapons[-1].name == "Axe" and after.dropped == ()
