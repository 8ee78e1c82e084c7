"""The page that puts a named effect on the selection: a ready one, a recent one, or a new one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox

from hexbattle.battle.fight import rulings
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.dice import Dice, parse_dice
from hexbattle.rules.fighter import Effect
from hexbattle.rules.light import MAX_RADIUS, TORCH
from hexbattle.text import later, notation, tr
from hexbattle.text.labels import capital, for_turns
from hexbattle.ui.figure.pages.conditions import Duration
from hexbattle.ui.figure.pages.page import Page, labeled, narrow
from hexbattle.ui.figure.states import effect_summary
from hexbattle.ui.preferences import Setting
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ModifierSpin, Spin, row, tip

RECENT: Setting[list[object]] = Setting("effects/recent", [])
_MOST_RECENT = 8
_READY_MADE = (
    Effect(name=later("Burning"), injury=Dice(1, -1), for_fight=True),
    Effect(name=later("Poisoned"), injury=Dice(0, 1), turns=6),
    Effect(name=later("Blessed"), attack=1, defense=1, turns=10),
    Effect(name=later("Hasted"), move=2, turns=10),
    Effect(name=later("Magic armor"), dr=3, turns=10),
    Effect(name=later("Frightened"), attack=-2, turns=3, for_fight=True),
    Effect(name=later("Entangled"), attack=-4, defense=-2, move=-99, for_fight=True),
    Effect(name=later("Glowing"), light=TORCH, turns=60),
)


def offered() -> list[Effect]:
    """The recent ones, then the ready ones whose names they have not taken."""
    effects = []
    for stored in RECENT.get():
        with suppress(ValueError):  # The settings file is the user's to damage.
            effects.append(Effect.model_validate(stored))
    effects += (effect.but(name=tr(effect.name)) for effect in _READY_MADE)
    by_name: dict[str, Effect] = {}
    for effect in effects:
        by_name.setdefault(effect.name.casefold(), effect)
    return [effect for effect in by_name.values() if effect.name and effect.kind == "named"]


def remember(effect: Effect) -> None:
    stored = effect.model_dump(mode="json", exclude_defaults=True)
    others = (old for old in RECENT.get() if isinstance(old, dict) and old.get("name") != effect.name)
    recent: list[object] = [stored, *others]
    RECENT.set(recent[:_MOST_RECENT])


class EffectPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Effect"), tr("Add the effect"))
        self._offered: list[Effect] = []
        self.name = narrow(QComboBox(editable=True), tr("Name"))
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if field := self.name.lineEdit():
            field.setMaxLength(LONGEST_NAME)
            field.setPlaceholderText(tr("Type a name, or pick one"))
        self.duration = Duration()
        titles = {
            "attack": capital(tr("attack")),
            "defense": capital(tr("defense")),
            "move": tr("Move"),
            "dr": tr("DR"),
        }
        self.bonuses = {key: ModifierSpin(title) for key, title in titles.items()}
        self.injury = self.field(tr("Injury each turn"))
        self.injury.setFixedWidth(62)
        tip(self.injury, tr("A number or dice, taken as its turn begins. No armor stops it."))
        self.light = Spin(tr("Light, yd"), 0, MAX_RADIUS, 52)
        tip(self.light, tr("There is no penalty within this radius, and −3 out to three times as far."))
        self.for_fight = QCheckBox(tr("Ends with the fight"))
        self._filled_from: Effect | None = None
        self._as_filled = self._numbers()
        self.name.editTextChanged.connect(self._follow_name)
        for spin in (self.duration, self.light, *self.bonuses.values()):
            spin.valueChanged.connect(self.check)
        pairs = [labeled(titles[key], spin) for key, spin in self.bonuses.items()]
        self.lay_out(
            self.name,
            labeled(tr("Lasts, turns"), self.duration),
            *pairs,
            labeled(tr("Injury each turn"), self.injury),
            labeled(tr("Light, yd"), self.light),
            row(self.for_fight),
            first=self.name,
        )

    def begin(self, start: object = None) -> None:
        """Given one of the figure's own effects, it opens on that, to change it."""
        self._offered = [start] if isinstance(start, Effect) else []
        self._offered += [e for e in offered() if not isinstance(start, Effect) or e.name != start.name]
        self.name.clear()
        self.name.addItems([effect.name for effect in self._offered])
        self.name.setCurrentIndex(0 if start else -1)
        self._filled_from = self._offered[0] if start else None
        self._fill(self._filled_from or Effect())
        super().begin()

    def plan(self) -> tuple[str, Callable[[], object]]:
        name, typed = " ".join(self.name.currentText().split()), self.injury.text().strip()
        name = self._filled_from.name if self._filled_from else name
        if not name:
            raise Problem(Msg("Type a name."))
        injury = parse_dice(typed) if typed else None
        if injury and injury.full <= 0:
            raise Problem(Msg("That would injure nobody."))
        bonuses = {key: spin.value() for key, spin in self.bonuses.items()}
        effect = Effect(
            name=name, turns=self.duration.turns(), for_fight=self.for_fight.isChecked(), injury=injury
        ).but(light=self.light.value(), **bonuses)
        return capital(for_turns(effect_summary(effect), effect.turns)), partial(self._add, effect)

    def _add(self, effect: Effect) -> None:
        self.session.commit(rulings.add_effect(self.session.battle, self.session.selection, effect))
        remember(effect)

    def _follow_name(self, name: str) -> None:
        """A known name brings its numbers. They go again if it was only the start of another name."""
        known = next((e for e in self._offered if e.name.casefold() == name.strip().casefold()), None)
        if known != self._filled_from and (known or self._is_untouched()):
            self._fill(known or Effect())
        self._filled_from = known
        self.check()

    def _is_untouched(self) -> bool:
        return self._as_filled == self._numbers()

    def _numbers(self) -> tuple[object, ...]:
        spins = (self.duration, self.light, *self.bonuses.values())
        return *(spin.value() for spin in spins), self.injury.text(), self.for_fight.isChecked()

    def _fill(self, effect: Effect) -> None:
        self.duration.setValue(0 if effect.turns is None else max(1, effect.turns))
        for key, spin in self.bonuses.items():
            spin.setValue(getattr(effect, key))
        self.injury.setText(notation(effect.injury) if effect.injury else "")
        self.light.setValue(round(effect.light))
        self.for_fight.setChecked(effect.for_fight)
        self._as_filled = self._numbers()
