import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "hexbattle"


def test_no_edit_or_panel_rolls_dice_of_its_own():
    """The GM could neither see nor type such a roll, and `--seed` would not repeat it."""
    rolling = [
        f"{source.relative_to(PACKAGE).as_posix()}:{call.lineno}"
        for source in PACKAGE.rglob("*.py")
        for call in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "RollingTable" and not call.args
    ]
    assert rolling == []
