"""Undo labels as JSON, so that a recovered history is worded in the language of the day."""

from typing import Any

from hexbattle.messages import Msg, Term


def label_to_json(value: object) -> Any:
    match value:
        case Msg():
            arguments = {name: label_to_json(argument) for name, argument in value.args.items()}
            return {"template": value.template, "plural": value.plural, "args": arguments}
        case Term():
            return {"term": value.name}
        case tuple():
            return [label_to_json(part) for part in value]
        case None | int() | float() | str():
            return value
    return str(value)


def label_from_json(value: Any) -> Any:
    match value:
        case {"template": template, "plural": plural, "args": arguments}:
            label = Msg(template, **{name: label_from_json(part) for name, part in arguments.items()})
            label.plural = plural
            return label
        case {"term": name}:
            return Term(name)
        case list():
            return tuple(map(label_from_json, value))
    return value
