"""A mypy plugin that checks `Model.but(...)` against the fields of the record that it copies.

Type checkers see `but` as a `Copier` of that record, so the hook also learns the record behind `Self` or
a type variable, which a hook on an ordinary method is never told.
"""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr, Var
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import FunctionLike, Instance, Type, TypeVarType, get_proper_type

_MODEL = "hexbattle.model.Model"


class ButPlugin(Plugin):
    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _with_fields if fullname == "hexbattle.model.Copier.__call__" else None


def _with_fields(context: MethodSigContext) -> FunctionLike:
    """The signature that takes each field by name, and nothing else."""
    record = get_proper_type(context.default_signature.ret_type)
    while isinstance(record, TypeVarType):
        record = get_proper_type(record.upper_bound)
    if not isinstance(record, Instance):
        return context.default_signature
    if isinstance(call := context.context, CallExpr) and ARG_STAR2 in call.arg_kinds:
        return context.default_signature  # The names in `**changes` are known, and checked, only at run time.
    fields = _fields(record)
    return context.default_signature.copy_modified(
        arg_names=list(fields),
        arg_types=list(fields.values()),
        arg_kinds=[ARG_NAMED_OPT] * len(fields),
        name=f"but of {record.type.name}",
    )


def _fields(record: Instance) -> dict[str, Type]:
    return {
        name: node.type
        for parent in reversed(record.type.mro)
        if parent.has_base(_MODEL)
        for name, symbol in parent.names.items()
        if isinstance(node := symbol.node, Var)
        and node.type
        and not (node.is_classvar or name.startswith("_") or name == "model_config")
    }


def plugin(_version: str) -> type[Plugin]:
    return ButPlugin
