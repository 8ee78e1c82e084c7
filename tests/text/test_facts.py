"""Kinds of fact: how they are declared, kept from players, saved and worded."""

import json
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import hexbattle
from hexbattle.battle.events import Event
from hexbattle.rules import fact as declaring
from hexbattle.rules.fact import (
    KINDS,
    OWN,
    PUBLIC,
    SECRET,
    Fact,
    Headline,
    Own,
    Public,
    Unknown,
    fact,
    understood,
)
from hexbattle.text import events, facts

# Events as the first release saved them, each with its words and those of the players' copy.
# The words are that release's too, except that a failed blow names the part that it was aimed at.
RELEASED = json.loads(Path(__file__).with_name("released_log.json").read_text(encoding="utf-8"))


def copies(event):
    return [copy for copy in (event, event.seen) if copy]


def pinned(lines):
    """The rows of the critical tables are worded from their effects, and tested with them."""
    return [line.partition("critical table")[0] for line in lines]


@pytest.mark.parametrize("part", ["played", "edited"])
def test_a_released_log_reads_the_same_and_is_saved_as_it_came(part):
    for row in RELEASED[part]:
        event = Event.model_validate(row["saved"])
        words = [[events.headline(copy), *events.details(copy)] for copy in copies(event)]
        assert list(map(pinned, words)) == list(map(pinned, row["words"]))
        assert event.model_dump(mode="json", exclude_defaults=True) == row["saved"]


def test_all_that_the_first_release_wrote_still_fits_its_class():
    log = [copy for row in RELEASED["played"] for copy in copies(Event.model_validate(row["saved"]))]
    assert not [told for event in log for told in (event.headline, *event.facts) if isinstance(told, Unknown)]


def test_every_kind_reaches_a_wording(monkeypatch):
    """mypy sees that each class of a union has its case. This sees that each class is in a union."""
    for module in pkgutil.walk_packages(hexbattle.__path__, "hexbattle."):
        if module.name.split(".")[1] in ("rules", "battle"):
            import_module(module.name)
    unworded = []
    for module in (events, facts):
        monkeypatch.setattr(module, "unworded", lambda told: unworded.append(told.kind) or "")
    for kind, made in KINDS.items():
        empty = understood(Unknown("", kind, {}))
        if issubclass(made, Headline):
            events.headline(Event(headline=empty))
        else:
            facts.spell_out([empty], {})
    facts.spell_out([Unknown("", "curse", {})], {})
    assert unworded == ["curse"]


@pytest.fixture
def own_kinds(monkeypatch):
    monkeypatch.setattr(declaring, "KINDS", dict(KINDS))


def test_players_learn_only_the_marked_fields_of_a_marked_class(own_kinds):
    @fact("cursed", PUBLIC)
    class Cursed(Fact):
        by: Public[str]
        turns: Own[int | None] = None
        cure: str | None = None

    @fact("watched")
    class Watched(Fact):
        by: Public[str]

    cursed = Cursed("a", "witch", 3, "salt")
    assert cursed.told(PUBLIC) == Cursed("a", "witch")
    assert cursed.told(OWN) == Cursed("a", "witch", 3)
    assert cursed.told(SECRET) == cursed
    assert Watched("a", "witch").told(OWN) is None


def test_a_class_that_could_not_be_saved_or_told_is_refused_at_once(own_kinds):
    with pytest.raises(TypeError, match="both saved as 'hp'"):
        fact("hp")(type("Again", (Fact,), {}))
    with pytest.raises(TypeError, match="needs a default"):
        fact("cursed", PUBLIC)(type("Cursed", (Fact,), {"__annotations__": {"cure": str}}))
    with pytest.raises(TypeError, match="cannot save"):
        fact("listed")(type("Listed", (Fact,), {"__annotations__": {"names": list[str]}}))
