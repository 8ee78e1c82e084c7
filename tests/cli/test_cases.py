"""The worked cases, through the commands. Every file in tests/cases is run, so a feature adds its own.

A case has a `battle`, and either the `args` of one command or `steps`, each of which saves the battle for the
next. `expect` is about the last one.
"""

import json
from pathlib import Path

import pytest

from tests.support.commands import hexbattle

FOLDER = Path(__file__).parents[1] / "cases"
CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(FOLDER.glob("*.json"))
    for case in json.loads(path.read_text("utf-8"))
]


def compare(report, expected):
    expected, conditions = dict(expected), set(report.get("conditions", ()))
    assert set(expected.pop("with", ())) <= conditions
    assert not set(expected.pop("without", ())) & conditions
    if "order" in expected:
        assert [figure["name"] for figure in report["figures"]] == expected.pop("order")
    for name, wanted in expected.pop("figures", {}).items():
        (figure,) = (figure for figure in report["figures"] if figure["name"] == name)
        compare(figure, wanted)
    if "hexes" in expected:
        expected["hexes"] = sorted(expected["hexes"])
    assert {key: report.get(key) for key in expected} == expected


@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path):
    path = tmp_path / "battle.json"
    path.write_text(json.dumps(case["battle"]), encoding="utf-8")
    *earlier, (command, *choices) = case.get("steps") or [case["args"]]
    for step, *words in earlier:
        ran = hexbattle(step, path, *words, "--save", path)
        assert ran.code == 0, ran.err
    ran = hexbattle(command, path, *choices, "--json")

    if case["expect"].get("refused"):
        assert (ran.code, ran.out) == (2, "")
        assert ran.err.startswith("hexbattle: ")
        return
    compare(ran.json, case["expect"])
    assert hexbattle(command, path, *choices).out.strip()
