"""The choices of an attack, filled in from the map, with their odds."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hexbattle.document.draft import Draft
from hexbattle.rules import derived, hands
from hexbattle.rules.attack import Blow, why_not_reach
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.odds import odds
from hexbattle.rules.ranking import aims
from hexbattle.rules.situation import AllOut
from hexbattle.text import notation, say, signed, term, tr
from hexbattle.ui import theme
from hexbattle.ui.card.odds_view import OddsView, part_odds
from hexbattle.ui.card.other_attack import OtherAttack
from hexbattle.ui.card.outline import Outline
from hexbattle.ui.card.picker import Choice, Picker
from hexbattle.ui.card.scores import Scores
from hexbattle.ui.widgets import ElidedLabel, Segmented, column, holder, icon_button, row, tip

_OTHER = "other"


class AttackForm(QWidget):
    changed = Signal()
    aim_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._draft: Draft | None = None
        self._unknown: tuple[Weapon, Mode] | None = None  # the sheet's mode whose damage is being typed
        self.mode = Picker(tr("Weapon and mode"))
        self.mode.chosen.connect(self._choose_mode)
        self.other = OtherAttack()
        self.other.edited.connect(self._read_other)
        self.maneuver = Segmented(name=tr("Maneuver"))
        self.maneuver.chosen.connect(self._choose_maneuver)
        self.which_blow = Segmented([(0, "1"), (1, "2")], name=tr("Which blow the choices are for"))
        tip(self.which_blow, self.which_blow.accessibleName())
        self.which_blow.chosen.connect(self._choose_blow)
        self.aim = icon_button("aim", tr("Aim this turn, and shoot on the next"), self.aim_wanted.emit)
        self.outline = Outline()
        self.outline.chosen.connect(self._choose_location)
        self.scores = Scores()
        self.scores.changed.connect(self.changed)
        self.odds = OddsView()
        self.reminders = ElidedLabel(tone="muted", size=theme.SMALL)
        maneuvers = row(self.maneuver, self.which_blow, self.aim)
        maneuvers.setStretch(0, 1)
        self._means = holder(column(self.mode, self.other, maneuvers, spacing=4))
        layout = column(self._means, self.outline, self.scores, self.odds, spacing=4)
        layout.addWidget(self.reminders)
        layout.setStretchFactor(self.outline, 1)
        layout.addStretch(0)
        self.setLayout(layout)

    def show_draft(self, draft: Draft, has_dice: bool, is_settled: bool) -> None:
        """Once dice are in, the odds make room for the result; once all are, so does the weapon."""
        if draft is not self._draft:
            self._draft, self._unknown = draft, None
        blow = draft.blow()
        self._show_modes(draft, blow)
        self._show_maneuvers(draft, blow)
        self._means.setVisible(not is_settled)
        self.scores.show_blow(draft, blow)
        has_odds = not has_dice and blow.strike.mode.damage is not None
        places = aims(draft.target, blow.rules)
        self.outline.setVisible(has_odds and len(places) > 1)
        self.odds.setVisible(has_odds)
        if has_odds:
            self._show_odds(draft, blow)
        self._show_reminders(draft, blow)

    def _show_modes(self, draft: Draft, blow: Blow) -> None:
        attacker, rules, strike = draft.attacker, blow.rules, blow.strike
        entries = []
        for weapon in hands.arsenal(attacker, rules):
            for mode in weapon.modes:
                reason = hands.why_not_ready(attacker, weapon, mode)
                reason = reason or why_not_reach(attacker, weapon, mode, draft.situation)
                damage = derived.damage(attacker.character, weapon, mode, rules)
                names = (term(weapon.name), term(mode.name) if len(weapon.modes) > 1 else "")
                span = mode.reach or (
                    mode.range and tr("{yards} yd", yards=mode.range.maximum.yards(attacker.character.st))
                )
                text = f"{', '.join(filter(None, names))} · {notation(damage or '?')} · {span}"
                entries.append(Choice((weapon, mode), text, say(reason) if reason else ""))
        if strike.weapon.id and strike.mode.damage is None and self._unknown is None:
            self._unknown = (strike.weapon, strike.mode)
            self.other.damage.clear()
        elif self._unknown and self._unknown[0].id != strike.weapon.id:
            self._unknown = None
        chosen = self._unknown or ((strike.weapon, strike.mode) if strike.weapon.id else _OTHER)
        self.mode.offer([*entries, Choice(_OTHER, tr("Other attack…"))], chosen)
        self.other.ask_for_damage_only(chosen != _OTHER)
        self.other.setVisible(chosen == _OTHER or self._unknown is not None)

    def _show_maneuvers(self, draft: Draft, blow: Blow) -> None:
        book, is_melee = blow.rules.book, blow.strike.mode.is_melee
        skill = signed(4 if is_melee else book.all_out_ranged_skill)
        damage = signed(book.all_out_damage(blow.force.damage.dice))
        price = tr("No active defense until its next turn.")
        choices: dict[AllOut | None, tuple[str, str]] = {
            None: (tr("Attack"), tr("One blow")),
            "skill": (
                tr("All-Out {bonus}", bonus=skill),
                tr("All-Out Attack: {bonus} to skill.", bonus=skill),
            ),
            "damage": (
                tr("{bonus} dmg", bonus=damage),
                tr("All-Out Attack: {bonus} to damage.", bonus=damage),
            ),
            "double": ("×2", tr("All-Out Attack: two blows.")),
        }
        self.maneuver.set_options((all_out, text) for all_out, (text, _) in choices.items())
        self.maneuver.set_value(draft.orders.all_out)
        for all_out, (_, explanation) in choices.items():
            tip(self.maneuver.button(all_out), f"{explanation} {price}" if all_out else explanation)
        self.which_blow.setVisible(draft.orders.all_out == "double")
        self.which_blow.set_value(draft.editing)
        self.aim.setVisible(not is_melee and draft.orders.all_out != "double")

    def _show_odds(self, draft: Draft, blow: Blow) -> None:
        parts = {}
        for at in aims(draft.target, blow.rules):
            aimed = blow.aimed_at(at, draft.orders)
            chances = odds(aimed) if at == blow.at or not aimed.refusal else None
            parts[str(at)] = part_odds(aimed, chances)
            if at == blow.at and chances:
                self.odds.show_odds(blow, chances)
        self.outline.show_parts(parts, blow.at, draft.target.character.body)

    def _show_reminders(self, draft: Draft, blow: Blow) -> None:
        figures = (draft.attacker, draft.target)
        notes = [
            f"{f.name}: {', '.join(map(term, f.character.reminders))}"
            for f in figures
            if f.character.reminders
        ]
        notes = list(filter(None, (blow.strike.mode.notes, *notes)))
        self.reminders.setText(" · ".join(notes).replace("\n", " "))
        self.reminders.setVisible(bool(notes))

    def _choose_mode(self, choice: object) -> None:
        self._unknown = None
        if self._draft and isinstance(choice, tuple):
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

    def _choose_maneuver(self, all_out: AllOut | None) -> None:
        if self._draft:
            self._draft.choose_all_out(all_out)
            self.changed.emit()

    def _choose_blow(self, index: int) -> None:
        if self._draft:
            self._draft.editing = index
            self.changed.emit()

    def _choose_location(self, at: str) -> None:
        if self._draft:
            self._draft.choose(at=at)
            self.changed.emit()
