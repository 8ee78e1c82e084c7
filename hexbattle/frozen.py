"""`@frozen` is `@dataclass(frozen=True)` for a program with hundreds of such classes.

The standard decorator compiles six methods for each class as it is imported, which would be a seventh of
our start. Here a method is compiled when it is first called, and most never are. The result is still a
dataclass, so `field`, `fields`, `replace` and `match` work on it.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")
Method = Callable[..., Any]


@overload
def frozen(plain: type[T], /) -> type[T]: ...
@overload
def frozen(*, eq: bool = True, slots: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(plain: type | None = None, /, *, eq: bool = True, slots: bool = False) -> Any:
    """Without `eq`, a value is equal only to itself."""

    def declare(plain: type) -> type:
        # For want of a docstring, `dataclass` would slowly make one out of the signature.
        plain.__doc__ = plain.__doc__ or plain.__name__
        made: type = dataclass(init=False, repr=False, eq=False, slots=slots)(plain)
        writers = {"__init__": _init} | ({"__eq__": _eq, "__hash__": _hash} if eq else {})
        methods = {name: _stand_in(made, name, write) for name, write in writers.items()}
        for name, method in (_SHARED | methods).items():
            if vars(made).get(name) is None:
                setattr(made, name, method)
        return made

    return declare(plain) if plain else declare


def _stand_in(made: type, name: str, write: Callable[[type], Method]) -> Method:
    """Puts the real method in its own place, and calls it."""

    def first_call(*arguments: Any, **named: Any) -> Any:
        method = write(made)
        method.__qualname__ = f"{made.__qualname__}.{name}"
        setattr(made, name, method)
        return method(*arguments, **named)

    return first_call


def _init(made: type) -> Method:
    known: dict[str, object] = {"_set": object.__setattr__, "_MISSING": MISSING}
    by_place, values = ["self"], {}
    by_name: list[str] = []
    for declared in fields(made):
        name = parameter = value = declared.name
        if declared.default is not MISSING:
            known[f"_default_{name}"] = declared.default
            parameter = f"{name}=_default_{name}"
        elif declared.default_factory is not MISSING:
            known[f"_new_{name}"] = declared.default_factory
            parameter, value = f"{name}=_MISSING", f"_new_{name}() if {name} is _MISSING else {name}"
        (by_name if declared.kw_only else by_place).append(parameter)
        values[name] = value
    if any(vars(kind).get("__slots__") for kind in made.__mro__):
        lines = [f"_set(self, {name!r}, {value})" for name, value in values.items()]
    else:  # This is quicker than a call for each.
        lines = ["_own = self.__dict__", *(f"_own[{name!r}] = {value}" for name, value in values.items())]
    if hasattr(made, "__post_init__"):
        lines.append("self.__post_init__()")
    parameters = [*by_place, "*", *by_name] if by_name else by_place
    return _compiled(", ".join(parameters), lines or ["pass"], known)


def _eq(made: type) -> Method:
    lines = [
        "if other.__class__ is not self.__class__: return NotImplemented",
        f"return {_compared(made, 'self')} == {_compared(made, 'other')}",
    ]
    return _compiled("self, other", lines, {})


def _hash(made: type) -> Method:
    return _compiled("self", [f"return hash({_compared(made, 'self')})"], {})


def _compared(made: type, owner: str) -> str:
    """The source of a tuple of the fields that tell two values apart."""
    return "(" + "".join(f"{owner}.{declared.name}, " for declared in fields(made) if declared.compare) + ")"


def _compiled(parameters: str, lines: list[str], known: dict[str, Any]) -> Method:
    exec("\n    ".join([f"def method({parameters}):", *lines]), known)
    method: Method = known["method"]
    return method


def _repr(self: Any) -> str:
    shown = (
        f"{declared.name}={getattr(self, declared.name)!r}" for declared in fields(self) if declared.repr
    )
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _refuse(self: object, name: str, _value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change the field {name!r} of a {type(self).__name__}")


def _state(self: Any) -> dict[str, object]:
    return {declared.name: getattr(self, declared.name) for declared in fields(self)}


def _restore(self: object, state: dict[str, object]) -> None:
    for name, value in state.items():
        object.__setattr__(self, name, value)


_SHARED: dict[str, Method] = {
    "__repr__": _repr,
    "__setattr__": _refuse,
    "__delattr__": _refuse,
    "__getstate__": _state,
    "__setstate__": _restore,
}
