"""Filling a battle with figures: placing and numbering them, copies, gifts and newer sheets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import chain, islice, product

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.facing import FEWEST_SIDES_FIRST
from hexbattle.battle.fight import roster
from hexbattle.battle.figure import Dropped, Figure
from hexbattle.battle.fitting import has_room
from hexbattle.battle.ground.barriers import is_step_blocked
from hexbattle.battle.numbering import numbered, split_number
from hexbattle.battle.occupancy import nearest_to, taken_for
from hexbattle.battle.party import member_of, rearmed
from hexbattle.battle.sight.fog_view import seen_ids, unmet_ids
from hexbattle.battle.sight.knowledge import sought_foes
from hexbattle.hexes import Hex
from hexbattle.hexes.axial import bearings
from hexbattle.hexes.footprints import covered, is_line
from hexbattle.messages import Msg, Problem
from hexbattle.model import new_id
from hexbattle.rules.character import MOST_ARMOR, MOST_WEAPONS, Character
from hexbattle.rules.equipment import Armor, ShieldSize, Weapon
from hexbattle.rules.names import name_id
from hexbattle.rules.revision import is_newer_sheet_of, updated, with_spell
from hexbattle.rules.spells import MOST_SPELLS, Spell

# How far a big figure looks for room: among the hexes that can be walked to, and then in a straight line.
HEXES_TRIED, YARDS_TRIED = 10_000, 30
_COPIED = ("character", "facing", "hidden", "tactic", "light")  # besides what an `Adventurer` keeps


def place(battle: Battle, figures: Sequence[Figure], apart: int = 1) -> Change:
    """Adds figures at or near their hexes, so many yards apart. Namesakes are numbered, those there too."""
    in_the_way = {is_hidden: set(taken_for(battle.figures, is_hidden)) for is_hidden in (False, True)}
    sheets = {figure.character.id for figure in battle.figures} | {""}
    newcomers: list[Figure] = []
    for figure in figures:
        taken = in_the_way[figure.hidden]
        # The first goes just where it is put; only those that have to give way keep their distance.
        crowded = (
            {near for spot in taken for near in spot.within(apart - 1)} if figure.hex in taken else taken
        )
        if figure.character.footprint > 1:
            figure = _with_room(battle, figure, taken)
        else:
            figure = figure.but(hex=_free_hex(battle, figure.hex, taken, crowded))
        # A campaign knows its characters by id, so a second copy must not pass for the first.
        sheet = figure.character.but(id=new_id()) if figure.character.id in sheets else figure.character
        sheets.add(sheet.id)
        newcomers.append(figure.but(character=sheet))
        for is_hidden in {True, figure.hidden}:
            in_the_way[is_hidden].update(figure.hexes)
    everyone = _numbered_apart(battle, newcomers)
    return roster.add(battle.but(figures=everyone[: len(battle.figures)]), everyone[len(battle.figures) :])


def facing_foes(battle: Battle, figure: Figure) -> Figure:
    """A newcomer, turned to the nearest foe that its side would know of once it stands there."""
    foes = sought_foes(battle.but(figures=(*battle.figures, figure)), figure)
    nearest = min((nearest_to(foe, figure.hex) for foe in foes), key=figure.hex.distance, default=None)
    return figure.but(facing=bearings(figure.hex, nearest)[0]) if nearest else figure


def _free_hex(battle: Battle, near: Hex, taken: set[Hex], crowded: set[Hex]) -> Hex:
    """The nearest free hex that can be walked to, so that a group dropped into a room stays in it."""
    reached = []
    for spot in _walked_from(battle, near):
        if spot not in crowded:
            return spot
        reached.append(spot)
    if taken.issuperset(reached):
        reached = roster.free_hexes(battle.but(figures=()), near, len(taken) + 1)
    return next(spot for spot in reached if spot not in taken)


def given_room(battle: Battle, newcomers: Iterable[Figure]) -> list[Figure]:
    """Figures that have a free hex each, with the big ones moved to where all of them fits."""
    placed = list(newcomers)
    for number, figure in enumerate(placed):
        if figure.character.footprint > 1:
            others = (*battle.figures, *placed[:number], *placed[number + 1 :])
            placed[number] = _with_room(battle, figure, taken_for(others, figure.hidden))
    return placed


def _with_room(battle: Battle, figure: Figure, taken: Set[Hex]) -> Figure:
    """A big figure at the nearest place where it fits and covers nobody. A line one turns before it moves."""
    map, footprint = battle.map, figure.character.footprint
    turns = FEWEST_SIDES_FIRST if is_line(footprint) else (0,)
    # Its own room comes first, and only then what lies behind the walls.
    for spot in chain(islice(_walked_from(battle, figure.hex), HEXES_TRIED), figure.hex.within(YARDS_TRIED)):
        for facing in ((figure.facing + sides) % 6 for sides in turns):
            hexes = covered(spot, facing, footprint)
            if taken.isdisjoint(hexes) and has_room(map, hexes):
                return figure.but(hex=spot, facing=facing)
    raise Problem(Msg("There is no room for {name} near there.", name=figure.name))


def _walked_from(battle: Battle, near: Hex) -> Iterator[Hex]:
    """The hexes that can be walked to from there, the nearest first."""
    (start,) = roster.free_hexes(battle.but(figures=()), near, 1)
    reached, seen = [start], {start}
    for spot in reached:
        yield spot
        for step in spot.neighbors():
            if step not in seen and battle.map.has(step) and not is_step_blocked(battle.map, spot, step):
                seen.add(step)
                reached.append(step)


def _numbered_apart(battle: Battle, newcomers: Sequence[Figure]) -> tuple[Figure, ...]:
    """Everyone, named so that no figure's number tells the players of a namesake that they have not met."""
    # Until they are added, newcomers have no ids of their own.
    arrived = [figure.but(id=new_id()) for figure in newcomers]
    whole = battle.but(figures=(*battle.figures, *arrived))
    secret = unmet_ids(whole) | ({figure.id for figure in arrived} - seen_ids(whole))
    shown = _numbered(*([f for f in part if f.id not in secret] for part in (battle.figures, arrived)))
    # One that is shown with no number counts as the first, and keeps its name.
    reserved = [f if split_number(f.name)[1] else f.but(name=numbered(f.name, 1)) for f in shown]
    names = {figure.name for figure in reserved} | {split_number(f.name)[0].strip() for f in reserved}
    stems = {split_number(figure.name)[0] for figure in arrived}
    unmet = [figure for figure in battle.figures if figure.id in secret]
    clashing = {f.id: f for f in unmet if f.name in names and split_number(f.name)[0] in stems}
    rest = _numbered(
        [*reserved, *(figure for figure in unmet if figure.id not in clashing)],
        [*clashing.values(), *(figure for figure in arrived if figure.id in secret)],
    )
    return whole.with_figures(*rest, *shown).figures


