import copy

import pytest

from hexbattle.battle.battle import Battle
from hexbattle.files import upgraded, validate
from hexbattle.messages import Problem
from hexbattle.text import say
from tests.support.battles import figure, twin, weapon
from tests.support.faults import refusal


def with_aldo(character=None, hex=(2, 2), **fields):
    return {"figures": [figure("Bran", [1, 1]), figure("Aldo", list(hex), character=character, **fields)]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"figurs": []}, "In the top level: unknown field “figurs” (did you mean “figures”?)."),
        (with_aldo(zzz=1), "In figures #2 (Aldo): unknown field “zzz”."),
        (with_aldo(twin(ST=1)), "In figures #2 (Aldo) > character: unknown field “ST” (did you mean “st”?)."),
        ({"figures": [{"name": "A", "character": {}}]}, "In figures #1 (A): the field “hex” is missing."),
        (with_aldo(hex=[1]), "In figures #2 (Aldo) > hex: the list is too short."),
        (
            with_aldo(hex=[1, 2, 3]),
            "In figures #2 (Aldo) > hex: the list is too long; the limit of entries is 2.",
        ),
        (with_aldo(facing=6), "In figures #2 (Aldo) > facing: 6 is too large; the limit is 5."),
        (with_aldo(facing=1.5), "In figures #2 (Aldo) > facing: expected a whole number, found 1.5."),
        (with_aldo(hidden=[]), "In figures #2 (Aldo) > hidden: expected true or false, found […]."),
        ({"map": {"width": 0}}, "In map > width: 0 is too small; the least is 1."),
        ({"map": None}, "In map: expected fields in curly brackets, found null."),
        ({"figures": {}}, "In figures: expected a list in square brackets, found {…}."),
        ({"rules": {"edition": "5e"}}, 'In rules > edition: "5e" is not one of: 3e, 4e.'),
        ({"name": "x" * 201}, "In name: the text is too long; the limit of letters is 200."),
        (
            with_aldo(twin(skills={"Knife": "high"})),
            'In figures #2 (Aldo) > character > skills > Knife: expected a whole number, found "high".',
        ),
        (
            with_aldo(twin(weapon("Axe", "sw+2 cutt!"))),
            "In figures #2 (Aldo) > character > weapons #1 (Axe) > modes #1 (strike) > damage: "
            "“sw+2 cutt!” is not damage; write it like sw+1 cut or 2d+2 cr.",
        ),
    ],
)
def test_a_fault_is_put_plainly_with_its_place(data, message):
    assert refusal(validate, Battle, data) == message


def test_a_misspelt_field_comes_before_the_one_it_leaves_missing():
    message = refusal(validate, Battle, {"map": {"walls": [{"form": [0, 0], "to": [1, 1]}]}})
    assert message.startswith("In map > walls #1: unknown field “form” (did you mean “from”?).\n")


def test_many_faults_are_counted():
    message = refusal(validate, Battle, {"map": {"walls": [7] * 30}})
    assert message.splitlines()[4:] == ["There are 26 more faults."]


def test_faults_are_worded_in_russian(russian):
    with pytest.raises(Problem) as raised:
        validate(Battle, {"map": {"width": "wide"}})
    assert say(raised.value.message) == 'В map > width: ожидается число, а указано "wide".'


def test_values_typed_loosely_are_taken_as_meant():
    loose = with_aldo(
        twin(speed="5,5", st=" 12 ", skills={"Knife": "+14"}, traits=["Combat Reflexes"]),
        posture=" Lying",
        hidden="да",
        hp="−2",
    ) | {"rules": {"edition": "4E"}, "name": 1812}
    clean = with_aldo(
        twin(speed=5.5, skills={"Knife": 14}, traits=["combat_reflexes"]), posture="lying", hidden=True, hp=-2
    ) | {"rules": {"edition": "4e"}, "name": "1812"}
    untouched = copy.deepcopy(loose)
    assert validate(Battle, loose) == validate(Battle, clean)
    assert loose == untouched


def test_a_number_that_could_be_read_two_ways_is_not_guessed():
    assert "“1,300” is ambiguous" in refusal(validate, Battle, with_aldo(twin(gear_weight="1,300")))


def test_salvage_cuts_values_to_fit():
    battle = validate(Battle, {"name": "x" * 300, "map": {"light": -99}}, salvage=True)
    assert (battle.name, battle.map.light) == ("x" * 200, -10)


def test_an_old_format_goes_through_each_later_migration():
    migrations = [lambda data, n=n: data | {"seen": [*data["seen"], n]} for n in (1, 2)]
    assert upgraded({"seen": []}, migrations) == {"format": 3, "seen": [1, 2]}
    assert upgraded({"format": 2, "seen": []}, migrations) == {"format": 3, "seen": [2]}
    assert "newer hexbattle (format 4; this version reads up to format 3)" in refusal(
        upgraded, {"format": 4}, migrations
    )


@pytest.mark.parametrize("number", [0, -1, 1.5, True, None, "one", [1]])
def test_a_format_that_is_no_number_is_not_called_too_new(number):
    assert "must be a whole number" in refusal(upgraded, {"format": number})
