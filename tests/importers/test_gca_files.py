import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.document.opening import open_any
from hexbattle.files import limits
from hexbattle.importers.loading import load_sheet
from hexbattle.messages import Problem
from hexbattle.text import say
from tests.support.gca_sheets import armor, attack, body, character, entry, leveled, swordsman, text

CLEAN = text(swordsman("Анна & Co"))
LAUGHS = CLEAN.replace("<gca5", '<!DOCTYPE gca5 [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><gca5').replace(
    "Co", "&b;"
)
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")


def saved(folder, data, name="ann.gca5"):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder / name


def refusal(path):
    said = set()
    for load in (load_sheet, open_any):
        with pytest.raises(Problem) as raised:
            load(path)
        said.add(say(raised.value.message))
    (message,) = said
    assert message.count(path.name) == 1
    return message


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding_gives_the_same_sheet_and_hides_no_dtd(tmp_path, encoding):
    clean = load_sheet(saved(tmp_path, CLEAN))
    assert clean.character.name == "Анна & Co"
    assert open_any(saved(tmp_path, CLEAN.encode(encoding))) == clean
    assert "has a DTD" in refusal(saved(tmp_path, LAUGHS.encode(encoding)))


@pytest.mark.parametrize("name", ["ann.xml", "ann.gcs", "ann.GCA5", "ann.gca4"])
def test_a_sheet_is_told_by_its_content(tmp_path, name):
    assert open_any(saved(tmp_path, "\r\n" + CLEAN.replace("\n", "\r\n"), name)).character.st == 12


BAD = {
    "The file is empty": "",
    "not a kind of file": "[Character]",
    "cut off": CLEAN[:900],
    "mistake at line 4": CLEAN.replace("&amp;", "&nbsp;"),
    "mistake at line 2": CLEAN.replace("utf-8", "utf-7").replace("<gca5", "+ADw-!DOCTYPE gca5+AD4-<gca5"),
    "has a DTD": '<!DOCTYPE gca5 SYSTEM "sheet.dtd"><gca5/>',
    "nested deeper": "<gca5>" + "<a>" * 10_000,
    "limit of 600": "<gca5>" + "<a/>" * limits.XML_MARKS,
    "in <traits/skills/trait>": text(character(skills=[{"name": "a"}] * 2001)),
    "not a GCA 5 character": "<html/>",
    "holds no attributes": text({"name": "Ann"}),
    "ST <score> is not a number": text(character(scores={"ST": "NaN"})),
    "out of range: st": text(character(scores={"ST": 999_999})),
}


@pytest.mark.parametrize("words", BAD)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, words):
    assert words in refusal(saved(tmp_path, BAD[words]))


def test_a_huge_file_is_refused_unread(tmp_path):
    path = saved(tmp_path, CLEAN)
    with path.open("ab") as file:
        file.truncate(limits.XML_BYTES + 1)
    assert "limit of 30 MB" in refusal(path)


def test_gca_4_is_refused_with_advice(tmp_path):
    assert "Open it in GCA 5" in refusal(saved(tmp_path, "[Character]\nName=Ann", "ann.GCA4"))


FULL = text(
    swordsman(
        scores={"Striking ST": 13, "Size Modifier": 1, "DR": 1, "Parry": 1},
        advantages=[leveled("Fit", 2, "Fit, Very Fit", modifiers=[leveled("Limited", 2, "a, b")])],
        equipment=[
            armor("Mail", "4/2*", "torso", 16, tags={"basedr": 4, "crushingdr": 2}, count=1),
            entry(
                "Shield", attack("Bash", "1d", "cr", 9, "ST:DX", blockscore=9), armordata={"db": 2}, weight=9
            ),
            entry(
                "Gun", attack("", "2d", "pi", 9, "ST:DX", rangemax=9, acc=1, rof=3, radius=1, armordivisor=2)
            ),
        ],
        spells=[
            entry("Dart", attack("", "~1d", "imp", 9, "ST:DX", rangemax=9, acc=1), ref={"class": "Missile"})
        ],
        body=body(torso="4/2*"),
        basicdamages={"basicdamage": {"st": 12, "thbase": 1, "thadd": -1, "swbase": 1, "swadd": 2}},
        notes="none",
    )
)
VALUES = list(re.finditer(r"(?<=>)[^<\n]+(?=</)", FULL))
ODD = [
    "",
    "0",
    "-1",
    "-999999",
    "999999999",
    "99999",
    "0.5",
    "1e999",
    "x",
    "x" * 5000,
    "(",
    '"',
    "1/0",
    "²",
    "{\\rtf1}}\\u-5",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.dictionaries(st.integers(0, len(VALUES) - 1), st.sampled_from(ODD), min_size=1, max_size=3))
def test_odd_values_give_a_sheet_or_a_refusal(tmp_path_factory, changes):
    changed = FULL
    for index in sorted(changes, reverse=True):
        changed = changed[: VALUES[index].start()] + changes[index] + changed[VALUES[index].end() :]
    with suppress(Problem):
        assert load_sheet(saved(tmp_path_factory.getbasetemp(), changed)).character.name
