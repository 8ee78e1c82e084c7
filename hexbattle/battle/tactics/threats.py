"""What the foes nearby can do to a figure before its next turn, with and without its defenses."""

from typing import NamedTuple

from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance
from hexbattle.battle.tactics import blows
from hexbattle.battle.tactics.duties import ready_strikes
from hexbattle.battle.tactics.outlook import Outlook
from hexbattle.rules import derived, upkeep
from hexbattle.rules.attack import judge
from hexbattle.rules.situation import Orders, Situation, Strike

_FOES_FEARED = 3
_BUSY = 0.4  # the chance that it comes for this figure when another is nearer to it
_DAZED = 0.45  # the chance that a stunned foe recovers in time to strike


class _Threat(NamedTuple):
    foe: str  # its id
    guarded: float
    exposed: float


class Danger(NamedTuple):
    """In the shares of `worth`."""

    threats: list[_Threat]

    @property
    def guarded(self) -> float:
        return sum(threat.guarded for threat in self.threats)

    def exposed(self, target: Figure, worth: float) -> float:
        """After an All-Out Attack of that worth, which may leave its target unable to answer."""
        return sum(
            threat.guarded + (threat.exposed - threat.guarded) * (1 - worth * (threat.foe == target.id))
            for threat in self.threats
        )


def danger_to(outlook: Outlook) -> Danger:
    found = (_threat(outlook, foe) for foe in outlook.foes[:_FOES_FEARED])
    return Danger([threat for threat in found if threat])


def _threat(outlook: Outlook, foe: Figure) -> _Threat | None:
    figure, rules = outlook.figure, outlook.battle.rules
    if not foe.takes_turns or (foe.stunned and not rules.book.stun_ends_at_start):
        return None
    yards, strike = distance(figure, foe), _likeliest(outlook, foe)
    if strike is None:
        return None
    if strike.mode.reach:
        if yards > strike.mode.reach.yards[-1] + derived.move(foe, rules):
            return None
        yards = strike.mode.reach.yards[-1]
    chance = _DAZED if foe.stunned else 1
    friends = (f for f in outlook.battle.figures if f.side == figure.side and f.is_fighting)
    if any(distance(friend, foe) < distance(figure, foe) for friend in friends):
        chance *= _BUSY
    orders = Orders(Strike(strike.weapon, strike.mode, retreat=strike.mode.is_melee))
    blow = judge(foe, upkeep.rested(figure), Situation(yards), orders, rules)
    chance *= 1 + foe.character.trait_level("extra_attack")
    return _Threat(foe.id, chance * blows.guarded(blow).worth, chance * blows.undefended(blow))


def _likeliest(outlook: Outlook, foe: Figure) -> Strike | None:
    """What it last struck with, if that is ready. An unready weapon is no threat for a turn."""
    strikes = ready_strikes(foe, outlook.battle.rules)
    if habit := foe.habit:
        for strike in strikes:
            if strike.weapon.id == habit.weapon and strike.mode in strike.weapon.modes[habit.mode :][:1]:
                return strike
    return strikes[0] if strikes else None
