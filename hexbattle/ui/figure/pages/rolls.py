"""The pages for the GM's own rolls: an attribute or a skill, and a quick contest."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight import checks
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.figure import Figure
from hexbattle.messages import Msg, Problem
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import built_in_skills
from hexbattle.rules.table import Table
from hexbattle.text import signed, term, tr
from hexbattle.text.sheets import ATTRIBUTES
from hexbattle.text.wording import minus, percent
from hexbattle.ui.figure.pages.page import Page, caption, labeled, narrow
from hexbattle.ui.figure.parts import WideButton, compact, names
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ModifierSpin, column, row, tip

_MOST_LISTED = 8


class SkillBox(QComboBox):
    """The attributes, the skills that these figures have, then the built-in ones that they lack."""

    def __init__(self) -> None:
        super().__init__(editable=True)
        self._skills: list[str] = []
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        narrow(self, tr("Attribute or skill"))

    def offer(self, figures: Sequence[Figure]) -> None:
        learned = {name_id(skill.name): skill.name for f in figures for skill in f.character.skills}
        others = [skill.name for key, skill in built_in_skills().items() if key not in learned]
        skills = [*ATTRIBUTES.values(), *sorted(learned.values(), key=term), *sorted(others, key=term)]
        if skills != self._skills:
            typed = self.currentText() if self._skills else term(ATTRIBUTES["dx"])
            self._skills = skills
            with QSignalBlocker(self):
                self.clear()
                self.addItems([term(skill) for skill in skills])
                self.setEditText(typed)

    def skill(self) -> str:
        """A name in either language, or the start of just one."""
        typed = self.currentText().strip()
        if not typed:
            raise Problem(Msg("Type an attribute or a skill."))
        exact = [skill for skill in self._skills if name_id(skill) == name_id(typed)]
        begun = [
            s for s in self._skills if any(n.casefold().startswith(typed.casefold()) for n in (s, term(s)))
        ]
        if not exact and len(begun) != 1:
            raise Problem(Msg("No such skill is known: “{name}”", name=typed[:24]))
        return (exact or begun)[0]


def _secrecy() -> QCheckBox:
    return tip(QCheckBox(tr("Secret roll")), tr("The players see neither the roll nor its result."))


def _score(figure: Figure, skill: str, score: int) -> tuple[int, str]:
    """The number to roll against, and a line that gives it."""
    is_known = name_id(skill) in ATTRIBUTES or figure.character.learned(skill)
    level = minus(score) if is_known else tr("{score} by default", score=minus(score))
    return score, f"{names([figure])}: {level}"


class RollPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Success roll"), tr("Roll"))
        self.skill, self.modifier, self.secret = SkillBox(), ModifierSpin(tr("Modifier")), _secrecy()
        self.attributes = {key: compact(WideButton(term(name))) for key, name in ATTRIBUTES.items()}
        grid = QGridLayout()
        grid.setSpacing(3)
        for place, (key, face) in enumerate(self.attributes.items()):
            face.setCheckable(True)
            face.clicked.connect(partial(self._choose, key))
            grid.addWidget(face, *((0, place) if place < 4 else (1, (place - 4) * 2, 1, 2)))
        self.skill.editTextChanged.connect(self.check)
        self.modifier.valueChanged.connect(self.check)
        self.lay_out(grid, self.skill, labeled(tr("Modifier"), self.modifier), self.secret, first=self.skill)

    def begin(self, start: object = None) -> None:
        self.skill.offer(self.session.selected)
        self.modifier.setValue(0)
        if isinstance(start, str):
            self._choose(start)
        super().begin()

    def follow(self) -> None:
        self.skill.offer(self.session.selected)
        super().follow()

    def plan(self) -> tuple[str, Callable[[], object]]:
        for key, face in self.attributes.items():
            face.setChecked(name_id(self.skill.currentText()) == key)
        skill, modifier, secret = self.skill.skill(), self.modifier.value(), self.secret.isChecked()
        figures, ids = self.session.selected, self.session.selection
        lines = []
        for figure in figures[:_MOST_LISTED]:
            score, line = _score(
                figure, skill, checks.own_level(figure, skill, self.session.battle.rules) + modifier
            )
            lines.append(f"{line} · {percent(checks.chance_to_make(score))}")
        if len(figures) > _MOST_LISTED:
            lines.append("…")

        def edit(battle: Battle, table: Table) -> Change:
            return checks.roll_against(battle, ids, skill, modifier, table, secret=secret)

        against = term(skill) + (f" {signed(modifier)}" if modifier else "")
        title = tr("Roll against {skill}", skill=against)
        return "\n".join(lines), partial(self.session.roll, title, edit, secret)

    def _choose(self, key: str, _checked: bool = False) -> None:
        self.skill.setEditText(next(term(name) for known, name in ATTRIBUTES.items() if known == key))
        self.check()


class Contestant(QWidget):
    def __init__(self, name: str, changed: Callable[[], object]) -> None:
        super().__init__()
        self._listed: list[tuple[str, str]] = []
        self.figure, self.skill = narrow(QComboBox(), name), SkillBox()
        self.modifier = ModifierSpin(tr("Modifier"))
        self.figure.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.figure.activated.connect(lambda: changed())
        self.skill.editTextChanged.connect(lambda: changed())
        self.modifier.valueChanged.connect(lambda: changed())
        self.setLayout(column(self.figure, row(self.skill, self.modifier, spacing=3), spacing=3))

    def offer(self, battle: Battle, figure_id: str | None = None) -> None:
        figure_id = figure_id or self.figure.currentData()
        listed = [(figure.id, names([figure])) for figure in battle.order()]
        if listed != self._listed:
            self._listed = listed
            self.figure.clear()
            for key, name in listed:
                self.figure.addItem(name, key)
        self.figure.setCurrentIndex(max(0, self.figure.findData(figure_id)))
        self.skill.offer([battle.figure(self.figure.currentData())])

    def entry(self) -> tuple[str, str, int]:
        return self.figure.currentData(), self.skill.skill(), self.modifier.value()


class ContestPage(Page):
    """Between the two that are selected; with one, against its target or its nearest foe."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Quick contest"), tr("Roll"))
        self._chosen: tuple[object, ...] = ()
        self.first = Contestant(tr("First contestant"), self.follow)
        self.second = Contestant(tr("Second contestant"), self.follow)
        self.secret = _secrecy()
        self.lay_out(self.first, caption(tr("against")), self.second, self.secret, first=self.first.skill)

    def begin(self, start: object = None) -> None:
        self._chosen = ()
        self.follow()
        for contestant in (self.first, self.second):
            contestant.modifier.setValue(0)
        super().begin()

    def follow(self) -> None:
        session, battle = self.session, self.session.battle
        one = other = None
        if (session.selection, session.target) != self._chosen:
            self._chosen = session.selection, session.target
            one, *rest = session.selection
            foes = (foe.id for foe in foes_by_distance(battle, battle.figure(one)))
            wanted = (*rest, session.target, *foes, *(figure.id for figure in battle.figures))
            other = next((key for key in wanted if key and key != one), None)
        self.first.offer(battle, one)
        self.second.offer(battle, other)
        super().follow()
        self.whom.hide()

    def plan(self) -> tuple[str, Callable[[], object]]:
        first, second, secret = self.first.entry(), self.second.entry(), self.secret.isChecked()
        if first[0] == second[0]:
            raise Problem(Msg("A contest takes two figures."))
        battle = self.session.battle
        scores = checks.contest_scores(battle, first, second)
        rated = [
            _score(battle.figure(key), skill, score)
            for (key, skill, _), score in zip((first, second), scores, strict=True)
        ]
        lines = [
            f"{line} · " + tr("wins {chance}", chance=percent(checks.chance_to_win(score, other)))
            for (score, line), (other, _) in (rated, rated[::-1])
        ]

        def edit(battle: Battle, table: Table) -> Change:
            return checks.quick_contest(battle, first, second, table, secret=secret)

        return "\n".join(lines), partial(self.session.roll, tr("Quick contest"), edit, secret)
