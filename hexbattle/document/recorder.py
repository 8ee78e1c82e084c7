"""Writes each action of a document to its recovery file, and brings a document back from one."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from hexbattle.battle.battle import Battle
from hexbattle.document.document import Document, Moment, Update
from hexbattle.document.history import History, Revision
from hexbattle.files import native, readable
from hexbattle.messages import Msg, Problem
from hexbattle.storage import migrations
from hexbattle.storage.recovery.journal import Damaged, Head, Journal, KeptRevision, delete_journal

BRANCH_KEPT_FROM = 5  # undone actions; fewer are an ordinary correction


class Recorder:
    """Follows one document. A failure to write is told to `watchers`, and never stops play."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.failure: Msg | None = None
        self.watchers: list[Callable[[], None]] = []  # called when `failure` changes
        self._history = document.history
        self._journal: Journal | None = None
        self._written = -1  # the number of the newest step in the journal
        self._head: Head | None = None
        self._undone = 0  # steps that a new action would drop
        # First, so that an action is safe before anything shows it.
        document.listeners.insert(0, self)

    @classmethod
    def of(cls, document: Document) -> Recorder:
        """The document's recorder, which outlives any one window."""
        return next((known for known in document.listeners if isinstance(known, cls)), None) or cls(document)

    def __call__(self, update: Update) -> None:
        if self._history is not self.document.history:
            self.leave()
        elif update.cause != "load":
            if update.cause == "commit" and self._undone >= BRANCH_KEPT_FROM:
                self._keep_branch()
            self.record()

    def _keep_branch(self) -> None:
        """One slip of the mouse while looking far back must not end the rest of the evening."""
        if self._journal and self._head:
            with suppress(Problem):
                tip = replace(self._head, step=self._written, round=self._journal.battle(self._written).round)
                self._journal.copy(replace(tip, is_closed=True, is_branch=True))

    def record(self) -> None:
        """Brings the journal up to date, with whatever earlier failures left unwritten."""
        self._undone = len(self._history.steps) - 1 - self._history.cursor
        try:
            self._write()
        except Problem as problem:
            self._report(problem.message)
        except Exception:
            self._report(Msg("the program has met an error"))
            raise
        else:
            self._report(None)

    def settle(self) -> None:
        """Work for a quiet moment: writes a newly opened battle, and waits for the disk."""
        self.record()
        if self._journal and not self.failure:
            try:
                self._journal.sync()
            except Problem as problem:
                self._report(problem.message)

    def leave(self) -> None:
        """The GM is done with this battle. It stays among the earlier states, but is not offered again."""
        if journal := self._journal:
            with suppress(Problem):
                if self._head:
                    journal.set_head(replace(self._head, is_closed=True))
            journal.close()
            if self._written == 0 and self._head and self._head.saved_step == 0:
                delete_journal(journal.path)
        self._history, self._journal, self._written, self._head = self.document.history, None, -1, None

    def resume(self, path: Path) -> int:
        """Opens a journal in the document, history and all. Returns how many last steps were unreadable."""
        try:
            journal = Journal(path)
        except Problem as problem:
            raise _unrecovered(problem) from problem
        try:
            recovered, skipped = _read(journal)
        except Problem as problem:
            journal.close()
            raise _unrecovered(problem) from problem
        self.leave()
        self._history, self._journal = recovered.history, journal
        self._written = recovered.history.steps[-1].number
        try:
            self.document.resume(recovered)
        finally:
            self.record()
        return skipped

    def _write(self) -> None:
        if self._journal is None or not self._is_usable(self._journal):
            self._begin()
            return
        try:
            self._catch_up(self._journal)
        except Problem as problem:
            # The fault may lie with this one file.
            try:
                self._begin()
            except Problem:
                raise problem from None

    def _is_usable(self, journal: Journal) -> bool:
        """Writing to a file that has been deleted succeeds, and saves nothing."""
        try:
            return journal.format == migrations.FORMAT and journal.path.exists()
        except OSError:
            return False

    def _begin(self) -> None:
        """Writes the whole history to a new journal. The old one goes only once that is done."""
        old, progress = self._journal, (self._written, self._head)
        journal = Journal.create()
        self._written, self._head = -1, None
        try:
            self._load_history()
            self._catch_up(journal)
        except Exception:
            journal.close()
            delete_journal(journal.path)
            self._written, self._head = progress
            raise
        self._journal = journal
        if old:
            old.close()
            delete_journal(old.path)

    def _load_history(self) -> None:
        """Steps not yet read from the old journal are read now, or given up if that cannot be done."""
        steps = []
        for step in self._history.steps:
            with suppress(Problem):
                step.state.load()
                steps.append(step)
        if len(steps) < len(self._history.steps):
            self._history = self.document.history = History.of(steps, steps.index(self._history.step))

    def _catch_up(self, journal: Journal) -> None:
        steps, head = self._history.steps, self._current_head()
        first_new = len(steps)
        while first_new and steps[first_new - 1].number > self._written:
            first_new -= 1
        for index in range(first_new, len(steps)):
            step, parent = steps[index], steps[index - 1] if index else None
            entry = KeptRevision(step.number, step.label, step.time, step.state.log_length)
            events = self.document.events[parent.state.log_length if parent else 0 : entry.log_length]
            kept = range(steps[0].number, parent.number + 1 if parent else 0)
            reached = replace(head, step=min(head.step, step.number))
            journal.append(entry, step.state.load(), events, kept, reached)
            self._written, self._head = step.number, reached
        if head != self._head:
            journal.set_head(head)
            self._head = head

    def _current_head(self) -> Head:
        document, path = self.document, self.document.path
        return Head(
            step=self._history.step.number,
            name=document.battle.name or (readable(path.stem) if path else ""),
            round=document.battle.round,
            saved_step=document.saved_step,
            path=str(path.absolute()) if path else None,
            file_digest=document.fingerprint.digest.hex() if document.fingerprint else None,
        )

    def _report(self, failure: Msg | None) -> None:
        if failure != self.failure:
            self.failure = failure
            for watcher in list(self.watchers):
                watcher()


def last_state(path: Path) -> Battle:
    """The battle at which a journal stands, for a look before it is opened."""
    with closing(Journal(path, patience=0)) as journal:
        return journal.battle(journal.head().step)


def _read(journal: Journal) -> tuple[Document, int]:
    head = journal.head()
    events = journal.events(head.step)
    steps = [
        Revision(
            entry.label,
            Moment(partial(_earlier, journal, entry.number), entry.log_length),
            entry.number,
            entry.time,
        )
        for entry in journal.entries()
    ]
    wanted = sum(step.number < head.step for step in steps)
    cursor = _newest_readable(steps[: wanted + 1])
    document = Document(steps[cursor].state.load())
    document.events, document.history = list(events), History.of(steps, cursor)
    path = native(head.path) if head.path else None
    document.recall_file(path, bytes.fromhex(head.file_digest or ""), head.saved_step)
    return document, wanted - cursor


def _newest_readable(steps: list[Revision[Moment]]) -> int:
    failure: Problem = Damaged()
    for index in reversed(range(len(steps))):
        try:
            steps[index].state.load()
        except Problem as problem:
            failure = problem
        else:
            return index
    raise failure


def _earlier(journal: Journal, number: int) -> Battle:
    try:
        return journal.battle(number)
    except Problem as problem:
        raise Problem(Msg("That state cannot be read: {cause}", cause=problem.message)) from problem


def _unrecovered(problem: Problem) -> Problem:
    return Problem(Msg("The battle could not be recovered: {cause}", cause=problem.message))
