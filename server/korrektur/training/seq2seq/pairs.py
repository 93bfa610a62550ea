"""Reads a user's own training files, and derives the thesis's data regimes from them."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from korrektur.edits import Edit, apply_edits
from korrektur.errors import KorrekturError
from korrektur.evaluation.m2 import corrected_words, read_m2
from korrektur.languages.sentences import SentenceSplitter
from korrektur.training.corpora import Pair, read_lines, read_pairs
from korrektur.training.seq2seq.recipe import Regime
from korrektur.words.differences import differences, span_between
from korrektur.words.spacing import detokenize
from korrektur.words.tokens import tokenize

_WITH_CORRECTIONS = {".tsv", ".m2", ".json"}


class Sentence(NamedTuple):
    pair: Pair
    one_error_sources: list[str] | None  # where the file says which edits are which

    def expanded(self) -> list[Pair]:
        """A pair for each error, with the others corrected. A sentence with one error or none stays as it is."""
        sources = list(_one_error_sources(self.pair)) if self.one_error_sources is None else self.one_error_sources
        return [Pair(source, self.pair.target) for source in sources] if sources[1:] else [self.pair]


def read_sentences(paths: Sequence[Path], targets: Sequence[Path], splitter: SentenceSplitter) -> list[Sentence]:
    """Each file that is plain lines takes the next of `targets` as its corrections."""
    plain = [path for path in paths if _WITH_CORRECTIONS.isdisjoint(path.suffixes)]
    if len(plain) != len(targets):
        raise KorrekturError(
            f"{(plain or targets)[-1]}: plain sentences need one file of targets each; .tsv and .m2 take none"
        )
    parallel = iter(targets)
    sentences: list[Sentence] = []
    for path in paths:
        if ".m2" in path.suffixes:
            sentences += _read_m2(path)
        else:
            pairs = _read_parallel(path, next(parallel)) if path in plain else read_pairs(path, splitter)
            sentences += (Sentence(Pair(*map(_composed, pair)), None) for pair in pairs)
    return sentences


def in_regime(sentences: Sequence[Sentence], regime: Regime) -> list[Pair]:
    raw = [sentence.pair for sentence in sentences] if regime != "expanded" else []
    return raw + ([pair for sentence in sentences for pair in sentence.expanded()] if regime != "raw" else [])


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _read_parallel(source: Path, target: Path) -> list[Pair]:
    sources, targets = list(read_lines(source)), list(read_lines(target))
    if len(sources) != len(targets):
        raise KorrekturError(f"{target}: {len(targets)} lines, but {source} has {len(sources)}")
    return list(map(Pair, sources, targets))


def _read_m2(path: Path) -> Iterator[Sentence]:
    """The first annotator's corrections, with punctuation attached as an editor has it."""
    for block in read_m2(map(_composed, read_lines(path)), path):
        words, edits = block.words, block.edits
        singles = [_m2_text(words, [other for other in edits if other is not edit]) for edit in edits]
        yield Sentence(Pair(_m2_text(words, []), _m2_text(words, edits)), singles)


def _m2_text(words: list[str], edits: list[Edit]) -> str:
    return detokenize(corrected_words(words, edits)).text


def _one_error_sources(pair: Pair) -> Iterator[str]:
    old, new = map(tokenize, pair)

    for block in differences([token.text for token in old], [token.text for token in new]):
        error = pair.source[slice(*span_between(old, pair.source, block.old))]
        yield apply_edits(pair.target, [Edit(*span_between(new, pair.target, block.new), error)])
