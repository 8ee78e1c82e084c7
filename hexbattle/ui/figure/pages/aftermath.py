"""The page after a fight: who is hurt, healing, and the weapons on the ground."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import hp_fraction
from hexbattle.battle.fight import ending, health
from hexbattle.battle.figure import PARTY, Dropped, Figure
from hexbattle.messages import Msg, Problem
from hexbattle.text import notation, term, tr
from hexbattle.text.facts import minus
from hexbattle.text.isolation import listed
from hexbattle.text.labels import condition_name, effect_name
from hexbattle.ui import theme
from hexbattle.ui.command import Command
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.figure.pages import wounds
from hexbattle.ui.figure.pages.page import Page, caption
from hexbattle.ui.figure.parts import WideButton, compact, two_columns
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ElidedLabel, Heading, PlainLabel, clear, column, row, tip

_MOST_WEAPONS = 30  # listed at once; the rest come up as these are taken


class WoundRow(QWidget):
    def __init__(self, battle: Battle, figure: Figure, is_chosen: bool) -> None:
        super().__init__()
        self.box = tip(QCheckBox(), tr("Heal this figure"), name=figure.name)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.setEnabled(not figure.dead)
        self.box.setChecked(is_chosen and not figure.dead)
        self.name = ElidedLabel(figure.name, tone="muted" if figure.dead else "")
        self.hp = PlainLabel(hp_fraction(battle.hp(figure), battle.full_hp(figure)), size=12, bold=True)
        tip(self.hp, tr("HP {hp} of {full}", hp=minus(battle.hp(figure)), full=battle.full_hp(figure)))
        states = [condition_name("dead" if figure.dead else "unconscious")] if figure.is_down else []
        states += [effect_name(effect, figure.character.body) for effect in figure.effects if not figure.dead]
        self.states = ElidedLabel(", ".join(states), tone="warning", size=theme.SMALL)
        self.states.setContentsMargins(23, 0, 0, 0)
        line = row(self.box, self.name, self.hp, spacing=2)
        line.setStretchFactor(self.name, 1)
        self.setLayout(column(line, self.states, spacing=0))
        self.states.setVisible(bool(states))


class AftermathPage(Page):
    """It stays open, so that healing can follow healing. The party's wounded are ticked at first."""

    is_for_selection = False

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("After the fight"), tr("Done"))
        theme.mark(self.go, "primary", False)
        self.go.clicked.disconnect()
        self.go.clicked.connect(self.closed)
        self._shown: Battle | None = None
        self._chosen: dict[str, bool] = {}
        self.rows: dict[str, WoundRow] = {}
        self.weapons: list[WideButton] = []
        self._wounds, self._ground = column(spacing=2), column(spacing=3)
        self.nobody = PlainLabel(tr("Nobody is hurt."), tone="muted")
        self.amount = self.field(tr("HP to give back"), notation("1d-2"))
        self.heal, self.fully = compact(WideButton(tr("Heal"))), compact(WideButton(tr("Heal fully")))
        theme.mark(self.heal, "primary")
        self.heal.clicked.connect(self.submit)
        self.fully.clicked.connect(lambda: wounds.restore(session, self._ticked()))
        tip(self.fully, tr("All HP and FP come back, and crippled limbs mend. The dead stay dead."))
        self._healing = QWidget()
        amount = two_columns([self.amount, self.heal])
        self._healing.setLayout(column(caption(tr("HP to give back")), amount, self.fully, spacing=3))
        self._ground_heading = Heading(tr("On the ground"))
        self.gather = compact(WideButton(tr("All take back their weapons")))
        self.gather.clicked.connect(lambda: session.attempt(lambda _: ending.gather_weapons(session.battle)))
        ground = self._ground_heading, self.gather, self._ground
        self.lay_out(self._wounds, self.nobody, self._healing, self.answer, 2, *ground, first=self.amount)

    def begin(self, start: object = None) -> None:
        self._shown, self._chosen = None, {}
        super().begin()

    def follow(self) -> None:
        battle, shown = self.session.battle, self._shown
        if shown is None or (battle.figures, battle.dropped, battle.rules) != (
            shown.figures,
            shown.dropped,
            shown.rules,
        ):
            self._shown = battle
            self._list_wounds(battle)
            self._list_weapons(battle)
        super().follow()

    def check(self, *_: object, is_insisted: bool = False) -> None:
        """Healing is only on offer here, so an empty field is no fault until it is asked for."""
        super().check(is_insisted=is_insisted)
        if not is_insisted and not (self.amount.text() and self._healing.isVisibleTo(self)):
            self.answer.hide()

    def plan(self) -> tuple[str, Callable[[], object]]:
        battle = self.session.battle
        ids = [key for key in self._ticked() if health.can_heal(battle.figure(key))]
        if not ids:
            raise Problem(Msg("Tick those who are to be healed."))
        return "", partial(wounds.heal, self.session, ids, wounds.read_healing(self.amount.text()))

    def leave(self) -> None:
        self.left.emit()

    def _ticked(self) -> list[str]:
        return [key for key, line in self.rows.items() if line.box.isChecked()]

    def _list_wounds(self, battle: Battle) -> None:
        hurt = sorted(ending.wounded(battle), key=lambda figure: (figure.side != PARTY, figure.dead))
        clear(self._wounds)
        self.rows = {f.id: WoundRow(battle, f, self._chosen.get(f.id, f.side == PARTY)) for f in hurt}
        for key, line in self.rows.items():
            line.box.toggled.connect(partial(self._tick, key))
            self._wounds.addWidget(line)
        self.nobody.setVisible(not hurt)
        self._healing.setVisible(any(not figure.dead for figure in hurt))

    def _tick(self, figure_id: str, is_on: bool) -> None:
        self._chosen[figure_id] = is_on
        self.check()

    def _list_weapons(self, battle: Battle) -> None:
        clear(self._ground)
        self.weapons = []
        for dropped in battle.dropped[:_MOST_WEAPONS]:
            owner, name = battle.find(dropped.owner), term(dropped.weapon.name)
            face = compact(WideButton(listed((name, owner.name), " · ") if owner else name))
            face.clicked.connect(partial(self._offer, face, dropped))
            self.weapons.append(tip(face, face.title + "\n" + tr("Click to give it to someone.")))
            self._ground.addWidget(face)
        self._ground_heading.setVisible(bool(battle.dropped))
        self.gather.setVisible(bool(ending.reclaimable(battle)))

    def _offer(self, face: WideButton, dropped: Dropped, _checked: bool = False) -> None:
        session = self.session

        def give(figure_id: str) -> None:
            session.commit(ending.hand_over(session.battle, dropped, figure_id))

        able = sorted(
            ending.gatherers(session.battle), key=lambda f: (f.id != dropped.owner, f.side != PARTY)
        )
        if not able:
            session.report(Problem(Msg("Nobody is up to take it.")))
            return
        drop_down(face, session, (Command("give", f.name, "battle", partial(give, f.id)) for f in able))
