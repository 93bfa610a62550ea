"""Applies the tagger in passes, since one correction often shows the next."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from korrektur.correctors.protocol import Option, made_edits, to_candidate, to_candidates
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.decoding import Decoder
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import Candidate, apply_edits, compose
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
        self._least_chances = gate.exits if gate else {}
        self._always_read = gate.always_read if gate else 0
        self._passes = manifest.passes
        self._model = model
        self._lexicon = lexicon
        self._decoder = Decoder(manifest, lexicon, speller)

    def propose(self, sentences: Sequence[str]) -> list[list[Candidate] | None]:
        found = self._one_pass(list(sentences), self._least_chances)
        changing = [index for index, candidates in enumerate(found) if made_edits(candidates)]
        for _ in range(self._passes - 1):
            texts = [apply_edits(sentences[index], made_edits(found[index])) for index in changing]
            further = dict(zip(changing, self._one_pass(texts, {}), strict=True))
            for index, new in further.items():
                found[index] = _followed_by(sentences[index], found[index] or [], new or [])
            changing = [index for index, new in further.items() if made_edits(new)]
        return found

    def _one_pass(self, sentences: list[str], least_chances: Mapping[int, float]) -> list[list[Candidate] | None]:
        tokens = [tokenize(sentence) for sentence in sentences]
        windows = [window for index, row in enumerate(tokens) for window in _windows(index, len(row))]
        pieces = [tokens[window.sentence][window.read] for window in windows]
        options: dict[int, list[Option]] = {}
        for number, prediction in self._model.predict_past_gate(pieces, least_chances, self._always_read).items():
            window = windows[number]
            own = options.setdefault(window.sentence, [])
            for change, is_made in self._decoder.options(pieces[number], prediction):
                start, end = change.start + window.read.start, change.end + window.read.start
                if start in window.trusted:
                    own.append((change._replace(start=start, end=end), is_made))
        return [
            to_candidates(sentence, tokens[index], options[index], self._lexicon) if index in options else None
            for index, sentence in enumerate(sentences)
        ]


def _followed_by(sentence: str, first: list[Candidate], second: list[Candidate]) -> list[Candidate]:
    """`second` is about the sentence as `first` left it. It knows better, except where that was changed."""
    made = made_edits(first)
    kept = [it.edit for it in first if not it.is_made and any(map(it.edit.touches, made))]
    traced = [edit for it in second if not it.is_made for edit in compose(sentence, made, [it.edit])]
    unmade = kept + [edit for edit in traced if not any(map(edit.touches, made))]
    return [to_candidate(edit, is_made=True) for edit in compose(sentence, made, made_edits(second))] + [
        to_candidate(edit, is_made=False) for edit in unmade
    ]


def _windows(sentence: int, length: int) -> Iterator[_Window]:
    trusted_start = 0
    while trusted_start < length:
        start = max(0, min(trusted_start - _CONTEXT_TOKENS, length - _WINDOW_TOKENS))
        end = min(length, start + _WINDOW_TOKENS)
        trusted_end = end + 1 if end == length else end - _CONTEXT_TOKENS
        yield _Window(sentence, slice(start, end), range(trusted_start, trusted_end))
        trusted_start = trusted_end
