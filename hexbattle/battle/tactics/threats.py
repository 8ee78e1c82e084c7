"""What the foes nearby can do to a figure before its next turn, with and without its defenses."""

from typing import NamedTuple

from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance
from hexbattle.battle.tactics.arms import arms_of
from hexbattle.battle.tactics.outlook import Outlook
from hexbattle.battle.tactics.ratings import ratings
from hexbattle.battle.tactics.stances import as_attacker, as_rested_target
from hexbattle.memo import by_identities, once
from hexbattle.rules import derived
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import shared_situation

_FOES_FEARED = 3
_BUSY = 0.4  # the chance that it comes for this figure when another is nearer to it
_RECOVERS = 0.45  # the chance that a stunned foe recovers in time to strike


class _Threat(NamedTuple):
    foe: str  # its id
    guarded: float
    exposed: float


class Danger:
    """In the shares that `worth` counts in. It is worked out when it is first asked for."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook

    @once
    def _threats(self) -> list[_Threat]:
        found = (_threat(self._outlook, foe) for foe in self._outlook.foes[:_FOES_FEARED])
        return [threat for threat in found if threat]

    @once
    def guarded(self) -> float:
        return sum(threat.guarded for threat in self._threats)

    def exposed(self, target: Figure, worth: float) -> float:
        """After an All-Out Attack of that worth, which may leave its target unable to answer."""
        total = self.guarded
        for foe, guarded, exposed in self._threats:
            total += max(0, exposed - guarded) * (1 - worth if foe == target.id else 1)
        return total


def _threat(outlook: Outlook, foe: Figure) -> _Threat | None:
    """A weapon that is not ready is no threat for a turn."""
    figure, rules = outlook.figure, outlook.battle.rules
    if not foe.takes_turns or (foe.stunned and not rules.book.stun_ends_at_start):
        return None
    apart, (reach, lunge) = distance(figure, foe), _melee_range(foe, rules)
    yards = reach if apart <= lunge else apart
    fighters = as_attacker(foe, figure.id, rules), as_rested_target(figure, rules)
    possible = ratings(*fighters, rules, shared_situation(yards), True)
    if not possible:
        return None
    chance = (_RECOVERS if foe.stunned else 1) * (1 + foe.character.trait_level("extra_attack"))
    if apart > 1 and any(ally.is_fighting and distance(ally, foe) < apart for ally in outlook.allies):
        chance *= _BUSY
    guarded, exposed = max([one.guarded.worth for one in possible]), max([one.undefended for one in possible])
    return _Threat(foe.id, chance * guarded, chance * exposed)


@by_identities(64)
def _melee_range(foe: Figure, rules: RuleSet) -> tuple[int, int]:
    """In melee, standing still and after its Move. Both are -1 if it has no melee blow ready."""
    distances = arms_of(foe, rules).distances
    return (max(distances), max(distances) + derived.move(foe, rules)) if distances else (-1, -1)
