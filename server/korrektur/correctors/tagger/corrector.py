"""Applies the tagger in passes, since one correction often shows the next."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from korrektur.correctors.protocol import Option, Proposal, to_proposal
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.decoding import Decoder
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import apply_edits, compose
from korrektur.runtime.manifests import GateManifest, TaggerManifest
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import tokenize

_WINDOW_TOKENS = 80  # at six subwords each, these still fit the encoder's 512 positions
_CONTEXT_TOKENS = 15


class _Window(NamedTuple):
    sentence: int
    read: slice
    trusted: range  # the tokens that have enough context on both sides


class Tagger:
    def __init__(
        self,
        manifest: TaggerManifest,
        model: TaggerModel,
        lexicon: Lexicon,
        speller: Speller,
        gate: GateManifest | None = None,
    ) -> None:
        self._least_doubts = gate.exits if gate else {}
        self._passes = manifest.passes
        self._model = model
        self._lexicon = lexicon
        self._decoder = Decoder(manifest, lexicon, speller)

    def propose(self, sentences: Sequence[str]) -> list[Proposal]:
        proposals = [Proposal([], []) for _ in sentences]
        changing = list(range(len(sentences)))
        for number in range(self._passes):
            texts = [apply_edits(sentences[index], proposals[index].edits) for index in changing]
            found = self._one_pass(texts, {} if number else self._least_doubts)
            for index, new in zip(changing, found, strict=True):
                proposals[index] = _followed_by(sentences[index], proposals[index], new)
            changing = [index for index, new in zip(changing, found, strict=True) if new.edits]
        return proposals

    def _one_pass(self, sentences: list[str], least_doubts: Mapping[int, float]) -> list[Proposal]:
        tokens = [tokenize(sentence) for sentence in sentences]
        windows = [window for index, row in enumerate(tokens) for window in _windows(index, len(row))]
        pieces = [tokens[window.sentence][window.read] for window in windows]
        options: list[list[Option]] = [[] for _ in sentences]
        for number, prediction in self._model.predict_doubted(pieces, least_doubts).items():
            window = windows[number]
            for change, is_made in self._decoder.options(pieces[number], prediction):
                start, end = change.start + window.read.start, change.end + window.read.start
                if start in window.trusted:
                    options[window.sentence].append(Option(change._replace(start=start, end=end), is_made))
        return [to_proposal(*arguments, self._lexicon) for arguments in zip(sentences, tokens, options, strict=True)]


def _followed_by(sentence: str, first: Proposal, second: Proposal) -> Proposal:
    """`second` is about the sentence as `first` left it. It knows better, except where that was changed."""
    kept = [doubt for doubt in first.doubts if any(map(doubt.touches, first.edits))]
    traced = [edit for doubt in second.doubts for edit in compose(sentence, first.edits, [doubt])]
    doubts = kept + [edit for edit in traced if not any(map(edit.touches, first.edits))]
    return Proposal(compose(sentence, first.edits, second.edits), doubts)


def _windows(sentence: int, length: int) -> Iterator[_Window]:
    trusted_start = 0
    while trusted_start < length:
        start = max(0, min(trusted_start - _CONTEXT_TOKENS, length - _WINDOW_TOKENS))
        end = min(length, start + _WINDOW_TOKENS)
        trusted_end = end + 1 if end == length else end - _CONTEXT_TOKENS
        yield _Window(sentence, slice(start, end), range(trusted_start, trusted_end))
        trusted_start = trusted_end
