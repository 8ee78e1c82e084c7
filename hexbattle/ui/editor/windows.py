"""The editor's windows. None is modal: the fight goes on beside them."""

from abc import abstractmethod
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QShortcut
from PySide6.QtWidgets import QLabel, QLayout, QTabWidget, QWidget

from hexbattle.battle.fight.placing import edit_sheet
from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY
from hexbattle.document.document import Update
from hexbattle.messages import Problem
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, Weapon
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.spells import Spell
from hexbattle.storage.library import Shelf, Thing
from hexbattle.storage.unfinished import FigureAddress, FigureSheet, LibraryEntry, Work
from hexbattle.text import say, term, tr
from hexbattle.text.labels import side_name
from hexbattle.ui import keys, theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.editor.armor import ArmorForm, ArmorPage
from hexbattle.ui.editor.attributes import AttributesPage
from hexbattle.ui.editor.fields import Field
from hexbattle.ui.editor.form import SHEET, Form, Lens
from hexbattle.ui.editor.look import LookPage
from hexbattle.ui.editor.panel import Panel, typed_fields
from hexbattle.ui.editor.picker import shelve
from hexbattle.ui.editor.skills import SkillsPage
from hexbattle.ui.editor.spells import SpellForm, SpellsPage
from hexbattle.ui.editor.totals import Totals
from hexbattle.ui.editor.weapons import WeaponForm, WeaponsPage
from hexbattle.ui.likeness import likeness
from hexbattle.ui.session import Session
from hexbattle.ui.slips import Slip
from hexbattle.ui.widgets import PlainLabel, button, column, icon_button, row, rule, scrolled, tip
from hexbattle.ui.widgets.labels import title_text

SHEET_SIZE = (820, 600)
_TOKEN = 92
_SIDE = Lens(lambda sheet: sheet.side or FOES, SHEET["side"].put)


class Header(Panel):
    """The token, the name and the totals."""

    side: str | None = None  # a figure's or a party member's; without one, it is chosen here

    def build(self) -> QLayout:
        token = QLabel()
        token.setFixedSize(_TOKEN, _TOKEN)
        self.follow(lambda: self._draw(token))
        name = self.field(tr("Character's name"), SHEET["name"], codecs.NAME, None)
        name.setFont(theme.font(theme.LARGE + 2, bold=True))
        book = PlainLabel(
            tr("Third edition") if self.form.rules.edition == "3e" else tr("Fourth edition"), tone="muted"
        )
        top = row(name, book, spacing=12)
        if self.side is None:
            sides = (PARTY, FOES, BYSTANDERS, _SIDE.get(self.form.character))
            choice = self.choice(tr("Side"), _SIDE, {side: side_name(side) for side in sides})
            top.insertWidget(1, tip(choice, tr("The side that new figures join")))
        layout = row(token, column(top, Totals(self.form), spacing=8), spacing=12)
        layout.setContentsMargins(12, 12, 14, 4)
        return layout

    def _draw(self, label: QLabel) -> None:
        side = self.side or _SIDE.get(self.form.character)
        label.setPixmap(likeness(self.form.character, side, _TOKEN, self.devicePixelRatioF()))


