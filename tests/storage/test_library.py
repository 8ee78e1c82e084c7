import os
import subprocess
import sys

import pytest

from hexbattle.battle.party import party_of
from hexbattle.messages import Problem
from hexbattle.model import Picture
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Weapon
from hexbattle.storage import starter
from hexbattle.storage.library import Library, read_things, write_things
from tests.support.battles import duel
from tests.support.sheets import png

HEDGEHOG = Character(name="Разбойник Ёж №2", st=12, portrait=Picture(png()))


def test_things_outlast_the_program_and_replace_their_namesakes():
    assert Library().keep(HEDGEHOG) is None
    assert Library().keep(HEDGEHOG.but(st=13)) == HEDGEHOG
    Library().keep(starter.weapons()["Axe"])
    assert Library().things(Character) == [HEDGEHOG.but(st=13)]
    assert Library().things(Weapon) == [starter.weapons()["Axe"]]
    Library().remove(HEDGEHOG)
    assert Library().everything() == [starter.weapons()["Axe"]]


def test_two_gcs_sheets_may_share_a_name():
    for number in "12":
        Library().keep(Character(id=f"gcs-{number}", name="Bear", source="Bear"))
    assert len(Library().things(Character)) == 2


def test_a_name_leads_nowhere_on_the_disk(home):
    Library().keep(Character(name="../../away/CON"))
    assert [path.parent for path in home.rglob("*.hexlibrary")] == [home / "library"]


def test_export_and_import_keep_everything(tmp_path):
    party = party_of("Heroes", duel(a_state={"hp": 4}).figures)
    things = [HEDGEHOG, party, starter.weapons()["Bow"], starter.armor()["Mail shirt"]]
    write_things(tmp_path / "all.hexlibrary", things)
    assert read_things(tmp_path / "all.hexlibrary") == things


def test_a_damaged_file_hides_nothing_else_and_is_left_alone():
    library = Library()
    library.keep(HEDGEHOG)
    (library.folder / "character-bad.hexlibrary").write_bytes(b"PK cut off")
    assert library.everything() == [HEDGEHOG]
    assert "character-bad" in str(library.faults[0])
    assert (library.folder / "character-bad.hexlibrary").read_bytes() == b"PK cut off"


def test_a_failed_write_keeps_the_old_thing(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Library().keep(HEDGEHOG)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match="disk is full"):
        Library().keep(HEDGEHOG.but(st=1))
    assert Library().everything() == [HEDGEHOG]


WRITER = """
import sys
from hexbattle.rules.character import Character
from hexbattle.storage.library import Library
library = Library()
for n in range(20):
    library.keep(Character(name=f"{sys.argv[1]} {n}"))
    library.keep(Character(name="Shared", st=n, notes=sys.argv[1] * 5000))
    library.everything()
    assert not library.faults
"""


def test_two_running_copies_lose_nothing_and_see_no_half_written_file():
    copies = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "AB"]
    assert [copy.wait(60) for copy in copies] == [0, 0]
    found = {sheet.name: sheet for sheet in Library().things(Character)}
    assert (len(found), found["Shared"].st) == (41, 19)
