"""Playing a forecast's fights in other processes, a few at a time, so that answers come as they are found."""

import atexit
import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache
from multiprocessing.synchronize import Event
from types import TracebackType

from hexbattle.forecast.fights import CancelledError, Ending, Trial, bare
from hexbattle.messages import Msg, Problem

MOST_JOBS = 61  # Windows can wait for no more processes at once.
_BATCH_SECONDS = 0.2
_MOST_IN_A_BATCH = 200


def usual_jobs() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MOST_JOBS)


def in_this_process(trial: Trial, fights: int) -> Iterator[list[Ending]]:
    _collect_seldom()
    return ([trial.ending(number)] for number in range(fights))


class Run:
    """A forecast under way. Inside `with`, it gives batches of endings; leaving ends its processes."""

    def __init__(self, trial: Trial, fights: int, jobs: int) -> None:
        self._fights, self._jobs = fights, max(1, min(jobs, fights, MOST_JOBS))
        self._sent, self._batch = 0, 1
        # A forked copy of a window would share its connection to the screen, and Windows has no fork.
        context = multiprocessing.get_context("spawn")
        self._is_cancelled = context.Event()
        self._pool = ProcessPoolExecutor(self._jobs, context, _set_up, (self._is_cancelled,))
        # It goes with each batch. Given at a process's start, it would hold up the start of the next.
        self._packed = pickle.dumps(trial._replace(battle=bare(trial.battle)))
        self._waiting: set[Future[tuple[list[Ending], float]]] = set()

    @property
    def is_done(self) -> bool:
        return not self._waiting and self._sent == self._fights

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

    def __enter__(self) -> "Run":
        return self

    def __iter__(self) -> Iterator[list[Ending]]:
        while not self.is_done:
            yield self.collect(None)

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        """Each process ends with the turn that it is playing."""
        self._is_cancelled.set()
        self._pool.shutdown(cancel_futures=True)

    def _send(self) -> None:
        """Each process has its next batch waiting. The last batches are small, so that all end together."""
        while self._sent < self._fights and len(self._waiting) < 3 * self._jobs:
            size = min(self._batch, max(1, (self._fights - self._sent) // (4 * self._jobs)))
            with _interrupts_held():
                self._waiting.add(
                    self._pool.submit(_play, self._packed, range(self._sent, self._sent + size))
                )
            self._sent += size


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process that is started inside does not hear Ctrl+C, which would break its imports noisily."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_cancelling: list[Event] = []  # of this process, if it is one of a pool


def _set_up(is_cancelled: Event) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that asked.
    _cancelling.append(is_cancelled)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(2)  # The window must stay quick.
    _collect_seldom()


def _collect_seldom() -> None:
    """Fights leave few cycles, and seeking them in all that is remembered took a tenth of the time."""
    gc.freeze()
    gc.set_threshold(1_000_000, 50, 100)
    atexit.register(gc.freeze)  # The last search, as Python ends, would take seconds.


def _end_with_the_parent() -> None:
    """A window that is killed has no time to cancel."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Trial:
    """Always the same objects, since the rules remember their work by identity."""
    trial: Trial = pickle.loads(packed)
    return trial


def _play(packed: bytes, numbers: range) -> tuple[list[Ending], float]:
    trial, start = _unpacked(packed), time.perf_counter()
    try:
        endings = [trial.ending(number, _cancelling[0].is_set) for number in numbers]
    except CancelledError:
        endings = []
    return endings, max(1e-6, time.perf_counter() - start)
