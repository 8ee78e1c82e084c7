"""The printed table: each row against its baseline, or against the same row of another commit."""

from typing import NamedTuple


class Result(NamedTuple):
    """A row of the harness, as the process that measured it reports it."""

    work: str
    median: float
    p95: float
    baseline: float
    ratio: float
    goal: float | None
    against: str
    unit: str


class Line(NamedTuple):
    text: str
    is_missed: bool


HEADING = f"{'Work':72}{'median':>12}{'p95':>12}{'ratio':>8}{'goal':>6}  baseline"
GAIN_HEADING = f"{'Work':72}{'median':>12}{'p95':>12}{'was':>9}{'its p95':>9}{'gain':>7}{'p95':>7}  goal"


def ratio_line(row: Result) -> Line:
    is_over = row.goal is not None and row.ratio > row.goal
    goal = "" if row.goal is None else f"{row.goal:g}"
    text = f"{_figures(row)}{row.ratio:8.2f}{goal:>6}  {row.against} ({row.baseline:.2f} {row.unit})"
    return Line(text + ("  OVER" if is_over else ""), is_over)


def gain_line(row: Result, old: Result | None, least: float, least_at_p95: float | None) -> Line:
    if old is None:
        return Line(f"{_figures(row)}{'new':>9}", is_missed=False)
    gain, gain_at_p95 = old.median / row.median, old.p95 / row.p95
    if row.unit != "ms":
        # Memory has no goal of a gain. It keeps that of its own baseline.
        is_missed, goal = ratio_line(row).is_missed, f"at most {row.goal:g} of {row.against}: {row.ratio:.2f}"
    elif least_at_p95 is None:
        is_missed, goal = gain < least, f"{least:g}"
    else:
        is_missed, goal = gain < least or gain_at_p95 < least_at_p95, f"{least:g} and {least_at_p95:g}"
    text = f"{_figures(row)}{old.median:9.2f}{old.p95:9.2f}{gain:7.2f}{gain_at_p95:7.2f}  {goal}"
    return Line(text + ("  MISSED" if is_missed else ""), is_missed)


def _figures(row: Result) -> str:
    return f"{row.work:72}{row.median:9.2f} {row.unit:2}{row.p95:9.2f} {row.unit:2}"
