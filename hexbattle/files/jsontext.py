"""Reads JSON within the limits, and says plainly where it goes wrong."""

import gc
import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hexbattle.files import limits
from hexbattle.files.decoding import decode_text
from hexbattle.files.pictures import picture_header
from hexbattle.messages import Msg, Problem

_TOKEN = re.compile(
    r'(?P<text>"[^"\\]*+(?:\\.[^"\\]*+)*+")(?P<colon>\s*:)?'
    r"|(?P<open>[\[{])|(?P<close>[\]}])|"
    # Only the numbers that can be unusable: the very long, and those with an exponent.
    rf"(?P<number>NaN|-?Infinity|-?(?<![\d.])\d(?=\d{{{limits.NUMBER_DIGITS}}}|[\d.]*+[eE])[\d.eE+-]*)"
)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNFINISHED = re.compile(r"(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\.|[eE][+-]?|\\?u\w{0,4})?\s*\Z")
_FENCE = re.compile(r"\s*```\w*")


class _SuspectError(ValueError):
    """The fast parser met something that the slow scan must find the place of."""


@contextmanager
def building() -> Iterator[None]:
    """Pauses the cycle collector, which would go over a large file's values again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@building()
def parse_json(data: bytes) -> Any:
    """The JSON object or list in `data`."""
    if picture_header(data):
        raise Problem(Msg("This is a picture, not a battle, a map or a character sheet."))
    if data.startswith((b"%PDF", b"PK\x03\x04", b"\x1f\x8b", b"GIF8", b"SQLite", b"Rar!")):
        raise Problem(foreign())
    check_json_size(data)
    text = decode_text(data)
    if fence := _FENCE.match(text):  # copied from a chat, with its code marks
        text = re.sub(r"\S", " ", fence[0]) + text[fence.end() :].rstrip().removesuffix("```")
    start = re.search(r"\S", text)
    if start is None:
        raise Problem(Msg("The file is empty."))
    if start[0] not in "{[/":
        raise Problem(foreign())
    try:
        value = json.loads(
            text,
            object_pairs_hook=_object,
            parse_constant=_finite,
            parse_float=_finite,
            parse_int=_whole,
        )
    except json.JSONDecodeError as error:
        raise Problem(_syntax_fault(error)) from None
    except (_SuspectError, RecursionError):
        raise Problem(_first_fault(text) or foreign()) from None
    if (_is_too_deep(value) or _SURROGATE_ESCAPE.search(text)) and (fault := _first_fault(text)):
        raise Problem(fault)
    return value


def foreign() -> Msg:
    """What to say of a file that some other program wrote."""
    return Msg("This is not a kind of file that hexbattle reads.")


def too_large(limit: int) -> Problem:
    """The refusal of more than `limit` bytes."""
    return Problem(Msg("The file is larger than the limit of {limit} MB.", limit=limit // limits.MEGABYTE))


def check_json_size(data: bytes) -> None:
    """Refuse JSON that would take too long or too much memory to parse."""
    if len(data) > limits.JSON_BYTES:
        raise too_large(limits.JSON_BYTES)
    if len(data) > limits.WIDE_JSON_BYTES and not data[3:].isascii():  # past a UTF-8 mark
        raise too_large(limits.WIDE_JSON_BYTES)
    # Each value but the outermost follows one of these, so no parsing is needed to count them.
    if len(data) > limits.JSON_VALUES and sum(map(data.count, b",[{")) > limits.JSON_VALUES:
        raise Problem(Msg("The file holds more than the limit of {limit} values.", limit=limits.JSON_VALUES))

    if data.count(b"{") > limits.JSON_OBJECTS:
        raise Problem(
            Msg("The file holds more than the limit of {limit} objects.", limit=limits.JSON_OBJECTS)
        )


def dump_json(value: Any) -> bytes:
    """JSON for people to read and edit: whatever fits on a line stays on one."""
    return (_laid_out(value, 0) + "\n").encode()


def compact_json(value: Any) -> bytes:
    """JSON for the program alone."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode()


