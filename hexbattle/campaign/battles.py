"""Finds the party in a battle, and brings it back with its wounds."""

import datetime

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import PARTY, Figure
from hexbattle.battle.party import party_of
from hexbattle.campaign.campaign import MOST_BATTLES, BattleRecord, Campaign, Edit, appended, replaced
from hexbattle.campaign.member import Member
from hexbattle.messages import Msg, Problem


def figures_of(campaign: Campaign, battle: Battle) -> dict[str, Figure]:
    """Each member's figure, by the member's name. A foe made from the same sheet is not it."""
    found: dict[str, Figure] = {}
    free = list(battle.figures)
    for closeness in (3, 2, 1):
        for member in campaign.party:
            figure = next((figure for figure in free if _closeness(member, figure) == closeness), None)
            if figure and member.name not in found:
                found[member.name] = figure
                free.remove(figure)
    return found


def _closeness(member: Member, figure: Figure) -> int:
    has_sheet = bool(member.character.id) and figure.character.id == member.character.id
    has_name = figure.name == member.name
    if has_sheet and has_name:
        return 3
    return 2 * has_sheet + has_name if figure.side == PARTY else 0


def bring_wounds_back(
    campaign: Campaign, battle: Battle, kept: BattleRecord, today: datetime.date, earlier: int | None = None
) -> Edit:
    """Also lists the battle; `earlier` is the place of a record of this same fight, which it replaces."""
    figures = figures_of(campaign, battle)
    if not figures:
        raise Problem(Msg("Nobody of the campaign's party is in the open battle."))
    fought = party_of("", figures.values()).members
    members = (campaign.member(name).with_wounds_of(now) for name, now in zip(figures, fought, strict=True))
    record = kept.but(
        name=battle.name,
        date=today,
        module=campaign.modules[-1].name if campaign.modules else "",
        fought=tuple(member.name for member in campaign.party if member.name in figures),
        fell=tuple(name for name, figure in figures.items() if figure.is_down),
    )
    if earlier is None:
        battles = appended(campaign.battles, record, MOST_BATTLES)
    else:
        battles = replaced(campaign.battles, earlier, record.but(module=campaign.battles[earlier].module))
    return Edit(Msg("Bring the wounds back"), campaign.with_members(*members).but(battles=battles))


def remove_battle(campaign: Campaign, index: int) -> Edit:
    return Edit(Msg("Remove the battle"), campaign.but(battles=replaced(campaign.battles, index)))
