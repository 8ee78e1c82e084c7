"""Playing a figure's turn by its tactic, and a fight to its end."""

from collections.abc import Iterator
from typing import NamedTuple

from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.actions.maneuvers import AllOutDefense
from hexbattle.battle.actions.moving import Move, UseDoor
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event
from hexbattle.battle.fight.turns import keep_turning, pass_turn, set_setup
from hexbattle.battle.figure import BYSTANDERS, Figure
from hexbattle.battle.tactics.duties import duties, ending
from hexbattle.battle.tactics.listing import TACTICS
from hexbattle.battle.tactics.outlook import Outlook, Plan, Plans, is_spotted
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem
from hexbattle.rules.table import Question, Table

MOST_ACTIONS = 12  # in one turn; free ones, such as a Fast-Draw, could otherwise go on for ever


def is_over(battle: Battle) -> bool:
    """Whether fewer than two sides are left. It is asked after every action, so it stops at the second."""
    first = BYSTANDERS
    for figure in battle.figures:
        if figure.side != first and figure.side != BYSTANDERS and figure.is_fighting:
            if first != BYSTANDERS:
                return False
            first = figure.side
    return True


def winner(battle: Battle) -> str | None:
    """The only side that has a figure left in the fight."""
    sides = {figure.side for figure in battle.figures if figure.is_fighting} - {BYSTANDERS}
    return sides.pop() if len(sides) == 1 else None


class Decision(NamedTuple):
    battle: Battle  # to carry the plan out in: the figure has noted there what it sees
    plan: Plan


def decision(battle: Battle, at_the_table: bool = True) -> Decision:
    """The next step of the current figure's turn, for those who play it one action at a time."""
    outlook = _looked(battle, at_the_table)
    allowed = (plan for plan in _plans(outlook) if not plan.action.why_not(outlook.battle))
    return Decision(outlook.battle, next(allowed))


def foreseen(battle: Battle) -> list[Decision]:
    """The current figure's turn at the table, as far as the first action that needs dice.

    The ending of the turn is in it only if nothing comes before.
    """
    turn, steps = battle.turn, [decision(battle)]
    while len(steps) < MOST_ACTIONS and not isinstance(steps[-1].plan.action, EndTurn):
        try:
            battle = steps[-1].plan.action.perform(steps[-1].battle, _Diceless()).change.battle
        except _DiceNeeded:
            break
        if battle.turn != turn or isinstance((step := decision(battle)).plan.action, EndTurn):
            break
        steps.append(step)
    return steps


class _DiceNeeded(Exception):
    pass


class _Diceless(Table):
    def total(self, question: Question) -> int:
        raise _DiceNeeded


class Turn(NamedTuple):
    change: Change  # the whole of it, as one step of undo
    plans: tuple[Plan, ...]  # that were carried out, the ending aside

    @property
    def is_idle(self) -> bool:
        return all(type(plan.action) is AllOutDefense for plan in self.plans)


def play_turn(battle: Battle, table: Table, at_the_table: bool = True) -> Turn:
    """Plays what is left of the current turn, and begins the next unless the fight is over.

    It is pure, so the window can run it again after each roll that a player makes.
    """
    figure = battle.current
    if figure is None:
        raise Problem(Msg("Nobody is left to take a turn."))
    done: list[Plan] = []
    changes: list[Change] = []
    is_decided = False
    for _ in range(MOST_ACTIONS):
        outlook = _looked(battle, at_the_table, not done or type(done[-1].action) in (Move, UseDoor))
        plan, change = _first_allowed(outlook, table)
        battle = change.battle if change else outlook.battle
        if change is None:
            break
        done.append(plan)
        changes.append(change)
        if (is_decided := is_over(battle)) or battle.turn != figure.id:
            break
    more: tuple[Event, ...] = ()
    if battle.turn == figure.id and not is_decided:
        battle, more = pass_turn(battle, table, None if at_the_table and is_over(battle) else is_over)
    return Turn(_as_one(Msg("Turn of {name}", name=figure.name), battle, changes, more), tuple(done))


def turns_of(battle: Battle, table: Table, last_round: int) -> Iterator[Turn]:
    """Every figure plays, until one side is left, or `last_round` is over, or nothing more can happen."""
    idle = 0
    while not is_over(battle) and battle.round <= last_round and battle.current:
        turn = play_turn(battle, table, at_the_table=False)
        yield turn
        before, battle = battle, turn.change.battle
        idle = idle + 1 if turn.is_idle and _is_at_rest(before, battle) else 0
        if idle and idle > sum(figure.takes_turns for figure in battle.figures):
            return


def begun(battle: Battle, table: Table) -> Change:
    """The battle with the fight under way, even if it was in set-up mode or nobody had the turn."""
    if battle.setup:
        return set_setup(battle, False, table)
    return Change(Msg("Start the fight"), *keep_turning(battle, table))


def _is_at_rest(before: Battle, after: Battle) -> bool:
    pairs = zip(before.figures, after.figures, strict=True)
    return not any(was.hidden != now.hidden or _changes_with_time(after, now) for was, now in pairs)


def _changes_with_time(battle: Battle, figure: Figure) -> bool:
    """Whether it may faint, come to its senses, or be rid of a hindrance, though nobody does anything."""
    if not figure.takes_turns:
        return False
    hinders = (e.injury or (e.turns and (e.kind != "named" or e.move < 0)) for e in figure.effects)
    return battle.hp(figure) <= 0 or figure.stunned or any(hinders)


def _looked(battle: Battle, at_the_table: bool, has_moved: bool = True) -> Outlook:
    """The current figure's outlook, in a battle where it has noted what has come into sight."""
    if not at_the_table and has_moved:
        battle = _with_the_seen_revealed(battle)
    figure = battle.current
    assert figure
    outlook = Outlook(battle, figure, at_the_table)
    if not has_moved:
        return outlook
    sighting = outlook.sighting
    if sighting is figure.last_seen or figure.hidden or not TACTICS[figure.plays_by].takes_note(outlook):
        return outlook
    figure = figure.but(last_seen=sighting)
    return Outlook(battle.with_figures(figure), figure, at_the_table, outlook.foes)


def _with_the_seen_revealed(battle: Battle) -> Battle:
    seen = [
        f.but(hidden=False) for f in battle.figures if f.hidden and f.is_present and is_spotted(battle, f)
    ]
    return battle.with_figures(*seen) if seen else battle


def _plans(outlook: Outlook) -> Plans:
    figure = outlook.figure
    if figure.hidden:
        yield Plan(EndTurn(figure.id), Msg("it is hidden, and lies in wait"))
    yield from duties(outlook)
    yield from TACTICS[figure.plays_by].plans(outlook)
    yield ending(figure)


def _first_allowed(outlook: Outlook, table: Table) -> tuple[Plan, Change | None]:
    """With no change if it is to end the turn. An action is refused before it rolls any dice."""
    for plan in _plans(outlook):
        if type(plan.action) is EndTurn:
            return plan, None
        if outcome := plan.action.perform_if_allowed(outlook.battle, table):
            return plan, outcome.change
    raise AssertionError("the last plan is always to end the turn")


def _as_one(label: Msg, battle: Battle, changes: list[Change], last: tuple[Event, ...]) -> Change:
    events: tuple[Event, ...] = ()
    blast: tuple[Hex, ...] = ()
    paths: dict[str, tuple[Hex, ...]] = {}
    for change in changes:
        events += change.events
        blast += change.blast
        for key, path in change.paths:
            paths[key] = (*paths.get(key, path[:1]), *path[1:])
    return Change(label, battle, events + last, tuple(paths.items()), blast)
