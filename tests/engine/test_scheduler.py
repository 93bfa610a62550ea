import queue

from korrektur.decision.preferences import Preferences
from korrektur.engine.configuration import Configuration
from korrektur.engine.jobs import Job, Snapshot
from korrektur.engine.scheduler import Scheduler
from korrektur.progress import silent
from korrektur.settings import Settings


def test_checking_goes_on_after_a_report_that_raises():
    outcomes = queue.Queue()

    def report(outcome):
        outcomes.put(outcome)
        if outcome.snapshot.key == ("client", 1):
            raise RuntimeError

    scheduler, configuration = Scheduler(report, silent), Configuration(Settings(), Preferences())
    scheduler.submit(Job(Snapshot(("client", 1), ""), configuration))
    assert outcomes.get(timeout=300).error is None
    assert "an internal error (RuntimeError)" in outcomes.get(timeout=300).error
    scheduler.submit(Job(Snapshot(("client", 2), ""), configuration))
    outcome = outcomes.get(timeout=300)
    assert (outcome.snapshot.key, outcome.is_final, outcome.error) == (("client", 2), True, None)
