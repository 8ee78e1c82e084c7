"""The pages that ask for one name: a figure's, or a new side's."""

from collections.abc import Callable
from functools import partial

from hexbattle.battle.fight import rulings
from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY
from hexbattle.battle.numbering import split_number
from hexbattle.messages import Msg, Problem
from hexbattle.text import tr
from hexbattle.text.labels import side_name
from hexbattle.ui.figure.pages.page import Page
from hexbattle.ui.figure.parts import names
from hexbattle.ui.figure.rulings import Rulings
from hexbattle.ui.session import Session


class RenamePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Rename"), tr("Rename"))
        self._ids: tuple[str, ...] = ()
        self.name = self.field(tr("Name"))
        self.lay_out(self.name, first=self.name)

    def begin(self, start: object = None) -> None:
        self._ids = ()
        super().begin()

    def follow(self) -> None:
        """A name that was typed for one figure is not offered to the next."""
        if self.session.selection != self._ids:
            self._ids = self.session.selection
            name = self.session.selected[0].name
            self.name.setText(split_number(name)[0].rstrip(" #№") or name if len(self._ids) > 1 else name)
        super().follow()

    def plan(self) -> tuple[str, Callable[[], object]]:
        change = rulings.rename(self.session.battle, self._ids, self.name.text())
        renamed = [figure for figure in change.battle.figures if figure.id in self._ids]
        return names(renamed, 3) if len(renamed) > 1 else "", partial(self.session.commit, change)


class SidePage(Page):
    def __init__(self, session: Session, commands: Rulings) -> None:
        super().__init__(session, tr("New side"), tr("Change sides"))
        self._commands = commands
        self.name = self.field(tr("Side"), tr("The town watch"))
        self.lay_out(self.name, first=self.name)

    def plan(self) -> tuple[str, Callable[[], object]]:
        typed = " ".join(self.name.text().split())
        if not typed:
            raise Problem(Msg("Type a name."))
        sides = (PARTY, FOES, BYSTANDERS, *(figure.side for figure in self.session.battle.figures))
        known = (side for side in sides if typed.casefold() in (side.casefold(), side_name(side).casefold()))
        side = next(known, typed)
        is_new = side not in sides
        text = (
            tr("A side fights every other but the bystanders.")
            if is_new
            else tr("That side is already there.")
        )
        return text, partial(self._commands.set_side, side)
