"""The window in which a GM writes house rules, names and keeps them, and sends them to others."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QMessageBox, QWidget

from hexbattle.document.document import Update
from hexbattle.files import readable
from hexbattle.messages import Problem
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage import rule_sets
from hexbattle.storage.rule_files import SUFFIX
from hexbattle.storage.unfinished import HouseRules
from hexbattle.text import say, tr
from hexbattle.text.rule_sets import set_title
from hexbattle.ui.rule_set.book_view import BookView
from hexbattle.ui.rule_set.chooser import RuleSetChooser
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.rule_set.exports import export_file, export_page
from hexbattle.ui.rule_set.fields import TypedField
from hexbattle.ui.rule_set.offers import play_by
from hexbattle.ui.rule_set.sample import SamplePanel
from hexbattle.ui.slips import Slip
from hexbattle.ui.widgets import STRETCH, PlainLabel, button, choosers, column, icon_button, row, rule, tip
from hexbattle.ui.widgets.windows import bring_to_front
from hexbattle.ui.window import MainWindow


def editor_of(window: MainWindow) -> "RulesEditor":
    return window.findChild(RulesEditor) or RulesEditor(window)


class RulesEditor(QDialog):
    """Nothing in it touches the battle until the GM chooses to play by it."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("House rules"))
        self.setAcceptDrops(True)
        self._session = window.session
        self.was_shown = False  # when the GM's window closed
        self._start = self._safe = window.session.battle.rules  # `_safe` is kept elsewhere, so cannot be lost
        self.draft = RulesDraft(self._start, self)
        self._slip = Slip(self, self._session.report)
        self.book, self.sample = BookView(self.draft), SamplePanel()
        self.status = PlainLabel(wrap=True)
        middle = row(self.book, self.sample, spacing=10)
        self.setLayout(column(self._top(), rule(), middle, self._bottom(), spacing=10, margin=12))
        self.resize(QSize(1330, 700).boundedTo(window.screen().availableSize() - QSize(20, 50)))
        QShortcut(QKeySequence.StandardKey.Undo, self, self.draft.undo)
        self.draft.changed.connect(self._follow)
        self.draft.refused.connect(lambda reason: self._tell(reason, "danger"))
        window.session.changed.connect(self._follow_battle)
        window.add_guard(self.close)
        window.closed.connect(self._go_with_window)

    def _top(self) -> QLayout:
        self.chooser = RuleSetChooser()
        self.chooser.setFixedWidth(400)
        self.chooser.chosen.connect(self.start_from)
        self.forget = icon_button("remove", tr("Remove this set from the list"), self._action(self._forget))
        self.name = tip(
            QLineEdit(), tr("A named set is kept, and offered for every new battle."), name=tr("Title")
        )
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setPlaceholderText(tr("A name to keep it by"))
        self.name.setFixedWidth(260)
        self.name.textEdited.connect(self._rename)
        self.keep = button(tr("Keep in the list"), self._action(self._keep), icon="star")
        self.undo = icon_button("undo", tr("Undo"), self.draft.undo)
        start, name = (PlainLabel(text, tone="muted") for text in (tr("Start from"), tr("Title")))
        return row(start, self.chooser, self.forget, 18, name, self.name, self.keep, STRETCH, self.undo)

    def _bottom(self) -> QLayout:
        self.open_file = button(tr("Open…"), self._action(self._choose_file), icon="open")
        self.save_file = button(
            tr("Save as a file…"), self._action(partial(self._export, export_file)), icon="export"
        )
        self.save_page = button(
            tr("Page to print…"), self._action(partial(self._export, export_page)), icon="log"
        )
        self.play = button(tr("Play by these rules"), self._action(self._play), primary=True)
        files = (self.open_file, self.save_file, self.save_page)
        bottom = row(*files, 10, self.status, 10, button(tr("Close"), self.reject), self.play)
        bottom.setStretchFactor(self.status, 1)
        self.status.setFixedHeight(34)
        return bottom

    def bring_up(self) -> None:
        if not self.isVisible():
            self.chooser.read_kept()
            self.start_from(self._session.battle.rules)
            for fault in rule_sets.kept_sets()[1]:
                self._tell(say(fault.message), "warning")
            self.book.contents.setFocus()
        bring_to_front(self)

    def start_from(self, rules: RuleSet) -> None:
        self._start = self._safe = rules
        self.draft.replace(rules)

    def show_file(self, rules: RuleSet) -> None:
        """Shows what the rules from a file change. The GM's own unfinished work is one Undo away."""
        self.start_from(rules)
        self.book.turn_to(tr("All changes"))
        self._tell(
            tr(
                "Nothing has changed yet. The battle is played by: {rules}.",
                rules=set_title(self._session.battle.rules),
            )
        )

    def take_over(self, old: "RulesEditor") -> None:
        """After a change of language the work goes on in a new window."""
        self.bring_up()
        self._start, self._safe = old._start, old._safe
        self.draft.replace(old.draft.rules)

    def resume(self, rules: RuleSet) -> None:
        """Takes up the work that a crash interrupted."""
        self.bring_up()
        self.draft.replace(rules)
        self.book.turn_to(tr("All changes"))

    def done(self, result: int) -> None:
        self._slip.hold(None)
        super().done(result)

    @property
    def _is_only_here(self) -> bool:
        return self.draft.rules not in (self._safe, self._session.battle.rules, *self.chooser.kept)

    def reject(self) -> None:
        if not self._is_only_here:
            super().reject()
            return
        text = tr("These rules are neither kept nor in play. Close, and lose the changes?")
        if _agrees(self, text, tr("Lose the changes")):
            super().reject()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if choosers.local_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._action(partial(self._open, choosers.local_files(event.mimeData())[0]))()

    def _follow(self) -> None:
        rules = self.draft.rules
        self.status.clear()
        self.book.refresh()
        self.sample.show_rules(rules)
        self.chooser.show_rules(self._start)
        if " ".join(self.name.text().split()) != rules.name:
            self.name.setText(rules.name)
        self.keep.setEnabled(rules not in self.chooser.kept)
        self.forget.setEnabled(self._start in self.chooser.kept)
        self.undo.setEnabled(self.draft.can_undo)
        self._slip.hold(HouseRules(rules=rules) if self._is_only_here else None)

    def _follow_battle(self, update: Update) -> None:
        rules = self._session.battle.rules
        if self.isVisible() and self.draft.rules == update.before.rules != rules:
            self.start_from(rules)

    def _go_with_window(self) -> None:
        self.was_shown = self.isVisible()
        self._slip.hold(None)
        self.hide()

    def _rename(self, text: str) -> None:
        self.draft.replace(self.draft.rules.but(name=RuleSet(name=" ".join(text.split())).name), "name")

    def _action(self, act: Callable[[], object]) -> Callable[[], None]:
        """A button's work. It waits for a bad value to be put right, and tells of a Problem."""

        def run() -> None:
            if isinstance(field := self.focusWidget(), TypedField) and field.is_refused:
                field.selectAll()
                return
            try:
                act()
            except Problem as problem:
                self._tell(say(problem.message), "danger")

        return run

    def _tell(self, text: str, tone: str = "muted") -> None:
        self.status.setText(text)
        self.status.set_tone(tone)
        tip(self.status, text)

    def _keep(self) -> bool:
        rules = self.draft.rules
        if not rules.name:
            self.name.setFocus()
        namesake = rule_sets.kept_set(rules.name)
        if namesake not in (None, rules, self._start):
            text = tr("Another set is kept as “{name}”. Replace it?", name=rules.name)
            if not _agrees(self, text, tr("Replace it")):
                self.name.setFocus(Qt.FocusReason.TabFocusReason)
                return False
        rule_sets.keep(rules)
        self.chooser.read_kept()
        self.start_from(rules)
        self._tell(tr("“{name}” is kept, and is offered for every new battle.", name=rules.name), "good")
        return True

    def _forget(self) -> None:
        name = self._start.name
        text = tr("Remove “{name}” from the list? Battles that use it keep their rules.", name=name)
        if _agrees(self, text, tr("Remove")):
            rule_sets.forget(name)
            self.chooser.read_kept()
            self._follow()

    def _play(self) -> None:
        rules = self.draft.rules
        try:
            if rules.name and rules not in self.chooser.kept and not self._keep():
                return
        except Problem as problem:  # The battle holds its own copy, so play can go on.
            self._session.report(problem)
        play_by(self._session, rules)
        self.accept()

    def _choose_file(self) -> None:
        kinds = (tr("Rule sets"), [SUFFIX]), (tr("Battles"), [".hexbattle", ".json"])
        if path := choosers.choose_file(self, tr("Open a file"), *kinds):
            self._open(path)

    def _open(self, path: Path) -> None:
        self.show_file(rule_sets.read_named(path))

    def _export(self, export: Callable[[QWidget, RuleSet], Path | None]) -> None:
        if path := export(self, self.draft.rules):
            if export is export_file:
                self._safe = self.draft.rules
            self._tell(tr("Written: {path}", path=readable(path)), "good")


def _agrees(parent: QWidget, question: str, verb: str) -> bool:
    box = QMessageBox(parent)
    box.setWindowTitle(tr("House rules"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    yes = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes
