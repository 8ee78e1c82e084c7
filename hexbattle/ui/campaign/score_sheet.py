"""One game session's scores: the party's once, then a row for each character."""

import datetime
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDate, QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QDateEdit, QGridLayout, QLabel, QWidget

from hexbattle.campaign import scoring
from hexbattle.campaign.campaign import Edit
from hexbattle.campaign.member import Member
from hexbattle.campaign.module import GameSession, Module
from hexbattle.rules.awards import BONUS, SCALES
from hexbattle.text import signed, tr
from hexbattle.text.awards import ABSENT, meaning, session_title
from hexbattle.ui import theme
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.parts import RIGHT, Field, NumberField, card, leave_undo, portrait
from hexbattle.ui.widgets import STRETCH, ElidedLabel, Heading, PlainLabel, Segmented, clear, column, row, tip

_SEGMENT_WIDTH = 28


class Scale(Segmented):
    """A button for each score that the rules allow, so no other can be entered."""

    def __init__(self, scale: str, name: str, on_score: Callable[[str, int], object]) -> None:
        super().__init__([(score, signed(score)) for score in SCALES[scale]], name=name)
        self.meaning = ElidedLabel(tone="muted")
        self._scale = scale
        for score in SCALES[scale]:
            segment = tip(self.button(score), meaning(scale, score), name=f"{name} {signed(score)}")
            theme.mark(segment, "score")
            segment.setFixedWidth(_SEGMENT_WIDTH)
        self.setFixedWidth((_SEGMENT_WIDTH + 1) * len(SCALES[scale]) - 1)
        self.chosen.connect(lambda score: on_score(scale, score))

    def show_score(self, score: int | None) -> None:
        self.set_value(score)
        self.meaning.setText("" if score is None else meaning(self._scale, score))


def _apply(desk: Desk, edit: Callable[..., Edit], *arguments: object, typing: object = None) -> None:
    place = desk.place
    desk.apply(lambda campaign: edit(campaign, place, *arguments), (place, edit, typing) if typing else None)


