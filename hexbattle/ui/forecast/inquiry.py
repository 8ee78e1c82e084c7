"""One forecast under way. A thread starts and ends its processes, since both take time."""

import threading
from queue import SimpleQueue

from hexbattle.forecast.fights import Ending, Trial
from hexbattle.forecast.running import Run
from hexbattle.forecast.tally import Tally
from hexbattle.messages import Msg, Problem

_PATIENCE = 0.1  # seconds between looks at whether it has been stopped


class Inquiry:
    """Only the window's thread touches the tally, in `gather`."""

    def __init__(self, trial: Trial, fights: int, jobs: int) -> None:
        self.trial, self.fights = trial, fights
        self.tally = Tally(trial.battle)
        self._found: SimpleQueue[list[Ending] | Exception] = SimpleQueue()
        self._is_stopped = threading.Event()
        threading.Thread(target=self._work, args=(jobs,), name="forecast").start()

    @property
    def is_complete(self) -> bool:
        return self.tally.fights == self.fights

    @property
    def is_running(self) -> bool:
        return not (self.is_complete or self._is_stopped.is_set())

    def gather(self) -> None:
        """Adds what has come in. It raises whatever has ended the work early."""
        while self.is_running and not self._found.empty():
            found = self._found.get()
            if isinstance(found, Exception):
                self.stop()
                raise found
            self.tally.add(found)

    def stop(self) -> None:
        """Returns at once, and keeps the tally so far."""
        self._is_stopped.set()

    def _work(self, jobs: int) -> None:
        try:
            with Run(self.trial, self.fights, jobs) as run:
                while not (run.is_done or self._is_stopped.is_set()):
                    self._found.put(run.collect(_PATIENCE))
        except OSError as error:
            reason = error.strerror or str(error)
            self._found.put(Problem(Msg("The forecast cannot start its processes: {reason}", reason=reason)))
        except Exception as error:
            self._found.put(error)
