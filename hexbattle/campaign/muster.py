"""The party goes into a battle, as copies."""

from collections.abc import Collection

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight import roster
from hexbattle.battle.fight.placing import doubled_by, given_room, renew_sheet
from hexbattle.battle.fight.spells_on import end_spells_of
from hexbattle.battle.fight.turns import keep_turning
from hexbattle.battle.figure import PARTY, Figure
from hexbattle.campaign.battles import figures_of
from hexbattle.campaign.campaign import Campaign
from hexbattle.campaign.member import Member
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem
from hexbattle.rules.character import MOST_SKILLS
from hexbattle.rules.table import Table


def is_under_way(battle: Battle) -> bool:
    """Set-up mode only pauses a fight. What is done in it before the first turn does not begin one."""
    has_turns = not battle.setup or battle.turn is not None
    has_stirred = any(figure.has_acted or figure.moved for figure in battle.figures)
    return battle.round > 1 or bool(battle.acted) or (has_turns and has_stirred)


def send_party(campaign: Campaign, battle: Battle, table: Table) -> Change:
    """Those already on the map keep their places and take their sheets anew; the others join them.

    A fight that has not begun takes the campaign's rules too.
    """
    if not campaign.playing:
        raise Problem(Msg("Everyone in the campaign is dead or has left the party."))
    figures, has_begun = figures_of(campaign, battle), is_under_way(battle)
    if campaign.rules and not has_begun:
        battle = battle.but(rules=campaign.rules)
    for member in campaign.party:
        if figure := figures.get(member.name):
            if has_begun:
                battle = renew_sheet(battle, figure.id, member.character, member.name)
            else:
                battle = _afresh(battle, figure.id, member)
    battle, events = keep_turning(battle, table)
    if absent := [member for member in campaign.playing if member.name not in figures]:
        if not has_begun:
            battle = battle.but(turn=None)  # so the quickest of all begins, and no newcomer waits a round
        places = roster.free_hexes(battle, _meeting_place(battle), len(absent))
        arrivals = (m.adventurer.as_figure(PARTY, at) for m, at in zip(absent, places, strict=True))
        added = roster.add(battle, given_room(battle, arrivals))
        battle, events = added.battle, events + added.events
    return Change(Msg("Send the party in"), battle, events)


def pass_on_skills(campaign: Campaign, battle: Battle, names: Collection[str]) -> Change:
    """These members' figures take the campaign's skills and spell levels, and keep all else."""
    for name, figure in figures_of(campaign, battle).items():
        if name in names:
            trained = campaign.member(name).character
            own = tuple(skill for skill in figure.character.skills if not trained.learned(skill.name))
            spells = tuple(s.but(level=(trained.spell(s.name) or s).level) for s in figure.character.spells)
            sheet = figure.character.but(skills=(*trained.skills, *own)[:MOST_SKILLS], spells=spells)
            battle = roster.set_character(battle, figure.id, sheet).battle
    return Change(Msg("Take the campaign's skills"), battle)


def _afresh(battle: Battle, figure_id: str, member: Member) -> Battle:
    """The figure's spells end, as its FP come back, and what it has dropped is on its sheet again."""
    battle, _ = end_spells_of(battle, [figure_id])
    lying = list(battle.dropped)
    for dropped, _ in doubled_by(battle, figure_id, member.character):
        lying.remove(dropped)
    battle = renew_sheet(battle.but(dropped=tuple(lying)), figure_id, member.character, member.name)
    return battle.with_figures(_as_wounded(battle.figure(figure_id), member))


def _as_wounded(figure: Figure, member: Member) -> Figure:
    """The same figure in the same place, with nothing left of an earlier fight."""
    fresh = member.adventurer.as_figure(figure.side, figure.hex)
    kept = (
        "id",
        "facing",
        "status",
        "hidden",
        "notes",
        "own_dice",
        "tactic",
        "surprised",
        "fallen",
        "gear",
        "light",
        "moved",
        "steps",
        "began_at",
    )
    fresh = fresh.but(**{field: getattr(figure, field) for field in kept})
    return fresh if figure.is_down or member.dead else fresh.but(posture=figure.posture)


def _meeting_place(battle: Battle) -> Hex:
    """Beside the party's figures, or else in the half of the map away from the others."""
    ground = battle.map
    if friend := next((figure for figure in battle.figures if figure.side == PARTY), None):
        return friend.hex
    others = [ground.layout.center(figure.hex)[0] for figure in battle.figures]
    are_west = bool(others) and sum(others) / len(others) < ground.width / 2
    return ground.layout.hex_at(ground.width * (0.75 if are_west else 0.25), ground.height / 2)
