from hexbattle.battle.board import Board, SpellArea, Token
from hexbattle.hexes import Hex, HexSet
from hexbattle.ui.scene.layers.spells import SpellsLayer, name_spots

CENTER = Hex(10, 10)
GLARE = SpellArea("Glare", HexSet([CENTER, *(CENTER.neighbor(n) for n in range(6))]))


def board_with(*places):
    tokens = tuple(Token(str(place), "Orc", "foes", place) for place in places)
    return Board(tokens=tokens, spells=(GLARE,))


def test_a_spells_name_gives_way_to_a_token_and_is_painted_again_only_then():
    empty, far, on_top = board_with(), board_with(Hex(20, 3)), board_with(Hex(11, 8))
    middle = empty.map.layout.center(CENTER)[1]
    assert name_spots(empty)[0][1] < middle < name_spots(on_top)[0][1]
    key = SpellsLayer().key
    assert key(empty) == key(far) != key(on_top)
