"""Brings back an interrupted battle or an earlier saved version, and offers to at the start."""

from datetime import date, datetime
from functools import partial

from PySide6.QtCore import QDateTime, QLocale

from hexbattle.document.opening import open_battle
from hexbattle.document.recorder import Recorder
from hexbattle.messages import Problem
from hexbattle.storage.battles import SUFFIX
from hexbattle.storage.recovery.journal import Head
from hexbattle.storage.recovery.shelf import Recoverable, dismiss, mend_damaged, recoverable
from hexbattle.storage.versions import Version
from hexbattle.text import language, say, term, tr, trn
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

_OFFER = "recovery offer"


def when(moment: float) -> str:
    """The time of day, with the date unless it is today."""
    day = datetime.fromtimestamp(moment).date()
    pattern = (
        "HH:mm" if day == date.today() else "d MMM, HH:mm" if day.year == date.today().year else "d MMM yyyy"
    )
    return QLocale(language()).toString(QDateTime.fromSecsSinceEpoch(int(moment)), pattern)


def name_of(battle: Recoverable) -> str:
    return term(battle.head.name) or tr("Untitled battle")


def offer_recovery(window: MainWindow) -> None:
    """Left unanswered, the offer comes again at the next start."""
    if losses := mend_damaged():
        text = "\n".join(map(say, losses))
        window.session.notify(Notice(text, "error", key="damaged recovery", stays=True))
    interrupted = [battle for battle in recoverable() if not battle.head.is_closed]
    if not interrupted:
        return
    newest = interrupted[0]
    text = tr(
        "“{name}” was interrupted in round {round} ({when}).",
        name=name_of(newest),
        round=newest.head.round,
        when=when(newest.time),
    )
    if newest.label and not newest.head.lost:
        text += "\n" + tr("Last action: {action}", action=say(newest.label))
    if newest.head.lost is not None:
        text += "\n" + _damage(newest.head)
    if more := len(interrupted) - 1:
        text += "\n" + trn(
            "{n} more interrupted battle is in Earlier states.",
            "{n} more interrupted battles are in Earlier states.",
            more,
        )
    buttons = (
        (tr("Recover"), partial(recover, window, newest)),
        (tr("Dismiss"), partial(_dismiss_all, window, interrupted)),
    )
    window.session.notify(Notice(text, "warning", buttons, _OFFER, stays=True))


def _damage(head: Head) -> str:
    """What a mended file lacks."""
    sentences = [tr("Its recovery file was damaged.")]
    if head.lost:
        sentences.append(trn("The last {n} action is lost.", "The last {n} actions are lost.", head.lost))
    if head.is_partial:
        sentences.append(tr("Only a part can be read: check the figures and the map."))
    elif not head.lost:
        sentences.append(tr("A picture, or some of the log or of undo, may be missing."))
    return " ".join(sentences)


def recover(window: MainWindow, battle: Recoverable) -> None:
    session = window.session
    if not window.may_discard():
        return
    try:
        skipped = Recorder.of(session.document).resume(battle.journal)
    except Problem as problem:
        session.report(problem)
        return
    if not battle.head.is_closed:
        window.recovered.emit()
    if skipped:
        text = trn(
            "The battle is recovered, but {n} action at its end could not be read.",
            "The battle is recovered, but {n} actions at its end could not be read.",
            skipped,
        )
        session.notify(Notice(text, "warning", key=_OFFER, stays=True))
    elif battle.head.lost is not None:
        session.notify(Notice(_damage(battle.head), "warning", key=_OFFER, stays=True))
    else:
        session.notify(Notice(tr("The battle is recovered, with its undo history."), key=_OFFER))


def holds_battle(version: Version) -> bool:
    """Versions of campaigns are kept too."""
    return version.origin.suffix.lower() in (SUFFIX, ".json")


def open_version(window: MainWindow, version: Version) -> None:
    """It opens without a file, so that Save cannot replace the newer version by mistake."""
    if not holds_battle(version):
        window.open_path(version.copy)
        return
    try:
        saved = open_battle(version.copy)
    except Problem as problem:
        window.session.report(problem)
        return
    if window.load(saved.battle, saved.log):
        text = tr("This is the version saved at {when}. Save it to keep it.", when=when(version.saved_at))
        window.session.notify(Notice(text, key=_OFFER))


def _dismiss_all(window: MainWindow, battles: list[Recoverable]) -> None:
    for battle in battles:
        dismiss(battle)
    window.session.notify(Notice(tr("It can still be opened from View > Earlier states."), key=_OFFER))
