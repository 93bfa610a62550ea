"""Applies the tagger in passes, since one correction often shows the next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.decoding import Decoder
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import Edit, apply_edits, compose
from korrektur.runtime.manifests import TaggerManifest
from korrektur.words.changes import Change, to_edits
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import tokenize

_WINDOW_TOKENS = 80  # at six subwords each, these still fit the encoder's 512 positions
_CONTEXT_TOKENS = 15


class _Window(NamedTuple):
    sentence: int
    read: slice
    trusted: range  # the tokens that have enough context on both sides


class Tagger:
    def __init__(self, manifest: TaggerManifest, model: TaggerModel, lexicon: Lexicon, speller: Speller) -> None:
        self._passes = manifest.passes
        self._model = model
        self._lexicon = lexicon
        self._decoder = Decoder(manifest, lexicon, speller)

    def correct(self, sentences: Sequence[str]) -> list[list[Edit]]:
        edits: list[list[Edit]] = [[] for _ in sentences]
        changing = list(range(len(sentences)))
        for _ in range(self._passes):
            found = self._one_pass([apply_edits(sentences[index], edits[index]) for index in changing])
            for index, new in zip(changing, found, strict=True):
                edits[index] = compose(sentences[index], edits[index], new)
            changing = [index for index, new in zip(changing, found, strict=True) if new]
        return edits

    def _one_pass(self, sentences: list[str]) -> list[list[Edit]]:
        tokens = [tokenize(sentence) for sentence in sentences]
        windows = [window for index, row in enumerate(tokens) for window in _windows(index, len(row))]
        pieces = [tokens[window.sentence][window.read] for window in windows]
        changes: list[list[Change]] = [[] for _ in sentences]
        for window, piece, prediction in zip(windows, pieces, self._model.predict(pieces), strict=True):
            for change in self._decoder.changes(piece, prediction):
                start, end = change.start + window.read.start, change.end + window.read.start
                if start in window.trusted:
                    changes[window.sentence].append(change._replace(start=start, end=end))
        return [to_edits(*arguments, self._lexicon) for arguments in zip(sentences, tokens, changes, strict=True)]


def _windows(sentence: int, length: int) -> Iterator[_Window]:
    trusted_start = 0
    while trusted_start < length:
        start = max(0, min(trusted_start - _CONTEXT_TOKENS, length - _WINDOW_TOKENS))
        end = min(length, start + _WINDOW_TOKENS)
        trusted_end = end + 1 if end == length else end - _CONTEXT_TOKENS
        yield _Window(sentence, slice(start, end), range(trusted_start, trusted_end))
        trusted_start = trusted_end
