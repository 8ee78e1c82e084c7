"""The page of the campaign's settings, beside the cost table that they choose."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QDoubleSpinBox, QWidget

from hexbattle.campaign.campaign import Edit
from hexbattle.messages import Msg
from hexbattle.rules.skills import Attribute, Difficulty
from hexbattle.rules.training import HOURS_TO_EARN, HOURS_TO_SPEND, SLOWDOWN, cost_table
from hexbattle.text import signed, tr
from hexbattle.text.awards import ABSENT, points
from hexbattle.text.sheets import DIFFICULTIES
from hexbattle.ui import theme
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.parts import RIGHT, NumberField, Table, card, leave_undo, tint
from hexbattle.ui.rule_set.chooser import RuleSetChooser
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, Segmented, column, holder, row, rule, tip

_LEVELS = range(-4, 7)


class SettingsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.rules = RuleSetChooser(nothing=tr("Each battle's own"))
        self.rules.setFixedWidth(210)
        self.rules.chosen.connect(desk.set_rules)
        self.edition = Segmented([("3e", tr("Third")), ("4e", tr("Fourth"))], name=tr("Edition"))
        self.edition.chosen.connect(lambda edition: desk.set_training("edition", edition))
        self.free_points = tip(QCheckBox(), "", name=tr("Modules give points"))
        self.free_points.clicked.connect(
            lambda: desk.set_training("free_points", self.free_points.isChecked())
        )
        self.hours = NumberField(
            tr("Hours to spend a free point"),
            *HOURS_TO_SPEND,
            lambda hours: desk.set_training("hours_per_point", hours),
        )
        self.slowdown = tip(QDoubleSpinBox(), "", name=tr("Times longer without a teacher"))
        self.slowdown.setRange(*SLOWDOWN)
        self.slowdown.setDecimals(1)
        self.slowdown.setSingleStep(0.5)
        self.slowdown.setAlignment(RIGHT)
        self.slowdown.valueChanged.connect(lambda times: desk.set_training("untaught_slowdown", times))
        leave_undo(self.slowdown)
        for field in (self.hours, self.slowdown):
            field.setFixedWidth(70)
        self.reasons = tip(QCheckBox(), "", name=tr("Show players the reasons"))
        self.reasons.clicked.connect(self._set_reasons)
        explained: dict[QWidget, str] = {
            self.rules: tr(
                "The party brings these rules to a battle that has not begun. "
                "The campaign keeps its own copy of them."
            ),
            self.edition: tr(
                "Chooses the cost table; with no rule set, also the attribute that HP come from."
            ),
            self.free_points: tr(
                "When off, a module that is closed gives none, and skills rise by hours alone."
            ),
            self.hours: tr("From 12 to 20. With no free points, {earn} hours earn one.", earn=HOURS_TO_EARN),
            self.slowdown: tr("At 1, a teacher makes no difference."),
            self.reasons: tr("Puts your words on why into the exported table of awards."),
        }
        lines = column(spacing=10)
        for control, why in explained.items():
            if lines.count():
                lines.addWidget(rule())
            words = column(
                PlainLabel(control.accessibleName(), bold=True),
                PlainLabel(why, tone="muted", wrap=True),
                spacing=2,
            )
            line = row(words, control, spacing=16)
            line.setStretch(0, 1)
            lines.addLayout(line)
        settings = holder(column(Heading(tr("Awards and training")), card(lines), STRETCH))
        settings.setFixedWidth(470)
        heads = [tr("Level less the attribute"), *map(signed, _LEVELS)]
        self.costs = Table(tr("Total points for each level"), heads, numbers=range(1, len(heads)))
        self.costs.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.costs.header().setMinimumSectionSize(38)
        self.setLayout(
            row(settings, column(Heading(self.costs.accessibleName()), self.costs, STRETCH), spacing=14)
        )

    def refresh(self) -> None:
        rules = self._desk.campaign.training
        self.rules.show_rules(self._desk.campaign.rules)
        self.edition.set_value(rules.edition)
        self.free_points.setChecked(rules.free_points)
        self.hours.show_value(rules.hours_per_point)
        self.hours.setEnabled(rules.free_points)
        if self.slowdown.value() != rules.untaught_slowdown:
            with QSignalBlocker(self.slowdown):
                self.slowdown.setValue(rules.untaught_slowdown)
        self.reasons.setChecked(self._desk.campaign.export_reasons)
        self._show_costs(rules.edition)

    def _show_costs(self, edition: str) -> None:
        kinds: dict[Attribute, str] = {"dx": tr("Physical skills"), "iq": tr("Mental skills")}
        if edition == "4e":
            kinds = {"dx": tr("All skills")}
        rows = []
        for attribute, title in kinds.items():
            rows.append([title, *("" for _ in _LEVELS)])
            rows += [_costs(edition, attribute, difficulty) for difficulty in DIFFICULTIES]
        for item, cells in zip(self.costs.fill(rows), rows, strict=True):
            item.setFont(0, theme.font(bold=not cells[1]))
            for place, cell in enumerate(cells):
                tint(item, place, theme.FAINT if cell == ABSENT else theme.TEXT if cells[1] else theme.ACCENT)
        self.costs.fit_height()

    def _set_reasons(self) -> None:
        is_on = self.reasons.isChecked()
        self._desk.apply(lambda campaign: Edit(Msg("Change a setting"), campaign.but(export_reasons=is_on)))


def _costs(edition: str, attribute: Attribute, difficulty: Difficulty) -> list[str]:
    totals = map(cost_table(edition, attribute, difficulty, 0).points_for, _LEVELS)
    return [tr(DIFFICULTIES[difficulty]), *(points(total) if total else ABSENT for total in totals)]
