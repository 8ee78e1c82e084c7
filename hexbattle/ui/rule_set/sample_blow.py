"""The blow on which the editor shows what a house rule does."""

from typing import get_args

from hexbattle.frozen import frozen
from hexbattle.messages import Problem
from hexbattle.rules.arms import Damage
from hexbattle.rules.attack import judge
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Cover
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.locations import Aim, locations
from hexbattle.rules.odds import Odds, odds
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Orders, Situation, Strike

_ATTRIBUTES = {"st": 12, "dx": 12, "iq": 12, "ht": 12}


@frozen
class SampleBlow:
    damage: Damage
    skill: int
    dr: int
    at: Aim

    def odds(self, rules: RuleSet) -> Odds:
        """Raises a Problem if these rules forbid the blow."""
        weapon = {"name": "Weapon", "skill": "Weapon", "modes": [{"damage": self.damage, "reach": "1"}]}
        sheet = Character.model_validate(
            _ATTRIBUTES | {"skills": {"Weapon": self.skill}, "weapons": [weapon]}
        )
        attacker, held = Fighter(id="attacker", name="A", character=sheet), sheet.weapons[0]
        strike = Strike(held, held.modes[0], self.at, defense="dodge")
        blow = judge(attacker, _target(self.dr), Situation(), Orders(strike), rules)
        if blow.refusal:
            raise Problem(blow.refusal)
        return odds(blow)


def sample_aims(rules: RuleSet) -> list[Aim]:
    places = locations(_target(0), rules)
    return [*places, "random"] if len(places) > 1 else [*places]


def _target(dr: int) -> Fighter:
    armor = {"name": "Armor", "pd": 2, "dr": dr, "covers": get_args(Cover)}
    return Fighter(
        id="target", name="B", character=Character.model_validate(_ATTRIBUTES | {"armor": [armor]})
    )