class Editor(QWidget):
    """A window around a form, with a foot that names the first mistake."""

    def __init__(self, parent: QWidget, character: Character, rules: RuleSet) -> None:
        super().__init__(parent, Qt.WindowType.Dialog)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("editor")
        self.form = Form(character, rules, self)
        self.header = Header(self.form)
        self.message = PlainLabel(wrap=True)
        self.message.setAccessibleName(tr("Mistakes and messages"))
        self._offer = button("", lambda: self._offered())
        self._offered: Callable[[], object] = self._offer.hide
        self.slip = Slip(self, lambda problem: self._warn(say(problem.message)))
        self.form.said.connect(self._say)
        self.form.offered.connect(self._show_offer)
        self.form.refused.connect(self._warn)

    def sheet(self) -> list[QWidget]:
        tabs = QTabWidget()
        tabs.addTab(scrolled(AttributesPage(self.form)), tr("Attributes"))
        tabs.addTab(SkillsPage(self.form), tr("Skills"))
        tabs.addTab(WeaponsPage(self.form), tr("Weapons"))
        tabs.addTab(scrolled(ArmorPage(self.form)), tr("Armor and load"))
        tabs.addTab(SpellsPage(self.form), tr("Spells"))
        tabs.addTab(scrolled(LookPage(self.form)), tr("Look and notes"))
        tabs.currentChanged.connect(self.form.settle)
        return [self.header, tabs]

    def open(self, content: list[QWidget], size: tuple[int, int], *buttons: QWidget) -> None:
        history = (icon_button("undo", tr("Undo"), self._undo), icon_button("redo", tr("Redo"), self._redo))
        foot = row(*history, self.message, self._offer, *buttons, margin=10)
        foot.setStretchFactor(self.message, 1)
        layout = column(*content, rule(), foot, spacing=0)
        layout.setStretchFactor(content[-1], 1)
        self.setLayout(layout)
        for shortcut, run in {
            "Ctrl+Z": self._undo,
            "Ctrl+Shift+Z; Ctrl+Y": self._redo,
            "Esc; Ctrl+W": self.close,
        }.items():
            key = QShortcut(self)
            key.setKeys(keys.sequences(shortcut))
            key.activated.connect(run)
        self.form.changed.connect(self._refresh)  # after the panels, which mark the mistakes
        self.form.changed.connect(self._hold_unfinished)
        self.resize(*size)
        self.resize(self.size().boundedTo(self.screen().availableSize()))
        # Over the right-hand panels, so that some of the map stays in view.
        if main := self.parentWidget():
            corner = main.window().geometry()
            self.move(max(corner.left(), corner.right() - self.width() - 8), corner.top() + 40)
        self.show()
        self.activateWindow()
        self._refresh()

    @abstractmethod
    def travel(self, steps: int) -> None:
        """Undoes (-1) or redoes (1)."""

    @abstractmethod
    def unfinished(self) -> Work | None:
        """What a kill would lose at this moment."""

    def title(self) -> str:
        return self.form.character.name

    def closeEvent(self, event: QCloseEvent) -> None:
        self.form.settle()

    def leave_unfinished(self) -> None:
        """Closes, since what it edits is gone. What was being typed is offered back later."""
        self.form.changed.disconnect(self._hold_unfinished)
        self.slip.leave_behind()
        self.close()

    def _hold_unfinished(self) -> None:
        self.slip.hold(self.unfinished())

    def _undo(self) -> None:
        self.form.settle()
        self.travel(-1)

    def _redo(self) -> None:
        self.form.settle()
        self.travel(1)

    def _refresh(self) -> None:
        self.setWindowTitle(title_text(term(self.title())))
        wrong = [field for field in typed_fields(self) if field.fault]
        field = next((field for field in wrong if field.hasFocus()), wrong[0] if wrong else None)
        self._say(f"{field.accessibleName()}: {field.fault}" if field else "", "danger")

    def _show_offer(self, title: str, run: Callable[[], object]) -> None:
        self._offered = run
        self._offer.setText(title)
        self._offer.show()

    def _warn(self, text: str) -> None:
        self._say(text, "danger")

    def _say(self, text: str, tone: str = "accent") -> None:
        self._offer.hide()
        self.message.setText(text)
        self.message.set_tone(tone)


class FigureEditor(Editor):
    """Edits a figure's sheet in the open battle. Each change is a step of the battle's own undo."""

    def __init__(self, parent: QWidget, session: Session, figure_id: str) -> None:
        self._session, self.figure_id = session, figure_id
        figure = session.battle.figure(figure_id)
        super().__init__(parent, figure.character.but(name=figure.name), session.battle.rules)
        self.header.side = figure.side
        self.form.settled.connect(self._commit)
        session.changed.connect(self._follow)
        keep = button(tr("Save to the library"), lambda: shelve(self.form, self._as_entry), icon="library")
        self.open(self.sheet(), SHEET_SIZE, keep, button(tr("Done"), self.close, primary=True))

    def travel(self, steps: int) -> None:
        document = self._session.document
        document.go_to(document.history.cursor + steps)

    def unfinished(self) -> Work | None:
        battle = self._session.battle
        if self.form.is_unsettled and (figure := battle.find(self.figure_id)):
            return FigureSheet(figure=FigureAddress.of(battle, figure), sheet=self.form.character)
        return None

    def _as_entry(self) -> Character:
        return self.form.character.but(side=self._session.battle.figure(self.figure_id).side)

    def _commit(self, character: Character) -> None:
        if self._session.battle.find(self.figure_id):
            self._session.commit(edit_sheet(self._session.battle, self.figure_id, character))

    def _follow(self, update: Update) -> None:
        battle = self._session.battle
        figure = battle.find(self.figure_id)
        if figure is None or update.cause == "load":
            self.form.settled.disconnect(self._commit)
            self._session.changed.disconnect(self._follow)
            self.leave_unfinished()
            return
        self.header.side = figure.side
        self.form.load(figure.character.but(name=figure.name), battle.rules)


