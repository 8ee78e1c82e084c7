#!/usr/bin/env python3
"""Start hexbattle, or test it, from a checkout. The first run sets up `.venv` beside this file.

    python3 run.py [ARGS]               the window, or any hexbattle command
    python3 run.py test [PYTEST ARGS]   the tests
    python3 run.py bundle [ARGS]        the self-contained desktop bundle

Only the standard library is used, in syntax that an old Python can read far enough to be told so.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"


class SetupError(Exception):
    """Set-up cannot go on; the text says why and what to do."""


def tell(text: str) -> None:
    # Standard output belongs to the command, which may be printing JSON.
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, cwd: Path | None = None) -> bool:
    try:
        done = subprocess.run(command, cwd=cwd, capture_output=True, check=False)
    except OSError:
        return False
    return done.returncode == 0


def fingerprint() -> str:
    """Changes whenever the installed packages may no longer be the right ones."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for path in (ROOT / "pyproject.toml", PINS):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def stamp(extra: str) -> Path:
    return VENV / f"hexbattle-{extra or 'run'}.ready"


def is_ready(extra: str) -> bool:
    done = stamp(extra)
    return PYTHON.exists() and done.exists() and done.read_text() == fingerprint()


def make_environment() -> None:
    # Isolated mode fails on an environment whose Python was removed or upgraded under it.
    if succeeds(PYTHON, "-I", "-c", f"import sys; assert sys.version_info >= {OLDEST_PYTHON}"):
        return
    if VENV.is_dir() and any(VENV.iterdir()) and not (VENV / "pyvenv.cfg").exists():
        raise SetupError(f"{VENV} is not a Python environment. Move it away and try again.")
    if not succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV):
        raise SetupError(f"Cannot create {VENV}. Put hexbattle in a folder you can write to.")


def debian_pip(scratch: Path) -> Path | None:
    """Debian and Ubuntu strip pip from Python, but apt hands it to any user, without installing."""
    installed = sorted(Path("/usr/share/python-wheels").glob("pip-*.whl"))
    if installed:
        return installed[-1]
    if not shutil.which("apt-get"):
        return None
    tell("This Python has no pip; borrowing the distribution's copy.")
    download = ("download", "python3-pip-whl")
    if not succeeds("apt-get", *download, cwd=scratch):
        # The system's package lists are absent or stale, and only root may renew those.
        (scratch / "lists" / "partial").mkdir(parents=True)
        apt = ("apt-get", "-o", f"Dir::State::Lists={scratch}/lists", "-o", f"Dir::Cache={scratch}")
        succeeds(*apt, "update")
        succeeds(*apt, *download, cwd=scratch)
    for package in scratch.glob("*.deb"):
        succeeds("dpkg-deb", "--extract", package, scratch / "unpacked")
    return next(scratch.glob("unpacked/**/pip-*.whl"), None)


def add_pip() -> None:
    if succeeds(PYTHON, "-I", "-m", "pip", "--version"):
        return
    if succeeds(PYTHON, "-I", "-m", "ensurepip"):
        return
    with tempfile.TemporaryDirectory() as scratch:
        wheel = debian_pip(Path(scratch))
        if wheel and succeeds(PYTHON, "-I", wheel / "pip", "install", "--no-index", wheel):
            return
    raise SetupError(
        "This Python has no pip, and none could be fetched. Check the connection, or install it:\n"
        "    sudo apt install python3-venv      (Debian, Ubuntu)\n"
        "    sudo dnf install python3-pip       (Fedora)"
    )


def install(extra: str) -> None:
    pip = [str(PYTHON), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--only-binary", ":all:", "--editable", f".[{extra}]" if extra else "."]
    pins = ["--constraint", str(PINS.relative_to(ROOT))]
    if subprocess.call(pip + pins, cwd=ROOT, stdout=sys.stderr) == 0:
        return
    # A newer Python or an older system than ours may have no build of a pinned version.
    tell("The tested versions could not be installed; trying the nearest that fit this machine.")
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr) != 0:
        raise SetupError(
            "The packages could not be installed; pip's reason is above. "
            "Set-up needs the internet once, and about 600 MB of disk."
        )


def set_up(extra: str) -> None:
    if is_ready(extra):
        return
    tell(f"Setting up {VENV}. This takes a minute or two, once.")
    make_environment()
    add_pip()
    # Until this install is whole, no earlier one can be trusted.
    kept = [name for name in ("", "dev", "bundle") if is_ready(name)]
    for old in VENV.glob("hexbattle-*.ready"):
        old.unlink()
    install(extra)
    for name in {"", extra, *kept}:
        stamp(name).write_text(fingerprint())


def from_anywhere(argument: str) -> str:
    """pytest runs in the checkout, so a path given from another folder is made absolute."""
    path, colons, test = argument.partition("::")
    is_path = path.endswith(".py") or "/" in path or os.sep in path or path in (".", "..")
    if is_path and Path(path).exists():
        return f"{Path(path).resolve()}{colons}{test}"
    return argument


def hand_over(*arguments: str) -> int:
    """Become the environment's Python, so that signals and the exit code are the program's own."""
    # -P: a stray numpy.py among the user's files must not be imported.
    command = [str(PYTHON), "-P", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def run(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        set_up("dev")
        missing_library = subprocess.call([str(PYTHON), "-P", "-m", "hexbattle.cli.qt_check"])
        if missing_library:
            return missing_library
        options = [from_anywhere(argument) for argument in arguments[1:]]
        os.chdir(ROOT)
        # The whole suite is worth a process for each core; a few chosen tests are not.
        return hand_over("-m", "pytest", *(options or ["-n", "auto", "--maxprocesses", "4"]))
    if arguments[:1] == ["bundle"]:
        set_up("bundle")
        return hand_over(str(ROOT / "packaging" / "bundle.py"), *arguments[1:])
    set_up("")
    return hand_over("-m", "hexbattle", *arguments)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        tell(f"hexbattle needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
        return 2
    try:
        return run(sys.argv[1:])
    except (SetupError, OSError) as error:
        tell(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
