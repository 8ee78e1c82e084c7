"""Something that needs dice, while the dice are coming in. Nothing has happened until it is committed."""

import random
from collections.abc import Callable, Collection

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.frozen import frozen
from hexbattle.messages import Problem
from hexbattle.rules.fact import Fact
from hexbattle.rules.table import Question, Slot, Table, check_total, throw

# It is run again after every answer, so it must be pure.
Procedure = Callable[[Table], Change]
Edit = Callable[[Battle, Table], Change]
Roller = Callable[[Question], int | None]


@frozen
class Answer:
    total: int
    is_typed: bool


class _Unanswered(Exception):
    pass


class _AnsweringTable(Table):
    """Holds the answers so far, and stops at the first open question that `roll` has no total for."""

    def __init__(self, answers: dict[Slot, Answer], amendments: dict[Slot, int], roll: Roller) -> None:
        super().__init__()
        self.answers, self.amendments, self._roll = answers, amendments, roll
        self.questions: list[Question] = []
        self.amendable: dict[Slot, int] = {}
        self.story: list[tuple[Fact, ...]] = []

    def total(self, question: Question) -> int:
        self.questions.append(question)
        answer = self.answers.get(question.slot)
        if answer is None or not question.dice <= answer.total <= 6 * question.dice:
            if (total := self._roll(question)) is None:
                raise _Unanswered
            answer = self.answers[question.slot] = Answer(total, is_typed=False)
        return answer.total

    def amend(self, key: str, who: str, value: int) -> int:
        slot = self._slot(key, who)
        self.amendable[slot] = value
        return self.amendments.get(slot, value)

    def take_facts(self) -> tuple[Fact, ...]:
        self.story.append(super().take_facts())
        return self.story[-1]


class Pending:
    """After any call, just one of `question`, `change` and `problem` is set."""

    def __init__(self, procedure: Procedure, dice: random.Random) -> None:
        self._dice = dice
        self.answers: dict[Slot, Answer] = {}  # typed ones may come before their question
        self.amendments: dict[Slot, int] = {}
        self.replace(procedure)

    def replace(self, procedure: Procedure) -> None:
        """The choices or the battle have changed. The dice and a typed injury stand."""
        self._procedure = procedure
        self._run()

    @property
    def answered(self) -> list[Question]:
        return self.questions[:-1] if self.question else self.questions

    def answer(self, question: Question, total: int | None) -> None:
        """Real dice; None takes the answer back.

        What the program rolled after it is dropped, and so is a typed injury whose arithmetic it changes.
        """
        if total is not None:
            check_total(question.slot.key, total, question.dice)
        slots = [asked.slot for asked in self.questions]
        if question.slot in slots:
            self._drop_rolled(keep=slots[: slots.index(question.slot)])
        self.answers.pop(question.slot, None)
        if total is not None:
            self.answers[question.slot] = Answer(total, is_typed=True)
        before = self.amendable
        self._run()
        if outdated := [slot for slot in self.amendments if self.amendable.get(slot) != before.get(slot)]:
            self.amendments = {slot: n for slot, n in self.amendments.items() if slot not in outdated}
            self._run()

    def amend(self, slot: Slot, value: int | None) -> None:
        self.amendments.pop(slot, None)
        if value is not None and value != self.amendable.get(slot):
            self.amendments[slot] = value
        self._run()

    def roll(self, waits_for: Callable[[Question], bool] = lambda question: False) -> None:
        """Rolls the open questions, up to one that `waits_for` real dice."""
        if self.question:  # In one run: a blast has hundreds of rolls, and each would start it over.
            self._run(lambda question: None if waits_for(question) else throw(self._dice, question.dice))

    def roll_one(self) -> None:
        if self.question:
            self.answers[self.question.slot] = Answer(throw(self._dice, self.question.dice), is_typed=False)
            self._run()

    def back(self) -> bool:
        """Takes back the last step. False if there was none."""
        if self.amendments:
            self.amendments.popitem()
        elif self.answered:
            slots = [question.slot for question in self.answered]
            self._drop_rolled(keep=slots)
            del self.answers[slots[-1]]
        elif self.answers:
            self.answers.popitem()
        else:
            return False
        self._run()
        return True

    def _drop_rolled(self, keep: Collection[Slot]) -> None:
        self.answers = {slot: a for slot, a in self.answers.items() if a.is_typed or slot in keep}

    def _run(self, roll: Roller = lambda question: None) -> None:
        table = _AnsweringTable(self.answers, self.amendments, roll)
        self.question: Question | None = None
        self.change: Change | None = None
        self.problem: Problem | None = None
        try:
            self.change = self._procedure(table)
        except _Unanswered:
            self.question = table.questions[-1]
        except Problem as problem:
            self.problem = problem
        table.take_facts()
        self.questions, self.amendable = table.questions, table.amendable
        self.story = [facts for facts in table.story if facts]  # so far, in the pieces that events will hold
