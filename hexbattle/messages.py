"""Errors, refusals and labels as values, so that `text` can word them in the user's language."""

from __future__ import annotations

from hexbattle.frozen import frozen


class Msg:
    """An English template and its arguments. An argument may be a `Msg`, a `Term` or a tuple of them."""

    __slots__ = ("args", "plural", "template")

    def __init__(self, template: str, /, **args: object) -> None:
        self.template = template
        self.args = args
        self.plural: str | None = None

    def __str__(self) -> str:
        template = self.plural if self.plural and self.args["n"] != 1 else self.template
        listed = {k: ", ".join(map(str, v)) if isinstance(v, tuple) else v for k, v in self.args.items()}
        return template.format(**listed)

    def __repr__(self) -> str:
        return f"Msg({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Msg) and (self.template, self.args) == (other.template, other.args)

    def __hash__(self) -> int:
        return hash(self.template)


def counted(one: str, many: str, n: int, /, **args: object) -> Msg:
    """A message whose wording depends on the number `{n}`."""
    message = Msg(one, n=n, **args)
    message.plural = many
    return message


@frozen
class Term:
    """A name that is translated if it is a built-in one, and otherwise shown as it is."""

    name: str

    def __str__(self) -> str:
        return self.name


class Problem(ValueError):
    """Something the user can put right. A ValueError, so that pydantic reports it at its field."""

    def __init__(self, message: Msg) -> None:
        super().__init__(str(message))
        self.message = message


class Refusal(Problem):
    """The rules forbid this. The same edit with `force=True` does it anyway."""
