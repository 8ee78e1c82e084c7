"""Skills pasted in the notation of the books' templates."""

import pytest

from hexbattle.rules.character import Character
from hexbattle.ui.editor.skill_lists import Typed, read_skills


@pytest.mark.parametrize(
    ("line", "skill"),
    [
        ("Broadsword (A) DX [2]-12", Typed("Broadsword", 12, 2)),
        ("Stealth DX [2]–12.", Typed("Stealth", 12, 2)),
        ("Stealth (A) DX+1 [4]-13", Typed("Stealth", 13, 4)),
        ("Guns (Pistol) (E) DX+2 [4]-14", Typed("Guns (Pistol)", 14, 4)),
        ("Tracking (A) Per−1 [1]-9", Typed("Tracking", 9, 1)),
        ("Скрытность ЛВ [2]-12", Typed("Скрытность", 12, 2)),
        ("First Aid [2]-12", Typed("First Aid", 12, 2)),
        ("Bow (A) DX-1 [1]", Typed("Bow", 11, 1)),
        ("Bow [4] DX+1", Typed("Bow", 13, 4)),
    ],
)
def test_a_level_after_the_points_is_the_level_itself(line, skill):
    assert read_skills(line, Character(dx=12)) == [skill]
