"""The open campaign, with its history and its draft."""

from collections.abc import Callable, Hashable
from pathlib import Path

from hexbattle.campaign.campaign import BattleRecord, Campaign, Edit
from hexbattle.document.history import History
from hexbattle.files import readable
from hexbattle.files.watching import Fingerprint, fingerprint
from hexbattle.messages import Msg, Problem, Refusal
from hexbattle.storage.battles import Saved
from hexbattle.storage.campaign_drafts import Draft, claim_abandoned
from hexbattle.storage.campaigns import SavedCampaign, pack_battle, save_campaign, unpack_battle


class CampaignDocument:
    """The one campaign that is open. Until it is saved, each change is also in its draft."""

    def __init__(self) -> None:
        self.listeners: list[Callable[[], None]] = []
        self.draft_problem: Problem | None = None  # why the last change could not be kept for recovery
        self._draft = Draft()
        self._start(SavedCampaign(Campaign()))

    def _start(self, saved: SavedCampaign) -> None:
        self.path = saved.path
        self.history = History(saved.campaign)
        self._battles = dict(saved.battles)
        self._fingerprint = fingerprint(saved.path) if saved.path else None
        self._saved_step: int | None = self.history.step.number
        self._typing: Hashable = None

    @property
    def campaign(self) -> Campaign:
        return self.history.state

    @property
    def is_modified(self) -> bool:
        return self.history.step.number != self._saved_step

    def commit(self, edit: Edit, typing: Hashable = None) -> None:
        """The only way to change the campaign. Edits in a row with the same `typing` are one step."""
        if edit.campaign == self.campaign:
            return
        if typing is not None and typing == self._typing:
            self.history.undo()
        self.history.commit(edit.label, edit.campaign)
        self._changed(typing)

    def undo(self) -> None:
        self.history.undo()
        self._changed()

    def redo(self) -> None:
        self.history.redo()
        self._changed()

    def load(self, saved: SavedCampaign) -> None:
        """Puts another campaign in this one's place, with a new history."""
        self._start(saved)
        self._changed()

    def save(self, path: Path, force: bool = False) -> Problem | None:
        """Writes the campaign and makes `path` its file. Returns a warning, if there is one."""
        is_changed = self._fingerprint and self._fingerprint.state(thorough=True) == "changed"
        if is_changed and path == self.path and not force:
            raise Refusal(
                Msg("{file} was not saved: another program has changed it.", file=readable(path.name))
            )
        warning = save_campaign(path, SavedCampaign(self.campaign, self._battles))
        self.path, self._fingerprint = path, fingerprint(path)
        self._saved_step = self.history.step.number
        self._changed()
        return warning

    def recover(self) -> bool:
        """Takes up the work that an earlier run left unsaved, if there is any and none of its own."""
        claimed = None if self.is_modified else claim_abandoned()
        if claimed is None:
            return False
        self._draft, rescued = claimed
        self._start(rescued.saved)
        self._saved_step = None
        if self.path and rescued.file_digest:
            self._fingerprint = Fingerprint(self.path, (0, 0), rescued.file_digest)
        self._changed()
        return True

    def close(self, discard: bool) -> None:
        """Unless it is discarded, unsaved work comes back at the next start."""
        if discard:
            self._draft.discard()
        self._draft.release()

    def keep(self, battle: Saved) -> BattleRecord:
        """Takes a battle in. It is saved with the campaign once an edit lists the record."""
        digest, data, pictures = pack_battle(battle)
        self._battles[digest] = data
        return BattleRecord(digest=digest, pictures=pictures)

    def battle(self, record: BattleRecord) -> Saved:
        return unpack_battle(record, self._battles[record.digest])

    def earlier_record(self, fight: Saved) -> int | None:
        """The place of the last kept battle, if this is the same fight gone further."""
        records = self.campaign.battles
        if not records or records[-1].name != fight.battle.name:
            return None
        told = self.battle(records[-1]).log
        return len(records) - 1 if fight.log[: len(told)] == told else None

    def _changed(self, typing: Hashable = None) -> None:
        self._typing = typing
        self.draft_problem = None
        if self.is_modified:
            digest = self._fingerprint.digest if self._fingerprint else b""
            try:
                self._draft.write(SavedCampaign(self.campaign, self._battles, self.path), digest)
            except Problem as problem:
                self.draft_problem = problem
        else:
            self._draft.discard()
        for listener in list(self.listeners):
            listener()
