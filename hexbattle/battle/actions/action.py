"""An action is a value: it can say why it is refused, give its exact odds, and be performed with a table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from typing import Any, ClassVar, Literal, Self

from hexbattle.battle.actions.choices import Choice, Value
from hexbattle.battle.actions.outcome import Chances, Outcome, chances_of
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight.aftermath import follow_through
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.fight.holding import with_holds_kept
from hexbattle.battle.fight.maneuvers import begin, why_not_maneuver, why_not_turn
from hexbattle.battle.figure import Figure
from hexbattle.battle.holds import has_holds
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem, Refusal
from hexbattle.rules.fighter import Maneuver
from hexbattle.rules.score import Score
from hexbattle.rules.table import Roll, Table

AimedAt = Literal["nothing", "figure", "hex", "figure_or_hex"]


@frozen
class Action(ABC):
    """A subclass is a frozen dataclass whose own fields are its choices, each with a default.

    It must give `key`, `name`, `icon` and `carry_out`. The rest have defaults to override as needed.
    An action holds ids and no battle, so the card can keep it while the battle changes.
    """

    figure: str  # the id of the one who acts
    target: str | None = None  # a figure's id
    hex: Hex | None = None

    key: ClassVar[str]  # its word in `hexbattle act`
    name: ClassVar[Msg]
    icon: ClassVar[str]  # a file of assets/icons, without the suffix
    meaning: ClassVar[Msg | None] = None  # a sentence for the tooltip
    aims_at: ClassVar[AimedAt] = "nothing"
    maneuver: ClassVar[Maneuver | None] = None  # the one that it spends the turn on; None takes no time
    section: ClassVar[Msg | None] = None  # the heading that the list puts it under

    # What the list offers.

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        """Its entries in this figure's list, not yet aimed: none, one, or one for each weapon or spell."""
        return [cls(figure.id)]

    @classmethod
    def urgent(cls, battle: Battle, figure: Figure) -> Self | None:
        """The entry that this figure should take before it thinks of attacking, if there is one."""
        return None

    def label(self, battle: Battle) -> Msg:
        """Its entry's words, without the target."""
        return self.name

    def title(self, battle: Battle) -> Msg:
        """The label, with the target if it has one."""
        target = battle.find(self.target)
        if target is None:
            return self.label(battle)
        return Msg("{action}: {name}", action=self.label(battle), name=target.name)

    def detail(self, battle: Battle) -> Msg | None:
        """A second line for its entry, such as a spell's level and cost."""
        return None

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        """What the card says of it as it is now chosen, before the dice."""
        return ()

    def score(self, battle: Battle) -> Score | None:
        """What its first roll is against, for the card to spell out."""
        return None

    def picture(self) -> str:
        """The icon of this entry, where entries of one class differ."""
        return self.icon

    def other_names(self) -> tuple[Msg, ...]:
        """What a search finds this entry by, beside its title."""
        return (self.name,)

    # Its target and its choices.

    def aimed_at(self, battle: Battle) -> AimedAt:
        """Override this where it depends on a choice, as a spell's does."""
        return self.aims_at

    def targets(self, battle: Battle) -> list[Figure]:
        """The figures that it would be aimed at, the likeliest first. The GM may pick any other."""
        return foes_by_distance(battle, battle.figure(self.figure))

    def asks_for_target(self, battle: Battle) -> bool:
        """Whether the card must open for the GM to aim it, even when no die is rolled this turn."""
        return False

    def at_figure(self, target: str) -> Self:
        return replace(self, target=target, hex=None)

    def at_hex(self, place: Hex) -> Self:
        return replace(self, target=None, hex=place)

    @classmethod
    def choice_keys(cls) -> tuple[str, ...]:
        """Every key that `choices` can have. They are the flags of `act`."""
        return tuple(field.name for field in fields(cls)[len(fields(Action)) :])

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        """Those that apply now. A choice comes before the ones that depend on it."""
        return ()

    def choose(self, battle: Battle, key: str, value: Value) -> Self:
        changes: dict[str, Any] = {key: value}
        return replace(self, **changes)

    def hexes(self, battle: Battle) -> Collection[Hex]:
        """Those that it will affect, such as a path or a blast, for a preview on the map."""
        return () if self.hex is None else (self.hex,)

    def warning(self, battle: Battle) -> Msg | None:
        """What the GM should know before the roll, though it refuses nothing: a drop, for one."""
        return None

    # Why not.

    def why_not(self, battle: Battle, any_turn: bool = False) -> Msg | None:
        """The first reason against it. With `any_turn` it does not matter whose turn it is."""
        return (
            self._why_unaimed(battle)
            or self.obstacle(battle)
            or (None if any_turn else self.why_not_now(battle))
            or self._why_not_maneuver(battle)
            or self.refusal(battle)
        )

    def why_impossible(self, battle: Battle) -> Msg | None:
        """The reason that the GM cannot overrule, if there is one."""
        return self._why_unaimed(battle) or self.obstacle(battle)

    def obstacle(self, battle: Battle) -> Msg | None:
        """Override: why it makes no sense even if the GM insists. It has its target when this is asked."""
        return None

    def refusal(self, battle: Battle) -> Msg | None:
        """Override: why its own rules refuse it. The turn, stunning and steps taken are checked already."""
        return None

    def why_not_now(self, battle: Battle) -> Msg | None:
        """A maneuver waits for the figure's turn, and a figure takes one a turn."""
        return why_not_turn(battle, battle.figure(self.figure)) if self.maneuver else None

    def preparation(self, battle: Battle) -> Action | None:
        """What the figure has to do first, such as drawing the weapon or walking up to the foe."""
        return None

    # Doing it.

    def perform(self, battle: Battle, table: Table, force: bool = False, any_turn: bool = False) -> Outcome:
        """Raises a Refusal unless `force`, and a Problem if it cannot be done at all."""
        if reason := self.why_impossible(battle):
            raise Problem(reason)
        if not force and (reason := self.why_not(battle, any_turn)):
            raise Refusal(reason)
        return self._done(battle, table, force)

    def perform_if_allowed(self, battle: Battle, table: Table) -> Outcome | None:
        """None, with no die rolled, if the rules do not allow it now."""
        return None if self.why_not(battle) else self._done(battle, table, force=False)

    def _done(self, battle: Battle, table: Table, force: bool) -> Outcome:
        outcome = self.carry_out(battle, table, force)
        change = follow_through(battle, outcome.change, table)
        if has_holds(battle.figures):
            change = with_holds_kept(battle, change)
        skill = _first_score(change, self.figure) if outcome.skill is None else outcome.skill
        is_same = change is outcome.change and skill == outcome.skill
        return outcome if is_same else Outcome(change, outcome.result, skill)

    @abstractmethod
    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        """Does it without judging it. It must be pure, since the card runs it again after each roll."""

    def odds(self, battle: Battle) -> Chances | None:
        """Exact, and as if any refusal were overruled. None if it is impossible or no dice decide it."""
        return None if self.why_impossible(battle) else self.chances(battle)

    def chances(self, battle: Battle) -> Chances | None:
        """Walks every branch of `carry_out`. Override it to walk only the rolls that settle the result."""
        return chances_of(lambda table: self.carry_out(battle, table, True).result)

    def actor(self, battle: Battle) -> Figure:
        return battle.figure(self.figure)

    def begun(self, battle: Battle) -> Figure:
        """The actor, having spent its turn on `maneuver`. `carry_out` starts from this."""
        assert self.maneuver
        return begin(battle, self.actor(battle), self.maneuver)

    def subject(self, battle: Battle) -> Figure:
        """The figure that it is aimed at."""
        assert self.target is not None
        return battle.figure(self.target)

    def _why_unaimed(self, battle: Battle) -> Msg | None:
        aimed_at = self.aimed_at(battle)
        if aimed_at == "nothing":
            return None
        if self.hex is not None and aimed_at != "figure":
            return None if battle.map.has(self.hex) else Msg("That is off the map")
        if aimed_at == "hex":
            return Msg("choose a hex")
        return None if battle.find(self.target) else Msg("choose a target")

    def _why_not_maneuver(self, battle: Battle) -> Msg | None:
        return why_not_maneuver(battle, self.actor(battle), self.maneuver) if self.maneuver else None


def _first_score(change: Change, roller: str) -> int | None:
    for event in change.events:
        for fact in event.facts:
            if isinstance(fact, Roll) and fact.who == roller and fact.score is not None:
                return fact.score
    return None
