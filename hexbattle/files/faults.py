"""Puts pydantic's complaints into plain words, with the place of each."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from hexbattle.messages import Msg, Problem
from hexbattle.model import whole

Key = int | str

_EXPECTED = {
    "int": Msg("a whole number"),
    "float": Msg("a number"),
    "finite": Msg("a number"),
    "bool": Msg("true or false"),
    "string": Msg("text in double quotes"),
    "model": Msg("fields in curly brackets"),
    "dict": Msg("fields in curly brackets"),
    "tuple": Msg("a list in square brackets"),
    "list": Msg("a list in square brackets"),
    "frozen": Msg("a list in square brackets"),
    "arguments": Msg("a list in square brackets"),
}


def describe(model: type[BaseModel], data: Any, fault: ErrorDetails) -> Msg:
    """One sentence: where the fault is and what is wrong there."""
    location, kind = fault["loc"], fault["type"]
    if kind == "extra_forbidden":
        location, wrong = location[:-1], _unknown(model, location)
    elif kind.startswith("missing") and isinstance(location[-1], str):
        location, wrong = location[:-1], Msg("the field “{name}” is missing", name=location[-1])
    elif kind.startswith("missing"):
        location, wrong = location[:-1], Msg("the list is too short")
    else:
        wrong = what_is_wrong(fault)
    place = _place(data, location) or Msg("the top level")
    return Msg("In {place}: {fault}.", place=place, fault=wrong)


def steps_to(data: Any, location: Sequence[Key]) -> tuple[list[Key], Any]:
    """The keys and indexes of `location` that the file really has, and the value they lead to."""
    steps: list[Key] = []
    for step in location:
        if isinstance(data, dict) and isinstance(step, int) and step < len(data):
            step = list(data)[step]  # a model has read these fields as a list, as it does skills
        is_key = isinstance(data, dict) and step in data
        if is_key or (isinstance(data, list | tuple) and isinstance(step, int) and step < len(data)):
            steps.append(step)
            data = data[step]
    return steps, data


def _place(data: Any, location: Sequence[Key]) -> str:
    """Such as `figures #2 (Aldo) > character > st`. People count from 1."""
    words = ""
    for step in steps_to(data, location)[0]:
        data = data[step]
        if isinstance(step, str):
            words += f" > {step[:60]}"
        else:
            name = data.get("name") if isinstance(data, dict) else None
            words += f" #{step + 1}" + (f" ({name[:40]})" if name and isinstance(name, str) else "")
    return words.removeprefix(" > ").strip()


def what_is_wrong(fault: ErrorDetails) -> Msg:
    """The fault without its place, as the end of a sentence."""
    kind, context, value = fault["type"], fault.get("ctx", {}), shown(fault["input"])
    if isinstance(problem := context.get("error"), Problem):
        return problem.message
    match kind:
        case "literal_error" | "enum":
            choices = tuple(re.findall(r"'([^']*)'", context["expected"])) or context["expected"]
            return Msg("{value} is not one of: {choices}", value=value, choices=choices)
        case "greater_than_equal":
            return Msg("{value} is too small; the least is {limit}", value=value, limit=_bound(context["ge"]))
        case "greater_than":
            return Msg(
                "{value} is too small; it must be over {limit}", value=value, limit=_bound(context["gt"])
            )
        case "less_than_equal":
            return Msg("{value} is too large; the limit is {limit}", value=value, limit=_bound(context["le"]))
        case "less_than":
            return Msg(
                "{value} is too large; it must be under {limit}", value=value, limit=_bound(context["lt"])
            )
        case "string_too_long":
            return Msg("the text is too long; the limit of letters is {limit}", limit=context["max_length"])
        case "too_long":
            return Msg("the list is too long; the limit of entries is {limit}", limit=context["max_length"])
        case "unexpected_positional_argument":
            return Msg("the list is too long")
        case "too_short":
            return Msg("the list is too short")
        case "string_too_short":
            return Msg("the text is empty")
        case "string_pattern_mismatch" if "#" in context["pattern"]:
            return Msg("{value} is not a color like #a03020", value=value)
    if kind != "string_pattern_mismatch" and (expected := _EXPECTED.get(kind.split("_")[0])):
        return Msg("expected {expected}, found {value}", expected=expected, value=value)
    return Msg("{value} cannot be used here", value=value)


def _bound(number: object) -> str:
    return str(whole(number) if isinstance(number, float) else number)


def shown(value: object) -> str:
    """A value as the file has it, kept short."""
    if isinstance(value, dict):
        return "{…}"
    if isinstance(value, list | tuple):
        return "[…]"
    text = json.dumps(value[:100] if isinstance(value, str) else value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:59]}…"


def _unknown(model: type[BaseModel], location: Sequence[Key]) -> Msg:
    name = str(location[-1])[:60]
    known = [field for owner in _models_at(model, location[:-1]) for field in _fields(owner)]
    if close := get_close_matches(name.strip().casefold(), known, n=1, cutoff=0.7):
        return Msg("unknown field “{name}” (did you mean “{guess}”?)", name=name, guess=close[0])
    return Msg("unknown field “{name}”", name=name)


def _models_at(model: type[BaseModel], location: Sequence[Key]) -> list[type[BaseModel]]:
    models = [model]
    for step in location:
        # Indexes and dictionary keys match no field, and leave the models as they are.
        if types := [fields[step] for fields in map(_fields, models) if step in fields]:
            models = [inner for annotation in types for inner in _models_in(annotation)]
    return models


def _fields(model: type[BaseModel]) -> dict[Any, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if arguments := get_args(annotation):
        for argument in arguments:
            yield from _models_in(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    elif model := getattr(annotation, "written_like", None):  # House rules have the fields of an edition.
        yield model
