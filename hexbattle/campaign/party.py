"""Edits of the party: who is in it, their sheets and their wounds."""

from collections.abc import Iterable
from itertools import count

from hexbattle.battle.figure import PARTY
from hexbattle.battle.numbering import numbered
from hexbattle.battle.party import Adventurer, member_of
from hexbattle.campaign.campaign import Campaign, Edit, appended
from hexbattle.campaign.member import Clash, Member
from hexbattle.campaign.module import MOST_MEMBERS
from hexbattle.campaign.scoring import seat_newcomers
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem, Term
from hexbattle.model import new_id
from hexbattle.rules import recovery
from hexbattle.rules.character import Character
from hexbattle.rules.names import name_id
from hexbattle.rules.revision import is_newer_sheet_of, updated
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.skills import Skill, bounded_level
from hexbattle.rules.table import Table


def join(campaign: Campaign, adventurers: Iterable[Adventurer]) -> Edit:
    """They come as they are, wounds and all. A name that is taken gets a number."""
    party = campaign.party
    for adventurer in adventurers:
        name = _free_name(party, adventurer.name or adventurer.character.name or "?")
        ids = {"", *(member.character.id for member in party)}
        character = (
            adventurer.character.but(id=new_id()) if adventurer.character.id in ids else adventurer.character
        )
        member = Member(**dict(adventurer) | {"name": name, "character": character})
        party = appended(party, member, MOST_MEMBERS)
    newcomers = [member.name for member in party[len(campaign.party) :]]
    return Edit(Msg("Add to the party"), seat_newcomers(campaign.but(party=party), newcomers))


def take_sheets(campaign: Campaign, sheets: Iterable[Adventurer]) -> Edit:
    """A sheet of someone in the party renews that character; any other joins."""
    for sheet in sheets:
        if member := owner_of(campaign, sheet):
            campaign = renew_sheet(campaign, member.name, sheet.character).campaign
        else:
            campaign = join(campaign, [sheet]).campaign
    return Edit(Msg("Take character sheets"), campaign)


def owner_of(campaign: Campaign, sheet: Adventurer) -> Member | None:
    by_sheet = (m for m in campaign.party if is_newer_sheet_of(sheet.character, m.character))
    return next(by_sheet, None) or campaign.find(sheet.name)


def renew_sheet(campaign: Campaign, name: str, sheet: Character) -> Edit:
    """Takes a newer sheet, but keeps each trained skill that it has otherwise, and notes the clash."""
    old = campaign.member(name)
    member = old.but(character=updated(old.character, sheet).but(id=old.character.id or sheet.id))
    clashes = []
    for trained in _trained_skills(old):
        on_sheet = sheet.learned(trained.name)
        based_on = trained.attribute or "dx"
        ours = trained.but(
            level=trained.level + sheet.attribute(based_on) - old.character.attribute(based_on)
        )
        if not _agree(ours, on_sheet):
            member = member.with_skill(ours.name, ours.but(level=bounded_level(ours.level)))
            clashes.append(Clash(skill=ours.name, on_sheet=on_sheet))
    label = Msg("Renew the sheet of {name}", name=name)
    return Edit(label, campaign.with_members(member.but(clashes=tuple(clashes))))


def settle_clash(campaign: Campaign, name: str, clash: Clash, take_sheet: bool) -> Edit:
    member = campaign.member(name)
    if take_sheet:
        member = member.with_skill(clash.skill, clash.on_sheet)
    member = member.but(clashes=tuple(other for other in member.clashes if other != clash))
    return Edit(Msg("Settle the clash in {skill}", skill=Term(clash.skill)), campaign.with_members(member))


def edit_character(campaign: Campaign, name: str, edited: Character) -> Edit:
    """The GM's own changes, which clash with nothing. The editor shows the member's name as the sheet's."""
    member = campaign.member(name)
    is_renamed = edited.name not in ("", name)
    sheet = edited if is_renamed else edited.but(name=member.character.name)
    campaign = campaign.with_members(member.but(character=sheet))
    if is_renamed:
        campaign = rename(campaign, name, edited.name).campaign
    return Edit(Msg("Edit {name}", name=name), campaign)


