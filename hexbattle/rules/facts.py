"""What happened, as values. They are saved in the log and worded only when shown."""

from pydantic import Field

from hexbattle.model import Model, Name

Value = bool | int | float | str | None


class Fact(Model):
    """One roll or one result. `text.facts` has a wording for each kind, and shows its values."""

    kind: Name
    who: Name = ""  # the id of the figure it befell
    values: dict[str, Value] = Field(default_factory=dict)


def fact(kind: str, who: str = "", /, **values: Value) -> Fact:
    return Fact(kind=kind, who=who, values=values)
