"""First Aid, which takes minutes, and so is offered once the fighting is over."""

from collections.abc import Iterable
from typing import Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.outcome import Chances, Outcome, chances_of
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.care import needs_first_aid
from hexbattle.battle.figure import Figure
from hexbattle.battle.magic_headlines import FirstAidGiven
from hexbattle.battle.sight.knowledge import has_foes
from hexbattle.frozen import frozen
from hexbattle.messages import Msg
from hexbattle.rules import recovery
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.facts import SkillUsed
from hexbattle.rules.score import Score
from hexbattle.rules.success import attempt, check_grade
from hexbattle.rules.table import Table


@frozen
class FirstAid(Action):
    key = "first_aid"
    name = Msg("First Aid")
    icon = "heal"
    meaning = Msg("Once for each patient after a fight. Even a failure heals 1 HP; a critical one costs 2.")
    aims_at = "figure"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        entry = cls(figure.id)
        return [entry] if not has_foes(battle, figure) and entry.targets(battle) else []

    def targets(self, battle: Battle) -> list[Figure]:
        side = self.actor(battle).side
        return sorted((f for f in battle.figures if f.side == side and needs_first_aid(f)), key=battle.hp)

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        return (Msg("Heals: {dice}", dice=recovery.first_aid_dice(battle.rules)),)

    def score(self, battle: Battle) -> Score:
        return recovery.first_aid_score(self.actor(battle), battle.rules)

    def obstacle(self, battle: Battle) -> Msg | None:
        patient = self.subject(battle)
        return Msg("{name} is dead", name=patient.name) if patient.dead else None

    def refusal(self, battle: Battle) -> Msg | None:
        patient = self.subject(battle)
        if patient.had_first_aid:
            return Msg("{name} has already had First Aid after this fight", name=patient.name)
        return why_not_act(self.actor(battle), battle.rules)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        medic, patient, score = self.actor(battle), self.subject(battle), self.score(battle)
        table.note(SkillUsed(medic.id, score.base, score.modifiers))
        rolled = table.roll("skill", medic.id, attempt, score.total)
        after = recovery.bandage(table, medic.id, patient, rolled, battle.rules)
        headline = FirstAidGiven(hp=patient.lost - after.lost)
        logged = event(battle, headline, medic, patient, table.take_facts())
        change = Change(self.title(battle), settle(battle, table, after), (logged,))
        return Outcome(change, "success" if rolled.margin >= 0 else "failure")

    def chances(self, battle: Battle) -> Chances | None:
        score = self.score(battle).total
        return chances_of(
            lambda table: "success" if table.roll("skill", "", check_grade, score) == "made" else "failure"
        )
