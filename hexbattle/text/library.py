"""What is said of things that were saved to the library."""

from collections.abc import Sequence

from hexbattle.storage.library import Filed
from hexbattle.text import term, tr, trn


def filed_text(filed: Sequence[Filed]) -> str:
    doubled = [term(one.kept.name) for one in filed if one.rival]
    if len(filed) != 1:
        text = trn("{n} thing is now in the library.", "{n} things are now in the library.", len(filed))
        if doubled:
            text += " " + tr(
                "These got a number, as their names were in use: {names}.", names=", ".join(doubled)
            )
        return text
    (one,) = filed
    name = term(one.kept.name)
    if one.rival:
        return tr(
            "The library has a different “{other}”, so this one is kept as “{name}”.",
            other=term(one.rival.name),
            name=name,
        )
    if one.gone:
        return tr("“{name}” is updated in the library.", name=name)
    return tr("“{name}” is in the library.", name=name)
