"""What a figure means to do, in a line for the GM."""

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.moving import Face, Move
from hexbattle.battle.battle import Battle
from hexbattle.battle.tactics.playing import Decision, foreseen
from hexbattle.rules.options import OPTIONS
from hexbattle.text import say, term, tr
from hexbattle.text.labels import all_out_name, capital, location_name


def intention(battle: Battle) -> tuple[str, str]:
    """The current figure's actions, and its reason for the last, to which the others lead."""
    steps = foreseen(battle)
    steps = [step for step in steps if not isinstance(step.plan.action, Face)] or steps
    return " → ".join(map(_deed, steps)), capital(say(steps[-1].plan.why))


def _deed(step: Decision) -> str:
    battle, action = step.battle, step.plan.action
    if isinstance(action, Move):
        return tr("Walk {yards} yd", yards=len(action.hexes(battle)))
    title = capital(say(action.title(battle)))
    return f"{title} ({', '.join(_details(battle, action))})" if isinstance(action, Attack) else title


def _details(battle: Battle, attack: Attack) -> list[str]:
    orders = attack.orders_in(battle)
    strike = orders.first
    details = [term(strike.weapon.name)]
    if len(strike.weapon.modes) > 1 and strike.mode.name:
        details.append(term(strike.mode.name))
    if strike.at != "torso":
        details.append(location_name(strike.at, attack.subject(battle).character.body, battle.rules))
    if orders.all_out:
        details.append(tr("All-Out, {option}", option=all_out_name(orders.all_out)))
    return details + [say(OPTIONS[name].title) for name in orders.options]
