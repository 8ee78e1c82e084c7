"""Asks once which rules the table plays, and offers them for each battle that has not begun."""

from functools import partial
from textwrap import shorten

from PySide6.QtCore import QObject

from hexbattle.battle.fight.rulings import set_rules
from hexbattle.battle.headlines import RulesSet
from hexbattle.document.document import Update
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.rule_sets import find_set, ready_made, set_key
from hexbattle.text import tr
from hexbattle.text.events import rules_change
from hexbattle.text.labels import rules_name
from hexbattle.text.rule_sets import set_title
from hexbattle.ui.files.recent import LAST_BATTLE
from hexbattle.ui.preferences import Setting
from hexbattle.ui.session import Notice, Session
from hexbattle.ui.window import MainWindow

WAS_ASKED = Setting("rules/asked", False)
USUAL = Setting("rules/usual", "")  # the `set_key` of the set that the GM last chose
RULES_NOTICE = "rules"
_QUESTION = "which rules"


def make_usual(rules: RuleSet) -> None:
    """A kept or ready-made set that the GM chooses is offered for later battles too."""
    if key := set_key(rules):
        USUAL.set(key)


def play_by(session: Session, rules: RuleSet) -> None:
    make_usual(rules)
    for notice in (RULES_NOTICE, _QUESTION):
        session.notice_withdrawn.emit(notice)
    if rules != session.battle.rules:
        document = session.document
        is_untouched_sample = document.path is None and not document.is_modified
        session.commit(set_rules(session.battle, rules))
        if is_untouched_sample and set_key(rules):  # Both can be had again, so there is nothing to save.
            document.mark_saved(None)


def offer_rules(session: Session, rules: RuleSet) -> None:
    own = session.battle.rules
    # Two sets of one edition and kind of damage have like names, so the notice says how they differ.
    is_alike = rules_name(own) == rules_name(rules)
    difference = rules_change(RulesSet.between(rules, own)) if is_alike else set_title(own)
    text = tr("This battle has other rules: {rules}.", rules=difference)
    offer = (
        tr("Play by “{rules}”", rules=shorten(set_title(rules), 40, placeholder="…")),
        partial(play_by, session, rules),
    )
    session.notify(Notice(text, buttons=(offer,), key=RULES_NOTICE))


class Offers(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        window.started.connect(self._greet)
        window.rebuilt.connect(self._ask_again)
        window.session.changed.connect(self._follow)

    def _greet(self) -> None:
        is_first_start = not (WAS_ASKED.get() or LAST_BATTLE.get())
        if is_first_start and self._is_new() and self._window.notices.offer() is None:
            WAS_ASKED.set(True)
            self._ask()
        else:
            self._offer_usual()

    def _ask(self) -> None:
        sets = (ready_made()[key] for key in ("classic", "fourth", "fixed"))
        answers = [(set_title(rules), partial(play_by, self._session, rules)) for rules in sets]
        more = (tr("More…"), self._window.action("rules.choose").trigger)
        self._session.notify(Notice(tr("Which rules?"), buttons=(*answers, more), key=_QUESTION, stays=True))

    def _ask_again(self, old: MainWindow) -> None:
        """The question outlasts a change of language, which may well be a newcomer's first act."""
        if any(card.notice.key == _QUESTION for card in old.notices.cards):
            self._ask()

    def _follow(self, update: Update) -> None:
        if update.cause == "load":
            self._session.notice_withdrawn.emit(RULES_NOTICE)
            self._offer_usual()
        elif update.change and (update.change.events or update.before.turn != self._session.battle.turn):
            self._session.notice_withdrawn.emit(_QUESTION)  # The GM is playing, and needs the room.

    def _is_new(self) -> bool:
        document = self._session.document
        return document.path is None and not document.log

    def _offer_usual(self) -> None:
        battle = self._session.battle
        usual = find_set(USUAL.get()) if USUAL.get() and self._is_new() else None
        if usual and usual != battle.rules:
            offer_rules(self._session, usual)
