"""The card of any action but an attack: its target, its choices, and its odds for each victim."""

from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from hexbattle.battle.actions.choices import Value
from hexbattle.battle.actions.outcome import Chances, Result
from hexbattle.battle.occupancy import distance
from hexbattle.document.action_draft import ActionDraft
from hexbattle.text import later, number, tr
from hexbattle.text.facts import summed
from hexbattle.text.labels import capital
from hexbattle.text.wording import minus, percent
from hexbattle.ui import theme
from hexbattle.ui.card.chips import Chips, worded
from hexbattle.ui.card.odds_view import Numbers, reminders
from hexbattle.ui.card.picker import Entry, Picker
from hexbattle.ui.widgets import ElidedLabel, PlainLabel, clear, column

_MOST_TARGETS = 20  # in the list; any other can be clicked on the map
_MOST_VICTIMS = 30
_HOW_TO_AIM = {
    "figure": later("Click a figure on the map to aim at it."),
    "hex": later("Click a hex on the map."),
    "figure_or_hex": later("Click a figure or a hex on the map."),
}
_RESULTS: dict[Result, str] = {
    "success": later("succeeds"),
    "defended": later("is defended"),
    "resisted": later("is resisted"),
}


class Victims(QWidget):
    """A line for each figure that the action may reach. The actor's own side is marked."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(1)
        self._grid.setHorizontalSpacing(12)
        self._grid.setColumnStretch(0, 1)
        self.lines: list[tuple[str, str, str]] = []

    def show_victims(self, draft: ActionDraft, chances: Chances | None) -> None:
        battle, side = draft.battle, draft.action.actor(draft.battle).side
        victims = [(battle.figure(key), odds) for key, odds in chances.victims.items()] if chances else []
        victims.sort(key=lambda victim: (victim[0].side != side, -victim[1].expected_injury))
        shown = victims[:_MOST_VICTIMS]
        self.lines = [
            (
                tr("{name} (ally)", name=figure.name) if figure.side == side else figure.name,
                percent(odds.success),
                number(float(odds.expected_injury), 1) if odds.injury else "",
            )
            for figure, odds in shown
        ]
        clear(self._grid)
        self.setVisible(bool(victims))
        if not victims:
            return
        captions = (tr("Who is caught"), tr("affected"), tr("mean injury"))
        for place, caption in enumerate(captions):
            self._grid.addWidget(PlainLabel(caption, tone="muted", size=theme.SMALL), 0, place)
        for line, (texts, (figure, _)) in enumerate(zip(self.lines, shown, strict=True), 1):
            for place, text in enumerate(texts):
                label = ElidedLabel(text, tone="warning" if figure.side == side else "", bold=place > 0)
                self._grid.addWidget(label, line, place)
        if more := len(victims) - len(shown):
            self._grid.addWidget(
                PlainLabel(tr("and {count} more", count=more), tone="muted"), len(shown) + 1, 0
            )


class ActionForm(QWidget):
    changed = Signal()
    target_chosen = Signal(object)  # a figure's id

    def __init__(self) -> None:
        super().__init__()
        self._draft: ActionDraft | None = None
        self.meaning = PlainLabel(tone="muted", size=theme.SMALL + 1, wrap=True)
        self.target = Picker(tr("Target"))
        self.target.chosen.connect(self.target_chosen)
        self.how_to_aim = PlainLabel(size=theme.SMALL + 1, wrap=True)
        self.chips = Chips()
        self.chips.chosen.connect(self._choose)
        self.notes = PlainLabel(size=theme.SMALL + 1, wrap=True)
        self.odds = Numbers()
        self.victims = Victims()
        self.reminders = ElidedLabel(tone="muted", size=theme.SMALL)
        self.own_reminders = ElidedLabel(tone="muted", size=theme.SMALL)
        parts = (self.meaning, self.target, self.how_to_aim, self.chips, self.notes, self.odds, self.victims)
        self.setLayout(column(*parts, self.reminders, self.own_reminders, spacing=7))

    def show_draft(self, draft: ActionDraft, has_dice: bool, is_refused: bool) -> None:
        """Once dice are in, the odds make room for the result."""
        self._draft, battle, action = draft, draft.battle, draft.action
        self._show_aim(draft, has_dice)
        self.chips.show_choices(draft.choices())
        foreseen = None if is_refused else draft.odds()
        chances = None if has_dice else foreseen
        self.odds.show_numbers(_numbers(chances) if chances else [])
        self.victims.show_victims(draft, chances)
        struck = [*filter(None, map(battle.find, (action.target, *(foreseen.victims if foreseen else ()))))]
        for label, text in (
            (self.meaning, "" if has_dice else worded(action.meaning)),
            (self.notes, "" if has_dice else _notes(draft)),
            (self.reminders, reminders(*struck)),
            (self.own_reminders, reminders(action.actor(battle)) if struck else ""),
        ):
            label.setText(text)
            label.setVisible(bool(text))

    def _show_aim(self, draft: ActionDraft, has_dice: bool) -> None:
        battle, action = draft.battle, draft.action
        aimed_at, actor = action.aimed_at(battle), action.actor(battle)
        targets = action.targets(battle)[:_MOST_TARGETS] if aimed_at in ("figure", "figure_or_hex") else []
        if (chosen := battle.find(action.target)) and chosen not in targets:
            targets.append(chosen)
        entries = [
            Entry(f.id, tr("{name}, {yards} yd", name=f.name, yards=distance(actor, f))) for f in targets
        ]
        self.target.offer(entries, action.target)
        self.target.setPlaceholderText(tr("Target"))
        self.target.setVisible(bool(entries) and not has_dice)
        self.how_to_aim.setText(tr(_HOW_TO_AIM.get(aimed_at, "")))
        self.how_to_aim.set_tone("muted" if action.target or action.hex is not None else "accent")
        self.how_to_aim.setVisible(aimed_at != "nothing" and not has_dice)

    def _choose(self, key: str, value: Value) -> None:
        if self._draft:
            self._draft.choose_option(key, value)
            self.changed.emit()


def _notes(draft: ActionDraft) -> str:
    """The sum behind its roll, and what else the action has to say."""
    lines = [worded(note) for note in draft.action.notes(draft.battle)]
    if score := draft.action.score(draft.battle):
        total = f" = {minus(score.total)}" if score.modifiers else ""
        lines.insert(0, capital(tr("skill {sum}", sum=summed(score.base, score.modifiers))) + total)
    return "\n".join(lines)


def _numbers(chances: Chances) -> list[tuple[str, str]]:
    numbers = [
        (percent(chances.results.get(result, Fraction(0))), tr(caption))
        for result, caption in _RESULTS.items()
        if result == "success" or result in chances.results
    ]
    if chances.injury:
        numbers.append((number(float(chances.expected_injury), 1), tr("mean injury")))
    return numbers
