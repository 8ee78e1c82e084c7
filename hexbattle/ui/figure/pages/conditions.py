"""The page on which any condition is switched on or off by hand. Each click takes effect at once."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QAbstractButton, QWidget

from hexbattle.battle.actions.maneuvers import POSTURE_ICONS
from hexbattle.battle.fight import rulings
from hexbattle.rules.fighter import EffectKind, Limb, Posture
from hexbattle.text import tr
from hexbattle.text.labels import capital, condition_meaning, condition_name, location_name
from hexbattle.ui import icons, theme
from hexbattle.ui.command import Command
from hexbattle.ui.figure.fields import Counter
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.figure.pages.page import Page, labeled
from hexbattle.ui.figure.parts import WideButton, compact, tool_button
from hexbattle.ui.figure.rulings import AFFLICTIONS, FLAGS, Rulings
from hexbattle.ui.widgets import FlowLayout, Spin, button, row, rule, tip
from hexbattle.ui.window import MainWindow

MOST_TURNS = 9999


class Duration(Spin):
    """A number of turns; the lowest value lasts until it is removed."""

    def __init__(self) -> None:
        super().__init__(tr("Lasts, turns"), 0, MOST_TURNS, 62)
        self.setSpecialValueText("∞")
        tip(self, tr("Counted in the figure's own turns. 0 lasts until it is removed."))

    def turns(self) -> int | None:
        return self.value() or None


class ConditionsPage(Page):
    def __init__(self, window: MainWindow, commands: Rulings) -> None:
        super().__init__(window.session, tr("Conditions"), tr("Done"))
        self._window, self._commands = window, commands
        self.switches: dict[str, QAbstractButton] = {}
        self.shock = Counter(capital(condition_name("shock")), 0, 999, self._set_shock, 62)
        self.shock.left.connect(self.setFocus)
        tip(self.shock, tr("HP lost since its last turn"))
        self.duration = Duration()
        plain = [(name, window.action(f"figure.{name}").trigger) for name in FLAGS]
        afflictions = [(kind, partial(self._afflict, kind)) for kind in AFFLICTIONS]
        self.limbs = compact(WideButton())
        self.limbs.setIcon(icons.icon("crippled"))
        self.limbs.clicked.connect(lambda: drop_down(self.limbs, self.session, self._limb_choices()))
        self.lay_out(
            self._flow(plain),
            row(*map(self._posture, POSTURE_ICONS), spacing=3),
            labeled(capital(condition_name("shock")), self.shock),
            rule(),
            labeled(tr("Lasts, turns"), self.duration),
            self._flow(afflictions),
            self.limbs,
        )

    def begin(self, start: object = None) -> None:
        self.duration.setValue(0)
        super().begin()

    def follow(self) -> None:
        figures = self.session.selected
        for name, switch in self.switches.items():
            is_on = self._window.action(f"figure.{name}").command.checked
            switch.setChecked(bool(is_on and is_on()))
        crippled = ", ".join(
            choice.text for choice in self._limb_choices() if choice.checked and choice.checked()
        )
        self.limbs.set_title(
            capital(tr("crippled: {limb}", limb=crippled)) if crippled else tr("Cripple a limb…")
        )
        tip(self.limbs, self.limbs.title + "\n" + condition_meaning("crippled"))
        self.shock.show_for(self.session.selection, max(figure.shock for figure in figures))
        super().follow()

    def _flow(self, entries: Iterable[tuple[str, Callable[[], object]]]) -> QWidget:
        """Each entry is a condition, and what a click does."""
        holder = QWidget()
        flow = FlowLayout(holder, spacing=3)
        for name, run in entries:
            switch = button(condition_name(name), partial(self._switch, run), tooltip=condition_meaning(name))
            switch.setCheckable(True)
            switch.setFont(theme.font(12))
            theme.mark(switch, "compact")
            flow.addWidget(switch)
            self.switches[name] = switch
        return holder

    def _limb_choices(self) -> Iterator[Command]:
        for limb in get_args(Limb):
            name = location_name(limb, self.session.selected[0].character.body)
            is_on = partial(self._commands.all_afflicted, "crippled", limb)
            yield Command(limb, name, "battle", partial(self._afflict, "crippled", limb), checked=is_on)

    def _posture(self, posture: Posture) -> QAbstractButton:
        name, action = condition_name(posture), self._window.action(f"figure.{posture}")
        switch = tool_button(POSTURE_ICONS[posture], name, partial(self._switch, action.trigger))
        switch.setCheckable(True)
        self.switches[posture] = switch
        return tip(switch, f"{capital(name)}\n{condition_meaning(posture)}")

    def _switch(self, run: Callable[[], object]) -> None:
        run()
        if self.session.selection:
            self.follow()  # A click that changed nothing has still toggled its button.

    def _afflict(self, kind: EffectKind, limb: Limb | None = None) -> None:
        self._commands.switch_affliction(kind, limb, self.duration.turns())

    def _set_shock(self, shock: int) -> None:
        self.session.commit(rulings.set_shock(self.session.battle, self.session.selection, shock))
