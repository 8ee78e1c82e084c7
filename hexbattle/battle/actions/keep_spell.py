"""What a caster does about a spell that it has on. Neither takes any time."""

from collections.abc import Iterable
from typing import Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.cast import SPELLS, told_cost
from hexbattle.battle.actions.choices import Choice, OneOf, Option
from hexbattle.battle.actions.outcome import Outcome
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import spells_on
from hexbattle.battle.fight.turns import with_turn
from hexbattle.battle.figure import Figure
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Term
from hexbattle.rules import derived
from hexbattle.rules.spells import SpellOn
from hexbattle.rules.table import Table


@frozen
class _AboutSpell(Action):
    spell: str = ""  # the id of one that is on

    section = SPELLS

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        listed = sorted(self.actor(battle).spells_on, key=lambda on: on.turns)
        options = tuple(Option(on.id, Term(on.name)) for on in listed)
        is_on = self._on(battle) is not None
        return (OneOf("spell", Msg("Spell"), self.spell, options, is_entry=True),) if is_on else ()

    def detail(self, battle: Battle) -> Msg | None:
        on = self._on(battle)
        names = tuple(figure.name for figure in spells_on.subjects_of(battle, on)) if on else ()
        return Msg("on: {names}", names=names) if names else None

    def obstacle(self, battle: Battle) -> Msg | None:
        return None if self._on(battle) else Msg("{name} has no such spell on", name=self.actor(battle).name)

    def chances(self, battle: Battle) -> None:
        """No dice decide it."""

    def _on(self, battle: Battle) -> SpellOn | None:
        return next((on for on in self.actor(battle).spells_on if on.id == self.spell), None)


@frozen
class Maintain(_AboutSpell):
    """The question that is put when a spell runs out."""

    answer: str = "maintain"

    key = "maintain"
    name = Msg("Maintain a spell")
    icon = "repeat"
    meaning = Msg("The spell has run out. It ends with this turn unless it is maintained.")

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id, spell=on.id) for on in spells_on.due(figure)]

    @classmethod
    def urgent(cls, battle: Battle, figure: Figure) -> Self | None:
        return next(iter(cls.offered(battle, figure)), None) if figure.spells_on else None

    def label(self, battle: Battle) -> Msg:
        on = self._on(battle)
        return Msg("Maintain {spell}", spell=Term(on.name)) if on else self.name

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        if (on := self._on(battle)) is None or on.maintain is None:
            return ()
        cost = told_cost(on.maintain, derived.fp(self.actor(battle), battle.rules), on.duration)
        return (cost, *filter(None, [self.detail(battle)]))

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        options = (Option("maintain", Msg("Keep it on")), Option("end", Msg("Let it end")))
        return (*super().choices(battle), OneOf("answer", Msg("Spell"), self.answer, options))

    def obstacle(self, battle: Battle) -> Msg | None:
        if (on := self._on(battle)) and on.maintain is None:
            return Msg("{spell} cannot be maintained", spell=Term(on.name))
        return super().obstacle(battle)

    def refusal(self, battle: Battle) -> Msg | None:
        on = self._on(battle)
        return Msg("{spell} has not run out yet", spell=Term(on.name)) if on and on.turns else None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        caster, on = self.actor(battle), self._on(battle)
        assert on
        if self.answer == "end":
            return Outcome(spells_on.end_spell(battle, caster, on))
        return Outcome(spells_on.maintain(battle, caster, on, table))


@frozen
class EndSpell(_AboutSpell):
    key = "end_spell"
    name = Msg("End a spell")
    icon = "close"
    meaning = Msg("Takes no time. Each spell that is on gives its caster −1 to cast others.")

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id, spell=on.id) for on in figure.spells_on]

    def label(self, battle: Battle) -> Msg:
        on = self._on(battle)
        return Msg("End the spell {spell}", spell=Term(on.name)) if on else self.name

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        on = self._on(battle)
        assert on
        return Outcome(with_turn(spells_on.end_spell(battle, self.actor(battle), on), table))
