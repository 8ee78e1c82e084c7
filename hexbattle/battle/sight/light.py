"""Where light comes from, and the penalty of each hex. Nothing heavy is loaded unless the map is dark."""

from typing import TYPE_CHECKING

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.map import Light, Map, Prop
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.battle.sight.light_picture import LightPicture, Source
from hexbattle.hexes import Hex
from hexbattle.memo import by_identity, remembered

if TYPE_CHECKING:
    from hexbattle.battle.sight.pools import Lighting


def light_at(battle: Battle, place: Hex) -> int:
    """The hex's penalty to ordinary eyes."""
    shining = lighting(battle)
    return shining.penalty(place) if shining else battle.map.light


def lighting(battle: Battle) -> "Lighting | None":
    """None when every hex has the map's own penalty."""
    return _lighting(battle) if battle.map.is_dark else None


def light_radius(figure: Figure) -> float:
    """Of its torch or of a spell upon it, whichever is greater."""
    if not figure.effects:
        return figure.light
    return max(figure.light, *(effect.light for effect in figure.effects))


def gm_light(battle: Battle) -> LightPicture | None:
    shining = lighting(battle)
    return LightPicture(tuple(pool.glow for pool in shining.pools), is_faint=True) if shining else None


@by_identity
def _lighting(battle: Battle) -> "Lighting":
    # A hidden figure is out of play, and its light would give it away.
    carried = [
        (figure.hex, radius)
        for figure in battle.figures
        if (figure.light or figure.effects) and figure.is_present and not figure.hidden
        if (radius := light_radius(figure))
    ]
    spells = (on for figure in battle.figures if not figure.hidden for on in figure.spells_on)
    conjured = [(Hex(*on.at), on.light) for on in spells if on.light and on.at]
    return _lit_by(battle.map, (*carried, *conjured))


@remembered(kept=16, answers=256)
def _lit_by(map: Map, moving: tuple[tuple[Hex, float], ...]) -> "Lighting":
    from hexbattle.battle.sight.pools import lighting_of

    sources = tuple(Source(map.layout.center(place), radius) for place, radius in moving)
    return lighting_of(map, _standing(map.lights, map.props), sources)


@by_identity
def _standing(lights: tuple[Light, ...], props: tuple[Prop, ...]) -> tuple[Source, ...]:
    lamps = (Source(light.at, light.radius, light.color, light.baked) for light in lights if not light.hidden)
    fires = (
        Source(prop.at, radius) for prop in props if (radius := BUILDS[prop.kind].light) and not prop.hidden
    )
    return (*lamps, *fires)
