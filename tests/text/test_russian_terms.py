"""The Russian keeps to the terms that players of the game use."""

import re

import pytest

from hexbattle.folders import MANUAL
from hexbattle.messages import Msg
from hexbattle.rules.arms import parse_reach
from hexbattle.rules.facts import Defends
from hexbattle.rules.table import Roll
from hexbattle.text import notation, say, set_language
from hexbattle.text.catalog import sources
from hexbattle.text.facts import spell_out
from hexbattle.text.labels import location_name, maneuver_name, roll_name

AVOIDED = {
    r"\bЗД (от|на)\b": "ЗД (устоять на ногах)",
    r"\bотбросить\b": "отказаться, since «отбросить» is to knock back",
    r"оплошност": "критический провал",
    r"\bглух\w+ оборон": "тотальная защита",
    r"\bпоправ(к|ок)": "модификатор",
    r"\bпри[её]м(|а|у|ом|е|ы|ов|ам|ами|ах)\b": "вид атаки",
    r"\bпреми[яиюе]": "бонус",
    r"\b(рук|кист)\w+ со щитом": "левая рука",
}


@pytest.mark.parametrize(("word", "better"), AVOIDED.items(), ids=range(len(AVOIDED)))
def test_no_translation_uses_an_avoided_word(word, better):
    paths = (*sources("ru"), *(MANUAL / "ru").glob("*.md"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    assert [line for line in lines if re.search(word, line, re.IGNORECASE)] == [], f"write «{better}»"


def test_the_names_of_rolls_maneuvers_and_arms(russian):
    assert roll_name("knockdown") == "ЗД (устоять на ногах)"
    assert roll_name("consciousness") == "ЗД (не потерять сознание)"
    assert maneuver_name("all_out_defense") == "Тотальная защита"
    assert (location_name("shield_arm"), location_name("weapon_arm")) == ("левая рука", "правая рука")


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        (Roll("a", "defense", 7, None, "fails"), "уклонение — выпало 7, провал"),
        (Roll("a", "defense", 17, 9, "blunder"), "уклонение — 17 против 9: критический провал"),
        (Roll("a", "knockdown", 8, 11, "made"), "ЗД (устоять на ногах) — 8 против 11: успех"),
        (Roll("a", "check", 7, None, "made"), "проверка — выпало 7, успех"),
    ],
    ids=range(4),
)
def test_a_total_with_no_score_is_said_to_be_rolled(russian, roll, words):
    assert spell_out([Defends("a", "dodge"), roll], {}) == [words]


@pytest.mark.parametrize(
    ("reach", "written"), [("1,2", "1–2"), ("1,2*", "1–2*"), ("1-3", "1–3"), ("1,3", "1; 3"), ("C,1", "C–1")]
)
def test_a_reach_does_not_look_like_a_decimal_and_reads_back(reach, written):
    assert notation(parse_reach(reach)) == reach
    set_language("ru")
    assert notation(parse_reach(reach)) == written
    assert say(Msg("reach {reach}", reach=parse_reach(reach))) == f"досягаемость {written}"
    assert parse_reach(written) == parse_reach(reach)
