"""What the campaign window's pages share: the open campaign, and what is selected in it."""

import datetime
import random
from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject, Signal

from hexbattle.campaign import scoring
from hexbattle.campaign.campaign import Campaign, Edit
from hexbattle.campaign.member import Member
from hexbattle.campaign.module import GameSession, Module
from hexbattle.campaign.scoring import Place
from hexbattle.document.campaign import CampaignDocument
from hexbattle.files import readable
from hexbattle.messages import Msg, Problem
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.training import TrainingRules
from hexbattle.storage.campaigns import SavedCampaign
from hexbattle.text import say, tr
from hexbattle.text.awards import campaign_title
from hexbattle.ui.session import Notice

_LATEST = Place(10**6, 10**6)


class Desk(QObject):
    changed = Signal()  # the campaign or the selection
    noticed = Signal(object)  # Notice, or None to take the last one down
    loaded = Signal()

    def __init__(self, document: CampaignDocument, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.dice = random.Random()  # for the rolls of a rest
        self._place = _LATEST
        self._member = 0
        document.listeners.append(self._follow)

    def close(self) -> None:
        """Lets go of the document, which may live on at another desk."""
        self.document.listeners.remove(self._follow)

    @property
    def campaign(self) -> Campaign:
        return self.document.campaign

    @property
    def title(self) -> str:
        """A campaign with no name goes by its file's."""
        path = self.document.path
        return readable(path.stem) if path and not self.campaign.name else campaign_title(self.campaign)

    @property
    def rules(self) -> RuleSet:
        return self.campaign.rules or RuleSet(edition=self.campaign.training.edition)

    @property
    def today(self) -> datetime.date:
        return datetime.date.today()

    @property
    def place(self) -> Place:
        """The selected module and session, or the nearest that is left; -1 where there is none."""
        module = min(self._place.module, len(self.campaign.modules) - 1)
        sessions = self.campaign.modules[module].sessions if module >= 0 else ()
        return Place(module, min(self._place.session, len(sessions) - 1))

    @property
    def module(self) -> Module | None:
        return self.campaign.modules[self.place.module] if self.campaign.modules else None

    @property
    def game_session(self) -> GameSession | None:
        module = self.module
        return module.sessions[self.place.session] if module and module.sessions else None

    @property
    def member(self) -> Member | None:
        party = self.campaign.party
        return party[min(self._member, len(party) - 1)] if party else None

    def go_to(self, module: int = _LATEST.module, session: int = _LATEST.session) -> None:
        self._place = Place(module, session)
        self.changed.emit()

    def select(self, index: int) -> None:
        self._member = max(0, index)
        self.changed.emit()

    def load(self, saved: SavedCampaign) -> None:
        self._place, self._member = _LATEST, 0
        self.noticed.emit(None)
        self.document.load(saved)
        self.loaded.emit()

    def start_anew(self, rules: RuleSet) -> None:
        """A campaign with its first module and session ready to be scored."""
        is_the_tables_own = bool(rules.name or rules.house)
        blank = Campaign(
            training=TrainingRules(edition=rules.edition), rules=rules if is_the_tables_own else None
        )
        self.load(SavedCampaign(scoring.add_module(blank, self.next_module_name(blank), self.today).campaign))

    def next_module_name(self, campaign: Campaign) -> str:
        return tr("Module {number}", number=len(campaign.modules) + 1)

    def apply(self, edit: Callable[[Campaign], Edit], typing: Hashable = None) -> bool:
        """Commits the edit, or says why not and puts the fields back."""
        try:
            made = edit(self.campaign)
        except Problem as problem:
            self.report(problem)
            self.changed.emit()
            return False
        self.noticed.emit(None)
        self.document.commit(made, typing)
        return True

    def apply_to_member(self, edit: Callable[[Campaign, str], Edit], typing: Hashable = None) -> bool:
        member = self.member
        if member is None:
            return False
        return self.apply(lambda campaign: edit(campaign, member.name), typing and (typing, member.name))

    def set_training(self, field: str, value: object) -> None:
        training = self.campaign.training.but(**{field: value})
        typing = field if field in ("hours_per_point", "untaught_slowdown") else None
        self.apply(lambda campaign: Edit(Msg("Change a setting"), campaign.but(training=training)), typing)

    def set_rules(self, rules: RuleSet | None) -> None:
        """The cost table follows their edition."""
        training = self.campaign.training.but(edition=rules.edition) if rules else self.campaign.training
        self.apply(
            lambda campaign: Edit(Msg("Change the rule set"), campaign.but(rules=rules, training=training))
        )

    def tell(self, text: str) -> None:
        if text and not self.document.draft_problem:
            self.noticed.emit(Notice(text))

    def report(self, problem: Problem) -> None:
        self.noticed.emit(Notice(say(problem.message), "error", stays=True))

    def _follow(self, campaign: Campaign) -> None:
        self.changed.emit()
        if self.document.draft_problem:
            self.report(self.document.draft_problem)
