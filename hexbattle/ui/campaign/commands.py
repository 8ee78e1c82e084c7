"""The campaign window's menus, as data."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from hexbattle.campaign import party, scoring
from hexbattle.campaign.campaign import Campaign, Edit
from hexbattle.campaign.member import Member
from hexbattle.text import tr
from hexbattle.ui.campaign.exports import export_awards
from hexbattle.ui.campaign.window import CampaignWindow, Menus
from hexbattle.ui.command import Command


def menus(window: CampaignWindow) -> Menus:
    return {
        tr("&File"): _file(window),
        tr("&Edit"): _edit(window),
        tr("&Awards"): _awards(window),
        tr("&Party"): _party(window),
        tr("&Battle"): _battle(window),
    }


def _command(
    command_id: str,
    text: str,
    run: Callable[[], object],
    icon: str = "",
    keys: str = "",
    when: Callable[[], object] | None = None,
    tip: str = "",
) -> Command:
    enabled = (lambda: bool(when())) if when else None
    return Command(command_id, text, "file", run, shortcut=keys, icon=icon, tip=tip, enabled=enabled)


def _file(window: CampaignWindow) -> list[Command | None]:
    files, desk = window.files, window.desk
    return [
        _command("file.new", tr("New campaign"), window.start_anew, "new", "Ctrl+N"),
        _command("file.open", tr("Open…"), files.choose_and_open, "open", "Ctrl+O"),
        None,
        _command("file.save", tr("Save"), files.save, "save", "Ctrl+S"),
        _command("file.save_as", tr("Save as…"), files.save_as, keys="Ctrl+Shift+S"),
        None,
        _command(
            "file.awards",
            tr("Export the table of awards…"),
            lambda: desk.tell(export_awards(window, desk.campaign.but(name=desk.title))),
            "export",
            "Ctrl+Shift+E",
            lambda: desk.campaign.party,
        ),
        None,
        _command("file.close", tr("Back to the map"), window.close, "map", "Ctrl+K; Ctrl+W"),
    ]


def _edit(window: CampaignWindow) -> list[Command | None]:
    document = window.desk.document
    return [
        _command("edit.undo", tr("Undo"), window.undo, "undo", "Ctrl+Z", lambda: document.undo_label),
        _command(
            "edit.redo",
            tr("Redo"),
            window.redo,
            "redo",
            "Ctrl+Shift+Z; Ctrl+Y",
            lambda: document.redo_label,
        ),
    ]


def _awards(window: CampaignWindow) -> list[Command | None]:
    desk = window.desk

    def is_open() -> bool:
        return desk.module is not None and not desk.module.finished

    def add_module() -> None:
        if desk.apply(
            lambda campaign: scoring.add_module(campaign, desk.next_module_name(campaign), desk.today)
        ):
            desk.go_to()
            window.turn_to(window.awards)
            window.awards.name.setFocus()
            window.awards.name.selectAll()

    def add_session() -> None:
        if desk.apply(lambda campaign: scoring.add_session(campaign, desk.place.module, desk.today)):
            desk.go_to(desk.place.module)
            window.turn_to(window.awards)

    def on_module(edit: Callable[[Campaign, int], Edit]) -> Callable[[], None]:
        def run() -> None:
            window.turn_to(window.awards)
            desk.apply(lambda campaign: edit(campaign, desk.place.module))

        return run

    remove_session = on_module(lambda campaign, _: scoring.remove_session(campaign, desk.place))
    gives = tr("Each character gains the sum of its scores, or 0 if that is negative.")
    takes = tr("Takes its points back until it is closed again.")
    return [
        _command("session.add", tr("Next session"), add_session, "add", "Ctrl+T", is_open),
        _command(
            "session.remove",
            tr("Remove the session"),
            remove_session,
            "remove",
            when=lambda: is_open() and desk.game_session,
        ),
        None,
        _command("module.add", tr("New module"), add_module, "flag", "Ctrl+M"),
        _command(
            "module.close",
            tr("Close the module"),
            on_module(scoring.close_module),
            "lock",
            when=is_open,
            tip=gives,
        ),
        _command(
            "module.reopen",
            tr("Reopen the module"),
            on_module(scoring.reopen_module),
            "edit",
            when=lambda: desk.module and not is_open(),
            tip=takes,
        ),
        _command(
            "module.remove", tr("Remove the module"), on_module(scoring.remove_module), "remove", when=is_open
        ),
    ]


def _party(window: CampaignWindow) -> list[Command | None]:
    desk, recruiting = window.desk, window.recruiting

    def is_(test: Callable[[Member], object]) -> Callable[[], bool]:
        """Commands for one character work only while that character is in view."""
        return lambda: window.page is window.party and desk.member is not None and bool(test(desk.member))

    def on_member(edit: Callable[[Campaign, str], Edit]) -> Callable[[], bool]:
        return lambda: desk.apply_to_member(edit)

    def hurt() -> list[str]:
        return [member.name for member in desk.campaign.playing if member.is_hurt]

    anyone = is_(lambda _: True)
    heal = on_member(lambda campaign, name: party.heal(campaign, [name]))
    retire = on_member(lambda campaign, name: party.retire(campaign, name, not campaign.member(name).retired))
    retired = _command("member.retire", tr("Has left the party"), retire, when=anyone)
    return [
        _command(
            "party.from_battle",
            tr("Add from the open battle…"),
            lambda: recruiting.from_battle(window.link.window.session.battle),
            "swords",
        ),
        _command(
            "party.from_library", tr("Add from the library…"), recruiting.from_library, "library", "Ctrl+L"
        ),
        _command(
            "party.from_sheets", tr("Take GCS or GCA sheets…"), recruiting.choose_sheets, "import", "Ctrl+I"
        ),
        None,
        _command(
            "party.heal",
            tr("Heal everyone"),
            lambda: desk.apply(lambda campaign: party.heal(campaign, hurt())),
            "heal",
            when=hurt,
        ),
        None,
        _command("member.edit", tr("Edit the sheet…"), recruiting.edit, "edit", "Ctrl+E", anyone),
        _command("member.sheet", tr("Take a newer sheet…"), recruiting.renew_sheet, "import", when=anyone),
        _command(
            "member.heal",
            tr("Heal"),
            heal,
            "heal",
            when=is_(lambda member: member.is_hurt and not member.dead),
        ),
        _command(
            "member.revive",
            tr("Raise from the dead"),
            on_member(party.revive),
            "heart",
            when=is_(lambda member: member.dead),
        ),
        replace(retired, checked=is_(lambda member: member.retired)),
        _command(
            "member.remove",
            tr("Remove with scores and ledger"),
            on_member(party.remove),
            "remove",
            when=anyone,
        ),
    ]


def _battle(window: CampaignWindow) -> list[Command | None]:
    desk, link = window.desk, window.link

    def is_selected() -> bool:
        return window.page is window.battles and bool(desk.campaign.battles)

    copies = tr("Puts copies of the characters on the map, as trained and as wounded as they are now.")
    keeps = tr(
        "Takes the HP and lasting injuries of the party's figures, and keeps the battle in the campaign."
    )
    return [
        _command(
            "battle.send",
            tr("Send the party in"),
            link.send_party,
            "party",
            "Ctrl+B",
            lambda: desk.campaign.playing,
            copies,
        ),
        _command(
            "battle.wounds",
            tr("Bring the wounds back"),
            lambda: desk.tell(link.bring_wounds_back()),
            "wound",
            "Ctrl+Shift+B",
            lambda: desk.campaign.party,
            keeps,
        ),
        _command("battle.log", tr("Export the log…"), lambda: link.export_open_log(window), "export"),
        None,
        _command(
            "record.open", tr("Open a copy of the kept battle"), link.open_record, "open", when=is_selected
        ),
        _command(
            "record.log",
            tr("Export its log…"),
            lambda: link.export_record_log(window),
            "export",
            when=is_selected,
        ),
        _command("record.remove", tr("Remove the battle"), link.remove_record, "remove", when=is_selected),
    ]
