"""Remembering work done on the parts of a snapshot."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from hexbattle.battle.figure import MAX_FIGURES, Figure

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

KEPT = 4


def by_identity(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Caches the last few results. Snapshots share unchanged parts, and hashing 5,000 walls is slow."""
    # An entry holds its arguments, so that their ids cannot pass to other objects.
    results: dict[tuple[int, ...], tuple[object, Result]] = {}

    @wraps(work)
    def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = tuple(map(id, (*args, *kwargs.values())))
        entry = results.pop(key, None) or ((args, kwargs), work(*args, **kwargs))
        results[key] = entry
        if len(results) > KEPT:
            del results[next(iter(results))]
        return entry[1]

    return remembered


def by_figure(
    work: Callable[Concatenate[Figure, Arguments], Result],
) -> Callable[Concatenate[Figure, Arguments], Result]:
    """Keeps each figure's last result. An action changes a figure or two, so the others' still hold."""
    results: dict[str, tuple[Figure, object, Result]] = {}

    def remembered(figure: Figure, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        entry = results.get(figure.id)
        if entry is None or entry[0] is not figure or entry[1] != (args, kwargs):
            if len(results) > 2 * MAX_FIGURES:
                results.clear()
            entry = results[figure.id] = figure, (args, kwargs), work(figure, *args, **kwargs)
        return entry[2]

    return remembered
