"""Copies of frozen records."""

import pickle

import pytest
from pydantic import ValidationError

from hexbattle.rules.fighter import Effect


def test_a_copy_is_as_good_as_a_record_made_anew():
    first = Effect(kind="dazed")
    copy, anew = first.but(turns=3), Effect(kind="dazed", turns=3)
    assert first.turns is None
    assert (copy, hash(copy), repr(copy)) == (anew, hash(anew), repr(anew))
    assert copy.model_dump(exclude_unset=True) == {"kind": "dazed", "turns": 3}
    with pytest.raises(ValidationError):
        copy.turns = 4


def test_a_computed_name_that_is_no_field_is_refused():
    with pytest.raises(TypeError, match=r"Effect has no.*turn"):
        Effect(kind="dazed").but(**{"turn": 3})


def test_a_record_sent_to_another_process_shares_the_names_of_its_fields():
    first = Effect(kind="dazed", turns=3)
    sent = pickle.loads(pickle.dumps(first))
    assert sent == first
    assert sent.model_dump(exclude_unset=True) == {"kind": "dazed", "turns": 3}
    assert list(map(id, vars(sent))) == list(map(id, vars(first)))
