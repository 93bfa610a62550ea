"""What `evaluate` found, as a table or as JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, astuple, dataclass, field

from korrektur.cli.terminal import as_json, printable
from korrektur.evaluation.metrics import Results, headline
from korrektur.evaluation.scores import Counts
from korrektur.evaluation.significance import RESAMPLES, Difference
from korrektur.evaluation.writers import Tally, WritersScores


@dataclass
class ScoreReport:
    metric: str
    pipeline: str = ""
    by_type: bool = False
    results: Results = field(default_factory=dict)
    curve: dict[float, Counts] = field(default_factory=dict)
    baseline: tuple[Counts, Difference] | None = None
    writers: WritersScores | None = None

    def as_json(self) -> str:
        report = (_scores(headline(self.results).total) if self.results else {}) | {"metric": self.metric}
        report |= {"pipeline": self.pipeline} if self.results else {}
        report |= {"writers": _writers_json(self.writers)} if self.writers else {}
        for name, result in self.results.items():
            types = {key: _scores(counts) for key, counts in sorted(result.types.items())}
            report[name.replace(" ", "_")] = _scores(result.total) | ({"types": types} if self.by_type else {})
        if self.curve:
            report["curve"] = [{"strictness": level} | _scores(counts) for level, counts in self.curve.items()]
        if self.baseline:
            counts, (difference, low, high, p) = self.baseline
            interval = [_percent(low), _percent(high)]
            report["baseline"] = _scores(counts) | {"difference": _percent(difference), "interval": interval, "p": p}
        return as_json(report)

    def as_text(self) -> str:
        rows = [(name, result.total) for name, result in self.results.items()]
        rows += [("baseline", self.baseline[0])] if self.baseline else []
        tables = [_table("", rows)] if rows else []
        if self.by_type:
            tables += (_table(name, sorted(it.types.items())) for name, it in self.results.items() if it.types)
        if self.curve:
            tables.append(_table("strictness", ((f"{level:g}", counts) for level, counts in self.curve.items())))
        tables += [_writers_table(self.writers)] if self.writers else []
        parts = ["\n".join(table) for table in tables]
        if self.baseline:
            *shares, p = self.baseline[1]
            difference, low, high = (f"{100 * share:+.2f}" for share in shares)
            parts.append(
                f"F0.5 is {difference} against the baseline. "
                f"95% interval {low} to {high}, p = {p:.2g} (paired bootstrap, {RESAMPLES:,} resamples)."
            )
        return "\n\n".join(parts)


def _percent(share: float) -> float:
    return round(100 * share, 2)


def _scores(counts: Counts) -> dict[str, object]:
    shares = {"precision": counts.precision, "recall": counts.recall, "f0.5": counts.f05}
    return asdict(counts) | {name: _percent(share) for name, share in shares.items()}


def _shares(tally: Tally) -> dict[str, float]:
    return {
        "marked_percent": _percent(tally.marked / tally.pairs),
        "fixed_percent": _percent(tally.fixed / tally.pairs),
    }


def _writers_json(scores: WritersScores) -> dict[str, object]:
    kinds = {kind: asdict(tally) | _shares(tally) for kind, tally in sorted(scores.kinds.items())}
    found = {"warnings": scores.warnings, "notes": scores.notes}
    rates = {f"{name}_per_1000_words": round(scores.per_1000_words(count), 2) for name, count in found.items()}
    return asdict(scores.total) | _shares(scores.total) | {"words": scores.words} | found | rates | {"kinds": kinds}


def _writers_table(scores: WritersScores) -> Iterator[str]:
    yield _line(("Pairs", "Marked", "Fixed", "Marked%", "Fixed%"), "")
    for kind, tally in [("all", scores.total), *sorted(scores.kinds.items())]:
        yield _line((*astuple(tally), *(f"{share:.1f}" for share in _shares(tally).values())), kind)
    warnings, notes = map(scores.per_1000_words, (scores.warnings, scores.notes))
    yield f"In 1,000 corrected words: {warnings:.1f} warnings and {notes:.1f} notes."


def _table(heading: str, rows: Iterable[tuple[str, Counts]]) -> Iterator[str]:
    yield _line(("TP", "FP", "FN", "P", "R", "F0.5"), heading)
    for label, counts in rows:
        shares = (f"{100 * share:.2f}" for share in (counts.precision, counts.recall, counts.f05))
        yield _line((*astuple(counts), *shares), label)


def _line(cells: Iterable[object], label: str) -> str:
    return ("".join(f"{cell:>8}" for cell in cells) + f"  {printable(label)}").rstrip()