def _numbered(present: Sequence[Figure], newcomers: Sequence[Figure]) -> tuple[Figure, ...]:
    everyone = [*present, *newcomers]
    namesakes = Counter(split_number(figure.name)[0] for figure in everyone)
    arriving = {split_number(figure.name)[0] for figure in newcomers}
    used = {split_number(figure.name) for figure in present}
    for index, figure in enumerate(everyone):
        stem, number = split_number(figure.name)
        is_new = index >= len(present)
        if stem not in arriving or namesakes[stem] == 1 or (number and not is_new):
            continue
        if not number or (stem, number) in used:
            highest = max((n for other, n in used if other == stem), default=0)
            number = highest + 1 if is_new or (stem, 1) in used else 1
            everyone[index] = figure.but(name=numbered(figure.name, number))
        used.add((stem, number))
    return tuple(everyone)


def copy_of(figure: Figure) -> Figure:
    """A copy with the figure's sheet, side, tactic, light and lasting wounds, and nothing of its turn."""
    copy = member_of(figure).as_figure(figure.side, figure.hex)
    return copy.but(**{field: getattr(figure, field) for field in _COPIED})


def duplicate(battle: Battle, ids: Sequence[str], times: int = 1, apart: int = 1) -> Change:
    """Places unhurt copies beside the originals."""
    fresh = {"lost": 0, "fatigue": 0, "effects": (), "healed_by": (), "dead": False, "posture": "standing"}
    originals = [rearmed(battle, battle.figure(one)) for one in ids]
    return place(battle, [copy_of(one).but(**fresh) for one in originals for _ in range(times)], apart)


def paste(battle: Battle, figures: Sequence[Figure], at: Hex) -> Change:
    """Places copies in the formation that they were copied in, with the first one at `at`."""
    dq, dr = at.q - figures[0].hex.q, at.r - figures[0].hex.r
    return place(battle, [copy_of(f).but(hex=Hex(f.hex.q + dq, f.hex.r + dr)) for f in figures])


