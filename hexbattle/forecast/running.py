"""Playing a forecast's fights in other processes, a few at a time, so that answers come as they are found."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.synchronize import Event
from types import TracebackType

from hexbattle.forecast.fights import Ending, Trial
from hexbattle.messages import Msg, Problem

MOST_JOBS = 61  # Windows can wait for no more processes at once.
_BATCH_SECONDS = 0.2
_MOST_IN_A_BATCH = 200


def usual_jobs() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MOST_JOBS)


def in_this_process(trial: Trial, fights: int) -> Iterator[list[Ending]]:
    return ([trial.ending(number)] for number in range(fights))


class Run:
    """A forecast under way. Ask `collect` for its endings until `is_done`, and `cancel` it in any case."""

    def __init__(self, trial: Trial, fights: int, jobs: int) -> None:
        self._fights, self._jobs = fights, max(1, min(jobs, fights, MOST_JOBS))
        self._sent, self._batch = 0, 1
        # A forked copy of a window would share its connection to the screen, and Windows has no fork.
        context = multiprocessing.get_context("spawn")
        self._is_cancelled = context.Event()
        self._pool = ProcessPoolExecutor(self._jobs, context, _set_up, (trial, self._is_cancelled))
        self._waiting: set[Future[tuple[list[Ending], float]]] = set()
        self._send()

    @property
    def is_done(self) -> bool:
        return not self._waiting

    def collect(self, seconds: float | None = 0) -> list[Ending]:
        """Those that have ended since it was last asked. It waits so long for the first; None is for ever."""
        done, self._waiting = wait(self._waiting, seconds, FIRST_COMPLETED)
        found: list[Ending] = []
        try:
            for future in done:
                endings, spent = future.result()
                found += endings
                self._batch = max(1, min(_MOST_IN_A_BATCH, int(_BATCH_SECONDS * len(endings) / spent)))
            self._send()
        except BrokenProcessPool:
            raise Problem(Msg("The forecast stopped: one of its processes was ended.")) from None
        return found

    def cancel(self) -> None:
        """Returns at once. Each process ends with the fight that it is playing."""
        self._is_cancelled.set()
        self._waiting, self._sent = set(), self._fights
        self._pool.shutdown(wait=False, cancel_futures=True)

    def __enter__(self) -> "Run":
        return self

    def __iter__(self) -> Iterator[list[Ending]]:
        while not self.is_done:
            yield self.collect(None)

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self._is_cancelled.set()
        self._pool.shutdown(cancel_futures=True)

    def _send(self) -> None:
        """Each process has its next batch waiting. The last batches are small, so that all end together."""
        while self._sent < self._fights and len(self._waiting) < 3 * self._jobs:
            size = min(self._batch, max(1, (self._fights - self._sent) // (4 * self._jobs)))
            self._waiting.add(self._pool.submit(_play, range(self._sent, self._sent + size)))
            self._sent += size


_work: list[tuple[Trial, Event]] = []  # of this process, if it is one of a pool


def _set_up(trial: Trial, is_cancelled: Event) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that asked.
    _work.append((trial, is_cancelled))
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(2)  # The window must stay quick.
    gc.freeze()


def _end_with_the_parent() -> None:
    """A window that is killed has no time to cancel."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _play(numbers: range) -> tuple[list[Ending], float]:
    (trial, is_cancelled), start = _work[0], time.perf_counter()
    endings = [trial.ending(number) for number in numbers if not is_cancelled.is_set()]
    return endings, max(1e-6, time.perf_counter() - start)
