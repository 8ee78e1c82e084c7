"""A blow is judged from a part of each fighter, and remembered. That must change no answer."""

from itertools import product

import pytest

from hexbattle.rules import attack
from hexbattle.rules.aspects import attacking, defending
from hexbattle.rules.effects import Effect
from hexbattle.rules.fighter import Focus, Grip
from hexbattle.rules.options import OPTIONS
from hexbattle.rules.situation import Orders, Situation, Strike
from tests.support.battles import BOW, SWORD, duel, twin

STATES = [
    {},
    *({flag: True} for flag in ("stunned", "unconscious", "dead", "surprised", "fallen", "pinned")),
    *({focus: Focus(target="B", amount=2)} for focus in ("aim", "evaluate", "feint")),
    *({"effects": (Effect(kind=kind),)} for kind in ("dazed", "off_balance", "blinded")),
    {"effects": (Effect(kind="crippled", limb="shield_arm"), Effect(name="Hex", attack=-1, defense=-2))},
    {"lost": 9},
    {"fatigue": 9},
    {"shock": 7},
    {"shock": 7, "shock_doubled": True},
    {"posture": "lying"},
    {"maneuver": "all_out_attack"},
    {"maneuver": "all_out_defense"},
    {"maneuver": "all_out_defense", "guard": "dodge"},
    {"blocks": 1, "parries": 1},
    {"retreated": True, "retreated_from": "A"},
    {"has_tumbled": True},
    {"held_by": ("C",)},
    {"grip": Grip(target="C")},
    {"shield_ready": False},
    {"gear": ()},
]


@pytest.mark.parametrize(("edition", "arm"), list(product(("3e", "4e"), (SWORD, BOW))))
def test_the_parts_give_the_blow_that_the_whole_fighters_do(monkeypatch, edition, arm):
    scene = duel(twin(arm), twin(SWORD, shield="medium", skills={"Acrobatics": 12}), edition=edition)
    attacker, target = scene.figures
    weapon, situation = attacker.held[0], Situation()
    strikes = [Strike(weapon, weapon.modes[0], at, retreat=True) for at in ("torso", "eye", "weapon")]
    orders = [*map(Orders, strikes), *(Orders(strikes[0], options={name: 1}) for name in OPTIONS)]
    pairs = [(attacker.but(**state), target) for state in STATES]
    pairs += [(attacker, target.but(**state)) for state in STATES]

    def blows():
        cases = product(pairs, orders, (0, 1))
        return [attack.judge(*pair, situation, one, scene.rules, index=index) for pair, one, index in cases]

    from_parts = blows()
    for name in ("attacking", "defending", "outline"):
        monkeypatch.setattr(attack, name, lambda fighter: fighter.but())
    assert blows() == from_parts


def test_fighters_that_differ_in_nothing_that_counts_have_one_aspect():
    fighter = duel(twin(SWORD), twin(SWORD)).figures[0]
    assert attacking(fighter.but(lost=3)) is attacking(fighter) is not attacking(fighter.but(shock=3))
    assert defending(fighter.but(shock=3)) is defending(fighter) is not defending(fighter.but(blocks=1))


def test_a_rule_that_reads_an_unlisted_field_fails_and_is_not_given_a_default():
    with pytest.raises(AttributeError, match="lost"):
        _ = attacking(duel(twin(SWORD), twin(SWORD)).figures[0]).lost
