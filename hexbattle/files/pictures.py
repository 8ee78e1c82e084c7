"""What a picture's header says, read without unpacking a pixel."""

import struct
from pathlib import Path
from typing import NamedTuple

from hexbattle.files import limits
from hexbattle.messages import Msg, Problem

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")  # for file choosers; a picture is told by its content

_PNG, _JPEG, _JPEG_END = b"\x89PNG\r\n\x1a\n", b"\xff\xd8", b"\xff\xd9"
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SEGMENTS = 10_000


class Header(NamedTuple):
    """A picture's usual file extension, and its size in pixels."""

    extension: str
    width: int
    height: int


def picture_header(data: bytes) -> Header | None:
    """The header of a PNG, JPEG or WebP picture, or None for anything else."""
    try:
        if data.startswith(_PNG):
            return Header("png", *struct.unpack_from(">II", data, 16))
        if data.startswith(_JPEG):
            return _jpeg(data)
        if _is_webp(data):
            return _webp(data)
    except struct.error:
        pass
    return None


def is_picture_file(path: Path) -> bool:
    """Whether it begins as a picture does, whatever its name."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(12)
    except (OSError, ValueError):
        return False
    return start.startswith((_PNG, _JPEG + b"\xff")) or _is_webp(start)


def is_cut_short(data: bytes) -> bool:
    """Whether a JPEG lacks its end. It still unpacks, with the rest gray; a cut PNG or WebP does not."""
    if not data.startswith(_JPEG) or picture_header(data) is None:
        return False
    # The search starts past the thumbnail, which has an end of its own.
    return data.find(_JPEG_END, _jpeg_frame(data)) < 0


def check_pixels(data: bytes) -> None:
    """Refuse a picture that would not fit in memory once unpacked."""
    header = picture_header(data)
    if header and header.width * header.height > limits.PICTURE_PIXELS:
        raise Problem(
            Msg(
                "A picture of {width} x {height} pixels is over the limit of {limit} megapixels.",
                width=header.width,
                height=header.height,
                limit=limits.PICTURE_PIXELS // 10**6,
            )
        )


def _jpeg(data: bytes) -> Header | None:
    if (frame := _jpeg_frame(data)) is None:
        return None
    height, width = struct.unpack_from(">HH", data, frame + 5)
    return Header("jpg", width, height)


def _jpeg_frame(data: bytes) -> int | None:
    """Where the segment that gives the size begins."""
    offset = 2
    for _ in range(_JPEG_SEGMENTS):
        _, marker, length = struct.unpack_from(">BBH", data, offset)
        if marker in _JPEG_FRAMES:
            return offset
        offset += 1 if marker == 0xFF else 2 + length  # 0xFF is padding
    return None


def _is_webp(data: bytes) -> bool:
    return data.startswith(b"RIFF") and data[8:12] == b"WEBP"


def _webp(data: bytes) -> Header | None:
    match data[12:16]:
        case b"VP8 ":
            width, height = struct.unpack_from("<HH", data, 26)
            return Header("webp", width & 0x3FFF, height & 0x3FFF)
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return Header("webp", (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1)
        case b"VP8X":
            sides = struct.unpack_from("3s3s", data, 24)
            return Header("webp", *(int.from_bytes(side, "little") + 1 for side in sides))
    return None