def edit_sheet(battle: Battle, figure_id: str, edited: Character) -> Change:
    """The editor shows the figure's name in place of the character's, which changes only along with it."""
    figure = battle.figure(figure_id)
    sheet = edited.but(name=figure.character.name) if edited.name == figure.name else edited
    return _resheeted(battle, figure_id, sheet, edited.name)


def renew_sheet(battle: Battle, figure_id: str, sheet: Character, name: str) -> Battle:
    """With a sheet from outside the battle. What the figure has dropped or thrown stays where it lies."""
    lying = {weapon.id for _, weapon in doubled_by(battle, figure_id, sheet)}
    if lying:
        sheet = sheet.but(weapons=tuple(weapon for weapon in sheet.weapons if weapon.id not in lying))
    return _resheeted(battle, figure_id, sheet, name).battle


def doubled_by(battle: Battle, figure_id: str, sheet: Character) -> list[tuple[Dropped, Weapon]]:
    """Each of the figure's weapons on the ground that this sheet lists, and its entry there."""
    now = battle.figure(figure_id).character
    carried = Counter(name_id(weapon.name) for weapon in now.weapons)
    lying = [dropped for dropped in battle.dropped if dropped.owner == figure_id]
    pairs = []
    # Of two alike, the one that is still carried is the one whose id the figure has.
    for weapon in sorted(sheet.weapons, key=lambda listed: now.weapon(listed.id) is None):
        name = name_id(weapon.name)
        if carried[name]:
            carried[name] -= 1
        elif same := next((dropped for dropped in lying if name_id(dropped.weapon.name) == name), None):
            lying.remove(same)
            pairs.append((same, weapon))
    return pairs


def _resheeted(battle: Battle, figure_id: str, sheet: Character, name: str) -> Change:
    """A figure that grows moves to where it fits."""
    change = roster.set_character(battle, figure_id, sheet, name)
    grown = change.battle.figure(figure_id)
    if grown.fallen or set(grown.hexes) <= set(battle.figure(figure_id).hexes):
        return change
    others = (other for other in battle.figures if other.id != figure_id and other.is_up)
    grown = _with_room(battle, grown, taken_for(others, grown.hidden))
    return replace(change, battle=change.battle.with_figures(grown))


def give(battle: Battle, ids: Sequence[str], items: Sequence[Weapon | Armor | Spell | ShieldSize]) -> Change:
    """In set-up a weapon goes in hand, and first on the sheet so that copies hold it too."""
    for figure_id, item in product(ids, items):
        sheet = battle.figure(figure_id).character
        if isinstance(item, Weapon):
            sheet = sheet.with_weapon(item.but(id=""))
            if battle.setup and not item.natural:
                sheet = sheet.but(weapons=(sheet.weapons[-1].but(stowed=False), *sheet.weapons[:-1]))
                battle = battle.with_figures(battle.figure(figure_id).but(gear=None))
        elif isinstance(item, Spell):
            sheet = with_spell(sheet, item)
        elif isinstance(item, Armor):
            sheet = sheet.but(armor=(*sheet.armor, item))
        else:
            sheet = sheet.but(shield=item, shield_weight=None)
        if (
            len(sheet.weapons) > MOST_WEAPONS
            or len(sheet.armor) > MOST_ARMOR
            or len(sheet.spells) > MOST_SPELLS
        ):
            raise Problem(Msg("{name} has no room for more equipment.", name=battle.figure(figure_id).name))
        battle = roster.set_character(battle, figure_id, sheet).battle
    return Change(Msg("Give equipment"), battle)


def older_versions(battle: Battle, sheet: Character) -> list[str]:
    """The ids of the figures that an import is a newer sheet of."""
    return [figure.id for figure in battle.figures if is_newer_sheet_of(sheet, figure.character)]


def import_sheets(
    battle: Battle, newcomers: Sequence[Figure], newer: Mapping[str, Character], apart: int = 1
) -> Change:
    """One step that adds figures, and gives newer sheets to others, by id. These keep place and wounds."""
    for figure_id, sheet in newer.items():
        figure = battle.figure(figure_id)
        name = sheet.name if figure.name == figure.character.name else figure.name
        battle = renew_sheet(battle, figure_id, updated(figure.character, sheet), name)
    label = Msg("Import character sheets")
    return replace(place(battle, newcomers, apart), label=label) if newcomers else Change(label, battle)
