import errno
import os
import stat
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from hexbattle.files import disk, limits, read_bytes, read_json, readable, write_safely
from hexbattle.files.watching import fingerprint
from tests.support.faults import failing, full_disk, refusal

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, links or pipes")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "Брод.hexbattle"
    path.write_bytes(b"old")
    return path


def assert_untouched(old):
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_a_write_keeps_permissions_and_follows_a_link(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    write_safely(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


def test_the_longest_name_can_be_written(tmp_path):
    write_safely(tmp_path / ("x" * 255), b"new")
    assert read_bytes(tmp_path / ("x" * 255)) == b"new"


@pytest.mark.parametrize(("owner", "call"), [(Path, "open"), (disk, "_sync"), (Path, "replace")])
@pytest.mark.parametrize(
    ("code", "words"),
    [
        (errno.ENOSPC, "the disk is full"),
        (errno.EDQUOT, "the disk is full"),
        (errno.EROFS, "read-only"),
        (errno.EACCES, "read-only"),
        (errno.ENODEV, "drive is disconnected"),
        (errno.EIO, "does not answer"),
    ],
)
def test_a_failure_at_any_stage_leaves_the_old_file_whole(old, monkeypatch, owner, call, code, words):
    with monkeypatch.context() as patch:
        patch.setattr(owner, call, failing(code))
        message = refusal(write_safely, old, b"new")
    assert words in message and "Брод.hexbattle was not saved" in message
    assert_untouched(old)


@pytest.fixture
def pauses_on_windows(monkeypatch):
    pauses = []
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(disk.time, "sleep", pauses.append)
    return pauses


@pytest.mark.parametrize("call", ["replace", "open"])
def test_on_windows_a_file_held_for_a_second_is_waited_for(old, monkeypatch, pauses_on_windows, call):
    free = getattr(Path, call)

    def held(path, *args):
        is_held = old in (path, *args) and sum(pauses_on_windows) < 1
        return (failing(errno.EACCES) if is_held else free)(path, *args)

    monkeypatch.setattr(Path, call, held)
    write_safely(old, b"new")
    assert read_bytes(old) == b"new"
    assert 1 <= sum(pauses_on_windows) < 1.5


def test_on_windows_a_file_held_for_good_is_given_up_in_two_seconds(old, monkeypatch, pauses_on_windows):
    monkeypatch.setattr(Path, "replace", failing(errno.EACCES))
    assert "another program has locked the file" in refusal(write_safely, old, b"new")
    assert sum(pauses_on_windows) == pytest.approx(2, abs=0.1)
    assert_untouched(old)


def test_a_file_that_a_scanner_has_open_is_saved(old):
    scanner = threading.Timer(0.2, old.open("rb").close)
    scanner.start()
    write_safely(old, b"new")
    scanner.join()
    assert old.read_bytes() == b"new"


@pytest.mark.parametrize("is_network_share", [False, True])
def test_on_macos_a_save_goes_through_the_cache_of_the_drive(old, monkeypatch, is_network_share):
    synced = []
    control = (
        failing(errno.ENOTSUP) if is_network_share else lambda _, how: synced.append((how, old.read_bytes()))
    )
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(("plain", old.read_bytes())))
    write_safely(old, b"new")
    assert synced[0] == ("plain" if is_network_share else "full", b"old")
    assert old.read_bytes() == b"new"


def test_a_disk_that_fills_half_way_leaves_the_old_file_whole(old):
    with full_disk(room=5000):
        message = refusal(write_safely, old, b"x" * 100_000)
    assert "was not saved" in message
    assert_untouched(old)


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    assert "the file is read-only" in refusal(write_safely, old, b"new")
    assert_untouched(old)


def test_a_folder_is_neither_made_nor_replaced(tmp_path):
    assert "the folder does not exist" in refusal(write_safely, tmp_path / "gone" / "a", b"")
    assert "a folder or a device has that name" in refusal(write_safely, tmp_path, b"")


def test_a_draft_that_a_crash_left_is_cleared_but_not_one_being_written(old):
    stale, fresh = old.with_name(".hexbattle-1.tmp"), old.with_name(".hexbattle-2.tmp")
    stale.touch()
    fresh.touch()
    os.utime(stale, (0, 0))
    write_safely(old, b"new")
    assert set(old.parent.iterdir()) == {old, fresh}


def test_what_cannot_be_read_is_named(tmp_path):
    assert refusal(read_json, tmp_path / "нет.json") == f"There is no file {tmp_path / 'нет.json'}."
    assert "This is a folder" in refusal(read_json, tmp_path)


@posix_only
def test_a_pipe_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert refusal(read_json, tmp_path / "pipe") == "pipe: This is a device or a pipe, not a file."


def test_a_huge_file_is_refused_unread(old):
    os.truncate(old, limits.JSON_BYTES + 1)
    assert "limit of 200 MB" in refusal(read_json, old)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_name_that_the_locale_could_not_decode_is_readable(encoding):
    assert readable("Карты/Брод".encode(encoding).decode("ascii", "surrogateescape")) == "Карты/Брод"


def test_a_change_is_told_from_a_touch(old):
    mark = fingerprint(old)
    os.utime(old, (1, 1))
    assert mark.state() == "same"
    old.write_bytes(b"new")
    os.utime(old, ns=(0, mark.stamp[1]))
    assert mark.state(thorough=True) == "changed"
    old.unlink()
    assert mark.state() == "gone"