class DraftEditor(Editor):
    """Edits a library entry with its own undo, and saves it when the window is closed, unless by Cancel.

    Equipment is edited on a character that only holds it, and `as_thing` takes it off that.
    """

    def __init__(
        self,
        parent: QWidget,
        character: Character,
        rules: RuleSet,
        as_thing: Callable[[Character], Thing],
        save: Callable[[Thing], object],
        original: Thing | None,
    ) -> None:
        super().__init__(parent, character, rules)
        self._as_thing, self._original = as_thing, Shelf.of(original) if original else Shelf()
        self._save: Callable[[Thing], object] | None = save
        self._states, self._cursor = [character], 0
        self._is_wanted = False
        self.form.settled.connect(self._remember)

    def resume(self) -> None:
        """It was opened on interrupted work, which counts as changed from the start."""
        self._is_wanted = True
        for field in self.findChildren(Field):
            field.deselect()  # or the next key would replace the name
        self._say(tr("What you were typing is back."))
        self._hold_unfinished()

    def unfinished(self) -> Work | None:
        if not self._needs_saving():
            return None
        return LibraryEntry(edited=Shelf.of(self._as_thing(self.form.character)), original=self._original)

    def start(self, content: list[QWidget], size: tuple[int, int]) -> None:
        self.open(
            content, size, button(tr("Cancel"), self._cancel), button(tr("Save"), self._finish, primary=True)
        )
        name = content[0].findChildren(Field)[0]
        name.setFocus()
        name.selectAll()

    def travel(self, steps: int) -> None:
        self._cursor = max(0, min(self._cursor + steps, len(self._states) - 1))
        self.form.load(self._states[self._cursor], self.form.rules)

    def title(self) -> str:
        sheet = self.form.character
        return sheet.name or "".join(
            [item.name for item in sheet.weapons]
            + [item.name for item in sheet.armor]
            + [item.name for item in sheet.spells]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if self._save and self._needs_saving():
            try:
                self._save(self._as_thing(self.form.character))
            except Problem as problem:  # the window stays, so the work is not lost
                self._warn(say(problem.message))
                event.ignore()
            else:
                self._save = None
        self._hold_unfinished()

    def _needs_saving(self) -> bool:
        return self._save is not None and (self._is_wanted or self.form.character != self._states[0])

    def _remember(self, character: Character) -> None:
        self._cursor += 1
        self._states[self._cursor :] = [character]

    def _finish(self) -> None:
        self._is_wanted = True
        self.close()

    def _cancel(self) -> None:
        self._save = None
        self.close()


def edit_character(
    parent: QWidget,
    character: Character,
    rules: RuleSet,
    save: Callable[[Thing], object],
    original: Thing | None = None,
) -> DraftEditor:
    """Opens the editor on a character for the library, in place of `original`. `save` may raise a Problem."""
    editor = DraftEditor(parent, character, rules, lambda sheet: sheet, save, original)
    editor.start(editor.sheet(), SHEET_SIZE)
    return editor


def edit_equipment(
    parent: QWidget,
    item: Weapon | Armor | Spell,
    rules: RuleSet,
    save: Callable[[Thing], object],
    original: Thing | None = None,
) -> DraftEditor:
    if isinstance(item, Weapon):
        holder = Character(weapons=(item,))
        editor = DraftEditor(parent, holder, rules, lambda sheet: sheet.weapons[0].but(id=""), save, original)
        editor.start([scrolled(WeaponForm(editor.form, is_carried=False))], (720, 480))
    elif isinstance(item, Spell):
        editor = DraftEditor(
            parent, Character(spells=(item,)), rules, lambda sheet: sheet.spells[0], save, original
        )
        editor.start([scrolled(SpellForm(editor.form, is_known=False))], (640, 480))
    else:
        editor = DraftEditor(
            parent, Character(armor=(item,)), rules, lambda sheet: sheet.armor[0], save, original
        )
        editor.start([scrolled(ArmorForm(editor.form))], (640, 260))
    return editor
