"""Says which switch is missing when light and darkness would otherwise seem to do nothing."""

from functools import partial

from hexbattle.battle.players.fog_edits import switch_fog
from hexbattle.messages import Msg
from hexbattle.text import tr
from hexbattle.ui.maps.tool import edit_map
from hexbattle.ui.session import Notice, Session

NOTICE = "light"
NIGHT = -7


def advise(session: Session) -> None:
    map = session.battle.map
    if map.lighting and not map.light:
        text = tr("It is daylight on this map, so its lights make no difference yet.")
        offer = tr("Make it night"), partial(_make_it_night, session)
    elif map.light and not map.lighting:
        text = tr("Lighting is off, so the penalty is the same everywhere.")
        offer = tr("Turn lighting on"), partial(switch_lighting, session, True)
    elif map.is_dark and not map.fog:
        text = tr("Without fog of war the players see every foe, even in the dark.")
        offer = tr("Turn the fog on"), partial(_turn_fog_on, session)
    else:
        session.notice_withdrawn.emit(NOTICE)
        return
    session.notify(Notice(text, buttons=(offer,), key=NOTICE))


def switch_lighting(session: Session, is_on: bool) -> None:
    label = Msg("Turn lighting on") if is_on else Msg("Turn lighting off")
    edit_map(session, label, session.battle.map.but(lighting=is_on))
    if is_on:
        advise(session)
    else:
        session.notice_withdrawn.emit(NOTICE)


def _make_it_night(session: Session) -> None:
    edit_map(session, Msg("Change the light"), session.battle.map.but(light=NIGHT))
    advise(session)


def _turn_fog_on(session: Session) -> None:
    if not session.battle.map.fog:
        session.commit(switch_fog(session.battle))
