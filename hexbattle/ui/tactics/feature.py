"""The keys that let figures play themselves, and the choice of a tactic."""

from collections.abc import Iterator
from functools import partial

from hexbattle.battle.fight.rulings import set_tactic
from hexbattle.battle.tactics.listing import TACTICS
from hexbattle.rules.character import TacticName
from hexbattle.text import say, tr
from hexbattle.ui.card.card import Card
from hexbattle.ui.command import Command
from hexbattle.ui.session import Session
from hexbattle.ui.tactics.autoplay import Autoplay
from hexbattle.ui.tactics.strip import IntentionStrip
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    card = window.dock("card").content
    assert isinstance(card, Card)
    autoplay = Autoplay(card)
    choices = [_choice(window.session, name) for name in TACTICS]
    window.add_commands([*_playing(autoplay), *choices])
    window.add_context(lambda spot: [choice.id for choice in choices if spot.figure], order=410)
    strip = IntentionStrip(window, autoplay, choices)
    card.pin(strip)
    strip.refresh()
    autoplay.changed.connect(window.action("tactics.stop").refresh)
    window.closed.connect(autoplay.stop)


def _playing(autoplay: Autoplay) -> Iterator[Command]:
    yield Command(
        "tactics.turn",
        tr("Play this turn by its tactic"),
        "battle",
        autoplay.play_turn,
        order=71,
        submenu=tr("The card"),
        shortcut="I",
        icon="play",
        tip=tr("The current figure moves, acts and ends its turn. One undo takes it back."),
        enabled=autoplay.can_play,
    )
    yield Command(
        "tactics.on",
        tr("Play on to the party's turn"),
        "battle",
        autoplay.play_on,
        order=72,
        submenu=tr("The card"),
        shortcut="J",
        icon="play-on",
        tip=tr("Figures play themselves until one of the party is to act or must roll"),
        enabled=autoplay.can_play,
    )
    yield Command(
        "tactics.stop",
        tr("Stop playing"),
        "battle",
        autoplay.stop,
        order=73,
        submenu=tr("The card"),
        shortcut="Esc",
        icon="pause",
        enabled=lambda: autoplay.is_running,
    )


def _choice(session: Session, name: TacticName) -> Command:
    return Command(
        f"tactic.{name}",
        say(TACTICS[name].title),
        "edit",
        lambda: session.commit(set_tactic(session.battle, session.selection, name)),
        order=415,
        submenu=tr("Tactic"),
        tip=say(TACTICS[name].meaning),
        enabled=lambda: bool(session.selection),
        checked=partial(_all_play_by, session, name),
    )


def _all_play_by(session: Session, name: TacticName) -> bool:
    return bool(session.selection) and all(figure.plays_by == name for figure in session.selected)
