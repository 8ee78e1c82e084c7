"""The saved container: a zip of JSON documents, and of pictures named by their hash."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from hexbattle.files import limits
from hexbattle.files.disk import reading
from hexbattle.files.jsontext import check_json_size, foreign, parse_json, too_large
from hexbattle.files.pictures import check_pixels, picture_header
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.model import Picture

_PICTURES = "pictures"
_DIGEST = re.compile("[0-9a-f]{64}")
_END_RECORD = b"PK\x05\x06"
_LONGEST_END = 22 + 0xFFFF
_INDEX_BYTES = 300 * limits.ARCHIVE_ENTRIES
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, struct.error)


@frozen
class Archive:
    """What a file holds. Nothing is ever unpacked to disk, so entry names lead nowhere."""

    documents: dict[str, bytes]
    pictures: dict[str, Picture] = field(default_factory=dict)
    is_zip: bool = True

    def json(self, name: str) -> Any:
        """One of the documents, parsed."""
        if name not in self.documents:
            raise Problem(Msg("This archive has no {name} in it.", name=name))
        try:
            return parse_json(self.documents[name])
        except Problem as problem:
            if not self.is_zip:
                raise
            raise Problem(Msg("{file}: {reason}", file=name, reason=problem.message)) from None


def read_archive(path: Path, main: str) -> Archive:
    """Read a saved file. Plain JSON counts as an archive holding only the document `main`."""
    with reading(path) as file:
        start = file.read(2)
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        if start == b"PK":
            return _unpack(file, size)
        if size > limits.JSON_BYTES:
            raise too_large(limits.JSON_BYTES)
        return Archive({main: file.read()}, is_zip=False)


def pack_archive(documents: Mapping[str, bytes], pictures: Mapping[str, Picture]) -> bytes:
    """Zip them, always to the same bytes. Refuses what `read_archive` would not take back."""
    for document in documents.values():
        check_json_size(document)
        if len(document) > limits.WIDE_JSON_BYTES:
            raise too_large(limits.WIDE_JSON_BYTES)
    contents = [*documents.values(), *(picture.data for picture in pictures.values())]
    _check_totals(len(contents), sum(map(len, contents)))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in documents.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        for digest in sorted(pictures):
            data = pictures[digest].data
            check_pixels(data)
            header = picture_header(data)
            extension = header.extension if header else "bin"
            archive.writestr(zipfile.ZipInfo(f"{_PICTURES}/{digest}.{extension}"), data)
    if buffer.tell() > limits.FILE_BYTES:
        raise too_large(limits.FILE_BYTES)
    return buffer.getvalue()


def _unpack(file: BinaryIO, size: int) -> Archive:
    _check_index(file, size)
    try:
        archive = zipfile.ZipFile(file)
    except _BROKEN:
        raise Problem(Msg("The file is damaged: its list of contents cannot be read.")) from None
    with archive:
        entries = archive.infolist()
        _check_totals(len(entries), sum(entry.file_size for entry in entries))
        found = Archive({})
        for entry in entries:
            # By the last parts only: people who unzip a battle to edit it zip its folder again.
            name = PurePosixPath(entry.filename.replace("\\", "/"))
            if name.name.startswith("."):
                continue
            if name.parent.name == _PICTURES and _DIGEST.fullmatch(name.stem):
                found.pictures[name.stem] = _picture(archive, entry, name.stem)
            elif name.suffix.lower() == ".json":
                # Pictures are kept apart here, so no document has reason to be as large as a plain file.
                if entry.file_size > limits.WIDE_JSON_BYTES:
                    raise too_large(limits.WIDE_JSON_BYTES)
                found.documents[name.name.lower()] = _entry(archive, entry)
    if not found.documents:
        raise Problem(foreign())
    return found


def _check_index(file: BinaryIO, size: int) -> None:
    """Look at the zip's last record first, since zipfile would read an index of any length."""
    file.seek(max(0, size - _LONGEST_END))
    tail = file.read()
    end = tail.rfind(_END_RECORD)
    if end < 0 or len(tail) - end < 22:
        raise Problem(Msg("The file is cut off: it ends too early, at byte {size}.", size=size))
    entries, index_bytes = struct.unpack_from("<HI", tail, end + 10)
    _check_totals(max(entries, index_bytes * limits.ARCHIVE_ENTRIES // _INDEX_BYTES), 0)


def _check_totals(entries: int, unpacked: int) -> None:
    if entries > limits.ARCHIVE_ENTRIES:
        raise Problem(Msg("The file has more than the limit of {limit} parts.", limit=limits.ARCHIVE_ENTRIES))
    if unpacked > limits.UNPACKED_BYTES:
        raise Problem(
            Msg(
                "Unpacked, the file is larger than the limit of {limit} MB.",
                limit=limits.UNPACKED_BYTES // limits.MEGABYTE,
            )
        )


def _entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    is_encrypted = entry.flag_bits & 1
    if is_encrypted or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Problem(Msg("{name} is packed with a password or an unusual method.", name=entry.filename))
    if entry.header_offset < 0:
        raise _damaged(entry)
    try:
        with archive.open(entry) as packed:
            # Asking for the declared size bounds the work even when that size is false.
            return packed.read(entry.file_size + 1)
    except _BROKEN:
        raise _damaged(entry) from None


def _picture(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, digest: str) -> Picture:
    picture = Picture(_entry(archive, entry))
    if picture.digest != digest:
        raise _damaged(entry)
    check_pixels(picture.data)
    return picture


def _damaged(entry: zipfile.ZipInfo) -> Problem:
    return Problem(Msg("The file is damaged: {name} cannot be read.", name=entry.filename))
