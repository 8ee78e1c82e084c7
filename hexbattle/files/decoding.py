"""Turns bytes into text, whichever editor saved them."""

import codecs
import re

from hexbattle.messages import Msg, Problem

# UTF-32's marks come first: the little-endian one begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 2**20
_HIGH_LETTERS = re.compile(rb"[\xc0-\xff]+")


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a mark, or a Windows code page."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _decode(data[len(mark) :], encoding)
    return _decode(data, _wide_encoding(data) or _narrow_encoding(data))


def _decode(data: bytes, encoding: str) -> str:
    try:
        # Not final: half a letter at the end is a cut-off file, which the parser says better.
        text = codecs.getincrementaldecoder(encoding)().decode(data, final=False)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Problem(
            Msg("Line {line} has bytes that are not text. Save the file as UTF-8.", line=line)
        ) from None
    # Editors stack marks, DOS ends a file with Ctrl+Z, and a crash can leave zeros.
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def _wide_encoding(data: bytes) -> str | None:
    """JSON opens with ASCII, so the zeros among its first bytes give the width and order."""
    zeros = tuple(byte == 0 for byte in data[:4])
    match zeros:
        case (False, True, True, True):
            return "utf-32-le"
        case (True, True, True, False):
            return "utf-32-be"
        case (False, True, False, True):
            return "utf-16-le"
        case (True, False, True, False):
            return "utf-16-be"
    return None


def _narrow_encoding(data: bytes) -> str:
    if data.isascii():
        return "utf-8"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data, final=False)
    except UnicodeDecodeError as error:
        sample = data[max(0, error.start - _SAMPLE) : error.start + _SAMPLE]
    else:
        return "utf-8"
    if _is_damaged_utf8(sample):
        return "utf-8"
    return "cp1252" if _is_western(sample) else "cp1251"


def _is_damaged_utf8(sample: bytes) -> bool:
    """Reading such a file in a code page would garble every name in silence."""
    text = sample.decode(errors="replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return good >= bad


def _is_western(sample: bytes) -> bool:
    """Accented letters stand inside Latin words; Cyrillic ones make words of their own."""
    balance = 0
    for run in _HIGH_LETTERS.finditer(sample):
        start, end = run.span()
        before, after = sample[max(0, start - 1) : start], sample[end : end + 1]
        is_accent = end - start <= 2 and (before.isalpha() or after.isalpha())
        balance += 1 if is_accent else start - end
    return balance > 0
