"""Each metric's counts, for each sentence and for each error type."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from errant.commands import compare_m2

from korrektur.evaluation.gold import Gold
from korrektur.evaluation.inputs import SentenceFile
from korrektur.evaluation.m2 import Block
from korrektur.evaluation.maxmatch import match_sentences
from korrektur.evaluation.scores import Counts


class Result(NamedTuple):
    sentences: list[Counts]
    types: dict[str, Counts]

    @property
    def total(self) -> Counts:
        return sum(self.sentences, Counts())


Results = dict[str, Result]
"""By what is measured. The first is the metric's headline."""


def headline(results: Results) -> Result:
    return next(iter(results.values()))


def errant(gold: Gold, output: SentenceFile) -> Results:
    blocks = gold.blocks_of(output)
    return {
        "correction": _compare(blocks, gold.blocks),
        "span detection": _compare(blocks, gold.blocks, spans=True),
        "token detection": _compare(blocks, gold.blocks, tokens=True),
    }


def maxmatch(gold: Gold, output: SentenceFile) -> Results:
    return {"correction": Result(list(match_sentences(gold.blocks, gold.words_of(output))), {})}


def askeval(gold: Gold, output: SentenceFile) -> Results:
    """Jentoft's (2023) score for whole sentences with one error, by the corpus's code for that error."""
    sentences = [
        Counts(
            true_positives=int(words != source and words in targets),
            false_positives=int(words != source and words not in targets),
            false_negatives=int(words == source and words not in targets),
        )
        for source, targets, words in zip(gold.sources, gold.targets, gold.words_of(output), strict=True)
    ]
    types: dict[str, Counts] = defaultdict(Counts)
    for code, counts in zip(gold.codes, sentences, strict=False):
        types[code] += counts
    return {"sentences": Result(sentences, {code: counts for code, counts in types.items() if code})}


def _compare(found: Sequence[Block], wanted: Sequence[Block], *, spans: bool = False, tokens: bool = False) -> Result:
    """With `errant_compare`'s own functions, so that the two cannot differ."""
    options = Namespace(ds=spans, dt=tokens, cse=False, single=False, multi=False, filt=[], beta=0.5, verbose=False)
    sentences, total = [], {"tp": 0, "fp": 0, "fn": 0}
    types: dict[str, Counts] = defaultdict(Counts)
    for number, pair in enumerate(zip(found, wanted, strict=True)):
        sides = (compare_m2.process_edits(_rows(block), options) for block in pair)
        counts, by_type = compare_m2.evaluate_edits(*sides, total, number, "", options)
        total = {name: total[name] + counts[name] for name in total}
        sentences.append(Counts(counts["tp"], counts["fp"], counts["fn"]))
        for error_type, own in by_type.items():
            types[error_type] += Counts(*own)
    return Result(sentences, dict(types))


def _rows(block: Block) -> list[tuple[int, int, str, str, str]]:
    return [
        row
        for name, annotations in block.annotators.items()
        for row in [(it.start, it.end, it.type, it.replacement, name) for it, _ in annotations]
        or [(-1, -1, "noop", "", name)]
    ]
