"""What passes between the campaign and the battle in the GM's window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexbattle.campaign import battles
from hexbattle.campaign.campaign import BattleRecord
from hexbattle.campaign.muster import is_under_way, send_party
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.battles import Saved
from hexbattle.text import term, tr
from hexbattle.text.rule_sets import set_title
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.exports import export_log
from hexbattle.ui.files.battle_files import battle_name
from hexbattle.ui.rule_set.offers import RULES_NOTICE, offer_rules
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow


class BattleLink:
    def __init__(self, desk: Desk, window: MainWindow) -> None:
        self.desk, self.window = desk, window
        self._selected = 10**6

    @property
    def selected(self) -> int:
        """The place of the selected battle among those fought; -1 if there are none."""
        return min(self._selected, len(self.desk.campaign.battles) - 1)

    def select(self, index: int) -> None:
        self._selected = max(0, index)

    def send_party(self) -> None:
        session, campaign = self.window.session, self.desk.campaign
        keeps_wounds = is_under_way(session.battle) and battles.figures_of(campaign, session.battle)
        before = session.battle
        session.roll(tr("Rolls between turns"), partial(send_party, campaign))
        if session.battle is before:  # It was refused, or it waits on the card for a roll.
            self._show_map()
            return
        session.select(figure.id for figure in battles.figures_of(campaign, session.battle).values())
        if keeps_wounds:
            text = tr(
                "The party is on the map, with the campaign's sheets. "
                "Those already in this fight keep its wounds."
            )
        else:
            text = tr("The party is on the map, with the campaign's sheets and wounds.")
        self._tell_of_rules(before.rules)
        session.notify(Notice(text, key="campaign"))
        self._show_map()

    def _tell_of_rules(self, before: RuleSet) -> None:
        """A fight under way keeps its rules, unless the GM takes the offer."""
        session, rules = self.window.session, self.desk.campaign.rules
        if rules and rules != session.battle.rules:
            offer_rules(session, rules)
        elif rules and rules != before:
            text = tr("The battle is now played by the campaign's rules: {rules}.", rules=set_title(rules))
            session.notify(Notice(text, key=RULES_NOTICE))

    def bring_wounds_back(self) -> str:
        """Returns the words that say it is done."""
        document, desk = self.window.session.document, self.desk
        battle = document.battle.but(name=document.battle.name or battle_name(document)[:LONGEST_NAME])
        fight = Saved(battle, tuple(document.log))
        kept, earlier = desk.document.keep(fight), desk.document.earlier_record(fight)
        # Ending a fight sets its round back to 1, but the log remembers.
        kept = kept.but(rounds=max((event.round for event in fight.log), default=battle.round))
        desk.document.commit(battles.bring_wounds_back(desk.campaign, battle, kept, desk.today, earlier))
        self.select(len(desk.campaign.battles) if earlier is None else earlier)
        desk.changed.emit()
        return tr("The party's wounds are in the campaign, and so is “{battle}”.", battle=term(battle.name))

    def export_open_log(self, parent: QWidget) -> None:
        document = self.window.session.document
        self.desk.tell(export_log(parent, battle_name(document), document.log))

    def open_record(self) -> None:
        saved = self.desk.document.battle(self._record)
        if self.window.load(saved.battle, saved.log):
            self._show_map()

    def export_record_log(self, parent: QWidget) -> None:
        self.desk.tell(
            export_log(parent, term(self._record.name), self.desk.document.battle(self._record).log)
        )

    def remove_record(self) -> None:
        self.desk.apply(lambda campaign: battles.remove_battle(campaign, self.selected))

    @property
    def _record(self) -> BattleRecord:
        return self.desk.campaign.battles[self.selected]

    def _show_map(self) -> None:
        self.window.raise_()
        self.window.activateWindow()
