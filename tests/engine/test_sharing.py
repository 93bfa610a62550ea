import pytest

from korrektur.engine.engine import Engine
from korrektur.engine.shared_jobs import SentencesJob, TextJob
from korrektur.engine.sharing import SharedScheduler
from korrektur.markup.plain import read_plain
from korrektur.progress import silent
from korrektur.settings import Settings

SETTINGS = Settings(language="nb", commercial=True)  # it is the quickest


def job(name, sentences, read=read_plain):
    return TextJob(" ".join(f"{name} har desverre {it} bøker." for it in range(2, sentences + 2)), read, SETTINGS)


@pytest.fixture(scope="module")
def engine():
    return Engine(SETTINGS, silent)


def test_jobs_share_a_batch_and_get_what_they_would_alone(engine):
    batches, jobs = [], [job("Kari", 2), job("Ola", 3), SentencesJob("nb", ["Han er desverre syk."])]
    SharedScheduler(engine, lambda *counts: batches.append(counts)).submit(*jobs)
    first, second, (candidates,) = (it.result.result(300) for it in jobs)
    assert batches == [(3, 6)]
    assert first.findings == engine.check("Kari har desverre 2 bøker. Kari har desverre 3 bøker.", read_plain) != []
    assert len(second.findings) == 3
    assert "dessverre" in {it.edit.replacement for it in candidates}


def test_long_texts_do_not_starve_a_short_one_nor_short_ones_a_long(engine):
    long_ones, short_ones, waits = [job("Anne", 120), job("Per", 120)], [], []

    def crowd(*_):
        """At every batch, more short texts arrive than a batch can hold."""
        waits.extend(not it.result.done() for it in short_ones[:1])
        if not all(it.result.done() for it in long_ones):
            short_ones.extend(new := [job(f"Elev {len(short_ones)}", 2), job(f"Gjest {len(short_ones)}", 40)])
            scheduler.submit(*new)

    scheduler = SharedScheduler(engine, crowd)
    scheduler.submit(*long_ones)
    assert [len(it.result.result(300).findings) for it in long_ones] == [120, 120]
    assert sum(waits) == 1
    for it in short_ones:
        it.result.cancel()


def test_a_job_that_fails_takes_no_other_with_it(engine):
    def panic(source):
        raise BaseException

    jobs = [job("Liv", 1, panic), job("Nils", 1)]
    SharedScheduler(engine, lambda *_: None).submit(*jobs)
    assert isinstance(jobs[0].result.exception(300), RuntimeError)
    assert jobs[1].result.result(300).findings
