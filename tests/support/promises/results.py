"""A rolled or typed result is never dropped or changed unasked."""

from hexbattle.document.job import Job
from tests.support.promises import Promise


def _dice(job):
    return {**job.pending.answers, **{("typed", slot): n for slot, n in job.pending.amendments.items()}}


def _blow(job):
    strike = getattr(job.choices, "orders", None) and job.choices.orders.first
    return strike and (strike.weapon.id, strike.mode.name, strike.at, strike.defense, strike.retreat)


class ResultsStay(Promise):
    """Dice stay on the card or set aside until they are committed, typed over, taken back or discarded."""

    def __init__(self, gm, monkeypatch):
        super().__init__(gm, monkeypatch)
        self.asked, self.chosen, self.held = set(), set(), {}
        rethink = Job.rethink
        monkeypatch.setattr(Job, "rethink", lambda job: (self.chosen.add(job), rethink(job)))

    def watch(self, window):
        card = self.card = window.dock("card").content
        flow, newest = card.flow, []
        self.on_card = flow.job

        def follow():
            # The buttons have done their work by the time these slots hear of the click.
            self.on_card = flow.job or self.on_card
            newest[:] = [*newest[-1:], flow.aside[-1] if flow.aside else None]

        def typed():
            self.asked.add(flow.job)

        follow()
        flow.changed.connect(follow)
        card.dice.edited.connect(typed)
        for signal in (card.close_button.clicked, card.back.clicked, window.action("attack.back").triggered):
            signal.connect(lambda: self.asked.add(self.on_card))
        card.aside.discard.clicked.connect(lambda: self.asked.add(newest[0]))
        window.session.changed.connect(self._note_commit)

    def before_step(self):
        flow = self.card.flow
        self.asked, self.chosen = set(), set()
        self.held = {job: (_dice(job), _blow(job)) for job in (flow.job, *flow.aside) if job and _dice(job)}
        if self.card.dice.is_edited:
            self.asked.add(flow.job)  # What was typed in the last step is taken in this one.

    def after_step(self):
        flow = self.card.flow
        if "kill and restart" in self.gm.last_step:
            return
        assert self.card.aside.isHidden() == (not flow.aside)
        for job, (dice, blow) in self.held.items():
            if job in self.asked:
                continue
            assert job is flow.job or job in flow.aside, f"{dice} was dropped by {self.gm.last_step}"
            assert dice.items() <= _dice(job).items(), f"{dice} was changed by {self.gm.last_step}"
            if job not in self.chosen and not job.lost:
                assert _blow(job) == blow, f"the blow was changed by {self.gm.last_step}"

    def _note_commit(self, update):
        for job in self.held:
            result = job.pending.change
            if update.change and result and update.change.battle.figures == result.battle.figures:
                self.asked.add(job)