def _laid_out(value: Any, indent: int) -> str:
    line = json.dumps(value, ensure_ascii=False, allow_nan=False)
    if indent + len(line) <= 100 or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        rows = [f"{_laid_out(key, 0)}: {_laid_out(v, indent + 2)}" for key, v in value.items()]
    else:
        rows = [_laid_out(item, indent + 2) for item in value]
    margin = "\n" + " " * indent
    return line[0] + ",".join(f"{margin}  {row}" for row in rows) + margin + line[-1]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _SuspectError
    return fields


def _finite(digits: str) -> float:
    number = float(digits)
    if not math.isfinite(number):
        raise _SuspectError
    return number


def _whole(digits: str) -> int:
    if len(digits) > limits.NUMBER_DIGITS:
        raise _SuspectError
    return int(digits)


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
    return bool(level)


def _first_fault(text: str) -> Msg | None:
    """Find what JSON's grammar allows but we do not. Slow, so run only on suspicion."""
    nest: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "close":
            del nest[-1:]
        elif token.lastgroup == "open":
            nest.append(set())
            if len(nest) > limits.JSON_DEPTH:
                too_deep = Msg("brackets nest deeper than the limit of {limit}", limit=limits.JSON_DEPTH)
                return _at(text, token.start(), too_deep)
        elif fault := _token_fault(token, nest):
            return _at(text, token.start(), fault)
    return None


def _token_fault(token: re.Match[str], nest: list[set[str]]) -> Msg | None:
    if number := token["number"]:
        try:
            (_whole if number.lstrip("-").isdigit() else _finite)(number)
        except ValueError:
            return Msg("{value} is not a usable number", value=number[:20])
    elif (quoted := token["text"]) and (token["colon"] or _SURROGATE_ESCAPE.search(quoted)):
        words = json.loads(quoted) if "\\" in quoted else quoted[1:-1]
        if _SURROGATE.search(words):
            return Msg("the text holds half of a character")
        if token["colon"] and nest:
            if words in nest[-1]:
                return Msg('the field "{name}" is given twice', name=words[:60])
            nest[-1].add(words)
    return None


def _syntax_fault(error: json.JSONDecodeError) -> Msg:
    text, position = error.doc, error.pos
    if "trailing comma" in error.msg:
        # Python 3.13 points at the comma, and older ones at the bracket after it.
        position = len(text) - len(text[position + 1 :].lstrip())
    is_extra = error.msg == "Extra data"
    if error.msg.startswith("Unterminated") or (not is_extra and _UNFINISHED.match(text, position)):
        line, column = _place(text, len(text.rstrip()))
        return Msg(
            "The file is cut off: it ends too early, at line {line}, column {column}.",
            line=line,
            column=column,
        )
    return _at(text, position, _advice(error))


def _advice(error: json.JSONDecodeError) -> Msg:
    here = error.doc[error.pos : error.pos + 1]
    before = error.doc[max(0, error.pos - 200) : error.pos].rstrip()[-1:]
    if error.msg.startswith("Invalid control"):
        return Msg("a closing quote is missing, or the text holds a tab or a line break")
    if error.msg.startswith("Invalid \\"):
        return Msg("a backslash in text must be doubled")
    if "trailing comma" in error.msg or (here in "]}" and before == ","):
        return Msg("there is a comma too many before the closing bracket")
    if here in "/#":
        return Msg("JSON does not allow comments")
    if here in "'‘’“”„«»":
        return Msg('text needs straight double quotes (")')
    if error.msg == "Extra data":
        return Msg("more text follows the last closing bracket")
    if error.msg.startswith("Expecting property") and here.isdigit() and before == ",":
        return Msg("write a fraction with a point (5.5), or put it in quotes")
    if error.msg.startswith("Expecting property"):
        return Msg("a field's name in double quotes is expected")
    if "':'" in error.msg:
        return Msg("a colon is missing")
    if "','" in error.msg:
        return Msg("a comma or a closing bracket is missing")
    return Msg("a value is expected: a number, text in double quotes, true or false")


def _at(text: str, position: int, fault: Msg) -> Msg:
    line, column = _place(text, position)
    return Msg("Line {line}, column {column}: {fault}.", line=line, column=column, fault=fault)


def _place(text: str, position: int) -> tuple[int, int]:
    newline = "\n" if "\n" in text else "\r"
    return text.count(newline, 0, position) + 1, position - text.rfind(newline, 0, position)
