"""The choices of an attack, filled in from the map, with their odds."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.choices import Value
from hexbattle.battle.actions.focus import Aim
from hexbattle.battle.fight.blast_odds import blow_odds
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.document.draft import Draft
from hexbattle.rules import derived, hands
from hexbattle.rules.attack import Blow, why_not_reach
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.ranking import aims
from hexbattle.rules.situation import Strike
from hexbattle.text import notation, say, term, tr
from hexbattle.text.guns import damage_text
from hexbattle.ui import theme
from hexbattle.ui.card.chips import Chips
from hexbattle.ui.card.odds_view import OddsView, part_odds, reminders
from hexbattle.ui.card.other_attack import OtherAttack
from hexbattle.ui.card.outline import Outline
from hexbattle.ui.card.picker import Entry, Picker
from hexbattle.ui.card.scores import Scores
from hexbattle.ui.widgets import (
    STRETCH,
    ElidedLabel,
    PlainLabel,
    Segmented,
    button,
    column,
    row,
    tip,
)

_OTHER = "other"
_MOST_TARGETS = 12  # in the list; any other can be clicked on the map


class AttackForm(QWidget):
    changed = Signal()
    action_wanted = Signal(object)  # another Action, in place of the attack

    def __init__(self) -> None:
        super().__init__()
        self._draft: Draft | None = None
        self._unknown: tuple[Weapon, Mode] | None = None  # the sheet's mode whose damage is being typed
        self.mode = Picker(tr("Weapon and mode"))
        self.mode.chosen.connect(self._choose_mode)
        self.other = OtherAttack()
        self.other.edited.connect(self._read_other)
        self.aim = button(tr("Take aim"), self._take_aim, tooltip=tr("Aim this turn, and shoot on the next"))
        self.aim.setFont(theme.font(theme.SMALL + 1))
        theme.mark(self.aim, "compact")
        self.chips = Chips()
        self.chips.chosen.connect(self._choose_option)
        self.which_blow = Segmented(name=tr("Which blow the choices are for"))
        tip(self.which_blow, self.which_blow.accessibleName())
        self.which_blow.chosen.connect(self._choose_blow)
        self.whom = Picker(tr("The target of this blow"))
        self.whom.chosen.connect(self._choose_target)
        self.outline = Outline()
        self.outline.chosen.connect(self._choose_location)
        self.part = Picker(tr("Hit location"))
        self.part.chosen.connect(self._choose_location)
        self.remembered = PlainLabel(tr("Aimed as last time"), tone="accent", size=theme.SMALL)
        self.scores = Scores()
        self.scores.changed.connect(self.changed)
        self.odds = OddsView()
        self.reminders = ElidedLabel(tone="muted", size=theme.SMALL)
        self.own_reminders = ElidedLabel(tone="muted", size=theme.SMALL)
        options = row(self.chips, self.aim, spacing=4)
        options.setStretch(0, 1)
        options.setAlignment(self.aim, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        blows = row(self.which_blow, self.whom, spacing=4)
        blows.setStretch(1, 1)
        body = row(
            self.outline,
            beside := column(self.part, self.remembered, self.odds, STRETCH, spacing=4),
            spacing=8,
        )
        body.setStretchFactor(beside, 1)
        parts = (self.mode, self.other, options, blows, body, self.scores, self.reminders, self.own_reminders)
        self.setLayout(column(*parts, spacing=5))

    def show_draft(self, draft: Draft, has_dice: bool, is_refused: bool, is_settled: bool) -> None:
        """The outline and the odds make room for the dice, and the weapon and chips for the result."""
        blow = draft.blow()
        if draft is not self._draft:
            self._draft, self._unknown = draft, _without_damage(blow.strike)
            self.other.show_strike(draft, blow.strike, is_damage_only=self._unknown is not None)
        self._show_modes(draft, blow)
        self.chips.show_choices(draft.choices())
        self.mode.setVisible(not is_settled)
        if is_settled:
            self.chips.hide()
        self._show_blows(draft, blow)
        self.aim.setVisible(not (blow.strike.mode.is_melee or has_dice or blow.attacker.is_blind))
        self.scores.show_blow(draft, blow)
        self._show_parts(draft, blow, has_dice, has_odds=not (has_dice or is_refused))
        # A line for each, so that a monster's long list cannot push out the attacker's.
        for label, text in (
            (self.reminders, reminders(blow.target)),
            (self.own_reminders, reminders(draft.attacker, notes=blow.strike.mode.notes)),
        ):
            label.setText(text)
            label.setVisible(bool(text))

    def _show_modes(self, draft: Draft, blow: Blow) -> None:
        attacker, rules, strike = draft.attacker, blow.rules, blow.strike
        entries = []
        for weapon in hands.arsenal(attacker, rules):
            for mode in weapon.modes:
                reason = hands.why_not_ready(attacker, weapon, mode)
                reason = reason or why_not_reach(attacker, weapon, mode, blow.situation)
                damage = derived.damage(attacker.character, weapon, mode, rules)
                names = (term(weapon.name), term(mode.name) if len(weapon.modes) > 1 else "")
                span = (mode.reach and tr("reach {reach}", reach=notation(mode.reach))) or (
                    mode.range and tr("to {yards} yd", yards=mode.range.maximum.yards(attacker.character.st))
                )
                text = f"{', '.join(filter(None, names))} · {damage_text(damage, mode)} · {span}"
                entries.append(Entry((weapon, mode), text, say(reason) if reason else ""))
        if strike.weapon.id and not strike.mode.is_known and self._unknown is None:
            self._unknown = (strike.weapon, strike.mode)
            self.other.damage.clear()
        elif self._unknown and self._unknown[0].id != strike.weapon.id:
            self._unknown = None
        chosen = self._unknown or ((strike.weapon, strike.mode) if strike.weapon.id else _OTHER)
        self.mode.offer([*entries, Entry(_OTHER, tr("Other attack…"))], chosen)
        self.other.ask_for_damage_only(chosen != _OTHER)
        self.other.setVisible(chosen == _OTHER or self._unknown is not None)

    def _show_blows(self, draft: Draft, blow: Blow) -> None:
        """Any blow after the first may go to another foe."""
        for widget in (self.which_blow, self.whom):
            widget.setVisible(draft.blows > 1)
        if draft.blows > 1:
            numbers = [tr("Blow {number}", number=1), *(str(n + 1) for n in range(1, draft.blows))]
            self.which_blow.set_options(enumerate(numbers))
            self.which_blow.set_value(draft.editing)
            foes = foes_by_distance(draft.battle, draft.attacker)[:_MOST_TARGETS]
            names = {figure.id: figure.name for figure in (draft.target, *foes, blow.target)}
            self.whom.offer([Entry(key, name) for key, name in names.items()], blow.target.id)
            self.whom.setEnabled(draft.editing > 0)

    def _show_parts(self, draft: Draft, blow: Blow, has_dice: bool, has_odds: bool) -> None:
        parts, has_odds = {}, has_odds and blow.strike.mode.is_known
        for at in aims(blow.target, blow.rules):
            aimed = blow.aimed_at(at)
            chances = (
                blow_odds(draft.battle, aimed) if has_odds and (at == blow.at or not aimed.refusal) else None
            )
            parts[str(at)] = part_odds(aimed, chances)
            if at == blow.at and chances:
                self.odds.show_odds(blow, chances)
        self.outline.show_parts(parts, blow.at, blow.target.character.body)
        self.part.offer([Entry(at, part.line, part.refusal) for at, part in parts.items()], blow.at)
        self.outline.setVisible(len(parts) > 1 and not has_dice)
        self.part.setVisible(len(parts) > 1)
        self.remembered.setVisible(draft.is_part_remembered and not has_dice)
        self.odds.setVisible(has_odds)

    def _choose_mode(self, choice: object) -> None:
        self._unknown = None
        if self._draft and isinstance(choice, tuple):
            spread = AttackArea.with_strike(*self._draft.figures, Strike(*choice))
            if spread and self._draft.blows == 1:
                self.action_wanted.emit(spread)
                return
            self._draft.choose(weapon=choice[0], mode=choice[1])
            self.changed.emit()
        else:
            self._read_other()
            self.other.name.setFocus()

    def _read_other(self) -> None:
        if self._draft and self._unknown:
            self._draft.choose(mode=self._unknown[1].but(damage=self.other.typed_damage()))
        elif self._draft:
            self.other.fill(self._draft)
        self.changed.emit()

    def _choose_option(self, key: str, value: Value) -> None:
        if self._draft:
            self._draft.choose_option(key, value)
            self.changed.emit()

    def _take_aim(self) -> None:
        if self._draft:
            self.action_wanted.emit(Aim(*self._draft.figures))

    def _choose_target(self, target: str) -> None:
        if self._draft:
            self._draft.aim_blow(target)
            self.changed.emit()

    def _choose_blow(self, index: int) -> None:
        if self._draft:
            self._draft.editing = index
            self.changed.emit()

    def _choose_location(self, at: str) -> None:
        if self._draft:
            self._draft.choose(at=at)
            self.changed.emit()


def _without_damage(strike: Strike) -> tuple[Weapon, Mode] | None:
    """The strike's mode as the sheet has it, if the sheet leaves its damage to be typed."""
    mode = strike.mode.but(damage=None)
    return (
        (strike.weapon, mode)
        if strike.weapon.id and not mode.is_known and mode in strike.weapon.modes
        else None
    )