def rename(campaign: Campaign, name: str, new_name: str) -> Edit:
    new_name = new_name.strip()
    if not new_name:
        raise Problem(Msg("A character needs a name."))
    if new_name != name and campaign.find(new_name):
        raise Problem(Msg("The party already has {name}.", name=new_name))
    party = tuple(m.but(name=new_name) if m.name == name else m for m in campaign.party)
    return Edit(Msg("Rename {name}", name=name), _rescored(campaign, name, new_name).but(party=party))


def remove(campaign: Campaign, name: str) -> Edit:
    """With its scores and its ledger. `retire` keeps those."""
    party = tuple(member for member in campaign.party if member.name != name)
    return Edit(Msg("Remove {name}", name=name), _rescored(campaign, name, None).but(party=party))


def retire(campaign: Campaign, name: str, retired: bool) -> Edit:
    label = Msg("Retire {name}", name=name) if retired else Msg("Bring back {name}", name=name)
    return Edit(label, campaign.with_members(campaign.member(name).but(retired=retired)))


def heal(campaign: Campaign, names: Iterable[str]) -> Edit:
    members = map(campaign.member, names)
    healed = (member.with_wounds_of(member.adventurer.healed()) for member in members)
    return Edit(Msg("Heal the wounds"), campaign.with_members(*healed))


def rest(campaign: Campaign, minutes: int, rules: RuleSet, table: Table) -> Edit:
    """The whole party rests. The table's facts go by the members' names."""
    rested = []
    for member in campaign.party:
        if member.is_playing:
            figure = member.adventurer.as_figure(PARTY, Hex(0, 0)).but(id=member.name)
            rested.append(member.with_wounds_of(member_of(recovery.rest(table, figure, minutes, rules))))
    return Edit(Msg("Rest"), campaign.with_members(*rested))


def revive(campaign: Campaign, name: str) -> Edit:
    alive = campaign.with_members(campaign.member(name).but(dead=False))
    return Edit(Msg("Raise {name} from the dead", name=name), heal(alive, [name]).campaign)


def set_lost(campaign: Campaign, name: str, lost: int) -> Edit:
    label = Msg("Set the HP of {name}", name=name)
    return Edit(label, campaign.with_members(campaign.member(name).but(lost=lost)))


def _free_name(party: tuple[Member, ...], name: str) -> str:
    taken = {member.name for member in party}
    others = (numbered(name, number) for number in count(2))
    return next(other for other in others if other not in taken) if name in taken else name


def _trained_skills(member: Member) -> list[Skill]:
    lessons = (
        entry.lesson for entry in member.entries if entry.lesson and (entry.points or entry.lesson.earned)
    )
    trained = {name_id(lesson.skill) for lesson in lessons}
    return [skill for skill in member.character.skills if name_id(skill.name) in trained]


def _agree(ours: Skill, on_sheet: Skill | None) -> bool:
    """With the same points, another level comes from a new trait, which the sheet knows better."""
    if on_sheet is None:
        return False
    if on_sheet.points is None or ours.points is None:
        return on_sheet.level == ours.level
    return on_sheet.points == ours.points


def _rescored(campaign: Campaign, name: str, new_name: str | None) -> Campaign:
    """With a character's awards under another name, or gone."""
    modules = []
    for module in campaign.modules:
        sessions = []
        for session in module.sessions:
            kept = (award for award in session.awards if new_name or award.character != name)
            awards = tuple(a.but(character=new_name) if new_name and a.character == name else a for a in kept)
            sessions.append(session.but(awards=awards))
        modules.append(module.but(sessions=tuple(sessions)))
    return campaign.but(modules=tuple(modules))
