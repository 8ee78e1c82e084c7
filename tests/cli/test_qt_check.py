import sys
from pathlib import Path

import pytest

from hexbattle.cli import qt_check
from hexbattle.messages import Problem

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Qt needs system libraries only on Linux")


@pytest.fixture
def desktop(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return monkeypatch


def test_only_the_window_needs_a_display(desktop):
    qt_check.require_qt(display=False)
    with pytest.raises(Problem, match="no display"):
        qt_check.require_qt(display=True)
    desktop.setenv("QT_QPA_PLATFORM", "offscreen")
    qt_check.require_qt(display=True)


def test_every_missing_library_is_named_with_one_command_to_install_them(desktop):
    lacking = {"libQt6Widgets.so.6": ["libEGL.so.1"], "libqxcb.so": ["libEGL.so.1", "libxcb-cursor.so.0"]}
    desktop.setattr(qt_check, "missing_libraries", lambda library: lacking[library.name])
    desktop.setenv("DISPLAY", ":0")
    with pytest.raises(Problem, match="sudo apt install libegl1 libxcb-cursor0\n"):
        qt_check.require_qt(display=True)


def test_a_library_that_does_not_load_is_found_out(tmp_path):
    """A copy of Qt's library, away from the others that it needs."""
    (lonely := tmp_path / "widgets.so").write_bytes((qt_check._qt_folder() / qt_check.WIDGETS).read_bytes())
    assert {"libQt6Core.so.6", "libQt6Gui.so.6"} <= set(qt_check._not_found(lonely))


@pytest.mark.parametrize(
    "library",
    ["libGL.so.1", "libdbus-1.so.3", "libxkbcommon-x11.so.0", "libX11-xcb.so.1", "libgthread-2.0.so.0"],
)
def test_package_names_are_debians(library):
    listed = (Path(__file__).parents[2] / "packaging" / "debian-libraries.txt").read_text().split()
    assert qt_check.debian_package(library) in listed
