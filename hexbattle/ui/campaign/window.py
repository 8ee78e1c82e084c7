"""The campaign's own window. Closing it only hides it: the campaign stays open."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QMainWindow, QStackedWidget, QTabBar, QToolButton, QWidget

from hexbattle.campaign.campaign import Edit
from hexbattle.importers.loading import SHEET_SUFFIXES
from hexbattle.messages import Msg, Problem
from hexbattle.text import say, tr
from hexbattle.ui import icons, keys, theme
from hexbattle.ui.actions import CommandAction
from hexbattle.ui.campaign.awards_page import SIDE_WIDTH, AwardsPage
from hexbattle.ui.campaign.battles_page import BattlesPage
from hexbattle.ui.campaign.files import CampaignFiles
from hexbattle.ui.campaign.link import BattleLink
from hexbattle.ui.campaign.parts import Field
from hexbattle.ui.campaign.party_page import PartyPage
from hexbattle.ui.campaign.recruiting import Recruiting
from hexbattle.ui.campaign.settings_page import SettingsPage
from hexbattle.ui.command import Command
from hexbattle.ui.notices import NoticeCard
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import STRETCH, ActionButton, PlainLabel, clear, column, holder, row
from hexbattle.ui.widgets.choosers import local_files
from hexbattle.ui.widgets.labels import title_text

_LEAST_WIDTH = 1150  # a row of scores does not scroll sideways
_SIZE = QSize(1260, 680)
_NOTICE_HEIGHT = 40

Menus = dict[str, list[Command | None]]  # by title; None is a separator


class CampaignWindow(QMainWindow):
    def __init__(self, link: BattleLink, menus: "Callable[[CampaignWindow], Menus]") -> None:
        super().__init__()
        self.link, self.desk = link, link.desk
        self.files = CampaignFiles(self.desk, self)
        self.recruiting = Recruiting(self.desk, self)
        self.commands = self._make_menus(menus(self))
        self.awards = AwardsPage(self.desk, self.commands)
        self.party = PartyPage(self.desk, self.commands)
        self.battles = BattlesPage(link, self.commands)
        self.settings = SettingsPage(self.desk)
        self.welcome = _welcome(self.commands)
        self._pages = (self.awards, self.party, self.battles, self.settings)
        self._stack = QStackedWidget()
        for page in (*self._pages, self.welcome):
            self._stack.addWidget(page)
        self.name = Field(tr("Name of the campaign"), self._rename, size=theme.LARGE)
        self.tabs = self._make_tabs()
        self.notice: NoticeCard | None = None
        self._notices = column()
        # Its room is always kept, or a notice would move another button under the pointer.
        notice_room = holder(self._notices)
        notice_room.setMinimumHeight(_NOTICE_HEIGHT)
        body = column(self._stack, notice_room, spacing=8, margin=14)
        body.setStretch(0, 1)
        self.setCentralWidget(holder(column(self._top_bar(), body, spacing=0)))
        self.setAcceptDrops(True)
        self.setMinimumWidth(_LEAST_WIDTH)
        self._place_on(link.window.screen().availableGeometry())
        self.desk.changed.connect(self.refresh)
        self.desk.noticed.connect(self._show_notice)
        self.desk.loaded.connect(self.recruiting.offer_traits)
        link.window.session.changed.connect(self._follow_battle)

    @property
    def page(self) -> QWidget | None:
        return self._stack.currentWidget()

    def turn_to(self, page: AwardsPage | PartyPage | BattlesPage | SettingsPage) -> None:
        self.tabs.setCurrentIndex(self._pages.index(page))

    def start_anew(self) -> None:
        if self.files.may_discard():
            self.desk.start_anew(self.link.window.session.battle.rules)

    def undo(self) -> None:
        """What is undone may be on another page, so it is said."""
        if label := self.desk.document.undo_label:
            self.desk.document.undo()
            self.desk.tell(tr("Undone: {action}", action=say(label)))

    def redo(self) -> None:
        if label := self.desk.document.redo_label:
            self.desk.document.redo()
            self.desk.tell(tr("Redone: {action}", action=say(label)))

    def refresh(self) -> None:
        if not self.isVisible():
            return
        campaign, document = self.desk.campaign, self.desk.document
        page = self._pages[self.tabs.currentIndex()]
        self._stack.setCurrentWidget(page if campaign.party or page is self.settings else self.welcome)
        page.refresh()
        self.name.show_text(campaign.name)
        title = title_text(self.desk.title)
        self.setWindowTitle(f"{title}[*] — {tr('Campaign')} — hexbattle")
        self.setWindowModified(document.is_modified)
        self._unsaved.setVisible(document.is_modified)
        for action in self.commands.values():
            action.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self.tabs.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = local_files(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if sheets := [path for path in paths if path.suffix.lower() in SHEET_SUFFIXES]:
            self.turn_to(self.party)
            self.attempt(partial(self.recruiting.take_sheets, sheets))
        elif paths:
            self.attempt(partial(self.files.open, paths[0]))

    def attempt(self, run: Callable[[], object]) -> None:
        """A problem is shown in this window, which may be covering the map."""
        try:
            run()
        except Problem as problem:
            self.desk.report(problem)

    def _place_on(self, screen: QRect) -> None:
        """On the GM's own screen: left to the desktop, it might open on the projector."""
        frame = QRect(QPoint(), _SIZE.boundedTo(screen.size() - QSize(20, 50)))
        frame.moveCenter(screen.center())
        self.setGeometry(frame)

    def _make_menus(self, menus: Menus) -> dict[str, CommandAction]:
        actions = {}
        for title, commands in menus.items():
            menu = self.menuBar().addMenu(title)
            for command in commands:
                if command is None:
                    menu.addSeparator()
                    continue
                guarded = replace(command, run=partial(self.attempt, command.run))
                action = actions[command.id] = CommandAction(guarded, self.link.window.session, self)
                action.setShortcuts(keys.sequences(command.shortcut))
                menu.addAction(action)
        return actions

    def _make_tabs(self) -> QTabBar:
        tabs = QTabBar()
        tabs.setAccessibleName(tr("Pages of the campaign"))
        tabs.setFont(theme.font(theme.BODY + 1, bold=True))
        tabs.setUsesScrollButtons(False)
        pages = {
            "star": tr("Awards"),
            "party": tr("Party and training"),
            "swords": tr("Battles"),
            "settings": tr("Settings"),
        }
        menu = self.menuBar().addMenu(tr("&View"))
        for icon, title in pages.items():
            index = tabs.addTab(icons.icon(icon), title)
            action = menu.addAction(icons.icon(icon), title, partial(tabs.setCurrentIndex, index))
            action.setShortcut(f"Ctrl+{index + 1}")
        tabs.currentChanged.connect(self.refresh)
        return tabs

    def _top_bar(self) -> QWidget:
        self.name.setFixedWidth(SIDE_WIDTH)
        self._unsaved = PlainLabel(tr("Unsaved changes"), tone="muted")
        tools = []
        for action_id in ("edit.undo", "edit.redo", "file.awards"):
            tools.append(tool := QToolButton())
            tool.setDefaultAction(self.commands[action_id])
            tool.setAccessibleName(self.commands[action_id].iconText())
            tool.setAutoRaise(True)
            tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(
            self.name,
            8,
            self.tabs,
            STRETCH,
            self._unsaved,
            4,
            *tools,
            ActionButton(self.commands["file.save"]),
        )
        layout.setContentsMargins(14, 4, 14, 8)
        bar = holder(layout)
        theme.mark(bar, "chrome")
        return bar

    def _rename(self, name: str) -> None:
        self.desk.apply(
            lambda campaign: Edit(Msg("Rename the campaign"), campaign.but(name=name)), "campaign"
        )

    def _follow_battle(self) -> None:
        if self.page is self.battles:
            self.refresh()

    def _show_notice(self, notice: Notice | None) -> None:
        """Under the pages, so that nothing moves beneath the pointer when it comes and goes."""
        clear(self._notices)
        self.notice = NoticeCard(notice, self) if notice else None
        if self.notice:
            self.notice.dismissed.connect(self._take_notice_down)
            self._notices.addWidget(self.notice)

    def _take_notice_down(self, card: NoticeCard) -> None:
        if card is self.notice:
            self._show_notice(None)


def _welcome(actions: Mapping[str, QAction]) -> QWidget:
    page, sign = QWidget(), QLabel()
    sign.setPixmap(icons.pixmap("party", 64, theme.ACCENT, page.devicePixelRatioF()))
    title = PlainLabel(tr("Who is in the party?"), size=theme.TITLE, bold=True)
    words = PlainLabel(
        tr("A campaign keeps its characters between battles: their wounds, points and training."),
        tone="muted",
    )
    resume = ActionButton(actions["file.open"])
    for label in (sign, title, words):
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    ways = [
        ActionButton(actions[f"party.from_{way}"], primary=way == "battle")
        for way in ("battle", "library", "sheets")
    ]
    older = row(STRETCH, PlainLabel(tr("Or go on with a saved campaign:"), tone="muted"), resume, STRETCH)
    page.setLayout(
        column(
            STRETCH,
            sign,
            title,
            words,
            10,
            row(STRETCH, *ways, STRETCH, spacing=8),
            24,
            older,
            STRETCH,
            40,
            spacing=8,
        )
    )
    return page
