"""The GM's say in what the players see."""

from collections.abc import Collection
from typing import Literal

from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fog import Fog
from hexbattle.messages import Msg

# reveal: as if in sight. chart: as if remembered. conceal: dark even in sight. reset: dark until it is seen.
Brush = Literal["reveal", "chart", "conceal", "reset"]


def switch_fog(battle: Battle) -> Change:
    label = Msg("Turn the fog off") if battle.map.fog else Msg("Turn the fog on")
    return Change(label, battle.but(map=battle.map.but(fog=not battle.map.fog)))


def whole_map(battle: Battle) -> Area:
    return Area.box(0, 0, battle.map.width + 1, battle.map.height + 1)


def brush_fog(battle: Battle, brush: Brush, area: Area) -> Change:
    """The stroke replaces whatever was brushed there before. It turns the fog on."""
    fog, area = battle.sight, area & whole_map(battle)
    fog = fog.but(revealed=fog.revealed - area, concealed=fog.concealed - area)
    match brush:
        case "reveal":
            label, fog = Msg("Reveal an area"), fog.but(revealed=fog.revealed | area)
        case "chart":
            label, fog = Msg("Mark an area as explored"), fog.but(explored=fog.explored | area)
            if not fog.memory.is_empty:
                from hexbattle.battle.players.memory import updated

                fog = fog.but(memory=updated(fog.memory, battle.map, battle.map, fog.explored, area))
        case "conceal":
            label, fog = Msg("Hide an area"), fog.but(concealed=fog.concealed | area)
        case "reset":
            label, fog = Msg("Leave an area to sight"), fog.but(explored=fog.explored - area)
    ground = battle.map if battle.map.fog else battle.map.but(fog=True)
    return Change(label, battle.but(map=ground, sight=fog))


def reset_fog(battle: Battle) -> Change:
    """Forgets all that is explored and all brush work."""
    return Change(Msg("Reset the fog"), battle.but(sight=Fog(show_numbers=battle.sight.show_numbers)))


def switch_numbers(battle: Battle) -> Change:
    fog = battle.sight
    label = Msg("Keep foes' HP from the players") if fog.show_numbers else Msg("Show foes' HP to the players")
    return Change(label, battle.but(sight=fog.but(show_numbers=not fog.show_numbers)))


def switch_hidden(battle: Battle, ids: Collection[str]) -> Change:
    """Hides the figures, or shows them if they all are hidden."""
    figures = [figure for figure in battle.figures if figure.id in ids]
    hidden = not all(figure.hidden for figure in figures)
    label = Msg("Hide from the players") if hidden else Msg("Show to the players")
    return Change(label, battle.with_figures(*(figure.but(hidden=hidden) for figure in figures)))
