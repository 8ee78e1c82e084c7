"""A forecast for tests that only pass by it."""

from hexbattle.ui.forecast import window
from hexbattle.ui.forecast.inquiry import Inquiry


class InstantInquiry(Inquiry):
    """One round of one fight, played at once and with no process, so that a seeded test repeats."""

    def __init__(self, trial, fights, jobs):
        super().__init__(trial._replace(seed=1, rounds=1), 1, jobs)
        self.tally.add([self.trial.ending(0)])

    def _work(self, jobs):
        pass


def make_forecasts_instant(monkeypatch):
    monkeypatch.setattr(window, "Inquiry", InstantInquiry)