class PartyScores(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        score = partial(_apply, desk, scoring.score_party)
        self.title = PlainLabel(size=theme.LARGE, bold=True)
        self.date = tip(QDateEdit(), "", name=tr("Date of the session"))
        self.date.setDisplayFormat("d MMM yyyy")
        self.date.setKeyboardTracking(False)
        self.date.setSpecialValueText(tr("No date"))
        self.date.setMinimumWidth(128)
        self.date.dateChanged.connect(self._redate)
        leave_undo(self.date)
        self.progress = Scale("progress", tr("Progress"), score)
        self.failure = Scale("failure", tr("Failed goal"), score)
        self.why = Field(
            tr("What the party did"), lambda why: _apply(desk, scoring.explain_party, why, typing=True)
        )
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        for line, scale in enumerate((self.progress, self.failure)):
            grid.addWidget(PlainLabel(scale.accessibleName()), line, 0)
            grid.addWidget(scale, line, 1, Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(scale.meaning, line, 2)
        grid.setColumnStretch(2, 1)
        top = row(self.title, self.date, self.why, spacing=12)
        self.setLayout(column(card(column(top, grid, spacing=8))))

    def show_session(self, module: Module, session: GameSession) -> None:
        for control in (self.date, self.progress, self.failure):
            control.setEnabled(not module.finished)
        self.why.setReadOnly(module.finished)
        self.title.setText(session_title(self._desk.place.session))
        with QSignalBlocker(self.date):
            on = session.date
            self.date.setDate(QDate(on.year, on.month, on.day) if on else self.date.minimumDate())
        self.why.show_text(session.why)
        for name, scale in (("progress", self.progress), ("failure", self.failure)):
            is_shared = all(getattr(award, name) is None for award in session.awards)
            scale.show_score(getattr(session, name) if is_shared else None)
            if not is_shared:
                scale.meaning.setText(tr("The file scores each character apart. Choose one score for all."))

    def _redate(self, date: QDate) -> None:
        chosen = datetime.date(date.year(), date.month(), date.day())
        _apply(self._desk, scoring.date_session, chosen, typing=True)


class CharacterRow:
    def __init__(self, desk: Desk, name: str) -> None:
        self._desk = desk
        self.present = tip(QCheckBox(), tr("Played in this session"), name=tr("{name} was there", name=name))
        self.present.clicked.connect(
            lambda: _apply(desk, scoring.set_attendance, name, self.present.isChecked())
        )
        self.picture = QLabel()
        self.name = ElidedLabel(name, bold=True)
        self.name.setFixedWidth(118)
        score = partial(_apply, desk, scoring.score_character, name)
        self.roleplay = Scale("roleplay", tr("Roleplay of {name}", name=name), score)
        self.roleplay.meaning.setMaximumWidth(116)
        self.bonus = NumberField(
            tr("Bonus of {name}", name=name),
            BONUS[0],
            BONUS[-1],
            lambda bonus: score("bonus", bonus, typing=name),
            tr("A small bonus for anything else that deserves one."),
        )
        self.bonus.setFixedWidth(54)
        self.why = Field(
            tr("Why"), lambda why: _apply(desk, scoring.explain_character, name, why, typing=name)
        )
        self.why.setAccessibleName(tr("Why {name} has these scores", name=name))
        self.why.setMinimumWidth(70)
        self.total = PlainLabel(size=theme.LARGE, bold=True)
        self.total.setAlignment(RIGHT)

    def place(self, grid: QGridLayout, line: int) -> None:
        grid.addLayout(row(self.present, self.picture, self.name), line, 0)
        grid.addLayout(row(self.roleplay, self.roleplay.meaning, spacing=10), line, 1)
        for place, widget in enumerate((self.bonus, self.why, self.total), start=2):
            grid.addWidget(widget, line, place)

    def show_scores(self, member: Member, session: GameSession, is_open: bool) -> None:
        award = session.award(member.name)
        self.picture.setPixmap(portrait(member, self._desk.rules, 30, self.picture))
        self.present.setChecked(award is not None)
        self.present.setEnabled(is_open)
        for control in (self.roleplay, self.bonus):
            control.setEnabled(is_open and award is not None)
        self.why.setEnabled(award is not None)
        self.why.setReadOnly(not is_open)
        self.roleplay.show_score(award.roleplay if award else None)
        self.bonus.show_value(award.bonus if award else 0)
        self.why.show_text(award.why if award else "")
        total = session.total(member.name)
        self.total.setText(ABSENT if total is None else signed(total))
        self.total.set_tone("muted" if not total else "good" if total > 0 else "danger")
        if award is None:
            self.roleplay.meaning.setText(tr("Was not there"))
            tip(self.total, "")
        else:
            scores = {scale: signed(score) for scale, score in session.scores(award).items()}
            tip(
                self.total,
                tr(
                    "Progress {progress}, failed goal {failure}, roleplay {roleplay}, bonus {bonus}", **scores
                ),
            )


class CharacterScores(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.rows: dict[str, CharacterRow] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(6)
        self._grid.setColumnStretch(1, 4)
        self._grid.setColumnStretch(3, 1)
        self.setLayout(column(card(self._grid)))

    def show_session(self, module: Module, session: GameSession) -> None:
        members = [m for m in self._desk.campaign.party if m.is_playing or module.totals(m.name)]
        if [member.name for member in members] != list(self.rows):
            self._rebuild(members)
        for member in members:
            self.rows[member.name].show_scores(member, session, not module.finished)

    def _rebuild(self, members: list[Member]) -> None:
        clear(self._grid)
        legend = PlainLabel(tr("1–2 ordinary · 3 fine · 4–5 heroic"), tone="muted", size=theme.SMALL)
        self._grid.addWidget(Heading(tr("Who played")), 0, 0)
        self._grid.addLayout(row(Heading(tr("Roleplay")), legend, STRETCH, spacing=10), 0, 1)
        for place, text in enumerate((tr("Bonus points"), tr("Why"), tr("Total")), start=2):
            self._grid.addWidget(Heading(text), 0, place)
        self.rows = {member.name: CharacterRow(self._desk, member.name) for member in members}
        for line, scores in enumerate(self.rows.values(), start=1):
            scores.place(self._grid, line)
