"""What an open battle and an open campaign have in common: a history, a file, and listeners."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Generic, TypeVar

from hexbattle.document.history import History
from hexbattle.files import readable
from hexbattle.files.watching import FileState, Fingerprint, fingerprint
from hexbattle.messages import Msg, Problem, Refusal

State = TypeVar("State")  # what a step of the history holds
News = TypeVar("News")  # what listeners are told


class BaseDocument(ABC, Generic[State, News]):
    """Knows whether its file holds the present step, and whether another program has changed the file."""

    def __init__(self, state: State, path: Path | None) -> None:
        self.listeners: list[Callable[[News], None]] = []
        self._start(state, path)

    def _start(self, state: State, path: Path | None) -> None:
        """Begins a new history at a state that needs no saving."""
        self.history = History(state)
        self.path = path
        self.fingerprint = fingerprint(path) if path else None
        self.saved_step: int | None = self.history.step.number

    @abstractmethod
    def go_to(self, cursor: int) -> None:
        """Undoes or redoes as far as this place in the history."""

    @abstractmethod
    def _write(self, path: Path) -> Problem | None:
        """Writes the present step. Returns a warning, if there is one."""

    @abstractmethod
    def _tell_of_file(self) -> None:
        """Tells the listeners that the file, or whether it is up to date, has changed."""

    @property
    def is_modified(self) -> bool:
        return self.history.step.number != self.saved_step

    @property
    def undo_label(self) -> Msg | None:
        return self.history.undo_label

    @property
    def redo_label(self) -> Msg | None:
        return self.history.redo_label

    def undo(self) -> None:
        if self.history.cursor > 0:
            self.go_to(self.history.cursor - 1)

    def redo(self) -> None:
        if self.history.cursor + 1 < len(self.history.steps):
            self.go_to(self.history.cursor + 1)

    def save(self, path: Path, force: bool = False) -> Problem | None:
        """Writes the document and makes `path` its file. Returns a warning, if there is one.

        Refuses to replace what another program has written there since, unless forced.
        """
        if not force and path == self.path and self.file_state(thorough=True) == "changed":
            name = readable(path.name)
            raise Refusal(Msg("{file} was not saved: another program has changed it.", file=name))
        warning = self._write(path)
        self.mark_saved(path)
        return warning

    def mark_saved(self, path: Path | None) -> None:
        """With no path, it says that nothing would be lost by closing the document."""
        self.path, self.fingerprint = path, fingerprint(path) if path else None
        self.saved_step = self.history.step.number
        self._tell_of_file()

    def mark_unsaved(self) -> None:
        """Says that no file holds this document any more."""
        if self.saved_step is not None:
            self.saved_step = None
            self._tell_of_file()

    def leave_file(self) -> None:
        """Save will ask for another. The history stays, and unsaved work is still unsaved."""
        self.path = self.fingerprint = None
        self._tell_of_file()

    def recall_file(self, path: Path | None, digest: bytes, saved_step: int | None) -> None:
        """Takes up the file of an earlier run, which then had this digest and held this step."""
        self.path = path
        self.fingerprint = Fingerprint(path, (-1, -1), digest) if path and digest else None
        self.saved_step = saved_step if self.file_state() == "same" else None

    def file_state(self, thorough: bool = False) -> FileState:
        """Whether the file is still as it was opened or saved."""
        return self.fingerprint.state(thorough) if self.fingerprint else "same"


def tell(listeners: Iterable[Callable[[News], None]], news: News) -> None:
    """One listener's failure is raised only after the others have heard."""
    failures = []
    for listener in list(listeners):
        try:
            listener(news)
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise failures[0]
