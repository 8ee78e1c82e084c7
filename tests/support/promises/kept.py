"""Every state can be saved and recovered, and every action is made on the battle that is open."""

from hexbattle.battle.battle import Battle
from hexbattle.document.recorder import Recorder
from hexbattle.storage.battles import Saved, load_battle, save_battle
from tests.support.promises import Promise


def differences(a, b, path=""):
    """Where two records differ, which says more than pytest's comparison of whole battles."""
    if a == b:
        return []
    if type(a) is type(b) and hasattr(a, "model_fields_set"):
        return [d for key in vars(a) for d in differences(vars(a)[key], vars(b)[key], f"{path}.{key}")]
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        return [d for n, pair in enumerate(zip(a, b, strict=True)) for d in differences(*pair, f"{path}.{n}")]
    return [f"{path}: {a!r:.100} and {b!r:.100}"]


class NothingLost(Promise):
    audit = None

    def watch(self, window):
        if self.audit is None or self.audit.document is not window.session.document:
            self.audit = Audit(window.session.document, self.monkeypatch, self.gm.folder)

    def after_step(self):
        self.audit.check_save()
        if self.gm.steps % 30 == 0:
            self.audit.check_history()


class Audit:
    """Follows a document, and knows which battle each edited one was copied from."""

    def __init__(self, document, monkeypatch, folder):
        self.document, self.path = document, folder / "audit.hexbattle"
        self._saved = None
        self._sources = {}  # by id: the copy, which keeps its id taken, and its source
        self._states = {document.history.step.number: document.battle}
        copy, commit = Battle.but, document.commit

        def traced_copy(battle, **changes):
            copied = copy(battle, **changes)
            self._sources[id(copied)] = copied, battle
            return copied

        def checked_commit(change, series=None):
            self._check_source(change)
            commit(change, series)

        monkeypatch.setattr(Battle, "but", traced_copy)
        monkeypatch.setattr(document, "commit", checked_commit)
        document.listeners.append(self._follow)

    def check_save(self):
        battle, log = self.document.battle, tuple(self.document.log)
        if battle is not self._saved:
            self._saved = battle
            self.path.unlink(missing_ok=True)
            save_battle(self.path, Saved(battle, log))
            opened = load_battle(self.path)
            assert not (found := differences((battle, log), (opened.battle, opened.log))), f"saved: {found}"

    def check_history(self):
        """The recovery file holds every step that undo can reach."""
        recorder = Recorder.of(self.document)
        recorder.settle()
        assert recorder.failure is None, recorder.failure
        journal, history = recorder._journal, self.document.history
        assert journal.head().step == history.step.number
        for step in history.steps[-30:]:
            assert not (found := differences(step.state.load(), journal.battle(step.number))), (
                f"kept: {found}"
            )
        log = tuple(self.document.log)
        assert not (found := differences(log, tuple(journal.events(history.step.number))[: len(log)])), found

    def _check_source(self, change):
        battle = change.battle
        while battle is not self.document.battle and id(battle) in self._sources:
            battle = self._sources[id(battle)][1]
            is_older = battle is not self.document.battle and any(battle is s for s in self._states.values())
            assert not is_older, f"“{change.label}” was made on an older battle"
        assert battle is self.document.battle, f"“{change.label}” was made on another battle"

    def _follow(self, update):
        battle, number = self.document.battle, self.document.history.step.number
        if update.cause == "load":
            self._states.clear()
        assert self._states.setdefault(number, battle) is battle, "undo gave another battle"
