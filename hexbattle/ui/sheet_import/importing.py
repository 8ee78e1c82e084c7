"""Character sheets from the window: files go on the map, and a folder goes into the library."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import placing, roster
from hexbattle.battle.fight.rulings import set_rules
from hexbattle.battle.figure import FOES, PARTY, Figure
from hexbattle.files import readable
from hexbattle.hexes import Hex
from hexbattle.importers.loading import SHEET_SUFFIXES
from hexbattle.importers.sheet import Sheet
from hexbattle.messages import Msg, Problem
from hexbattle.rules.character import Character
from hexbattle.rules.revision import updated
from hexbattle.storage.library import Library
from hexbattle.text import tr
from hexbattle.text.isolation import listed
from hexbattle.ui.library import adding
from hexbattle.ui.library.report import Outcome, Report, read, tally
from hexbattle.ui.progress import with_progress
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

_READ_AT_ONCE = 12  # more files than this show their progress
Owners = list[list[str]]  # for each sheet that was read, the ids of the figures that have it


def import_files(window: MainWindow, paths: Sequence[Path], at: Hex | None) -> None:
    place = partial(_place, window, at or adding.middle(window))
    if len(paths) <= _READ_AT_ONCE:
        place([read(path) for path in paths])
    else:
        report = Report(window)
        report.work_through(paths, None, lambda outcomes: _offer_sides(window, report, place(outcomes)))


def import_folders(window: MainWindow, folders: Sequence[Path]) -> None:
    paths = [
        Path(parent, name)
        for folder in folders
        for parent, _, names in sorted(os.walk(folder))
        for name in sorted(names)
        if name.lower().endswith(SHEET_SUFFIXES) and not name.startswith(".")
    ]
    if not paths:
        raise Problem(Msg("There are no GCS or GCA sheets in {path}.", path=readable(folders[0])))
    library, report = Library(), Report(window)
    kept: list[Character] = []

    def keep(sheet: Sheet) -> None:
        """A newer sheet takes its entry's place, with the look and the side that the GM gave that."""
        old = library.entry(sheet.character)
        new = updated(old, sheet.character) if isinstance(old, Character) else sheet.character.but(side=PARTY)
        library.keep(new)
        kept.append(new)

    def set_side(rows: Sequence[int], side: str) -> None:
        def work(progress: Callable[[int], object]) -> None:
            for done, index in enumerate(rows):
                if isinstance(entry := library.entry(kept[index]), Character):
                    library.keep(entry.but(side=side))
                progress(100 * done // len(rows))

        with window.session.reporting():
            with_progress(report.text, tr("Saving to the library…"), work)

    def finish(outcomes: list[Outcome]) -> None:
        if kept:
            report.offer_sides([sheet.side or FOES for sheet in kept], set_side)
        window.dock("library").reveal()
        _speak_of_edition(window, outcomes)

    report.work_through(paths, keep, finish)


def update_figure(window: MainWindow, figure_id: str, path: Path) -> None:
    """Whatever the sheet is called."""
    outcome = read(path)
    if outcome.problem:
        raise outcome.problem
    assert outcome.sheet
    window.session.commit(
        placing.import_sheets(window.session.battle, (), {figure_id: outcome.sheet.character})
    )
    _announce(window, [outcome], [figure_id], [], [[figure_id]])


def _place(window: MainWindow, at: Hex, outcomes: Sequence[Outcome]) -> Owners:
    session = window.session
    sheets = [outcome.sheet for outcome in outcomes if outcome.sheet]
    if len(outcomes) == 1 and outcomes[0].problem:
        session.report(outcomes[0].problem)
        return []
    owners: Owners = []
    newer: dict[str, Character] = {}
    fresh: list[Sheet] = []
    known: list[Sheet] = []
    for sheet in sheets:
        ids = [one for one in placing.older_versions(session.battle, sheet.character) if one not in newer]
        newer |= dict.fromkeys(ids, sheet.character)
        (known if ids else fresh).append(sheet)
        owners.append(ids)
    with session.reporting():
        before = session.battle
        _add(window, fresh, at, newer)
        offers: list[tuple[str, Callable[[], object]]] = []
        if added := [figure.id for figure in session.battle.figures[len(before.figures) :]]:
            offers.append((tr("Make them foes"), partial(_set_side, window, added, FOES)))
        elif known:
            offers.append(
                (tr("Add as new instead"), partial(_add_instead, window, before, session.battle, known, at))
            )
        newcomers = iter(added)
        owners = [ids or [*islice(newcomers, 1)] for ids in owners]
        _announce(window, outcomes, list(newer), offers, owners)
    return owners


def _offer_sides(window: MainWindow, report: Report, owners: Owners) -> None:
    sides = {figure.id: figure.side for figure in window.session.battle.figures}
    if any(one in sides for ids in owners for one in ids):
        report.offer_sides(
            [sides.get(ids[0], FOES) if ids else FOES for ids in owners],
            lambda rows, side: _set_side(window, [one for index in rows for one in owners[index]], side),
        )


def _add(window: MainWindow, sheets: Sequence[Sheet], at: Hex, newer: dict[str, Character]) -> None:
    battle = window.session.battle
    figures = (
        Figure(
            name=s.character.name, character=s.character, lost=s.lost, fatigue=s.fatigue, side=PARTY, hex=at
        )
        for s in sheets
    )
    turned = [placing.facing_foes(battle, figure) for figure in figures]
    adding.add(window, placing.import_sheets(battle, turned, newer, adding.spacing(window)))


def _announce(
    window: MainWindow,
    outcomes: Sequence[Outcome],
    renewed: Sequence[str],
    offers: list[tuple[str, Callable[[], object]]],
    owners: Owners,
) -> None:
    text = tally(outcomes)
    if renewed:
        names = listed(window.session.battle.figure(one).name for one in renewed)
        text += " " + tr("Updated, with place and wounds kept: {names}.", names=names)
    has_remarks = any(outcome.remarks for outcome in outcomes)
    offers = [(tr("Report"), lambda: _offer_sides(window, Report(window, outcomes), owners)), *offers]
    is_partial = any(outcome.problem for outcome in outcomes)
    window.session.notify(
        Notice(text, "warning" if has_remarks else "info", tuple(offers), "sheets", stays=is_partial)
    )
    _speak_of_edition(window, outcomes)


def _speak_of_edition(window: MainWindow, outcomes: Sequence[Outcome]) -> None:
    session = window.session
    if session.battle.rules.book.passive_defense and any(outcome.sheet for outcome in outcomes):

        def switch() -> None:
            session.commit(set_rules(session.battle, session.battle.rules.but(edition="4e")))

        text = tr(
            "Imported sheets are fourth edition. In this 3e battle armor has only the PD that you give it."
        )
        session.notify(Notice(text, buttons=((tr("Switch to 4e"), switch),), key="sheets-edition"))


def _set_side(window: MainWindow, ids: Sequence[str], side: str) -> None:
    window.session.roll(tr("Rolls between turns"), lambda b, table: roster.set_side(b, ids, side, table))


def _add_instead(window: MainWindow, before: Battle, after: Battle, sheets: Sequence[Sheet], at: Hex) -> None:
    session = window.session
    if session.battle is after and after is not before:
        session.document.undo()
    with session.reporting():
        _add(window, sheets, at, {})
