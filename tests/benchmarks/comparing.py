"""Another commit's files, and how much quicker than that commit each row should be."""

import io
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "bcd937f"
NO_SLOWER = 0.9  # two runs of the same code differ by about this much
WITH_PANELS = ", and the panels"  # ends the name of a row that counts the work which is put off

# By the start of a row's name: the least gain over RELEASE of its median, and of its 95th percentile.
GAINS = {
    "A move that explores": (4, 4),
    "The same after 300 moves": (4, 4),
    "A door opens": (4, 4),
    "The card fills with the odds": (2, None),
    "Sharp repaint after a zoom": (2, None),
    "Apply an attack": (1.5, None),
    "Start to a usable window": (1.3, None),
}


class BenchmarkError(Exception):
    """Why the benchmark cannot go on, in words for whoever ran it."""


def unpack(commit: str, folder: Path) -> str:
    """Puts the commit's files in the folder, and returns its full hash."""
    _git("rev-parse", "--git-dir", or_else=f"--against needs a git checkout, and {ROOT} is not one")
    words = "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}"
    found = _git(*words, or_else=f"this repository has no commit {commit!r}").decode().strip()
    files = _git("archive", found, or_else=f"git could not read the files of {commit}")
    with tarfile.open(fileobj=io.BytesIO(files)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # which came with Python 3.11.4
        archive.extractall(folder)
    if not modules_of(folder):
        raise BenchmarkError(f"commit {commit} has no benchmarks")
    return found


def modules_of(tree: Path) -> list[str]:
    return sorted(path.stem.removeprefix("bench_") for path in tree.glob("tests/benchmarks/bench_*.py"))


def least_gains(work: str, commit: str) -> tuple[float, float | None]:
    """The goals of a row against the commit with this hash: for the median, and for the 95th percentile."""
    goals = GAINS if commit.startswith(RELEASE) and not work.endswith(WITH_PANELS) else {}
    return next((gains for start, gains in goals.items() if work.startswith(start)), (NO_SLOWER, None))


def _git(*words: str, or_else: str) -> bytes:
    try:
        return subprocess.run(["git", *words], cwd=ROOT, check=True, capture_output=True).stdout
    except FileNotFoundError:
        raise BenchmarkError("--against needs git, which is not on the PATH") from None
    except subprocess.CalledProcessError:
        raise BenchmarkError(or_else) from None
