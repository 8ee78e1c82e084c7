"""Battles with guns and grenades."""

from collections import Counter
from fractions import Fraction

from hexbattle.battle.fight.attacks import attack
from hexbattle.hexes import Hex
from hexbattle.rules.dice import ways
from hexbattle.rules.situation import Orders, Strike
from hexbattle.rules.table import Table
from tests.support.battles import battle, figure
from tests.support.fights import dice


def gunner(skill=12, ammo=200, **mode):
    weapon = {"name": "Gun", "skill": "Guns", "ammo": ammo, "modes": [{"range": "100/1000", **mode}]}
    return {"skills": {"Guns": skill}, "weapons": [weapon]}


def dummy(dr=0, **more):
    """In fourth edition its Dodge is 8."""
    return {"hp": 100, "dr": dr, **more}


def field(sheet, *others, map=None, facing=0, **rules):
    """A at [2, 6], and foes B, C and so on. Each is a hex, or a hex, a sheet and its state."""
    crowd = [figure("A", [2, 6], "party", sheet, facing=facing)]
    for name, other in zip("BCDEFGH", others, strict=False):
        place, own, state = (*other, {})[:3] if isinstance(other[0], list) else (other, dummy(), {})
        crowd.append(figure(name, place, "foes", own, **{"facing": 3, **state}))
    return battle(*crowd, rules={"edition": "4e", **rules}, map={"width": 60, "height": 30} | (map or {}))


def orders_of(start, divers=(), all_out=None, **strike):
    weapon = start.figure("A").character.weapons[0]
    return Orders(Strike(weapon, weapon.modes[0], **{"defense": "none", **strike}), all_out, divers=divers)


def fire(start, aim="B", rolls=None, force=False, **choices):
    aim = aim if isinstance(aim, str) else Hex(*aim)
    return attack(start, "A", aim, orders_of(start, **choices), dice(**(rolls or {})), force)


def losses(done):
    return {figure.id: figure.lost for figure in done.change.battle.figures if figure.lost}


def rolled(done):
    return [fact.key for event in done.change.events for fact in event.facts if fact.kind == "roll"]


class _Open(Exception):
    pass


class _Replay(Table):
    """HT rolls change no injury, so they are not branched on."""

    def __init__(self, totals):
        super().__init__()
        self.totals = iter(totals)

    def total(self, question):
        if question.slot.key in ("knockdown", "knockout", "death", "fumble"):
            return 10
        if (total := next(self.totals, None)) is None:
            raise _Open(question.dice)
        return total


def brute_force(play, totals=(), chance=Fraction(1)):
    """Plays the real attack for every total of every roll."""
    try:
        return Counter({play(_Replay(totals)): chance})
    except _Open as asked:
        found, (dice,) = Counter(), asked.args
        for total, number in ways(dice).items():
            found.update(brute_force(play, (*totals, total), chance * Fraction(number, 6**dice)))
        return found
