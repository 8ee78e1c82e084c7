"""DR from any program's sheet: worn armor piece by piece, and what remains of its totals as natural DR."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, get_args

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.notation import types_named
from hexbattle.importers.sheet import FOURTH_EDITION
from hexbattle.importers.traits import Listed
from hexbattle.messages import Msg
from hexbattle.rules.arms import PIERCING, DamageType
from hexbattle.rules.character import Body
from hexbattle.rules.equipment import Armor, Cover, Protection

COVERS: tuple[Cover, ...] = get_args(Cover)
_TYPES: tuple[DamageType, ...] = get_args(DamageType)
_PARTS: dict[Cover, re.Pattern[str]] = {
    cover: re.compile(rf"(left|right|l|r|fore|mid|hind|front|rear|back){{0,2}}({names})\d*")
    for cover, names in zip(
        COVERS,
        (
            "skull|brain",
            "face|head",
            "eyes?",
            "neck",
            "torso",
            "groin",
            "arms?",
            "hands?",
            "legs?",
            "foot|feet",
        ),
        strict=True,
    )
}
# Where a part that the sheet lacks takes its natural DR from, if not from the torso.
_ALIKE: dict[Cover, tuple[Cover, ...]] = {"eyes": (), "arms": ("legs", "torso"), "hands": ("feet", "torso")}
_LIMITED = re.compile(r"\b(?:limited(?: defense)?|only(?: vs\.?| against))[,: ]*([^);]*)\)?")
_KINDS_OF_DAMAGE: dict[str, set[DamageType]] = {
    **{word: {"burn"} for word in ("fire", "heat", "energy")},
    "acid": {"cor"},
    "physical": {"cr", "cut", "imp", *PIERCING},
}


class Dr(NamedTuple):
    """The DR of one part: in general, then against each of `_TYPES`."""

    general: int = 0
    typed: tuple[int, ...] = (0,) * len(_TYPES)

    def plus(self, other: "Dr", sign: int = 1) -> "Dr":
        typed = tuple(a + sign * b for a, b in zip(self.typed, other.typed, strict=True))
        return Dr(self.general + sign * other.general, typed)

    def floored(self) -> "Dr":
        return Dr(max(0, self.general), tuple(max(0, value) for value in self.typed))


def even(value: int) -> Dr:
    return Dr(value, (value,) * len(_TYPES))


class Hide(NamedTuple):
    """What the body table and the armor come to."""

    body: Body
    dr: int
    armor: tuple[Armor, ...]
    totals: dict[str, int]  # by part, as the sheet shows them
    reminders: tuple[str, ...]  # of the DR that is not played


def part_id(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def cover_named(name: str) -> Cover | None:
    return next((cover for cover, names in _PARTS.items() if names.fullmatch(part_id(name))), None)


def summed(amounts: Iterable[tuple[str, int]], doubts: Doubts) -> Dr:
    """Amounts against anything but `all` are differences from it."""
    total = Dr()
    for against, amount in amounts:
        if against.lower() in ("all", ""):
            total = total.plus(even(amount))
        elif amount:
            types = _types_named(against, doubts)
            total = total.plus(Dr(0, tuple(amount * (kind in types) for kind in _TYPES)))
    return total


def read_against(against: str) -> tuple[set[DamageType], list[str]]:
    """The types of damage in words such as `crushing attacks` or `fire`, and the words that name none."""
    named, others = types_named(re.sub(r" (attacks?|damage|only)\b", "", against.lower()))
    types = set(named).union(*(_KINDS_OF_DAMAGE.get(word, ()) for word in others))
    return types, [word for word in others if word not in _KINDS_OF_DAMAGE]


def _types_named(against: str, doubts: Doubts) -> set[DamageType]:
    types, unknown = read_against(against)
    for word in unknown:
        doubts.add("dr_kind", word)
    return types


def pieces(name: str, parts: dict[Cover, Dr], weight: float) -> Iterator[Armor]:
    """One piece for each DR that a thing gives. The first has all the weight."""
    for index, dr in enumerate(dict.fromkeys(dr for dr in parts.values() if dr != Dr())):
        typed = zip(_TYPES, dr.typed, strict=True)
        yield Armor(
            name=name,
            dr=dr.general,
            weight=0 if index else weight,
            covers=tuple(cover for cover in COVERS if parts.get(cover) == dr),
            against={kind: Protection(dr=value) for kind, value in typed if value != dr.general},
        )


def body_shape(name: str, totals: dict[Cover, Dr], doubts: Doubts) -> Body:
    if "arms" in totals or not totals:
        if totals and ("legs" not in totals or name.casefold() != "humanoid"):
            doubts.warn(Msg("The body type “{name}” is played with a humanoid's hit locations.", name=name))
        return "humanoid"
    if "legs" in totals:
        if name.casefold() != "quadruped":
            doubts.warn(Msg("The body type “{name}” is played with a beast's hit locations.", name=name))
        return "beast"
    doubts.warn(Msg("The body type “{name}” is played with no hit locations.", name=name))
    return "solid"


def beyond_armor(totals: dict[Cover, Dr], worn: list[dict[Cover, Dr]], doubts: Doubts) -> dict[Cover, Dr]:
    """What the skull and the worn pieces leave of each total. Pieces lose the parts where they exceed it."""
    natural: dict[Cover, Dr] = {}
    for cover, total in totals.items():
        beyond_skull = total.plus(
            even(FOURTH_EDITION.book.locations["brain"].dr if cover == "brain" else 0), -1
        )
        if beyond_skull != beyond_skull.floored():
            doubts.warn(Msg("The sheet's DR is less than the rules allow somewhere, and is raised there."))
        left = beyond_skull.floored()
        for parts in worn:
            left = left.plus(parts.get(cover, Dr()), -1)
        if left != left.floored():  # the pieces do not explain the total, which is what counts
            left = beyond_skull.floored()
            for parts in worn:
                parts.pop(cover, None)
        natural[cover] = left
    return natural


def within_limit(
    natural: dict[Cover, Dr], trait: Listed, given: dict[Cover, Dr], doubts: Doubts
) -> dict[Cover, Dr]:
    """A sheet counts DR that is limited, say to fire, against everything. Here it counts against that."""
    limits = (_LIMITED.fullmatch(str(modifier).casefold()) for modifier in trait.modifiers)
    limit = next(filter(None, limits), None) or _LIMITED.search(f"{trait.name} {trait.notes}".casefold())
    if (
        limit is None
        or not any(dr.general for dr in given.values())
        or re.search(r"\b(except|not)\b", limit[1])
    ):
        return natural
    types = _types_named(limit[1].strip(" ()") or "?", doubts)
    doubts.add("dr_limited", str(trait))

    def without(dr: Dr, amount: int) -> Dr:
        return dr.plus(Dr(amount, tuple(amount * (kind not in types) for kind in _TYPES)), -1).floored()

    return {cover: without(dr, given.get(cover, Dr()).general) for cover, dr in natural.items()}


def natural_armor(natural: dict[Cover, Dr], flexible: Collection[Cover]) -> tuple[int, list[Armor]]:
    """The character's own DR, and pieces for what one number cannot say."""
    natural = dict(natural)
    for cover in COVERS:
        like = next((natural[other] for other in _ALIKE.get(cover, ("torso",)) if other in natural), Dr())
        natural.setdefault(cover, like)
    # The simple case, the same everywhere but on the eyes, is one number in the editor.
    skins = {dr for cover, dr in natural.items() if cover != "eyes"}
    plain = natural["torso"].general if skins == {even(natural["torso"].general)} and not flexible else 0
    rest = {cover: dr for cover, dr in natural.items() if cover == "eyes" or not plain}
    return plain, [
        piece.but(natural=True, flexible=is_flexible)
        for is_flexible in (False, True)
        for piece in pieces(
            "Natural DR", {c: dr for c, dr in rest.items() if (c in flexible) == is_flexible}, 0
        )
    ]
