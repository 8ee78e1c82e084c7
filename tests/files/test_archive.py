import io
import zipfile

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from hexbattle.files import limits, pack_archive, read_archive
from hexbattle.files.pictures import picture_header
from hexbattle.messages import Problem
from hexbattle.model import Picture
from tests.support.faults import png_header, refusal

PICTURE = Picture(png_header(20, 10))
PACKED = pack_archive({"battle.json": b'{"format": 1}'}, {PICTURE.digest: PICTURE})


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "a.hexbattle").write_bytes(data)
        return read_archive(tmp_path / "a.hexbattle", "battle.json")

    return read


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_documents_and_pictures_come_back(read):
    archive = read(PACKED)
    assert archive.json("battle.json") == {"format": 1}
    assert archive.pictures == {PICTURE.digest: PICTURE}


def test_a_battle_unzipped_and_zipped_again_with_its_folder_opens(read):
    entries = {
        "Ford/": b"",
        "Ford/Battle.JSON": b"{}",
        "Ford/pictures/": b"",
        "Ford/pictures/Thumbs.db": b"x",
        f"Ford/pictures/{PICTURE.digest}.png": PICTURE.data,
        "__MACOSX/Ford/._battle.json": b"\0\5",
    }
    archive = read(zipped(entries))
    assert (archive.json("battle.json"), list(archive.pictures)) == ({}, [PICTURE.digest])


def test_entry_names_never_reach_the_disk(read, tmp_path):
    read(zipped({"battle.json": b"{}", "../outside.json": b"{}", str(tmp_path / "absolute.json"): b"{}"}))
    assert [path.name for path in tmp_path.iterdir()] == ["a.hexbattle"]
    assert not (tmp_path.parent / "outside.json").exists()


def test_an_archive_cut_anywhere_is_called_cut_off(read):
    for end in range(2, len(PACKED), 7):
        assert f"cut off: it ends too early, at byte {end}" in refusal(read, PACKED[:end])


def test_any_damaged_byte_is_harmless_or_reported(read):
    for place in range(2, len(PACKED)):
        damaged = bytearray(PACKED)
        damaged[place] ^= 0xA5
        try:
            assert read(damaged).json("battle.json") == {"format": 1}
        except Problem as problem:
            assert "cannot be read: " not in str(problem)  # the disk is not to blame


def test_a_picture_that_does_not_match_its_name_is_damaged(read):
    entries = {"battle.json": b"{}", f"pictures/{PICTURE.digest}.png": png_header(1, 1)}
    assert f"damaged: pictures/{PICTURE.digest}.png" in refusal(read, zipped(entries))


def test_another_programs_zip_is_foreign(read):
    assert "not a kind of file" in refusal(read, zipped({"word/document.xml": b"<a/>"}))
    assert "unusual method" in refusal(read, zipped({"battle.json": b"{}"}, zipfile.ZIP_BZIP2))


def test_limits_hold_for_reading_and_for_writing(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    large = {"battle.json": b" " * (limits.MEGABYTE + 1)}
    many = {f"{n}.json": b"" for n in range(limits.ARCHIVE_ENTRIES + 1)}
    for documents, words in ((large, "Unpacked, the file is larger"), (many, "limit of 5000 parts")):
        assert words in refusal(read, zipped(documents))
        assert words in refusal(pack_archive, documents, {})


def test_a_picture_of_too_many_pixels_is_refused(read):
    huge = Picture(png_header(50_000, 40_000))
    entries = {"battle.json": b"{}", f"pictures/{huge.digest}.png": huge.data}
    assert "50000 x 40000 pixels is over the limit" in refusal(read, zipped(entries))
    assert "is over the limit" in refusal(pack_archive, {}, {huge.digest: huge})


@pytest.mark.parametrize(
    ("kind", "quality", "alpha"),
    [("png", -1, 255), ("jpg", -1, 255), ("webp", 50, 255), ("webp", 100, 255), ("webp", 50, 9)],
)
def test_a_pictures_size_is_read_from_its_header(qapp, kind, quality, alpha):
    image, buffer = QImage(300, 17, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(alpha << 24 | 0x336699)
    assert image.save(buffer, kind, quality)
    data = bytes(buffer.data().data())
    assert picture_header(data) == (kind, 300, 17)
    assert picture_header(data[:15]) is None
