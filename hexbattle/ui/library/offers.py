"""Offers to play the traits that a figure or an entry of the library has only as reminders."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from hexbattle.battle.events import Change
from hexbattle.battle.figure import Figure
from hexbattle.battle.party import Party
from hexbattle.importers.reminders import playable, with_reminders_played
from hexbattle.messages import Msg
from hexbattle.rules.character import Character
from hexbattle.storage.library import Thing
from hexbattle.text import tr
from hexbattle.text.isolation import listed
from hexbattle.text.traits import trait_name
from hexbattle.ui.session import Notice, Session

_NAMED = 4


def offer(sheets: Iterable[tuple[str, Character]], accept: Callable[[], object], key: str) -> Notice | None:
    """`sheets` come with the names that the GM knows them by."""
    found = [(name, traits) for name, sheet in sheets if (traits := playable(sheet))]
    if not found:
        return None
    text = tr(
        "{names}: these traits are only reminders, and can now be played: {traits}.",
        names=_few(name for name, _ in found),
        traits=_few(trait_name(trait) for _, traits in found for trait in traits),
    )
    return Notice(text, "warning", ((tr("Play them"), accept),), key, stays=True)


def _few(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    if len(distinct) <= _NAMED + 1:
        return listed(distinct)
    return tr("{names} and {count} more", names=listed(distinct[:_NAMED]), count=len(distinct) - _NAMED)


def offer_to_figures(session: Session, newcomers: Sequence[Figure], key: str) -> None:
    if any(playable(figure.character) for figure in newcomers):
        sheets = ((figure.name, figure.character) for figure in session.battle.figures)
        if notice := offer(sheets, partial(_play_on_figures, session), key):
            session.notify(notice)


def _play_on_figures(session: Session) -> None:
    battle = session.battle
    figures = [
        f.but(character=with_reminders_played(f.character)) for f in battle.figures if playable(f.character)
    ]
    if figures:
        session.commit(Change(Msg("Play more traits"), battle.with_figures(*figures)))


def sheets_in(thing: Thing) -> list[tuple[str, Character]]:
    if isinstance(thing, Party):
        return [(member.name, member.character) for member in thing.members]
    return [(thing.name, thing)] if isinstance(thing, Character) else []


def played(thing: Thing) -> Thing:
    if isinstance(thing, Party):
        members = (member.but(character=with_reminders_played(member.character)) for member in thing.members)
        return thing.but(members=tuple(members))
    return with_reminders_played(thing) if isinstance(thing, Character) else thing
