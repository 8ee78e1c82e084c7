"""`@frozen` behaves as the standard frozen dataclass does."""

import copy
import pickle
from dataclasses import KW_ONLY, FrozenInstanceError, asdict, dataclass, field, replace
from functools import cached_property, partial

import pytest

from hexbattle.frozen import frozen


@pytest.fixture(params=[frozen, partial(dataclass, frozen=True)], ids=["ours", "standard"])
def declare(request):
    return request.param


@pytest.fixture(params=[False, True], ids=["dict", "slots"])
def Blow(declare, request):
    @declare(slots=request.param)
    class Blow:
        who: str
        damage: int = 1
        notes: tuple = field(default_factory=tuple, repr=False)
        _: KW_ONLY
        seen: bool = field(default=False, compare=False)

    return Blow


def test_fields_are_given_by_place_by_name_or_by_default(Blow):
    assert asdict(Blow("a")) == {"who": "a", "damage": 1, "notes": (), "seen": False}
    assert asdict(Blow("a", 2, (3,), seen=True)) == {"who": "a", "damage": 2, "notes": (3,), "seen": True}
    assert replace(Blow("a", 2), who="b") == Blow(damage=2, who="b")


@pytest.mark.parametrize(("places", "names"), [((), {}), (("a", 1, (), True), {}), (("a",), {"other": 1})])
def test_wrong_arguments_are_refused_in_the_name_of_the_class(Blow, places, names):
    with pytest.raises(TypeError, match=r"Blow\.__init__"):
        Blow(*places, **names)


def test_equal_values_have_one_hash(Blow):
    assert len({Blow("a"), Blow("a", seen=True), Blow("a", 2), Blow("b")}) == 3
    assert hash(Blow("a")) == hash(("a", 1, ()))
    assert Blow("a") != ("a", 1, ())


def test_nothing_can_be_changed(Blow):
    blow = Blow("a")
    with pytest.raises(FrozenInstanceError):
        blow.damage = 2
    with pytest.raises(FrozenInstanceError):
        del blow.damage


def test_it_is_shown_and_matched_by_its_fields(Blow):
    assert repr(Blow("a")).endswith("Blow(who='a', damage=1, seen=False)")
    assert Blow.__match_args__ == ("who", "damage", "notes")


def test_a_subclass_has_methods_of_its_own_whichever_is_used_first(Blow, declare):
    @declare
    class Thrust(Blow):
        reach: int = 0

    @declare
    class Swing(Blow):
        pass

    assert Thrust("a", reach=1) != Thrust("a", reach=2)
    assert Blow("a") == Blow("a") != Swing("a") == Swing("a")
    assert not hasattr(Blow("a"), "reach")


def test_a_class_keeps_what_it_defines(declare):
    checked = []

    @declare
    class Name:
        text: str
        uses: list = field(default_factory=list)

        def __post_init__(self):
            checked.append(self.text)

        def __hash__(self):
            return 7

        @cached_property
        def loud(self):
            return self.text.upper()

    first, second = Name("a"), Name("b")
    assert (checked, hash(first), first.loud) == (["a", "b"], 7, "A")
    assert first.uses is not second.uses


def test_without_eq_a_value_is_only_itself(declare):
    @declare(eq=False)
    class Mark:
        name: str

    assert len({Mark("a"), Mark("a")}) == 2


@frozen
class Plain:
    name: str


@frozen(slots=True)
class Slotted:
    name: str


@pytest.mark.parametrize("value", [Plain("a"), Slotted("a")])
def test_a_value_travels_to_another_process(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
