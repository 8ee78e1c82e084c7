import math
from fractions import Fraction
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.messages import Problem
from hexbattle.rules.arms import Damage, DamageType, parse_damage, parse_range, parse_reach
from hexbattle.rules.dice import Dice, parse_dice
from hexbattle.rules.notation import parse_number
from hexbattle.text import notation, set_language
from tests.support.faults import refusal

TYPED = {
    parse_dice: {
        "1d+2": ["1d6+2", "1к+2", " 1 D + 2 ", "1К6+2", "d6+2", "1k+2", "1d+3-1", "１ｄ＋２", "1d\u00a0+2"],
        "1d+6": ["1d+6", "1d6+6"],
        "2d-1": ["2d−1", "2d–1", "2d6 - 1"],
        "3dx5": ["3d×5", "3кх5", "3d6*5"],
        "4": ["4", "+4", "2x2"],
    },
    parse_damage: {
        "sw-1 cut": [" SW - 1  Cut", "sw−1 cut", "амп-1 реж", "Swing-1 cutting", "амп.-1, реж.", "sw-1cut"],
        "thr imp": ["thr imp", "thr+0 imp", "прям прон", "прям кол", "thrust, impaling"],
        "1d+2 cr": ["1к+2 дроб", "1d6+2 cr", "1d+2 crushing", "1к+2 дробящий"],
        "2 imp": ["2 кол", "2, кол"],
        "2 cr": ["2 дроб", "2 др"],
        "2d cr": ["2к дроб", "2д дроб"],
        "2d imp": ["2к кол"],
        "1d cor": ["1к корр"],
        "2d+2(2) pi": ["2d+2 (2) pi", "2к+2(2) проб"],
        "3d(0.5) pi++": ["3d(0,5) pi++", "3к(0.5) проб++"],
        "1d pi-": ["1d pi−"],
        "sw+1d burn": ["sw+1d burn", "амп+1к ожог"],
    },
    parse_reach: {
        "C,1": ["c, 1", "С,1", "с, 1", "C 1", "1,C", "C;1", "C/1", "C-1", "C1"],
        "C-2": ["C–2", "C,1,2"],
        "1,2*": ["1, 2 *", "1-2*", "1*,2*"],
        "1,2": ["1 2", "1,2 yd"],
        "12": ["12"],
    },
    parse_range: {
        "x15/x20": ["×15/×20", "х15 / х20", "X15/X20", "STx15/STx20", "*15/*20"],
        "x1/x1.5": ["x1/x1,5"],
        "120/1300": ["120/1,300", "120 / 1 300", "120/1300 yards", "120\\1300"],
        "ST-2/ST+5": ["ST−2/ST+5", "СЛ-2/СЛ+5"],
        "20": ["20", "—/20", "20 ярдов"],
        "2.5": ["2,5"],
    },
    parse_number: {
        "5.5": ["5,5", " 5.5 ", "5,50"],
        "-2": ["−2", "- 2"],
        "1300": ["1 300"],
        "0.25": ["0,250", ",25"],
    },
}
REFUSED = {
    parse_dice: ["", "d", "1d8", "1d20", "1d66", "2d2", "1d 2", "1 2", "1d+", "1dx0", "101d", "1.5d"],
    parse_damage: ["", "cut", "sw+1 c", "sw+1 про", "1d10 cr", "1d cut+", "1d(0) cr", "sw x2 cut", "sw1 cut"],
    parse_reach: ["", "*", "3-1", "1,,2", "1.5", "101", "1c", "cc", "-1"],
    parse_range: ["", "x", "10/20/30", "10 20", "-5", "1,3000", "10/"],
    parse_number: ["", ",", "nan", "inf", "1,300", "5 5", "1,2,3"],
}


@pytest.mark.parametrize(
    ("parse", "text", "meant"),
    [(parse, text, meant) for parse, forms in TYPED.items() for meant in forms for text in forms[meant]],
)
def test_text_is_read_as_people_type_it(parse, text, meant):
    assert str(parse(text)) == meant


@pytest.mark.parametrize(("parse", "text"), [(parse, text) for parse in REFUSED for text in REFUSED[parse]])
def test_what_would_be_a_guess_is_refused(parse, text):
    message = refusal(parse, text)
    assert f"“{text}”" in message or "at most 100 dice" in message


def test_a_damage_type_is_never_guessed():
    assert "needs a type of damage" in refusal(parse_damage, "sw−1")


PIECES = [*"0169dкxх+-−()*/,. cс", "sw", "thr", "амп", "cut", "pi", "кол", "ST", "000", "999999", "²", "٣"]


@pytest.mark.parametrize("parse", TYPED)
@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text(max_size=120))
def test_any_text_gives_a_problem_or_a_value_that_is_saved_and_read_back(parse, text):
    try:
        value = parse(text)
    except Problem as problem:
        assert len(str(problem)) < 150
    else:
        assert math.isfinite(value) if parse is parse_number else parse(str(value)) == value


DICE = st.builds(Dice, st.integers(1, 100), st.integers(-99, 99), st.integers(1, 10)) | st.builds(
    Dice, st.just(0), st.integers(-99, 99)
)
DIVISORS = st.sampled_from([Fraction(1), Fraction(2), Fraction(1, 2), Fraction(100)])


@pytest.mark.parametrize("language", ["en", "ru"])
@given(
    st.builds(
        Damage, st.sampled_from([None, "thr", "sw"]), DICE, st.sampled_from(get_args(DamageType)), DIVISORS
    )
)
def test_damage_can_be_typed_as_it_is_shown(language, damage):
    set_language(language)
    assert parse_damage(notation(damage)) == damage
