"""Remembering work done on each figure of a snapshot."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from hexbattle.battle.figure import MAX_FIGURES, Figure

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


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
