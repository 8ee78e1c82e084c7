"""The points of the rule book in words: what each is called, what it may be, and what a table has changed."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from hexbattle.frozen import frozen
from hexbattle.rules.book.edition import Book, Edition, Path
from hexbattle.rules.book.house import House, value_at
from hexbattle.rules.book.rows import Critical, Fumble
from hexbattle.rules.dice import Dice
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text.catalog import later, tr
from hexbattle.text.criticals import CRITICAL_EFFECTS, FUMBLE_EFFECTS, critical_rules
from hexbattle.text.house_labels import (
    COLUMNS,
    DAMAGE_TYPES,
    PART_COLUMNS,
    SECTIONS,
    TABLES,
    WOUNDING_BY_LOCATION,
    Label,
)
from hexbattle.text.labels import capital, location_name
from hexbattle.text.wording import notation, number, signed

_OPTIONS = {name: (section, label) for section, labels in SECTIONS.items() for name, label in labels.items()}


@frozen
class Kind:
    """What may stand at a place in the book, as its model declares it."""

    type: Any  # bool, int, Fraction, Dice, str, a Literal, a row's model or a table
    is_optional: bool = False
    is_signed: bool = False

    @property
    def is_table(self) -> bool:
        return get_origin(self.type) not in (None, Literal)


@frozen
class Point:
    """One value of the book, with its names in the user's language."""

    path: Path
    kind: Kind
    section: str
    title: str
    note: str = ""
    choices: Mapping[Any, str] = field(default_factory=dict)
    blank: str = ""

    def words(self, value: Any) -> str:
        """The value, given as a file holds it, as people read it."""
        if value is None:
            return self.blank
        if self.kind.type in (Critical, Fumble):
            return _row_words(self.kind.type.model_validate(value))
        if self.kind.type is bool:
            return tr("yes") if value else tr("no")
        if self.choices:
            return self.choices[value]
        if self.kind.type is Dice:
            return notation(value)
        if self.kind.is_signed:
            return signed(value)
        return number(value, 3) if isinstance(value, float) else str(value)


@frozen
class HouseRule:
    point: Point
    by_book: str
    now: str


def by_the_book(rules: RuleSet) -> RuleSet:
    return rules.but(house=House())


@lru_cache(maxsize=2048)
def value_in_force(book: Book, path: Path) -> Any:
    """As a file would hold it. A page asks for hundreds with each key, so a table is written out once."""
    if len(path) == 1 or kind_at(path).type in (Critical, Fumble):
        return value_at(book, path)
    is_toxic_here = path[0] == "locations" and path[-1] == "tox"
    if is_toxic_here and not book.toxic_by_location and path not in book.changed:
        return None  # The table has a number there, but it is not played.
    value = value_in_force(book, path[:1])
    for key in path[1:]:
        value = value.get(key)
    return value


def changes(rules: RuleSet) -> list[HouseRule]:
    """In the order of the editor's pages."""
    book, points = by_the_book(rules).book, [point_at(path, rules) for path in rules.house.changes]
    sections = section_titles()
    points.sort(key=lambda point: (sections.index(point.section), _rank(point.path)))
    return [
        HouseRule(
            point, point.words(value_in_force(book, point.path)), point.words(rules.house.changes[point.path])
        )
        for point in points
    ]


def _rank(path: Path) -> list[str]:
    """Options keep the order of their labels, and rows that of their numbers."""
    option = list(_OPTIONS).index(path[0]) if path[0] in _OPTIONS else 0
    return [key.zfill(3) for key in (str(option), *path)]


def section_titles() -> list[str]:
    """Damage, then the tables, then the finer points."""
    first, *rest = SECTIONS
    tables = [label.title for label in TABLES.values()]
    tables.insert(tables.index(TABLES["locations",].title) + 1, WOUNDING_BY_LOCATION.title)
    return [tr(title) for title in (first, *tables, *rest)]


def point_at(path: Path, rules: RuleSet) -> Point:
    kind = kind_at(path)
    section, title, label = _names(path, rules)
    choices = dict(_choices(path, kind, label, rules))
    note, blank = (tr(text) if text else "" for text in (label.note, label.blank))
    return Point(path, kind, tr(section), title, note, choices, blank)


def _names(path: Path, rules: RuleSet) -> tuple[str, str, Label]:
    """Its section, its title within that section, and the label with the rest of its wording."""

    def place(location: str) -> str:
        return capital(location_name(location, rules=rules))

    match path:
        case ("locations", location, "wounding", damage):
            title = f"{place(location)}: {tr(DAMAGE_TYPES[damage]).lower()}"
            return WOUNDING_BY_LOCATION.title, title, Label("", blank=later("the ordinary one"))
        case ("locations", location, column):
            label = PART_COLUMNS[column]
            return TABLES[path[:1]].title, f"{place(location)}: {_small(tr(label.title))}", label
        case ("strength", st, column):
            title = f"{tr('ST')} {st}: {tr(COLUMNS[column].title).lower()}"
            return TABLES[path[:1]].title, title, COLUMNS[column]
        case ("criticals", _, total) | ("fumbles" | "random_location", total):
            return TABLES[path[:-1]].title, tr("A roll of {total}", total=total), Label("")
        case ("criticals", _, _, column) | ("fumbles", _, column):
            return TABLES[path[:-2]].title, tr(COLUMNS[column].title), COLUMNS[column]
    section, label = _OPTIONS[path[0]]
    if len(path) == 1:
        return section, tr(label.title), label
    return section, f"{tr(label.title)}: {tr(label.choices[path[1]]).lower()}", Label("")


def _small(title: str) -> str:
    """For the middle of a line. An abbreviation keeps its capitals."""
    return title if title[:2].isupper() else title[:1].lower() + title[1:]


def _choices(path: Path, kind: Kind, label: Label, rules: RuleSet) -> Iterator[tuple[Any, str]]:
    if get_origin(kind.type) is not Literal:
        return
    for value in get_args(kind.type):
        if path[0] == "random_location":
            yield value, location_name(value, rules=rules)
        elif path[-1] == "effect":
            yield value, tr(CRITICAL_EFFECTS[value] if path[0] == "criticals" else FUMBLE_EFFECTS[value])
        else:
            yield value, tr(label.choices[value])


def row_effect(row: Critical | Fumble) -> str:
    """What the row does, whatever the GM's words for it."""
    return critical_rules(row) if isinstance(row, Critical) else tr(FUMBLE_EFFECTS[row.effect])


def _row_words(row: Critical | Fumble) -> str:
    return tr("“{words}” ({effect})", words=row.text, effect=row_effect(row)) if row.text else row_effect(row)


@cache
def kind_at(path: Path) -> Kind:
    kind = Kind(Edition)
    for key in path:
        if kind.is_table:  # Its last argument is what its rows are.
            kind = _unwrapped(get_args(kind.type)[-1])
        else:
            kind.type.model_rebuild()
            declared = kind.type.model_fields[key]
            kind = _unwrapped(declared.annotation, *declared.metadata)
    return kind


def _unwrapped(annotation: Any, *limits: Any, is_optional: bool = False) -> Kind:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = (limit for each in arguments[1:] for limit in getattr(each, "metadata", (each,)))
        return _unwrapped(arguments[0], *limits, *inner, is_optional=is_optional)
    if origin in (Union, UnionType):
        return _unwrapped(arguments[0], *limits, is_optional=NoneType in arguments)
    return Kind(annotation, is_optional, any(getattr(limit, "ge", 0) < 0 for limit in limits))
