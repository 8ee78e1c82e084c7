"""Any action but an attack, while it is on the card."""

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.choices import Amount, Choice, OneOf, Value
from hexbattle.battle.actions.outcome import Chances
from hexbattle.battle.battle import Battle
from hexbattle.document.pending import Procedure
from hexbattle.messages import Msg
from hexbattle.rules.table import Question


class ActionDraft:
    def __init__(self, battle: Battle, action: Action) -> None:
        self.battle, self.action, self.is_overruled = battle, action, False
        self._rated: tuple[Battle, Action, Chances | None] | None = None

    @property
    def figures(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.action.figure, self.action.target)))

    def choices(self) -> tuple[Choice, ...]:
        return self.action.choices(self.battle)

    def choose_option(self, key: str, value: Value) -> None:
        self.action = self.action.choose(self.battle, key, value)

    def odds(self) -> Chances | None:
        """They are worked out once for the card and the map."""
        if self._rated is None or self._rated[0] is not self.battle or self._rated[1] != self.action:
            self._rated = self.battle, self.action, self.action.odds(self.battle)
        return self._rated[2]

    def preparation(self) -> Action | None:
        return self.action.preparation(self.battle)

    def follow(self, battle: Battle, has_dice: bool) -> list[Msg]:
        self.battle, lost = battle, []
        for choice in self.choices():
            if (value := _nearest_possible(choice)) != choice.value:
                self.choose_option(choice.key, value)
                lost.append(Msg("{choice}: what was chosen is no longer possible.", choice=choice.name))
        return lost

    def procedure(self) -> Procedure:
        battle, action, force = self.battle, self.action, self.is_overruled
        return lambda table: action.perform(battle, table, force).change

    def rolls_after(self, asked: Question) -> list[Question]:
        return []


def _nearest_possible(choice: Choice) -> Value:
    if isinstance(choice, Amount):
        return max(choice.least, min(choice.most, choice.value))
    if isinstance(choice, OneOf) and choice.options and choice.value is not None:
        values = [option.value for option in choice.options]
        return choice.value if choice.value in values else values[0]
    return choice.value
