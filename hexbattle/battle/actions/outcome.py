"""What comes of an action, and the chances of it beforehand."""

from collections.abc import Callable, Mapping
from dataclasses import field
from fractions import Fraction
from typing import Literal

from hexbattle.battle.events import Change
from hexbattle.frozen import frozen
from hexbattle.rules.odds import outcomes
from hexbattle.rules.table import Table

Result = Literal["success", "failure", "defended", "resisted", "casting"]


@frozen
class Outcome:
    change: Change
    result: Result = "success"
    skill: int | None = None  # the score of the figure's first roll; `Action.perform` fills it in


@frozen
class Chances:
    """Exact odds. `injury` is by points, 0 included, for an action that can wound its target."""

    results: Mapping[Result, Fraction]
    injury: Mapping[int, Fraction] | None = None
    # By id, for an action that reaches several figures. A victim's success is the chance to be affected.
    victims: Mapping[str, "Chances"] = field(default_factory=dict)

    @property
    def success(self) -> Fraction:
        return self.results.get("success", Fraction(0))

    @property
    def expected_injury(self) -> Fraction:
        return sum((points * chance for points, chance in (self.injury or {}).items()), Fraction(0))


def chances_of(procedure: Callable[[Table], Result]) -> Chances | None:
    """Walks every branch of the procedure. None if it rolls no dice."""
    weights, dice = outcomes(procedure)
    if not dice:
        return None
    return Chances({result: Fraction(weight, 6**dice) for result, weight in weights.items()})


def injury_chances(procedure: Callable[[Table], int]) -> dict[int, Fraction]:
    """The chance of each injury that the procedure can give, 0 included."""
    weights, dice = outcomes(procedure)
    return {points: Fraction(weight, 6**dice) for points, weight in sorted(({0: 0} | weights).items())}
