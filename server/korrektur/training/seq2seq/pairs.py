"""Reads a user's own training files, and derives the thesis's data regimes from them."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import regex

from korrektur.correctors.seq2seq.rewrites import differences
from korrektur.edits import Edit, apply_edits
from korrektur.errors import KorrekturError
from korrektur.languages.sentences import SentenceSplitter
from korrektur.training.corpora import Pair, read_lines, read_pairs
from korrektur.training.seq2seq.recipe import Regime
from korrektur.words.tokens import CLITIC, Token, tokenize

_WITH_CORRECTIONS = {".tsv", ".m2", ".json"}
_NO_CORRECTION = ("noop", "UNK")
_SPACE_THAT_TOKENIZING_ADDS = regex.compile(
    rf"""(?<=[(\[$£]) | (?=[.,;:!?%)\]]+(?: |$)|{CLITIC}\b)""", regex.IGNORECASE
)
_QUOTED = regex.compile(r'" ([^"]*) "')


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
    blocks: list[tuple[list[str], dict[str, list[Edit]]]] = []
    for number, line in enumerate(map(_composed, read_lines(path)), 1):
        try:
            if line.split()[:1] == ["S"]:
                blocks.append((line.split()[1:], {}))
            elif line.strip():
                span, kind, correction, *_, annotator = line.removeprefix("A ").strip().split("|||")
                (start, end), (words, annotators) = map(int, span.split()), blocks[-1]
                edits = annotators.setdefault(annotator, [])
                if kind not in _NO_CORRECTION:
                    if not 0 <= start <= end <= len(words):
                        raise KorrekturError(f"{path}: line {number} has an edit outside its sentence")
                    edits.append(Edit(start, end, correction.split("||")[0].replace("-NONE-", "")))
        except (ValueError, IndexError) as error:
            raise KorrekturError(f"{path}: line {number} is neither a sentence (S) nor an edit (A) of one") from error
    for words, annotators in blocks:
        edits = next(iter(annotators.values()), [])
        singles = [_m2_text(words, [other for other in edits if other is not edit]) for edit in edits]
        yield Sentence(Pair(_m2_text(words, []), _m2_text(words, edits)), singles)


def _m2_text(words: list[str], edits: list[Edit]) -> str:
    result = list(words)
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end))[::-1]:
        result[edit.start : edit.end] = edit.replacement.split()
    return _SPACE_THAT_TOKENIZING_ADDS.sub("", _QUOTED.sub(r'"\1"', " ".join(result)))


def _one_error_sources(pair: Pair) -> Iterator[str]:
    old, new = map(tokenize, pair)

    def between(tokens: list[Token], text: str, changed: slice) -> tuple[int, int]:
        """From the token before to the token after, so that spaces follow the words."""
        start = tokens[changed.start - 1].end if changed.start else 0
        return start, tokens[changed.stop].start if changed.stop < len(tokens) else len(text)

    for block in differences([token.text for token in old], [token.text for token in new]):
        error = pair.source[slice(*between(old, pair.source, block.old))]
        yield apply_edits(pair.target, [Edit(*between(new, pair.target, block.new), error)])
