"""Edits of modules, game sessions and scores. Modules and sessions are given by their places."""

import datetime
from typing import NamedTuple

from hexbattle.campaign.campaign import MOST_MODULES, Campaign, Edit, appended, replaced
from hexbattle.campaign.module import MOST_SESSIONS, Award, GameSession, Module, checked
from hexbattle.messages import Msg, Problem


class Place(NamedTuple):
    module: int
    session: int


def add_module(campaign: Campaign, name: str, today: datetime.date) -> Edit:
    module = Module(name=name, sessions=(_new_session(campaign, today),))
    return Edit(Msg("Add a module"), campaign.but(modules=appended(campaign.modules, module, MOST_MODULES)))


def rename_module(campaign: Campaign, index: int, name: str) -> Edit:
    return Edit(Msg("Rename the module"), _with(campaign, index, campaign.modules[index].but(name=name)))


def remove_module(campaign: Campaign, index: int) -> Edit:
    _open(campaign, index)
    party = []
    for member in campaign.party:
        entries = (e.but(after_modules=e.after_modules - (e.after_modules > index)) for e in member.entries)
        party.append(member.but(entries=tuple(entries)))
    without = campaign.but(modules=replaced(campaign.modules, index), party=tuple(party))
    return Edit(Msg("Remove the module"), without)


def close_module(campaign: Campaign, index: int) -> Edit:
    module = campaign.modules[index].but(finished=True, gives_points=campaign.training.free_points)
    return Edit(Msg("Close the module"), _with(campaign, index, module))


def reopen_module(campaign: Campaign, index: int) -> Edit:
    module = campaign.modules[index].but(finished=False, gives_points=True)
    return Edit(Msg("Reopen the module"), _with(campaign, index, module))


def add_session(campaign: Campaign, index: int, today: datetime.date) -> Edit:
    module = _open(campaign, index)
    sessions = appended(module.sessions, _new_session(campaign, today), MOST_SESSIONS)
    return Edit(Msg("Add a session"), _with(campaign, index, module.but(sessions=sessions)))


def remove_session(campaign: Campaign, place: Place) -> Edit:
    return _edit(Msg("Remove the session"), campaign, place)


def date_session(campaign: Campaign, place: Place, date: datetime.date) -> Edit:
    return _edit(Msg("Change the date"), campaign, place, _session(campaign, place).but(date=date))


def score_party(campaign: Campaign, place: Place, scale: str, score: int) -> Edit:
    """`scale` is "progress" or "failure"."""
    session = _session(campaign, place).with_party_score(scale, checked(scale, score))
    return _edit(Msg("Score the party"), campaign, place, session)


def explain_party(campaign: Campaign, place: Place, why: str) -> Edit:
    return _edit(Msg("Write the reason"), campaign, place, _session(campaign, place).but(why=why))


def score_character(campaign: Campaign, place: Place, name: str, scale: str, score: int) -> Edit:
    """`scale` is "roleplay" or "bonus"."""
    label = Msg("Score {name}", name=name)
    return _edit(label, campaign, place, _awarded(campaign, place, name, **{scale: checked(scale, score)}))


def explain_character(campaign: Campaign, place: Place, name: str, why: str) -> Edit:
    return _edit(Msg("Write the reason"), campaign, place, _awarded(campaign, place, name, why=why))


def set_attendance(campaign: Campaign, place: Place, name: str, was_there: bool) -> Edit:
    if was_there:
        return _edit(Msg("Mark {name} present", name=name), campaign, place, _awarded(campaign, place, name))
    session = _session(campaign, place)
    others = tuple(award for award in session.awards if award.character != name)
    return _edit(Msg("Mark {name} absent", name=name), campaign, place, session.but(awards=others))


def seat_newcomers(campaign: Campaign, names: list[str]) -> Campaign:
    """Who joins the party plays in the latest session, unless that has been scored already."""
    if not campaign.modules or campaign.modules[-1].finished or not campaign.modules[-1].sessions:
        return campaign
    *earlier, session = campaign.modules[-1].sessions
    if session.progress or session.failure or any(award.roleplay or award.bonus for award in session.awards):
        return campaign
    session = session.but(awards=(*session.awards, *(Award(character=name) for name in names)))
    return _with(campaign, len(campaign.modules) - 1, campaign.modules[-1].but(sessions=(*earlier, session)))


def _new_session(campaign: Campaign, today: datetime.date) -> GameSession:
    return GameSession(date=today, awards=tuple(Award(character=member.name) for member in campaign.playing))


def _awarded(campaign: Campaign, place: Place, name: str, **changes: object) -> GameSession:
    session = _session(campaign, place)
    old = session.award(campaign.member(name).name)
    if old is None:
        return session.but(awards=(*session.awards, Award(character=name).but(**changes)))
    return session.but(awards=replaced(session.awards, session.awards.index(old), old.but(**changes)))


def _session(campaign: Campaign, place: Place) -> GameSession:
    return campaign.modules[place.module].sessions[place.session]


def _edit(label: Msg, campaign: Campaign, place: Place, *session: GameSession) -> Edit:
    module = _open(campaign, place.module)
    sessions = replaced(module.sessions, place.session, *session)
    return Edit(label, _with(campaign, place.module, module.but(sessions=sessions)))


def _open(campaign: Campaign, index: int) -> Module:
    if campaign.modules[index].finished:
        raise Problem(Msg("The module is closed. Reopen it to correct it."))
    return campaign.modules[index]


def _with(campaign: Campaign, index: int, module: Module) -> Campaign:
    return campaign.but(modules=replaced(campaign.modules, index, module))
