"""A party between battles: its members, with the wounds that last."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.hexes import Hex
from hexbattle.model import Count, Model, Name, Notes
from hexbattle.rules import hands
from hexbattle.rules.character import MOST_WEAPONS, Character
from hexbattle.rules.conditions import PASSING
from hexbattle.rules.fighter import Effect, HealingSpells


class Adventurer(Model):
    """What goes with a figure from one battle to the next."""

    name: Name
    character: Character
    lost: Annotated[int, Field(ge=-10_000_000, le=10**12)] = 0  # HP
    fatigue: Count = 0
    dead: bool = False
    effects: Annotated[tuple[Effect, ...], Field(max_length=200)] = ()
    healed_by: HealingSpells = ()
    own_dice: bool = False
    notes: Notes = ""

    @property
    def is_hurt(self) -> bool:
        return self.lost > 0 or self.fatigue > 0 or any(map(is_wound, self.effects))

    def healed(self) -> "Adventurer":
        """Healed of its wounds, though the dead stay dead and scars stay."""
        if self.dead:
            return self
        return self.but(
            lost=0, fatigue=0, healed_by=(), effects=tuple(e for e in self.effects if not is_wound(e))
        )

    def as_figure(self, side: str, place: Hex) -> Figure:
        figure = Figure(side=side, hex=place, **dict(self))
        return figure.but(posture="lying") if self.dead else figure


class Party(Model):
    name: Name
    members: Annotated[tuple[Adventurer, ...], Field(min_length=1, max_length=2000)]

    @property
    def is_hurt(self) -> bool:
        return any(member.is_hurt and not member.dead for member in self.members)

    def healed(self) -> "Party":
        return self.but(members=tuple(member.healed() for member in self.members))


def is_wound(effect: Effect) -> bool:
    return effect.kind not in ("named", "scarred")


def outlasts_fight(effect: Effect) -> bool:
    return effect.turns is None and not effect.for_fight and effect.kind not in PASSING


def rearmed(battle: Battle, figure: Figure) -> Figure:
    """With what it has dropped or thrown back on its sheet, for a copy that outlasts this fight."""
    for dropped in battle.dropped:
        if dropped.owner == figure.id and len(figure.character.weapons) < MOST_WEAPONS:
            figure, _ = hands.with_found(figure, dropped.weapon, was_own=True)
    return figure


def sheet_of(figure: Figure) -> Character:
    """Its sheet for keeping apart from it, with the tactic that the figure was given."""
    return figure.character.but(tactic=figure.tactic) if figure.tactic else figure.character


def party_of(name: str, figures: Iterable[Figure]) -> Party:
    return Party(name=name, members=tuple(map(member_of, figures)))


def member_of(figure: Figure) -> Adventurer:
    lasting = tuple(filter(outlasts_fight, figure.effects))
    kept = {field: getattr(figure, field) for field in Adventurer.model_fields}
    return Adventurer(**kept | {"character": sheet_of(figure), "effects": lasting})
