"""The card itself: the choices above, and the dice and the one next step pinned below."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from hexbattle.battle.actions.action import Action
from hexbattle.battle.figure import Figure
from hexbattle.messages import Problem, Refusal
from hexbattle.rules.situation import Orders
from hexbattle.text import later, say, tr
from hexbattle.text.labels import capital
from hexbattle.ui import icons, theme
from hexbattle.ui.card import telling
from hexbattle.ui.card.action_list import ActionList
from hexbattle.ui.card.aside import Aside
from hexbattle.ui.card.dice_row import DiceArea, DiceRow
from hexbattle.ui.card.flow import Flow, Phase
from hexbattle.ui.card.repeating import repeat
from hexbattle.ui.card.story import Story
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import (
    STRETCH,
    ElidedLabel,
    PlainLabel,
    button,
    column,
    holder,
    menu_text,
    row,
    scrolled,
    tip,
)
from hexbattle.ui.widgets.keyboard import order_tabs

if TYPE_CHECKING:
    from hexbattle.ui.card.action_form import ActionForm
    from hexbattle.ui.card.attack_form import AttackForm
    from hexbattle.ui.card.ranking_view import RankingView

_STEPS: dict[Phase, tuple[str, str]] = {
    "end_turn": (later("End turn"), "end-turn"),
    "roll": (later("Roll"), "dice"),
    "wait": (later("Take the typed dice"), "dice"),
    "apply": (later("Apply"), "check"),
    "refused": (later("Roll"), "dice"),
}


class Card(QWidget):
    figures_wanted = Signal()  # the map is empty
    keyboard_freed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.flow = Flow(session, self)
        self._pages: list[QWidget] = []  # Each is built when it is first shown.
        self._was_empty, self._is_behind = True, False
        self.title = ElidedLabel(size=theme.LARGE, bold=True)
        self.distance = PlainLabel(tone="muted")
        header = row(self.title, self.distance, spacing=4)
        header.setStretch(0, 1)
        self.all_actions = _tool(tr("Actions"), "search", tr("Everything that the figure can do now (Space)"))
        self.all_actions.clicked.connect(self._turn_to_list)
        self.best = _tool(tr("Compare"), "chart", tr("Every mode, part and option, best first (O)"))
        self.best.clicked.connect(self._turn_to_ranking)
        self.close_button = _tool("", "close", "")
        self.close_button.setCheckable(False)
        self.close_button.clicked.connect(self.flow.discard)
        self._tools = holder(row(self.all_actions, self.best, STRETCH, self.close_button, spacing=2))
        self._tools.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

        self.hint = PlainLabel(tone="muted", size=theme.SMALL + 1, wrap=True)
        self.story = Story()
        self._middle = column(self.story, self.hint, spacing=6)
        self._middle.addStretch(0)
        self.scroll_area = scrolled(holder(self._middle))

        self.aside = Aside(self.flow)
        self.warning = PlainLabel(tone="warning", size=theme.SMALL + 1, wrap=True)
        self.anyway = button(tr("Do it anyway"), self.flow.overrule, tooltip=tr("Ctrl+Enter"))
        self.anyway.setProperty("offer", True)  # Ctrl+Enter takes it
        self._refusal = QFrame()
        theme.mark(self._refusal, "notice", "warning")
        self._refusal.setLayout(refusal := row(self.warning, self.anyway, margin=5))
        refusal.setStretch(0, 1)
        self.dice = DiceRow()
        self.dice.edited.connect(self._show_step)
        self.dice.left.connect(self._take_typed)
        self.back = button(tr("Back"), self.step_back, tooltip=tr("Take one step back"))
        self.one = button(tr("One roll"), self.roll_one, tooltip=tr("Roll only the next roll"))
        self.next = button("", self.step_on, primary=True)
        self.next.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for face in (self.back, self.next, self.one):
            theme.mark(face, "tall")
        buttons = row(self.back, self.next, self.one, spacing=4)
        buttons.setStretch(1, 1)
        foot = (self.aside, self._refusal, DiceArea(self.dice), buttons)
        layout = self._layout = column(header, self._tools, self.scroll_area, *foot, spacing=4)
        layout.setContentsMargins(8, 4, 8, 6)
        self.setLayout(layout)

        self.flow.changed.connect(self._follow_flow)
        self.flow.opened.connect(self._begin)
        self.flow.turn_end_wanted.connect(self.end_turn)
        self.flow.leaving.connect(self._hand_in_typed)
        session.selection_changed.connect(self._show_selection)
        session.settling.ended.connect(self._catch_up)
        self.refresh()

    @cached_property
    def form(self) -> "AttackForm":
        from hexbattle.ui.card.attack_form import AttackForm

        form = AttackForm()
        form.changed.connect(self.flow.rethink)
        form.action_wanted.connect(self._session.take)
        self._add_page(form, 0)
        return form

    @cached_property
    def action_form(self) -> "ActionForm":
        from hexbattle.ui.card.action_form import ActionForm

        form = ActionForm()
        form.changed.connect(self.flow.rethink)
        form.target_chosen.connect(self.flow.aim_at_figure)
        self._add_page(form, 0)
        return form

    @cached_property
    def ranking(self) -> "RankingView":
        from hexbattle.ui.card.ranking_view import RankingView

        ranking = RankingView()
        ranking.chosen.connect(self._take_option)
        self._add_page(ranking, 0, stretch=1)
        return ranking

    @cached_property
    def listing(self) -> ActionList:
        listing = ActionList()
        listing.chosen.connect(self._take_action)
        listing.left.connect(self._leave_list)
        self._add_page(listing, self._middle.count() - 1, stretch=1)
        return listing

    def pin(self, strip: QWidget) -> None:
        """Puts another feature's strip under the part that scrolls."""
        self._layout.insertWidget(self._layout.indexOf(self.aside), strip)

    def step_on(self) -> None:
        """Roll, then Apply, then End turn. What was just typed is shown before it can be applied."""
        if self._point_at_fault():
            return
        if self.dice.is_edited or self.flow.step in ("roll", "wait"):
            self.dice.take()
            self._close_list_and_ranking()
            self.flow.roll()
            self.dice.focus_open_roll()
        elif self.flow.step == "apply":
            self.flow.apply()
        elif self.flow.step == "refused":
            self.flow.prepare()
        elif not self._session.battle.figures:
            self.figures_wanted.emit()
        else:
            self.flow.end_turn()

    def end_turn(self) -> None:
        """It applies a finished result first, and does not pass over half a roll."""
        if self.finish_typing():
            self.flow.end_turn()

    def finish_typing(self) -> bool:
        """Whether play may go on. If a roll is half made or mistyped, the card says so."""
        if self._point_at_fault():
            return False
        self._take_typed()
        if self.flow.has_dice and self.flow.step in ("roll", "wait"):
            self.dice.focus_open_roll()
            self._show_warning(tr("The rolls are not finished. Finish them, or discard them."))
            return False
        return True

    def repeat(self) -> None:
        self._take_typed()
        repeat(self.flow)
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

    def find_action(self) -> None:
        self.all_actions.setChecked(self.flow.job is not None)
        self._turn_to_list()

    def refresh(self) -> None:
        flow = self.flow
        if flow.job is None:
            self._close_list_and_ranking()
        page = self._fill_page()
        for other in self._pages:
            if other is not page:
                other.hide()
        self._show_header()
        fills_card = page is not None and self._middle.stretch(self._middle.indexOf(page)) > 0
        self._middle.setStretch(self._middle.count() - 1, 0 if fills_card else 1)
        self.hint.setText("" if flow.job else telling.hint(self._session))
        self.hint.setVisible(bool(self.hint.text()))
        self.story.show_paragraphs([] if flow.job and fills_card else telling.story(flow))
        self.aside.refresh()
        names = {} if flow.draft else {figure.id: figure.name for figure in self._session.battle.figures}
        self.dice.show_rolls(flow.pending, flow.coming, names)
        self._show_step()
        if page:  # Last, or each part that appears around it would lay it out again.
            page.show()
        if not self._session.settling.is_on:
            order_tabs(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.flow.pending:
            self.flow.close()
        elif not self.dice.take_digit(event):
            super().keyPressEvent(event)

    def _add_page(self, page: QWidget, place: int, stretch: int = 0) -> None:
        self._pages.append(page)
        self._middle.insertWidget(place, page, stretch)

    def _fill_page(self) -> QWidget | None:
        flow, battle, actor = self.flow, self._session.battle, self.flow.actor
        has_dice, is_refused = bool(flow.pending and flow.pending.answered), flow.step == "refused"
        if flow.job is None or self.all_actions.isChecked():
            if actor is None or (battle.setup and not actor.character.spells):
                return None
            self._list_actions(actor)
            return self.listing
        if flow.draft and self.best.isChecked() and not has_dice:
            self.ranking.rank(flow.draft)
            return self.ranking
        if flow.draft:
            self.form.show_draft(flow.draft, has_dice, is_refused, flow.step == "apply")
            return self.form
        if flow.action_draft:
            self.action_form.show_draft(flow.action_draft, has_dice, is_refused)
            return self.action_form
        return None

    def _list_actions(self, actor: Figure) -> None:
        """Their reasons and odds are the slowest part of the card, so they wait for the maps."""
        session = self._session
        if not session.settling.is_on:
            self.listing.show_actions(session.battle, actor, session.battle.find(session.target))

    def _follow_flow(self) -> None:
        """A card that holds nothing, and held nothing, can wait for the maps."""
        is_empty = not (self.flow.job or self.flow.applied)
        self._is_behind = is_empty and self._was_empty and self._session.settling.is_on
        self._was_empty = is_empty
        if not self._is_behind:
            self.refresh()

    def _catch_up(self) -> None:
        if self._is_behind:
            self._follow_flow()
            return
        if "listing" in vars(self) and not self.listing.isHidden() and (actor := self.flow.actor):
            self._list_actions(actor)
        order_tabs(self)

    def _show_header(self) -> None:
        flow, actor = self.flow, self._session.actor
        self.distance.setText(telling.distance(flow))
        self.title.setText(telling.title(flow.job, self._fits) if flow.job else actor.name if actor else "")
        self._tools.setVisible(flow.job is not None)
        self.all_actions.setVisible(flow.ruling is None)
        self.best.setVisible(flow.draft is not None)
        self.best.setEnabled(not (flow.pending and flow.pending.answered))
        self.close_button.setText(tr("Discard") if flow.has_dice else tr("Cancel"))

    def _fits(self, title: str) -> bool:
        room = self.width() - 2 * self._layout.contentsMargins().left() - self.distance.sizeHint().width()
        return self.title.fontMetrics().horizontalAdvance(title + " ") <= room

    def _show_step(self) -> None:
        flow, battle, step = self.flow, self._session.battle, self.flow.step
        template, icon = _STEPS["roll" if step == "apply" and self.dice.is_edited else step]
        text, preparation = tr(template), flow.preparation
        if preparation:
            text, icon = capital(say(preparation.label(battle))), preparation.picture()
        elif not battle.figures:
            text, icon = tr("Add figures…"), "add"
        elif step == "end_turn" and battle.setup:
            text = tr("Start the fight")
        self.next.setText(menu_text(text))
        # Until the figure has acted, the obvious step is its maneuver.
        is_obvious = step != "end_turn" or battle.current is None or battle.current.has_acted
        theme.mark(self.next, "primary", is_obvious)
        icons.show_on(self.next, icons.icon(icon, theme.ON_ACCENT if is_obvious else theme.TEXT))
        can_go_on = flow.job is not None or battle.setup or bool(battle.turn) or not battle.figures
        self.next.setEnabled(bool(preparation) if step == "refused" else can_go_on)
        tip(self.next, f"{text} (Enter)")
        self.back.setEnabled(flow.job is not None)
        self.one.setEnabled(step in ("roll", "wait"))
        self.one.setVisible(preparation is None)  # The step that helps has a long name.
        self._show_warning(
            telling.warning(flow), bool(flow.pending and isinstance(flow.pending.problem, Refusal))
        )

    def _show_warning(self, text: str, is_refusal: bool = False) -> None:
        self.warning.setText(text)
        self.anyway.setVisible(is_refusal and self.flow.action is not None)
        self._refusal.setVisible(bool(text))

    def _point_at_fault(self) -> bool:
        """Whether a field holds a total that its dice cannot show."""
        if field := self.dice.faulty():
            field.setFocus()
            field.selectAll()
            self._show_warning(field.fault())
        return field is not None

    def _show_selection(self) -> None:
        if self.flow.job is None:
            self.refresh()

    def _begin(self) -> None:
        if self._close_list_and_ranking():
            self.refresh()
        if not self.dice.focus_open_roll():
            self.setFocus()

    def _close_list_and_ranking(self) -> bool:
        """Whether either was open."""
        opened = [face for face in (self.all_actions, self.best) if face.isChecked()]
        for face in opened:
            face.setChecked(False)
        return bool(opened)

    def _turn_to_list(self) -> None:
        self.best.setChecked(False)
        self.refresh()
        if self.listing.isVisibleTo(self):
            self.listing.search.setFocus()
        else:
            self._leave_list()

    def _turn_to_ranking(self) -> None:
        self.all_actions.setChecked(False)
        self.refresh()

    def _leave_list(self) -> None:
        if self.flow.job:
            self._begin()
        else:
            self.keyboard_freed.emit()

    def _take_action(self, action: Action) -> None:
        self._session.take(action)
        self._leave_list()

    def _hand_in_typed(self) -> None:
        with suppress(Problem):  # the field is marked, and the next step says why
            self.dice.take()

    def _take_typed(self) -> None:
        if self.dice.is_edited and not self.dice.faulty():
            self.dice.take()
            self.flow.announce()

    def _take_option(self, orders: Orders) -> None:
        if draft := self.flow.draft:
            draft.adopt(orders)
            self.best.setChecked(False)
            self.flow.rethink()
            self.dice.focus_open_roll()


def _tool(text: str, icon: str, tooltip: str) -> QPushButton:
    face = button(text, icon=icon, tooltip=tooltip)
    face.setCheckable(True)
    face.setFont(theme.font(theme.SMALL + 1))
    theme.mark(face, "compact")
    theme.mark(face, "quiet")
    return face
