"""What a scene draws. It holds no rules, so the GM's and the players' boards are the same type."""

from collections.abc import Container, Iterable
from dataclasses import field
from functools import cached_property

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.templates import Circle, covered_hexes
from hexbattle.battle.figure import Figure
from hexbattle.battle.map import Map
from hexbattle.battle.memo import by_figure
from hexbattle.battle.sight.fog_picture import FogPicture
from hexbattle.battle.sight.fog_view import gm_fog, seen_ids
from hexbattle.battle.sight.light import gm_light, light_radius
from hexbattle.battle.sight.light_picture import LightPicture
from hexbattle.battle.token_numbers import ids_by_number
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, HexSet
from hexbattle.hexes.footprints import covered, is_line
from hexbattle.memo import once
from hexbattle.model import Picture
from hexbattle.rules import derived
from hexbattle.rules.character import Character
from hexbattle.rules.conditions import conditions
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.light import LightKind, light_kind
from hexbattle.rules.names import name_id
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.spells import SpellOn

# The first of these words in a weapon's skill picks its emblem.
_EMBLEMS = {
    "pistol": "pistol",
    "guns": "rifle",
    "crossbow": "crossbow",
    "bow": "bow",
    "axe": "axe",
    "mace": "mace",
    "flail": "mace",
    "spear": "spear",
    "lance": "spear",
    "polearm": "spear",
    "knife": "knife",
    "fencing": "rapier",
    "rapier": "rapier",
    "saber": "rapier",
    "staff": "staff",
    "shield": "shield",
}


@frozen
class Token:
    """A figure as it is drawn."""

    id: str
    name: str
    side: str
    hex: Hex
    facing: int | None = None  # None where facing does not count
    emblem: str = "person"
    portrait: Picture | None = None
    color: str | None = None
    health: float = 1  # how much of the ring is filled
    hp: str = ""  # written under the name, if it is to be shown
    badges: tuple[str, ...] = ()  # conditions, gravest first, and "waiting", "surrendered" or "fled"
    hidden: bool = False
    footprint: int = 1
    bearing: int = 0  # from a line figure's tail to its head, also where facing does not count
    light: LightKind | None = None  # that it carries, lit

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return covered(self.hex, self.bearing, self.footprint)

    @once
    def is_down(self) -> bool:
        return "dead" in self.badges or "unconscious" in self.badges or "fallen" in self.badges


@frozen
class Loot:
    """A weapon or a torch on the ground."""

    hex: Hex
    emblem: str


@frozen
class SpellArea:
    """The hexes of a spell that is on, and that lies on the ground and not on a figure."""

    name: str  # empty for those who see the spell but do not know it
    hexes: HexSet


@frozen
class Board:
    map: Map = field(default_factory=Map)
    tokens: tuple[Token, ...] = ()
    dropped: tuple[Loot, ...] = ()
    spells: tuple[SpellArea, ...] = ()
    holds: tuple[tuple[str, str], ...] = ()  # the ids of each holder and its captive
    current: str | None = None  # the id of the token whose turn it is
    fog: FogPicture | None = None
    light: LightPicture | None = None  # None unless the map is dark, with its lighting on
    unseen: frozenset[str] = frozenset()  # the ids of the tokens that fog hides from the players
    numbered: tuple[str, ...] = ()  # ids, from number 1 on

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.numbered, 1)}

    def token(self, token_id: str | None) -> Token | None:
        return next((token for token in self.tokens if token.id == token_id), None)


@frozen
class RangeLine:
    start: Hex
    end: Hex
    yards: int  # between the figures' nearest hexes, which a wall may keep the line from joining
    is_blocked: bool = False
    is_aimed: bool = False
    shows_penalty: bool = True  # not between two who have nothing to shoot or throw


@frozen
class Marks:
    """What is pointed out on a board."""

    selected: frozenset[str] = frozenset()
    target: str | None = None
    moves: HexSet = field(default_factory=HexSet)  # tinted
    strikes: HexSet = field(default_factory=HexSet)  # outlined
    arcs: str | None = None  # the id of the token whose front, sides and rear are shown
    handle: str | None = None  # the id of the token that has a handle to turn it by
    ranges: tuple[RangeLine, ...] = ()


