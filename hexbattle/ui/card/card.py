"""The card itself: the choices above, and the dice and the one next step pinned below."""

from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from hexbattle.messages import Problem, Refusal
from hexbattle.rules.situation import Orders
from hexbattle.text import later, say, tr
from hexbattle.text.facts import minus, spell
from hexbattle.text.labels import arc_name, capital, roll_name
from hexbattle.ui import icons, theme
from hexbattle.ui.card.attack_form import AttackForm
from hexbattle.ui.card.dice_row import DiceRow, short_name
from hexbattle.ui.card.flow import Flow, Phase
from hexbattle.ui.card.ranking_view import RankingView
from hexbattle.ui.card.story import Story
from hexbattle.ui.card.targets import Targets
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import (
    STRETCH,
    ElidedLabel,
    PlainLabel,
    button,
    column,
    icon_button,
    row,
    scrolled,
    tip,
)
from hexbattle.ui.widgets.keyboard import order_tabs

_STEPS: dict[Phase, tuple[str, str]] = {
    "end_turn": (later("End turn"), "end-turn"),
    "roll": (later("Roll"), "dice"),
    "wait": (later("Take the typed dice"), "dice"),
    "apply": (later("Apply"), "check"),
    "refused": (later("Roll"), "dice"),
}


class Card(QWidget):
    figures_wanted = Signal()  # the map is empty

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.flow = Flow(session, self)
        self.title = ElidedLabel(size=theme.LARGE, bold=True)
        self.distance = PlainLabel(tone="muted")
        self.best = icon_button("chart", tr("Best options"), self.refresh)
        self.best.setCheckable(True)
        self.close_button = icon_button("close", tr("Cancel"), self.flow.close, size=13)
        header = row(self.title, self.distance, self.best, self.close_button, spacing=4)
        header.setStretch(0, 1)

        self.targets = Targets(session)
        self.story = Story()
        self._form: AttackForm | None = None  # these two are built at the first attack
        self._ranking: RankingView | None = None
        self._middle = column(self.story, self.targets, spacing=6)
        self._middle.addStretch(0)
        middle = QWidget()
        middle.setLayout(self._middle)
        self.scroll_area = scrolled(middle)

        self.warning = PlainLabel(tone="warning", wrap=True)
        self.anyway = button(tr("Do it anyway"), self.flow.overrule)
        self.anyway.setProperty("offer", True)  # Ctrl+Enter takes it
        self.ready = button(tr("Ready"), self.flow.take_ready, icon="ready")
        self.move_up = button(tr("Move up"), self.flow.move_up, icon="advance")
        tip(self.move_up, tr("Walks to the nearest hex from which the weapon reaches (R)"))
        self.aim = button(tr("Take aim"), self.flow.aim, icon="aim")
        tip(self.aim, tr("Aim this turn, and shoot on the next"))
        offers = row(self.ready, self.move_up, self.aim, self.anyway, STRETCH)
        self._refusal = QFrame()
        theme.mark(self._refusal, "notice", "warning")
        self._refusal.setLayout(column(self.warning, offers, spacing=4, margin=6))
        self.dice = DiceRow()
        self.dice.edited.connect(self._show_step)
        self.dice.left.connect(self._take_typed)
        self.back = button(tr("Back"), self.step_back, icon="back", tooltip=tr("Take one step back"))
        self.one = icon_button("forward", tr("Roll only the next roll"), self.roll_one)
        self.next = button("", self.step_on, primary=True)
        self.next.setMinimumHeight(30)
        buttons = row(self.back, self.next, self.one)
        buttons.setStretch(1, 1)
        layout = column(header, self.scroll_area, self._refusal, self.dice, buttons, spacing=4)
        layout.setContentsMargins(8, 4, 8, 6)
        self.setLayout(layout)

        self.flow.changed.connect(self.refresh)
        self.flow.opened.connect(self._begin)
        session.selection_changed.connect(self._show_selection)
        self.refresh()

    @property
    def form(self) -> AttackForm:
        if self._form is None:
            self._form = AttackForm()
            self._form.changed.connect(self.flow.rethink)
            self._form.aim_wanted.connect(self.flow.aim)
            self._middle.insertWidget(0, self._form, 1)
        return self._form

    @property
    def ranking(self) -> RankingView:
        if self._ranking is None:
            self._ranking = RankingView()
            self._ranking.chosen.connect(self._take_option)
            self._middle.insertWidget(0, self._ranking, 1)
        return self._ranking

    def step_on(self) -> None:
        """Roll, then Apply, then End turn. What was just typed is shown before it can be applied."""
        if field := self.dice.faulty():
            field.setFocus()
            field.selectAll()
            self._show_warning(field.fault())
        elif self.dice.is_edited or self.flow.step in ("roll", "wait"):
            self.dice.take()
            self.flow.roll()
            self.dice.focus_open_roll()
        elif self.flow.step == "apply":
            self.flow.apply()
        elif not self._session.battle.figures:
            self.figures_wanted.emit()
        elif self.flow.step == "end_turn":
            self.flow.end_turn()

    def repeat(self) -> None:
        self.flow.repeat()
        self.dice.focus_open_roll()

    def roll_one(self) -> None:
        self._take_typed()
        self.flow.roll_one()
        self.dice.focus_open_roll()

    def step_back(self) -> None:
        if self.dice.is_edited:
            self.dice.forget_typing()
            self.refresh()
        else:
            self.flow.back()
        self.dice.focus_open_roll()

    def refresh(self) -> None:
        draft, pending = self.flow.draft, self.flow.pending
        has_dice = bool(pending and pending.answered)
        is_ranking = draft is not None and self.best.isChecked() and not has_dice
        self._show_header()
        if draft and is_ranking:
            self.ranking.rank(draft)
        elif draft:
            self.form.show_draft(draft, has_dice, self.flow.step == "apply")
        for page, is_shown in ((self._form, draft and not is_ranking), (self._ranking, is_ranking)):
            if page:
                page.setVisible(bool(is_shown))
        has_outline = bool(draft and self._form and self._form.outline.isVisibleTo(self._form))
        if self._form:
            self._middle.setStretchFactor(self._form, int(has_outline))
        self._middle.setStretch(self._middle.count() - 1, int(not (has_outline or is_ranking)))
        self.targets.setVisible(pending is None)
        if pending is None:
            self.targets.refresh()
        self._show_story()
        names = {} if draft else {figure.id: figure.name for figure in self._session.battle.figures}
        self.dice.show_rolls(pending, self.flow.coming, names)
        self._show_step()
        order_tabs(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.flow.pending:
            self.flow.close()
        elif not self.dice.take_digit(event):
            super().keyPressEvent(event)

    def _show_header(self) -> None:
        draft, actor = self.flow.draft, self._session.actor
        if draft:
            self.title.setText(f"{short_name(draft.attacker.name)} → {draft.target.name}")
            arc = f", {arc_name(draft.situation.arc)}" if draft.situation.arc != "front" else ""
            self.distance.setText(tr("{yards} yd", yards=draft.situation.yards) + arc)
        else:
            self.title.setText(self.flow.title if self.flow.pending else actor.name if actor else "")
        for widget in (self.distance, self.best):
            widget.setVisible(draft is not None)
        self.close_button.setVisible(self.flow.pending is not None)

    def _show_story(self) -> None:
        draft, pending = self.flow.draft, self.flow.pending
        if pending is None:
            self.story.show_events(self.flow.applied)
        elif pending.change:
            self.story.show_events([event for event in pending.change.events if event.facts])
        else:
            names = {figure.id: figure.name for figure in self._session.battle.figures}
            subject = draft.target.id if draft else ""
            told = (spell(facts, names, subject, brief=True) for facts in pending.story)
            paragraphs = [("", "\n".join(pieces)) for pieces in told]
            if draft is None and (asked := pending.question):
                call = capital(roll_name(asked.slot.key))
                if asked.score is not None:
                    call = tr("{roll}: {score} or less", roll=call, score=minus(asked.score))
                paragraphs.append((names.get(asked.slot.roller, ""), call))
            self.story.show_paragraphs(paragraphs)

    def _show_step(self) -> None:
        pending, battle, step = self.flow.pending, self._session.battle, self.flow.step
        text, icon = _STEPS["roll" if step == "apply" and self.dice.is_edited else step]
        if not battle.figures:
            text, icon = later("Add figures…"), "add"
        elif step == "end_turn" and battle.setup:
            text = later("Start the fight")
        self.next.setText(tr(text))
        # Until the figure has acted, the obvious step is its maneuver.
        is_obvious = step != "end_turn" or battle.current is None or battle.current.has_acted
        theme.mark(self.next, "primary", is_obvious)
        self.next.setIcon(icons.icon(icon, theme.ON_ACCENT if is_obvious else theme.TEXT))
        can_go_on = pending is not None or battle.setup or bool(battle.turn) or not battle.figures
        self.next.setEnabled(step != "refused" and can_go_on)
        tip(self.next, "Enter")
        self.back.setVisible(pending is not None)
        self.one.setVisible(pending is not None)
        self.one.setEnabled(step in ("roll", "wait"))
        problem = pending.problem if pending else None
        self._show_warning(capital(say(problem.message)) if problem else "", isinstance(problem, Refusal))

    def _show_warning(self, text: str, is_refusal: bool = False) -> None:
        self.warning.setText(text)
        self.anyway.setVisible(is_refusal and self.flow.draft is not None)
        must_ready = is_refusal and self.flow.pressing_readying() is not None
        self.ready.setVisible(must_ready)
        self.move_up.setVisible(is_refusal and not must_ready and self.flow.hex_to_strike_from() is not None)
        self.aim.setVisible(is_refusal and self.flow.needs_aim)
        self._refusal.setVisible(bool(text))

    def _show_selection(self) -> None:
        if self.flow.pending is None:
            self.refresh()

    def _begin(self) -> None:
        if self.best.isChecked():
            self.best.setChecked(False)
            self.refresh()
        if not self.dice.focus_open_roll():
            self.setFocus()

    def _take_typed(self) -> None:
        if self.dice.is_edited:
            with suppress(Problem):  # the field is marked, and the next step says why
                self.dice.take()
                self.flow.announce()

    def _take_option(self, orders: Orders) -> None:
        if draft := self.flow.draft:
            draft.choose_all_out(orders.all_out)
            draft.choose(weapon=orders.first.weapon, mode=orders.first.mode, at=orders.first.at)
            self.best.setChecked(False)
            self.flow.rethink()
            self.dice.focus_open_roll()
