"""Where each kind of unfinished work goes back to.

When its place is gone, a sheet becomes a new character of the library, and words a new note on the map.
"""

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import placing, rulings
from hexbattle.battle.map import Note
from hexbattle.campaign import party
from hexbattle.hexes import plane
from hexbattle.storage.unfinished import (
    FigureNotes,
    FigureSheet,
    HouseRules,
    LibraryEntry,
    MapLabel,
    MapNote,
    MemberSheet,
    Work,
)
from hexbattle.text import term, tr
from hexbattle.text.rule_sets import set_title
from hexbattle.ui.campaign.feature import Campaigns
from hexbattle.ui.library.adding import middle
from hexbattle.ui.library.changes import changes_of
from hexbattle.ui.maps.writing_tools import write
from hexbattle.ui.rule_set.editor import editor_of
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

_QUOTED = 60  # characters


def belongs_in(battle: Battle, work: Work) -> bool:
    match work:
        case LibraryEntry():
            return True
        case FigureSheet() | FigureNotes():
            return work.figure.find(battle) is not None
        case MapNote(original=words) | MapLabel(original=words):
            is_there = not words.text or words in (*battle.map.notes, *battle.map.labels)
            is_on_map = battle.map.has(battle.map.layout.hex_at(*words.at))
            return battle.name == work.battle and is_there and is_on_map
    return False


def describe(window: MainWindow, work: Work) -> str:
    match work:
        case LibraryEntry():
            names = ", ".join(term(thing.name) for thing in work.edited.things)
            return tr("For the library: {name}", name=names)
        case HouseRules():
            return tr("Rule set: {rules}", rules=set_title(work.rules))
        case MemberSheet():
            return tr("Sheet in the campaign: {name}", name=work.member)
        case FigureSheet():
            text, home = tr("Sheet: {name}", name=work.figure.name), work.figure.battle
        case FigureNotes():
            text, home = f"{work.figure.name}: {_quoted(work.text)}", work.figure.battle
        case MapNote() | MapLabel():
            text, home = tr("On the map: {words}", words=_quoted(work.text)), work.battle
    if belongs_in(window.session.battle, work):
        return text
    return tr("{what} (from “{battle}”)", what=text, battle=term(home) or tr("Untitled battle"))


def bring_back(window: MainWindow, work: Work) -> None:
    session, battle = window.session, window.session.battle
    is_home = belongs_in(battle, work)
    match work:
        case LibraryEntry():
            for thing in work.edited.things:
                changes_of(window).resume(thing, next(iter(work.original.things), None))
        case HouseRules():
            editor_of(window).resume(work.rules)
        case MemberSheet():
            _bring_back_member(window, work)
        case FigureSheet() if is_home:
            session.commit(placing.edit_sheet(battle, work.figure.id, work.sheet))
            _announce(window, work)
        case FigureSheet():
            changes_of(window).resume(work.sheet, None)
        case FigureNotes() if is_home:
            session.commit(rulings.set_notes(battle, work.figure.id, work.text))
            _announce(window, work)
        case MapNote() | MapLabel() if is_home:
            write(window.view, work.original, work.text)
        case FigureNotes() | MapNote() | MapLabel():
            place = plane.tidy(battle.map.layout.center(middle(window)))
            write(window.view, Note(text="", at=place), work.text)


def _bring_back_member(window: MainWindow, work: MemberSheet) -> None:
    (campaigns,) = window.findChildren(Campaigns)
    desk = campaigns.opened.desk
    if desk.campaign.name == work.campaign and any(one.name == work.member for one in desk.campaign.party):
        desk.document.commit(party.edit_character(desk.campaign, work.member, work.sheet))
        _announce(window, work)
    else:
        changes_of(window).resume(work.sheet, None)


def _announce(window: MainWindow, work: Work) -> None:
    window.session.notify(Notice(f"{tr('What you were typing is back.')}\n{describe(window, work)}"))


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _QUOTED else f"{line[:_QUOTED]}…"
