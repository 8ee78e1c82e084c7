"""The commands that act on the whole selection: status, side, conditions, and the panel's pages."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import get_args

from hexbattle.battle.actions.maneuvers import POSTURE_ICONS
from hexbattle.battle.fight import ending, roster, rulings
from hexbattle.battle.fight.rulings import Flag
from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY, Figure, Status
from hexbattle.battle.tactics.playing import is_over
from hexbattle.document.document import Update
from hexbattle.rules.conditions import PASSING
from hexbattle.rules.fighter import Effect, EffectKind, Limb, Posture
from hexbattle.text import later, tr
from hexbattle.text.labels import capital, condition_name, side_name, state_name, status_name
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.scene.badges import BADGES
from hexbattle.ui.session import Notice, Session

_FIGHT_OVER = "fight over"
FLAGS: tuple[Flag, ...] = ("stunned", "surprised", "unconscious", "dead")
AFFLICTIONS: tuple[EffectKind, ...] = (
    "off_balance",
    "dazed",
    "blinded",
    "eye_blinded",
    "deafened",
    "scarred",
)
STATUS_ICONS: dict[Status, str] = {
    "active": "swords",
    "waiting": "wait",
    "fled": "retreat",
    "surrendered": "flag",
}
# By the name of the page that each opens: its title, key, icon and tip.
PAGES = {
    "roll": (later("Roll against…"), "D", "dice", later("Any attribute or skill, for all who are selected")),
    "contest": (
        later("Quick contest…"),
        "K",
        "swords",
        later("Two figures roll, and the better margin wins"),
    ),
    "damage": (later("Damage…"), "W", "wound", later("A fall, a trap, a fire: damage with no attacker")),
    "heal": (later("Heal…"), "L", "heal", later("By a number or by dice")),
    "conditions": (
        later("Conditions…"),
        "C",
        "stunned",
        later("Stun, shock, posture, crippled limbs and more"),
    ),
    "effect": (
        later("Add an effect…"),
        "X",
        "effect",
        later("A spell, a poison or a fire that lasts some turns"),
    ),
}


class Rulings:
    def __init__(self, session: Session, open_page: Callable[[str], object]) -> None:
        self._session, self._open_page = session, open_page
        self._looked_up = session.battle, session.selection, session.selected
        session.changed.connect(self._offer_the_end)

    def commands(self) -> Iterator[Command]:
        for page, (title, key, icon, meaning) in PAGES.items():
            command = self._command(page, tr(title), partial(self._open_page, page), 500, icon)
            submenu = tr("Roll, hurt or heal")
            yield replace(command, submenu=submenu, is_prominent=True, shortcut=key, tip=tr(meaning))
        yield from self._conditions()
        for status, icon in STATUS_ICONS.items():
            yield replace(
                self._command(
                    status, capital(status_name(status)), partial(self.set_status, status), 400, icon
                ),
                menu="edit",
                submenu=tr("Status"),
                tip=tr("Takes its turns") if status == "active" else tr("Its turns are skipped"),
                checked=partial(self._all_have, "status", status),
            )
        rename = self._command("rename", tr("Rename…"), partial(self._open_page, "rename"), 420, "label")
        yield replace(rename, menu="edit", shortcut="F2")
        yield replace(
            self._command("own_dice", tr("Rolls its own dice"), self._switch_own_dice, 430, ""),
            menu="edit",
            tip=tr("The card waits for this figure's real dice"),
            checked=partial(self._all_have, "own_dice", True),
        )
        remove = self._command("remove", tr("Remove from the battle"), self.remove, 440, "remove")
        yield replace(remove, menu="edit", shortcut="Del")
        yield Command(
            "fight.end",
            tr("End the fight"),
            "battle",
            self.end_fight,
            order=800,
            icon="flag",
            tip=tr("Clears shock and stun, lists the wounds and goes back to set-up"),
            enabled=lambda: not self._session.battle.setup or self._session.battle.turn is not None,
        )
        aftermath = partial(self._open_page, "aftermath")
        yield Command(
            "fight.aftermath", tr("Wounds and dropped weapons…"), "battle", aftermath, 810, icon="heart"
        )

    def context(self, spot: ContextSpot) -> Iterator[str | Command | None]:
        if spot.figure is None:
            return
        yield from (f"figure.{page}" for page in PAGES)
        yield None
        yield from (f"figure.{status}" for status in STATUS_ICONS)
        yield from (replace(choice, submenu=tr("Side")) for choice in self.side_choices() if choice)
        yield from ("figure.rename", "figure.remove")

    def side_choices(self) -> list[Command | None]:
        sides = dict.fromkeys((PARTY, FOES, BYSTANDERS, *(f.side for f in self._session.battle.figures)))
        known = (
            replace(
                self._command("side", side_name(side), partial(self.set_side, side), 0, ""),
                checked=partial(self._all_have, "side", side),
            )
            for side in sides
        )
        return [
            *known,
            None,
            self._command("side", tr("New side…"), partial(self._open_page, "side"), 0, "add"),
        ]

    def set_status(self, status: Status) -> None:
        """This, like the next two, may pass the turn to a figure that has rolls to make."""
        ids = self._session.selection
        self._session.roll(
            tr("Rolls between turns"), lambda b, table: roster.set_status(b, ids, status, table)
        )

    def set_side(self, side: str) -> None:
        ids = self._session.selection
        self._session.roll(tr("Rolls between turns"), lambda b, table: roster.set_side(b, ids, side, table))

    def remove(self) -> None:
        ids = self._session.selection
        self._session.roll(tr("Rolls between turns"), lambda b, table: roster.remove(b, ids, table))

    def end_fight(self) -> None:
        self._session.commit(ending.end_fight(self._session.battle))
        self._session.aim_at(None)
        self._open_page("aftermath")

    def _offer_the_end(self, update: Update) -> None:
        """Said once, as the last foe drops, so that nobody rolls for turns that no longer matter."""
        session = self._session
        if update.cause == "load" or session.battle.setup or not is_over(session.battle):
            session.notice_withdrawn.emit(_FIGHT_OVER)
        elif not is_over(update.before):
            end = (tr("End the fight"), self.end_fight)
            session.notify(
                Notice(tr("Nobody is left to fight."), buttons=(end,), key=_FIGHT_OVER, stays=True)
            )

    def switch_affliction(self, kind: EffectKind, limb: Limb | None = None, turns: int | None = None) -> None:
        """Losing a turn lasts one, and being off balance ends by itself, whatever `turns` says."""
        turns = None if kind in PASSING else turns or 1 if kind == "dazed" else turns
        effect, session = Effect(kind=kind, limb=limb, turns=turns), self._session
        is_on = not self.all_afflicted(kind, limb)
        session.commit(rulings.set_affliction(session.battle, session.selection, effect, is_on))

    def all_afflicted(self, kind: EffectKind, limb: Limb | None = None) -> bool:
        return self._all(lambda figure: rulings.is_afflicted(figure, kind, limb))

    def _conditions(self) -> Iterator[Command]:
        """In the submenu, each hundred of the order is a group."""

        def entry(
            name: str, text: str, run: Callable[[], object], order: int, is_on: Callable[[], bool]
        ) -> Command:
            icon = (
                POSTURE_ICONS["standing"] if name == "standing" else BADGES.get(name, BADGES["crippled"])[0]
            )
            command = self._command(name, capital(text), run, order, icon)
            return replace(command, submenu=tr("Set a condition"), checked=is_on)

        for flag in FLAGS:
            is_set = partial(self._all_have, flag, True)
            yield entry(flag, condition_name(flag), partial(self._switch_flag, flag), 590, is_set)
        for posture in POSTURE_ICONS:
            is_set = partial(self._all_have, "posture", posture)
            yield entry(posture, condition_name(posture), partial(self._set_posture, posture), 600, is_set)
        for kind in AFFLICTIONS:
            switch, is_set = partial(self.switch_affliction, kind), partial(self.all_afflicted, kind)
            yield entry(kind, condition_name(kind), switch, 700, is_set)
        for limb in get_args(Limb):
            switch = partial(self.switch_affliction, "crippled", limb)
            is_set = partial(self.all_afflicted, "crippled", limb)
            yield entry(limb, state_name("crippled", limb=limb), switch, 800, is_set)

    def _command(self, name: str, text: str, run: Callable[[], object], order: int, icon: str) -> Command:
        def has_selection() -> bool:
            return bool(self._session.selection)

        return Command(f"figure.{name}", text, "battle", run, order, icon=icon, enabled=has_selection)

    def _switch_flag(self, flag: Flag) -> None:
        ids, is_on = self._session.selection, not self._all_have(flag, True)
        self._session.roll(
            tr("Rolls between turns"), lambda b, table: rulings.set_flag(b, ids, flag, is_on, table)
        )

    def _set_posture(self, posture: Posture) -> None:
        self._session.commit(rulings.set_posture(self._session.battle, self._session.selection, posture))

    def _switch_own_dice(self) -> None:
        session = self._session
        session.commit(
            rulings.set_own_dice(session.battle, session.selection, not self._all_have("own_dice", True))
        )

    def _all_have(self, field: str, value: object) -> bool:
        return self._all(lambda figure: getattr(figure, field) == value)

    def _all(self, holds: Callable[[Figure], bool]) -> bool:
        # Thirty commands ask after every change, so the selected figures are looked up once.
        battle, selection = self._session.battle, self._session.selection
        if self._looked_up[0] is not battle or self._looked_up[1] is not selection:
            self._looked_up = battle, selection, self._session.selected
        return bool(selection) and all(map(holds, self._looked_up[2]))
