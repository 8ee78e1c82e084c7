import codecs
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.files import dump_json, limits, parse_json
from hexbattle.messages import Problem
from tests.support.faults import png_header, refusal

VALUE = {"name": "Разбойник Ёж №2", "hex": [-5, 6], "speed": 5.5e0, "hidden": True, "notes": None}
TEXT = json.dumps(VALUE, ensure_ascii=False, indent=2)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1251"]
)
def test_every_usual_encoding_gives_the_same(encoding, newline):
    assert parse_json(TEXT.replace("\n", newline).encode(encoding)) == VALUE


def test_what_editors_leave_around_the_text_is_ignored():
    assert parse_json(codecs.BOM_UTF8 * 2 + b"\n\n" + TEXT.encode() + b"\r\n\x1a") == VALUE
    assert parse_json(TEXT.encode() + b"\0" * 100) == VALUE
    assert parse_json(f"```json\n{TEXT}\n```\n".encode()) == VALUE


@pytest.mark.parametrize(("name", "encoding"), [("Löwe à José", "cp1252"), ("Ёж", "cp1251"), ("Я", "cp1251")])
def test_a_code_page_is_told_by_its_words(name, encoding):
    assert parse_json(f'["{name}"]'.encode(encoding)) == [name]


def test_one_bad_byte_in_utf8_does_not_garble_every_name():
    data = TEXT.encode().replace("Ё".encode(), b"\xff")
    assert "Line 2 has bytes that are not text" in refusal(parse_json, data)


@pytest.mark.parametrize("data", [b"", b" \r\n", codecs.BOM_UTF8, b"\0" * 4096])
def test_an_empty_file_says_so(data):
    assert refusal(parse_json, data) == "The file is empty."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_a_file_cut_at_any_byte_is_called_cut_off(encoding):
    data = TEXT.replace("Ё", "\\u0401").encode(encoding)
    for end in range(4, len(data)):
        assert "cut off" in refusal(parse_json, data[:end]), data[:end]


@pytest.mark.parametrize("data", [b"name,st\nAldo,12", b"<html>", b"%PDF-1.7", b"\x7fELF\2\1\1", b"12"])
def test_a_foreign_file_says_so(data):
    assert "not a kind of file" in refusal(parse_json, data)


def test_a_picture_is_called_a_picture():
    assert "This is a picture" in refusal(parse_json, png_header(4, 4))


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ('"a": 1,}', 8, "a comma too many"),
        ('"a": 1 "b": 2}', 8, "a comma or a closing bracket is missing"),
        ('"a" 1}', 5, "a colon is missing"),
        ("'a': 1}", 1, "straight double quotes"),
        ('"a": «x»}', 6, "straight double quotes"),
        ("a: 1}", 1, "a field's name in double quotes"),
        ('"a": 5,5}', 8, "a fraction with a point"),
        ('// note\n"a": 1}', 1, "comments"),
        ('"a": "x\n}', 8, "a closing quote is missing"),
        ('"a": "C:\\maps"}', 9, "backslash"),
        ('"a": True}', 6, "a value is expected"),
        ('"a": 1}}', 8, "more text follows"),
        ('"a": 1, "b": {"a": 1}, "a": 2}', 24, 'the field "a" is given twice'),
        ('"NaN": NaN}', 8, "NaN is not a usable number"),
        ('"a": -Infinity}', 6, "not a usable number"),
        ('"a": 1e999}', 6, "not a usable number"),
        ('"a": ' + "9" * 5000 + "}", 6, "not a usable number"),
        ('"a": "\\ud83d"}', 6, "half of a character"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_given_its_line_and_column(line, column, words):
    message = refusal(parse_json, f"{{\r\n{line}".encode())
    assert message.startswith(f"Line 2, column {column}: ")
    assert words in message


def test_an_escaped_pair_is_one_character():
    assert parse_json(b'["\\ud83d\\ude00"]') == ["\U0001f600"]


def test_nesting_is_limited():
    assert parse_json(b"[" * limits.JSON_DEPTH + b"]" * limits.JSON_DEPTH)
    for depth in (limits.JSON_DEPTH + 1, 100_000):
        assert "column 65: brackets nest deeper" in refusal(parse_json, b"[" * depth + b"]" * depth)


def test_the_number_of_values_is_limited():
    assert "limit of 2000000 values" in refusal(parse_json, b"[" + b"0," * limits.JSON_VALUES + b"0]")
    assert "limit of 400000 objects" in refusal(parse_json, b"[" + b"{}," * limits.JSON_OBJECTS + b"{}]")


@given(st.binary(max_size=40) | st.text('{}[]",:\\u0123de.-Nat \n', max_size=30).map(str.encode))
def test_any_bytes_give_a_value_or_a_problem(data):
    try:
        assert isinstance(parse_json(data), dict | list)
    except Problem as problem:
        assert str(problem).endswith(".")


LEAVES = st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.text(max_size=60)


@given(
    st.lists(
        st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8)
    )
)
def test_what_is_laid_out_reads_back(value):
    assert parse_json(dump_json(value)) == value
