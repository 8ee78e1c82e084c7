"""`hexbattle act`: performs any action of the list. Its flags come from the actions' own choices."""

import argparse
from dataclasses import replace

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.bodily import Slam
from hexbattle.battle.actions.choices import Amount, Choice, OneOf, Value
from hexbattle.battle.actions.falls import Jump
from hexbattle.battle.actions.holds import Grapple
from hexbattle.battle.actions.listing import KINDS, aimed
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.cli.choices import add_force, add_orders, read_orders
from hexbattle.cli.figures import report_figures
from hexbattle.cli.output import answer
from hexbattle.cli.playing import add_dice, read_table, save_if_asked, story
from hexbattle.cli.reading import read_battle
from hexbattle.cli.words import matching, named_figure, read_amount, read_hex
from hexbattle.messages import Msg, Problem, Term
from hexbattle.text import tr

# Like a roll that is not needed, the target's defense is ignored where it has none.
_MAY_BE_UNUSED = ("defense", "second_defense", "retreat")
_SWITCH_WORDS = {"yes": True, "no": False}
# A figure's steps count only in its own turn, so it borrows the turn for these.
_WALKING = (Move, Jump, Slam, Grapple)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("action", metavar="ACTION", help=", ".join(kind.key for kind in KINDS))
    add("--figure", required=True, metavar="NAME")
    add("--target", metavar="NAME", help=tr("default: the likeliest one"))
    add("--hex", metavar="Q,R")
    attack_keys = add_orders(parser)
    add_force(parser)
    for key in _choice_keys():
        if key not in attack_keys:
            users = ", ".join(kind.key for kind in KINDS if key in kind.choice_keys())
            add(_flag(key), nargs="?", const="yes", help=tr("for {actions}", actions=users))
    add_dice(parser)
    parser.set_defaults(attack_keys=attack_keys)


def run(args: argparse.Namespace) -> None:
    table, saved = read_table(args), read_battle(args)
    figure = named_figure(saved.battle, args.figure)
    kind = _read_kind(args.action)
    battle = _free_to_act(saved.battle, figure, kind)
    action = _read_action(battle, battle.figure(figure.id), kind, args)
    outcome = action.perform(battle, table, args.force, any_turn=True)
    after = _with_turn_as_it_was(outcome.change.battle, battle, saved.battle, figure)
    outcome = replace(outcome, change=replace(outcome.change, battle=after))
    save_if_asked(args, saved, outcome.change)
    report = {
        "result": outcome.result,
        "skill": outcome.skill,
        "figures": report_figures(outcome.change.battle),
    }
    answer(args, report, lambda: story(outcome.change))


def _free_to_act(battle: Battle, figure: Figure, kind: type[Action]) -> Battle:
    """Here it does not matter whose turn it is, or whether the figure has acted."""
    battle = battle.with_figures(figure.but(has_acted=False))
    return battle.but(turn=figure.id) if battle.turn and kind in _WALKING else battle


def _with_turn_as_it_was(after: Battle, freed: Battle, before: Battle, figure: Figure) -> Battle:
    """A borrowed turn goes back. An action that takes no time does not give the figure its maneuver back."""
    if (after.round, after.turn) != (freed.round, freed.turn):
        return after
    is_borrowed = freed.turn != before.turn
    if is_borrowed or figure.has_acted:
        after = after.with_figures(after.figure(figure.id).but(has_acted=figure.has_acted))
    return after.but(turn=before.turn)


def _read_kind(word: str) -> type[Action]:
    kinds = {kind.key: kind for kind in KINDS}
    kind = kinds.get(word.casefold().replace("-", "_"))
    if kind is None:
        raise Problem(Msg("“{word}” is no action; there are: {names}", word=word, names=tuple(kinds)))
    return kind


def _read_action(battle: Battle, figure: Figure, kind: type[Action], args: argparse.Namespace) -> Action:
    """The first entry of the list that takes the flags and is allowed; or else the first that takes them."""
    urgent = kind.urgent(battle, figure)
    entries = [*([urgent] if urgent else []), *kind.offered(battle, figure)] or [kind(figure.id)]
    fitting, problems = [], []
    for entry in entries:
        try:
            fitting.append(_filled(battle, entry, args))
        except Problem as problem:
            problems.append(problem)
    if not fitting:
        raise problems[0]
    return next((action for action in fitting if not action.why_not(battle, any_turn=True)), fitting[0])


def _filled(battle: Battle, action: Action, args: argparse.Namespace) -> Action:
    """With the target and the choices that the flags give."""
    if args.target is not None:
        action = action.at_figure(named_figure(battle, args.target).id)
    if args.hex is not None:
        action = replace(action, hex=read_hex(args.hex))
    words = {key: getattr(args, key) for key in (*args.attack_keys, *_choice_keys())}
    given = {key: word for key, word in words.items() if word or word == ""}
    if isinstance(action, Attack):
        return _with_orders(battle, action, args, given)

    while choice := next((c for c in aimed(battle, action).choices(battle) if c.key in given), None):
        action = action.choose(battle, choice.key, _value(choice, given.pop(choice.key)))
    action = aimed(battle, action)
    _refuse_unused(battle, action, [key for key in given if key not in _MAY_BE_UNUSED])
    return action


def _with_orders(
    battle: Battle, attack: Action, args: argparse.Namespace, given: dict[str, object]
) -> Action:
    attack = aimed(battle, attack)
    _refuse_unused(battle, attack, [key for key in given if key not in args.attack_keys])
    if attack.target is None:
        return attack
    orders = read_orders(battle, attack.actor(battle), attack.subject(battle), args)
    return Attack(attack.figure, attack.target, orders=orders)


def _refuse_unused(battle: Battle, action: Action, keys: list[str]) -> None:
    if action.hex is not None and action.target is None and action.aimed_at(battle) == "figure":
        raise Problem(_unused("hex", action))
    if keys:
        raise Problem(action.why_impossible(battle) or _unused(keys[0], action))


def _unused(key: str, action: Action) -> Msg:
    return Msg("{flag} does not apply to {action} here", flag=_flag(key), action=action.key)


def _value(choice: Choice, given: object) -> Value:
    # A flag that `attack` has too, such as --retreat, may not be text.
    flag, word = _flag(choice.key), "yes" if given is True else str(given)
    if isinstance(choice, OneOf):
        options = [option for option in choice.options if option.value is not None]
        by_name = matching(options, word, lambda option: str(option.name))
        by_name = by_name or [option for option in options if word in option.synonyms]
        if found := by_name or matching(options, word, lambda option: str(option.value)):
            return found[0].value
        names = tuple(
            str(option.name) if isinstance(option.name, Term) else option.value for option in options
        )
        raise Problem(Msg("{flag} {word}: choose one of {names}", flag=flag, word=word, names=names))
    if isinstance(choice, Amount):
        return read_amount(flag, word, choice.least, choice.most)
    if word not in _SWITCH_WORDS:
        raise Problem(
            Msg("{flag} {word}: choose one of {names}", flag=flag, word=word, names=(*_SWITCH_WORDS,))
        )
    return _SWITCH_WORDS[word]


def _choice_keys() -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for kind in KINDS for key in kind.choice_keys()))


def _flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"
