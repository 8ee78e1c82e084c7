"""A course of training, with what it would cost and give shown before it is taken."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from hexbattle.campaign import ledger
from hexbattle.campaign.member import Member
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import Skill, built_in_skills, described
from hexbattle.rules.training import HOURS_TO_EARN, MOST_HOURS, Course, Study
from hexbattle.text import number, term, tr, trn
from hexbattle.text.awards import level_change, points
from hexbattle.text.sheets import ATTRIBUTES, DIFFICULTIES
from hexbattle.ui import theme
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.parts import RIGHT, NumberField, card
from hexbattle.ui.editor.skill_lists import skill_name
from hexbattle.ui.widgets import STRETCH, PlainLabel, Segmented, button, column, row, rule, tip


class TrainingCard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._names: list[str] = []
        self._described: object = None  # whose skill the attribute and difficulty were filled in for
        self.skill = tip(QComboBox(), tr("Choose a skill, or type the name of a new one."), name=tr("Skill"))
        self.skill.setEditable(True)
        self.skill.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.skill.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        if typed := self.skill.lineEdit():
            typed.setMaxLength(LONGEST_NAME)
            typed.setPlaceholderText(tr("Name of a new skill"))
        self.attribute = self._choices(tr("Attribute"), {key: tr(text) for key, text in ATTRIBUTES.items()})
        self.difficulty = self._choices(
            tr("Difficulty"), {key: tr(text) for key, text in DIFFICULTIES.items()}
        )
        self.hours = NumberField(tr("Hours"), 0, MOST_HOURS, lambda _: self.refresh())
        self.hours.setSingleStep(8)
        self.to_next = button(tr("To the next level"), self._fill_hours)
        self.teacher = QCheckBox(tr("With a teacher"))
        self.teacher.setChecked(True)
        self.pay = Segmented([(True, tr("Free points")), (False, tr("Hours alone"))], name=tr("Pay with"))
        self.pay.set_value(True)
        self.rate = PlainLabel(tone="muted", size=theme.SMALL, wrap=True)
        self.rate.setMinimumHeight(2 * self.rate.fontMetrics().lineSpacing() + 2)
        self.level = PlainLabel(size=theme.TITLE + 4, bold=True)
        self.level.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.figures = {key: PlainLabel(bold=True) for key in ("spent", "earned", "points", "next", "spare")}
        self.train = button(tr("Train"), self._train, primary=True)
        self.setLayout(
            column(
                card(
                    column(self._form(), rule(), self.level, self._preview(), STRETCH, self.train, spacing=8)
                )
            )
        )
        self.skill.currentTextChanged.connect(self.refresh)
        self.teacher.toggled.connect(self.refresh)
        self.pay.chosen.connect(self.refresh)

    @property
    def course(self) -> Course:
        typed, member = self.skill.currentText().strip(), self._desk.member
        if member:
            typed = skill_name(typed, member.character)  # The level comes from the training.
        known = (member and member.character.learned(typed)) or built_in_skills().get(name_id(typed))
        return Course(
            skill=known.name if known else typed,
            attribute=self.attribute.currentData(),
            difficulty=self.difficulty.currentData(),
            hours=self.hours.value(),
            has_teacher=self.teacher.isChecked(),
            spends_points=self.pay.value() is True,
        )

    def choose(self, skill: str) -> None:
        self.skill.setCurrentText(term(skill))

    def refresh(self) -> None:
        member = self._desk.member
        if member is None:
            return
        self._offer_skills(member)
        self._describe(member)
        course, rules = self.course, self._desk.campaign.training
        self.pay.button(True).setEnabled(rules.free_points)
        if not rules.free_points:
            self.pay.set_value(False)
        self.rate.setText(self._rate(member))
        self.to_next.setEnabled(bool(course.skill))
        self._show_outcome(member, ledger.study(self._desk.campaign, member, course))

    def _choices(self, name: str, options: dict[str, str]) -> QComboBox:
        box = tip(QComboBox(), name, name=name)
        for key, text in options.items():
            box.addItem(text, key)
        box.activated.connect(self.refresh)
        return box

    def _form(self) -> QFormLayout:
        form = QFormLayout()
        form.setVerticalSpacing(7)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(tr("Skill"), self.skill)
        form.addRow(tr("Based on"), row(self.attribute, self.difficulty))
        form.addRow(tr("Hours"), row(self.hours, self.to_next))
        form.addRow("", self.teacher)
        form.addRow(tr("Pay with"), self.pay)
        form.addRow(self.rate)
        return form

    def _preview(self) -> QFormLayout:
        form = QFormLayout()
        form.setVerticalSpacing(5)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        titles = {
            "spent": tr("Free points spent"),
            "earned": tr("Points earned by hours"),
            "points": tr("Points in the skill"),
            "next": tr("The next level takes, in all"),
            "spare": tr("Spare hours kept"),
        }
        for key, figure in self.figures.items():
            figure.setAlignment(RIGHT)
            form.addRow(PlainLabel(titles[key], tone="muted"), figure)
        tip(self.figures["spare"], tr("They count toward this skill's next point, as hours with a teacher."))
        return form

    def _offer_skills(self, member: Member) -> None:
        own = [term(skill.name) for skill in member.character.skills]
        others = sorted({term(skill.name) for skill in built_in_skills().values()} - set(own))
        if own + others != self._names:
            self._names, typed = own + others, self.skill.currentText()
            with QSignalBlocker(self.skill):
                self.skill.clear()
                self.skill.addItems(self._names)
                self.skill.setCurrentText(typed)

    def _describe(self, member: Member) -> None:
        """What the sheet says is fixed; otherwise the GM may correct our guess."""
        name = self.course.skill
        own = member.character.learned(name) or Skill(name=name, level=0)
        self.attribute.setEnabled(own.attribute is None)
        self.difficulty.setEnabled(own.difficulty is None)
        if (member.name, own) != self._described:
            self._described, guess = (member.name, own), described(own)
            self.attribute.setCurrentIndex(self.attribute.findData(guess.attribute or "dx"))
            self.difficulty.setCurrentIndex(self.difficulty.findData(guess.difficulty or "average"))

    def _rate(self, member: Member) -> str:
        rules, course = self._desk.campaign.training, self.course
        slowdown = 1 if course.has_teacher else rules.untaught_slowdown
        spend, earn = (number(hours * slowdown) for hours in (rules.hours_per_point, HOURS_TO_EARN))
        if course.spends_points and ledger.free_points(self._desk.campaign, member) > 0:
            return tr(
                "A free point takes {spend} h to spend. When they run out, {earn} h earn one.",
                spend=spend,
                earn=earn,
            )
        return tr("With no free points, {earn} h of training earn one.", earn=earn)

    def _show_outcome(self, member: Member, study: Study) -> None:
        outcome, course = study.outcome(), self.course
        level = outcome.skill.level if outcome.skill else None
        bought = outcome.spent + outcome.earned
        if not course.skill:
            self.level.setText(tr("Name the skill"))
        elif level is not None and not (course.hours or bought):
            self.level.setText(tr("level {level}", level=level))
        else:
            self.level.setText(level_change(outcome.level_before, level))
        self.level.set_tone("accent" if level != outcome.level_before else "muted")
        afterwards = ledger.study(self._desk.campaign, member.with_skill(course.skill, outcome.skill), course)
        held, free = points(outcome.points_before), ledger.free_points(self._desk.campaign, member)
        shown = {
            "spent": tr("{spent} of {free}", spent=points(outcome.spent), free=points(max(0, free))),
            "earned": points(outcome.earned),
            "points": f"{held} → {points(outcome.points_before + bought)}" if bought else held,
            "next": points(afterwards.points_for_next_level()),
            "spare": number(outcome.spare_hours, 1),
        }
        for key, text in shown.items():
            self.figures[key].setText(text)
        is_stated = study.known is None or study.known.points is not None
        tip(
            self.figures["points"],
            "" if is_stated else tr("The sheet gives no points: these are what its level costs."),
        )
        self.train.setText(
            trn("Train for {n} hour", "Train for {n} hours", course.hours) if course.hours else tr("Train")
        )
        self.train.setEnabled(bool(course.skill and (course.hours or bought)))

    def _fill_hours(self) -> None:
        if member := self._desk.member:
            self.hours.setValue(ledger.study(self._desk.campaign, member, self.course).hours_for_next_level())

    def _train(self) -> None:
        course, today = self.course, self._desk.today
        if self._desk.apply_to_member(lambda campaign, name: ledger.train(campaign, name, course, today)):
            self.hours.setValue(0)