@frozen
class Walk:
    figure: str
    hexes: tuple[Hex, ...]  # start first
    facing: int


@frozen
class Drag:
    """A move that is being tried out. The first walk is that of the figure under the pointer."""

    walks: tuple[Walk, ...]
    goal: Hex  # where the pointer is, which may be beyond the walk's end
    cost: int | None = None  # Move spent this turn by its end; None when figures are just placed
    limit: int = 0
    is_jump: bool = False  # the first walk's last stretch is through the air
    fits: bool = True  # False while a big figure is being placed where it has no room


def hp_fraction(hp: int, full: int) -> str:
    """Such as 9/13, with a real minus."""
    return f"{hp}/{full}".replace("-", "−")


def weapon_emblem(weapon: Weapon) -> str:
    words = name_id(weapon.skill or weapon.name)
    return next((emblem for word, emblem in _EMBLEMS.items() if word in words), "sword")


def emblem_of(character: Character) -> str:
    """Its own, or else one that suits its first weapon."""
    if character.emblem:
        return character.emblem
    if weapon := next((weapon for weapon in character.weapons if not weapon.natural), None):
        return weapon_emblem(weapon)
    return "wolf" if character.body == "beast" else "person"


@by_figure
def token_of(figure: Figure, rules: RuleSet) -> Token:
    """With everything that the GM may know."""
    character = figure.character
    hp, full = derived.hp(figure, rules), derived.full_hp(character, rules)
    status = () if figure.status == "active" else (figure.status,)
    return Token(
        id=figure.id,
        name=figure.name,
        side=figure.side,
        hex=figure.hex,
        facing=figure.facing if rules.tactical and not (figure.is_down or figure.fallen) else None,
        emblem=emblem_of(character),
        portrait=character.portrait,
        color=character.color,
        health=min(max(hp / max(full, 1), 0), 1),
        hp=hp_fraction(hp, full) if figure.lost and not figure.dead else "",
        badges=(*conditions(figure, rules), *status),
        hidden=figure.hidden,
        footprint=character.footprint,
        bearing=figure.facing if is_line(character.footprint) else 0,
        light=light_kind(radius) if (radius := light_radius(figure)) and figure.is_present else None,
    )


def loot(battle: Battle, but_of: Container[str] = ()) -> tuple[Loot, ...]:
    """`but_of` holds the ids of figures whose weapons are left out."""
    map = battle.map
    lights = (light for light in map.lights if light.portable and not light.hidden)
    return (
        *(Loot(item.hex, weapon_emblem(item.weapon)) for item in battle.dropped if item.owner not in but_of),
        *(Loot(map.layout.hex_at(*light.at), light_kind(light.radius)) for light in lights),
    )


def holds_among(figures: Iterable[Figure]) -> tuple[tuple[str, str], ...]:
    return tuple((figure.id, figure.grip.target) for figure in figures if figure.grip)


def spell_hexes(on: SpellOn, map: Map) -> list[Hex]:
    return covered_hexes(map, Circle(Hex(*on.at), on.radius - 1)) if on.at else []


@by_figure
def _spell_areas(caster: Figure, map: Map) -> list[SpellArea]:
    return [SpellArea(on.name, HexSet(hexes)) for on in caster.spells_on if (hexes := spell_hexes(on, map))]


def gm_board(battle: Battle) -> Board:
    return Board(
        map=battle.map,
        tokens=tuple(token_of(figure, battle.rules) for figure in battle.figures),
        dropped=loot(battle),
        spells=tuple(area for f in battle.figures if f.spells_on for area in _spell_areas(f, battle.map)),
        holds=holds_among(battle.figures),
        current=current.id if (current := battle.current) else None,
        fog=gm_fog(battle),
        light=gm_light(battle),
        numbered=ids_by_number(battle),
        unseen=frozenset(
            {figure.id for figure in battle.figures} - seen_ids(battle) if battle.map.fog else ()
        ),
    )
