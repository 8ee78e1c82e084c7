"""Says plainly what Qt lacks on this machine, before Qt aborts and blames the wrong library."""

import ctypes
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from hexbattle.messages import Msg, Problem

# Debian names a package after its library (libxcb-icccm.so.4 is in libxcb-icccm4), but for these.
ODD_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}
WIDGETS = "lib/libQt6Widgets.so.6"
PLUGINS = {"xcb": "plugins/platforms/libqxcb.so", "wayland": "plugins/platforms/libqwayland*.so"}


def require_qt(display: bool) -> None:
    """Raise a Problem unless Qt can draw and, with `display`, open a window."""
    qt = _qt_folder()
    # Elsewhere Qt brings all that it needs, and so does a distribution's own PySide6.
    if sys.platform != "linux" or not (qt / WIDGETS).exists():
        return
    platforms = _platforms() if display else []
    core = missing_libraries(qt / WIDGETS)
    lacks = {name: _plugin_lacks(qt, name) for name in platforms}
    usable = [name for name in platforms if not lacks[name]]
    if core or (platforms and not usable):
        plugin = [] if usable or not platforms else lacks[platforms[0]]
        raise Problem(advice(sorted({*core, *plugin})))
    if usable == ["xcb"] and not _x_server_answers():
        raise Problem(
            Msg(
                "The display {display} does not answer, so the window cannot open.",
                display=os.environ.get("DISPLAY", ""),
            )
        )


def missing_libraries(library: Path) -> list[str]:
    """The system libraries for want of which `library` does not load."""
    try:
        # This costs nothing: Qt is about to load the same file.
        ctypes.CDLL(str(library))
    except OSError as error:
        # The loader stops at the first; ldd names them all, so that one install is enough.
        first = re.findall(r"^(\S+): cannot open shared object", str(error))
        missing = _not_found(library) or first
        if not missing:
            reason = Msg("Qt cannot start on this system: {reason}", reason=str(error))
            raise Problem(reason) from error
        return missing
    return []


def debian_package(library: str) -> str:
    name, _, version = library.lower().partition(".so.")
    joint = "-" if name[-1].isdigit() else ""
    return ODD_PACKAGES.get(library, name + joint + version)


def advice(libraries: list[str]) -> Msg:
    packages = " ".join(sorted({debian_package(library) for library in libraries}))
    provided = " ".join(f"'{library}()(64bit)'" for library in libraries)
    return Msg(
        "Qt needs system libraries that are not installed: {libraries}.\n"
        "Debian or Ubuntu: {apt}\nFedora: {dnf}",
        libraries=", ".join(libraries),
        apt="sudo apt install " + packages,
        dnf="sudo dnf install " + provided,
    )


def _qt_folder() -> Path:
    package = find_spec("PySide6")
    if package is None or not package.submodule_search_locations:
        raise Problem(Msg("Qt is not installed. Run: {fix}", fix="pip install PySide6-Essentials"))
    return Path(package.submodule_search_locations[0]) / "Qt"


def _platforms() -> list[str]:
    """The desktop platforms that Qt would try, in order; none if the user chose another kind."""
    offered = {"wayland": os.environ.get("WAYLAND_DISPLAY"), "xcb": os.environ.get("DISPLAY")}
    chosen = os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb"
    names = [entry.partition(":")[0] for entry in chosen.split(";")]
    if any(name not in offered for name in names):
        return []
    platforms = [name for name in names if offered[name]]
    if not platforms:
        raise Problem(
            Msg(
                "There is no display to open the window on. Start hexbattle from a desktop; "
                "the commands in “hexbattle --help” need no display."
            )
        )
    return platforms


def _plugin_lacks(qt: Path, platform: str) -> list[str]:
    plugin = min(qt.glob(PLUGINS[platform]), default=None)
    return missing_libraries(plugin) if plugin else []


def _not_found(library: Path) -> list[str]:
    import subprocess

    try:
        listing = subprocess.run(
            ["ldd", library], capture_output=True, text=True, check=False, env=os.environ | {"LC_ALL": "C"}
        )
    except OSError:
        return []
    return sorted(set(re.findall(r"(\S+) => not found", listing.stdout)))


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a bare X server resets when its last client leaves, and would turn Qt away.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def main() -> int:
    """The check alone, which `run.py test` makes before pytest imports Qt."""
    from hexbattle.text import say

    try:
        require_qt(display=False)
    except Problem as problem:
        print(say(problem.message), file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
