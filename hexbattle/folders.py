"""Where the program's own files and the user's data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds these inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
SAMPLES = _ROOT / "maps"
MANUAL = _ROOT / "docs"


def data_folder() -> Path:
    """The user's library, settings and recovery files. It may not exist yet."""
    if home := os.environ.get("HEXBATTLE_HOME"):
        return Path(home)
    import platformdirs

    return platformdirs.user_data_path("hexbattle", appauthor=False)
