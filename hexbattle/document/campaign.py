"""The open campaign, with its history and its draft."""

from collections.abc import Hashable
from pathlib import Path

from hexbattle.campaign.campaign import BattleRecord, Campaign, Edit
from hexbattle.document.base import BaseDocument, tell
from hexbattle.messages import Problem
from hexbattle.storage.battles import Saved
from hexbattle.storage.campaign_drafts import Draft, claim_abandoned
from hexbattle.storage.campaigns import SavedCampaign, pack_battle, save_campaign, unpack_battle


class CampaignDocument(BaseDocument[Campaign, Campaign]):
    """The one campaign that is open. Until it is saved, each change is also in its draft."""

    def __init__(self) -> None:
        super().__init__(Campaign(), None)
        self.draft_problem: Problem | None = None  # why the last change could not be kept for recovery
        self._draft = Draft()
        self._battles: dict[str, bytes] = {}
        self._typing: Hashable = None

    @property
    def campaign(self) -> Campaign:
        return self.history.state

    def commit(self, edit: Edit, typing: Hashable = None) -> None:
        """The only way to change the campaign. Edits in a row with the same `typing` are one step."""
        if edit.campaign == self.campaign:
            return
        if typing is not None and typing == self._typing:
            self.history.amend(edit.label, edit.campaign)
        else:
            self.history.commit(edit.label, edit.campaign)
        self._changed(typing)

    def go_to(self, cursor: int) -> None:
        self.history.go_to(cursor)
        self._changed()

    def load(self, saved: SavedCampaign) -> None:
        """Puts another campaign in this one's place, with a new history."""
        self._take(saved)
        self._changed()

    def recover(self) -> bool:
        """Takes up the work that an earlier run left unsaved, if there is any and none of its own."""
        claimed = None if self.is_modified else claim_abandoned()
        if claimed is None:
            return False
        self._draft, rescued = claimed
        self._take(rescued.saved)
        self.recall_file(self.path, rescued.file_digest, saved_step=None)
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

    def _take(self, saved: SavedCampaign) -> None:
        self._start(saved.campaign, saved.path)
        self._battles = dict(saved.battles)

    def _write(self, path: Path) -> Problem | None:
        return save_campaign(path, SavedCampaign(self.campaign, self._battles))

    def _tell_of_file(self) -> None:
        self._changed()

    def _changed(self, typing: Hashable = None) -> None:
        self._typing = typing
        self.draft_problem = None
        if self.is_modified:
            digest = self.fingerprint.digest if self.fingerprint else b""
            try:
                self._draft.write(SavedCampaign(self.campaign, self._battles, self.path), digest)
            except Problem as problem:
                self.draft_problem = problem
        else:
            self._draft.discard()
        tell(self.listeners, self.campaign)
