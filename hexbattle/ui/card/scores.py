"""The card's two sums: the attacker's skill, and the defense with its choices."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from hexbattle.battle.actions.attack_choices import defense_choices
from hexbattle.battle.actions.choices import Value
from hexbattle.document.draft import Draft, Side
from hexbattle.rules.attack import Blow
from hexbattle.rules.defense import Defense, has_second_try, why_no_defense
from hexbattle.rules.landing import defense_scores
from hexbattle.text import say, signed, term, tr
from hexbattle.text.facts import summed
from hexbattle.text.labels import capital, defense_name
from hexbattle.text.wording import minus
from hexbattle.ui import theme
from hexbattle.ui.card.chips import Chips, chip
from hexbattle.ui.card.modifiers import ModifierBox, ModifierPopup
from hexbattle.ui.card.picker import Entry, Picker
from hexbattle.ui.widgets import STRETCH, ElidedLabel, PlainLabel, button, row, tip

_BESIDE_THE_BOX = 140  # pixels


class Scores(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._draft: Draft | None = None
        self.skill = ElidedLabel()
        self.skill.setContentsMargins(8, 0, 0, 0)
        self.skill_reasons = PlainLabel(tone="muted", size=theme.SMALL, wrap=True)
        self.defense, self.second = Picker(tr("Defense")), Picker(tr("Second defense"))
        self.defense.chosen.connect(lambda wish: self._choose(defense=wish, second_defense=None))
        self.second.chosen.connect(lambda wish: self._choose(second_defense=wish))
        self.retreat = chip(tr("Retreat"), tooltip=tr("Retreat one hex, for a better defense"))
        self.retreat.clicked.connect(lambda is_on: self._choose(retreat=is_on))
        self.options = Chips()
        self.options.chosen.connect(self._choose_option)
        self.reasons = PlainLabel(tone="muted", size=theme.SMALL, wrap=True)
        self.skill_total, self.defense_total, self.second_total = totals = [
            PlainLabel(size=theme.LARGE, bold=True, tone="accent") for _ in range(3)
        ]
        self.free = {
            "skill": ModifierBox(tr("The GM's modifier to skill")),
            "defense": ModifierBox(tr("The GM's modifier to defense")),
        }
        self.more = {
            "skill": button(tr("Skill"), lambda: self._edit("skill")),
            "defense": button(tr("Defense"), lambda: self._edit("defense")),
        }
        tip(self.more["skill"], tr("Change the modifiers to skill"))
        tip(self.more["defense"], tr("Change the modifiers to defense"))

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(3)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(3, 36)
        grid.addWidget(self.skill, 0, 1)
        grid.addWidget(self.skill_reasons, 1, 0, 1, 4)
        grid.addWidget(self.defense, 2, 1)
        grid.addWidget(self.second, 3, 1, 1, 2)
        below = row(self.retreat, self.options, STRETCH, spacing=4)
        below.setStretch(1, 100)
        grid.addLayout(below, 4, 0, 1, 4)
        grid.addWidget(self.reasons, 5, 0, 1, 4)
        lines: dict[Side, int] = {"skill": 0, "defense": 2}
        for side, line in lines.items():
            box = tip(self.free[side], self.free[side].accessibleName())
            box.valueChanged.connect(lambda value, side=side: self._set_free(side, value))
            self.more[side].setFont(theme.font(theme.SMALL + 1))
            theme.mark(self.more[side], "compact")
            grid.addWidget(self.more[side], line, 0)
            grid.addWidget(box, line, 2)
        for line, total in zip((0, 2, 3), totals, strict=True):
            grid.addWidget(total, line, 3, Qt.AlignmentFlag.AlignRight)

    def show_blow(self, draft: Draft, blow: Blow) -> None:
        self._draft = draft
        own = {reason: value for reason, value in blow.skill.modifiers.items() if reason != "free"}
        whole = summed(blow.skill.base, own)
        # A long sum gets the card's whole width, on a line of its own.
        is_long = self.fontMetrics().horizontalAdvance(whole) > _BESIDE_THE_BOX
        short = f"{minus(blow.skill.base)} {signed(sum(own.values()))}"
        self.skill.setText(short if is_long else whole)
        self.skill_reasons.setText(whole.partition(", ")[2])
        self.skill_reasons.setVisible(is_long)
        self.skill_total.setText(f"= {minus(blow.skill.total)}")
        tip(self.skill_total, tr("The attack hits on {score} or less on 3d", score=blow.skill.total))
        self.free["skill"].show_value(draft.modifiers("skill").get("free", 0))
        self.free["defense"].show_value(draft.modifiers("defense").get("free", 0))
        self._show_defenses(blow)
        self.options.show_choices(defense_choices(draft.blow(index=0)))

    def _show_defenses(self, blow: Blow) -> None:
        location = "torso" if blow.at == "random" else blow.at
        pd, scores, tries = blow.pd_of(location), defense_scores(blow, location), blow.tries
        passive = tr("PD {pd} alone", pd=pd) if pd else capital(defense_name("none"))
        entries = [self._entry(blow, defense, pd) for defense in blow.defenses]
        self.defense.offer([*entries, Entry("none", passive)], tries[0].id if tries else "none")
        self.defense_total.setText(f"= {scores[0]}" if scores else "—")
        explanation = tr("The defense holds on {score} or less on 3d", score=scores[0]) if scores else ""
        if blow.at == "random" and pd:
            explanation += "\n" + tr("This is the torso's PD; the part that is struck gives its own")
        tip(self.defense_total, explanation or tr("There is no defense roll"))

        has_second = has_second_try(blow.target, blow.rules) and bool(tries)
        has_second = has_second and len({option.kind for option in blow.defenses}) > 1
        for widget in (self.second, self.second_total):
            widget.setVisible(has_second)
        if has_second:
            others = [
                e for e, option in zip(entries, blow.defenses, strict=True) if option.kind != tries[0].kind
            ]
            others = [entry._replace(text=tr("Then: {defense}", defense=entry.text)) for entry in others]
            self.second.offer(
                [*others, Entry("none", tr("No second try"))], tries[-1].id if tries[1:] else "none"
            )
            self.second_total.setText(f"= {scores[1]}" if scores[1:] else "—")

        self.retreat.setChecked(blow.strike.retreat)
        self.retreat.setVisible(blow.strike.retreat or (bool(tries) and blow.strike.mode.is_melee))
        for control in (self.free["defense"], self.more["defense"]):
            control.setEnabled(bool(tries))
        self._show_reasons(blow)

    def _show_reasons(self, blow: Blow) -> None:
        text = ""
        if blow.tries:
            score = blow.tries[0].score
            if any(score.modifiers.values()):
                text = f"{capital(defense_name(blow.tries[0].kind))} {summed(score.base, score.modifiers)}"
        elif helpless := why_no_defense(blow.target, blow.situation.arc, blow.rules):
            text = say(helpless)
        self.reasons.setText(text)
        self.reasons.setVisible(bool(text))

    @staticmethod
    def _entry(blow: Blow, defense: Defense, pd: int) -> Entry:
        text = f"{capital(defense_name(defense.kind))} {defense.active}"
        text += " + " + tr("PD {pd}", pd=pd) if pd else ""
        if defense.weapon and sum(option.kind == "parry" for option in blow.defenses) > 1:
            text += f" ({term(defense.weapon.name)})"
        return Entry(defense.id, text, say(defense.why_not) if defense.why_not else "")

    def _choose(self, **changes: object) -> None:
        if self._draft:
            self._draft.choose(**changes)
            self.changed.emit()

    def _choose_option(self, key: str, value: Value) -> None:
        if self._draft:
            self._draft.choose_option(key, value)
            self.changed.emit()

    def _set_free(self, side: Side, value: int) -> None:
        if self._draft:
            self._draft.set_modifier(side, "free", value or None)
            self.changed.emit()

    def _edit(self, side: Side) -> None:
        if self._draft:
            ModifierPopup(self, self._draft, side, self.changed.emit).show()
