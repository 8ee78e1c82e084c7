"""These fail when a new field is forgotten by an edit that lists the fields which it keeps or moves."""

from hexbattle.battle.fight import ending, placing
from hexbattle.battle.figure import Figure
from hexbattle.battle.party import Adventurer
from hexbattle.battle.reshaping import resized
from hexbattle.campaign import party
from hexbattle.campaign.campaign import Campaign
from hexbattle.campaign.muster import send_party
from hexbattle.rules.table import Table
from tests.support.everything import everything

# Each field of a figure, by how long it lasts.
BETWEEN_BATTLES = set(Adventurer.model_fields)
WITH_A_COPY = {"side", "hex", "facing", "hidden", "tactic", "light"}
ON_THIS_MAP = {"id", "status", "fallen", "gear"}
AFTER_A_FIGHT = {"posture", "unconscious", "collapsed", "habit", "weapon_order", "fight_fatigue"}
IN_A_FIGHT = {
    "stunned", "surprised", "shock", "shock_doubled", "late_shock", "maneuver", "guard", "blocks", "parries",
    "retreated", "retreated_from", "has_tumbled", "grip", "held_by", "pinned", "casting", "missile",
    "spells_on", "had_first_aid", "aim", "evaluate", "feint", "shield_ready", "first_weapons_weight",
    "last_seen", "moved", "steps", "began_at", "heading", "has_acted", "file_hp",
}  # fmt: skip


def changed(before, after, fields):
    return {field for field in fields if getattr(before, field) != getattr(after, field)}


def left_set(figure, fields):
    return {field for field in fields if getattr(figure, field) != Figure.model_fields[field].default}


def test_each_field_of_a_figure_has_been_judged_by_how_long_it_lasts():
    kinds = [BETWEEN_BATTLES, WITH_A_COPY, ON_THIS_MAP, AFTER_A_FIGHT, IN_A_FIGHT]
    assert sorted(field for kind in kinds for field in kind) == sorted(Figure.model_fields)


def test_a_copy_has_what_is_the_figures_own_and_nothing_of_its_fight():
    original = everything().battle.figures[0].but(effects=(), dead=False)
    copy = placing.copy_of(original)
    assert not changed(original, copy, BETWEEN_BATTLES | WITH_A_COPY)
    assert not left_set(copy, ON_THIS_MAP | AFTER_A_FIGHT | IN_A_FIGHT)


def test_the_end_of_a_fight_leaves_nothing_of_it():
    assert not left_set(ending.end_fight(everything().battle).battle.figures[0], IN_A_FIGHT)


def test_sending_the_party_again_keeps_what_belongs_to_the_map():
    ended = ending.end_fight(everything().battle).battle
    before = ended.figures[0].but(dead=False)
    before = before.with_state(before.character.weapons[0], held=True)
    before = before.but(gear=before.gear[-1:])
    campaign = party.join(Campaign(), [Adventurer(name=before.name, character=before.character)]).campaign
    (after,) = send_party(campaign, ended.with_figures(before), Table()).battle.figures
    assert not changed(before, after, WITH_A_COPY | ON_THIS_MAP)


def places_in(data, path=""):
    """Where the battle of `everything` has its hexes, points and sets of hexes."""
    if data in ([2, 3], [3, 3], [2.5, 2.5], ["3: 1..4"]):
        return [path]
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [found for key, value in items for found in places_in(value, f"{path}.{key}")]


def test_every_hex_and_point_moves_with_a_map_that_grows():
    before = everything().battle
    after = resized(before, before.map.width + 20, before.map.height + 20, anchor=(1, 1))
    assert len(places_in(before.model_dump(mode="json"))) > 20
    assert places_in(after.model_dump(mode="json")) == []
