"""The worked cases, through the commands."""

import json
from pathlib import Path

import pytest

from tests.support.commands import hexbattle

FOLDER = Path(__file__).parents[1] / "cases"
CASES = [case for path in sorted(FOLDER.glob("*.json")) for case in json.loads(path.read_text("utf-8"))]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['args'][0]}: {case['name']}")
def test_case(case, tmp_path):
    path = tmp_path / "battle.json"
    path.write_text(json.dumps(case["battle"]), encoding="utf-8")
    command, *choices = case["args"]
    ran = hexbattle(command, path, *choices, "--json")

    expected = dict(case["expect"])
    if expected.pop("refused", False):
        assert (ran.code, ran.out) == (2, "")
        assert ran.err.startswith("hexbattle: ")
        return
    report = ran.json
    assert set(expected.pop("with", ())) <= set(report.get("conditions", ()))
    assert not set(expected.pop("without", ())) & set(report.get("conditions", ()))
    if "hexes" in expected:
        expected["hexes"] = sorted(expected["hexes"])
    assert {key: report.get(key) for key in expected} == expected
    assert hexbattle(command, path, *choices).out.strip()
