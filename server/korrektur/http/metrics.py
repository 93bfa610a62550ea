"""What Prometheus is told. No label holds anything that a client chose."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
_JOBS = (1, 2, 4, 8, 16, 32, 64)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.responses = Counter("korrektur_responses", "Responses, by status.", ["status"], registry=registry)
        self.seconds = Histogram(
            "korrektur_check_seconds", "A check's time, in the queue too.", buckets=_SECONDS, registry=registry
        )
        self.queue = Gauge("korrektur_queue", "Checks that are waiting or under way.", registry=registry)
        self._sentences = Counter("korrektur_sentences", "Sentences that were not in the cache.", registry=registry)
        self._sharing = Histogram(
            "korrektur_batch_checks", "The checks that share a batch.", buckets=_JOBS, registry=registry
        )

    def count_batch(self, jobs: int, sentences: int) -> None:
        self._sharing.observe(jobs)
        self._sentences.inc(sentences)
