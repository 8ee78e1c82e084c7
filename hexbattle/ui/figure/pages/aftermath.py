"""The page after a fight: the wounded, the fight's FP, First Aid, rest, and the weapons on the ground."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from hexbattle.battle.actions.first_aid import FirstAid
from hexbattle.battle.battle import Battle
from hexbattle.battle.board import hp_fraction
from hexbattle.battle.fight import care, ending, health
from hexbattle.battle.figure import PARTY, Dropped, Figure
from hexbattle.messages import Msg, Problem
from hexbattle.rules import derived
from hexbattle.rules.recovery import first_aid_score
from hexbattle.text import notation, signed, term, tr
from hexbattle.text.isolation import isolated, listed
from hexbattle.text.labels import condition_name, effect_name
from hexbattle.text.magic import rest_time
from hexbattle.text.wording import minus
from hexbattle.ui import icons, theme
from hexbattle.ui.command import Command
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.figure.pages import wounds
from hexbattle.ui.figure.pages.page import Page, caption, narrow
from hexbattle.ui.figure.parts import WideButton, compact, two_columns
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import (
    ElidedLabel,
    Heading,
    PlainLabel,
    clear,
    column,
    holder,
    icon_button,
    row,
    tip,
)
from hexbattle.ui.widgets.rest_bar import RestBar

_MOST_WEAPONS = 30  # listed at once; the rest come up as these are taken


class WoundRow(QWidget):
    def __init__(self, battle: Battle, figure: Figure, is_chosen: bool) -> None:
        super().__init__()
        self.box = tip(QCheckBox(), tr("Rest and healing are for those who are ticked"), name=figure.name)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.setEnabled(not figure.dead)
        self.box.setChecked(is_chosen and not figure.dead)
        self.name = ElidedLabel(figure.name, tone="muted" if figure.dead else "")
        self.hp = PlainLabel(hp_fraction(battle.hp(figure), battle.full_hp(figure)), size=12, bold=True)
        tip(self.hp, tr("HP {hp} of {full}", hp=minus(battle.hp(figure)), full=battle.full_hp(figure)))
        states = [condition_name("dead" if figure.dead else "unconscious")] if figure.is_down else []
        if figure.fatigue and not figure.dead:
            left, full = derived.fp(figure, battle.rules), derived.full_fp(figure.character, battle.rules)
            states.append(f"{tr('FP')} {hp_fraction(left, full)}")
        states += [effect_name(effect, figure.character.body) for effect in figure.effects if not figure.dead]
        self.states = PlainLabel(", ".join(states), tone="warning", size=theme.SMALL, wrap=True)
        self.states.setContentsMargins(23, 0, 0, 0)
        self.aid = icon_button("heal", tr("First Aid: {name}", name=figure.name))
        self.aid.setEnabled(care.needs_first_aid(figure))
        if figure.had_first_aid:
            self.aid.setIcon(icons.icon("check", theme.MUTED))
            tip(self.aid, tr("{name} has already had First Aid after this fight", name=figure.name))
        line = row(self.box, self.name, self.hp, self.aid, spacing=2)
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
        self.heal.clicked.connect(self.submit)
        self.fully.clicked.connect(lambda: wounds.restore(session, self._ticked()))
        tip(self.fully, tr("All HP and FP come back, and crippled limbs mend. The dead stay dead."))
        self.charge = compact(WideButton(tr("Charge FP for the fight")))
        theme.mark(self.charge, "primary")
        self.charge.clicked.connect(self._charge)
        self.owed = PlainLabel(tone="muted", size=theme.SMALL, wrap=True)
        self.medic = narrow(QComboBox(), tr("Who gives First Aid"))
        self._aid = holder(column(caption(tr("Who gives First Aid")), self.medic, spacing=2))
        self.rest = RestBar()
        self.rest.chosen.connect(self._rest)
        self._healing = QWidget()
        amount = two_columns([self.amount, self.heal])
        self._healing.setLayout(column(caption(tr("HP to give back")), amount, self.fully, spacing=3))
        self._ground_heading = Heading(tr("On the ground"))
        self.gather = compact(WideButton(tr("All take back their weapons")))
        self.gather.clicked.connect(lambda: session.attempt(lambda _: ending.gather_weapons(session.battle)))
        ground = self._ground_heading, self.gather, self._ground
        people = self.owed, self.charge, self._wounds, self.nobody, self._aid
        # One rest follows another, so its buttons must not move as the list of the wounded shrinks.
        resting = caption(tr("Rest")), self.rest
        self.lay_out(*people, self._healing, self.answer, 2, *ground, first=self.amount, pinned=resting)

    def begin(self, start: object = None) -> None:
        self._shown, self._chosen = None, {}
        self.medic.clear()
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
            self._list_medics(battle)
            self._list_weapons(battle)
        self._show_owed()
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
        hurt = sorted(care.in_need(battle), key=lambda figure: (figure.side != PARTY, figure.dead))
        clear(self._wounds)
        self.rows = {f.id: WoundRow(battle, f, self._chosen.get(f.id, f.side == PARTY)) for f in hurt}
        for key, line in self.rows.items():
            line.box.toggled.connect(partial(self._tick, key))
            line.aid.clicked.connect(partial(self._give_first_aid, key))
            self._wounds.addWidget(line)
        self.nobody.setVisible(not hurt)
        self._healing.setVisible(any(not figure.dead for figure in hurt))
        self.rest.setEnabled(not self._healing.isHidden())

    def _tick(self, figure_id: str, is_on: bool) -> None:
        self._chosen[figure_id] = is_on
        self._show_owed()
        self.check()

    def _show_owed(self) -> None:
        owing = care.owed(self.session.battle, self._ticked())
        costs = listed(
            f"{isolated(figure.name)}\N{NO-BREAK SPACE}{signed(-figure.fight_fatigue)}" for figure in owing
        )
        self.owed.setText(tr("A fight of over 10 rounds costs FP: {costs}.", costs=costs))
        for part in (self.owed, self.charge):
            part.setVisible(bool(owing))

    def _charge(self) -> None:
        ids = self._ticked()
        self.session.roll(tr("Charge FP for the fight"), lambda b, table: care.charge_fatigue(b, ids, table))

    def _list_medics(self, battle: Battle) -> None:
        """The party's best comes first, and the GM's choice stays."""
        chosen, able = self.medic.currentData(), sorted(care.medics(battle), key=lambda f: f.side != PARTY)
        self.medic.clear()
        for figure in able:
            self.medic.addItem(
                f"{isolated(figure.name)} · {first_aid_score(figure, battle.rules).total}", figure.id
            )
        self.medic.setCurrentIndex(max(0, self.medic.findData(chosen)))
        self._aid.setVisible(any(map(care.needs_first_aid, battle.figures)))

    def _give_first_aid(self, patient: str, _checked: bool = False) -> None:
        if (medic := self.medic.currentData()) is None:
            self.session.decline(Problem(Msg("Nobody is up to give First Aid.")))
            return
        self.session.take(FirstAid(medic, patient))
        self.session.throw()

    def _rest(self, minutes: int) -> None:
        if not (ids := self._ticked()):
            self.session.decline(Problem(Msg("Tick those who are to rest.")))
            return
        self.session.roll(
            f"{tr('Rest')}, {rest_time(minutes)}", lambda b, table: care.rest(b, ids, minutes, table)
        )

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
