"""Turns parsed JSON into models and back."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from hexbattle.files.faults import describe, steps_to
from hexbattle.files.jsontext import building
from hexbattle.messages import Msg, Problem, counted
from hexbattle.model import Picture
from hexbattle.rules.notation import Ambiguous, parse_number

M = TypeVar("M", bound=BaseModel)

_SHOWN = 4
_TOO_MANY_TO_LIST = 100_000
_UNCHANGED = object()


@building()
def validate(
    model: type[M], data: Any, pictures: Mapping[str, Picture] | None = None, *, salvage: bool = False
) -> M:
    """`data` as a `model`, or a Problem that names each faulty field.

    Values typed loosely (`"5,5"`, `" Door"`) are taken as meant. With `salvage`, values out of
    bounds are cut to fit: for recovery, where a near miss is better than no battle.
    """
    context = {"pictures": pictures or {}}
    while True:
        try:
            return model.model_validate(data, context=context)
        except ValidationError as error:
            if (count := error.error_count()) > _TOO_MANY_TO_LIST:
                raise Problem(Msg("The file has too many faults to list: {count}.", count=count)) from None
            faults = error.errors(include_url=False)
        mended = _mended(data, faults, salvage)
        if mended is data:
            raise Problem(_summary(model, data, faults))
        data = mended


def dump(value: BaseModel, pictures: dict[str, Picture] | None = None, **options: Any) -> dict[str, Any]:
    """The JSON of a model, without its defaults. Its pictures are put into `pictures`."""
    context = {"pictures": {} if pictures is None else pictures}
    return value.model_dump(mode="json", exclude_defaults=True, context=context, **options)


def _summary(model: type[BaseModel], data: Any, faults: list[ErrorDetails]) -> Msg:
    # A list whose entries are all faulty is also reported as too short, which helps nobody.
    parents = {fault["loc"][:n] for fault in faults for n in range(len(fault["loc"]))}
    faults = [fault for fault in faults if fault["type"] != "too_short" or fault["loc"] not in parents]
    # A misspelt field explains the missing one, so it goes first.
    faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
    lines = list(dict.fromkeys(describe(model, data, fault) for fault in faults[:_SHOWN]))
    if (more := len(faults) - _SHOWN) > 0:
        lines.append(counted("There is {n} more fault.", "There are {n} more faults.", more))
    summary = lines[0]
    for line in lines[1:]:
        summary = Msg("{first}\n{second}", first=summary, second=line)
    return summary


def _mended(data: Any, faults: list[ErrorDetails], salvage: bool) -> Any:
    """A copy with the values that can be put right replaced; `data` itself if there are none."""
    root = [data]
    copied: set[int] = set()
    for fault in faults:
        value = _as_meant(fault)
        if value is _UNCHANGED and salvage:
            value = _within_bounds(fault)
        if value is _UNCHANGED:
            continue
        steps, found = steps_to(data, fault["loc"])
        if found != fault["input"] or found == value:
            continue
        holder: Any = root
        *way, last = 0, *steps
        for step in way:
            if id(holder[step]) not in copied:
                holder[step] = dict(holder[step]) if isinstance(holder[step], dict) else list(holder[step])
                copied.add(id(holder[step]))
            holder = holder[step]
        holder[last] = value
    return root[0]


def _as_meant(fault: ErrorDetails) -> object:
    typed, kind = fault["input"], fault["type"]
    if kind == "string_type" and type(typed) is int:
        return str(typed)
    if not isinstance(typed, str) or len(typed) > 100:
        return _UNCHANGED
    if kind in ("float_parsing", "int_parsing"):
        try:
            return parse_number(typed)
        except Ambiguous as problem:
            fault["ctx"] = {"error": problem}  # better words than "expected a number"
        except Problem:
            return _UNCHANGED
    if kind == "literal_error":
        wanted = re.sub(r"[\s_-]+", "_", typed.strip().casefold())
        for choice in re.findall(r"'([^']*)'", fault.get("ctx", {}).get("expected", "")):
            if choice.casefold() == wanted:
                return choice
    if kind == "bool_parsing":
        word = typed.strip().casefold()
        return {"да": "yes", "нет": "no"}.get(word, word)
    return _UNCHANGED


def _within_bounds(fault: ErrorDetails) -> object:
    bounds = fault.get("ctx", {})
    if fault["type"] in ("string_too_long", "too_long"):
        return fault["input"][: bounds["max_length"]]
    return bounds.get("ge", bounds.get("le", _UNCHANGED))
