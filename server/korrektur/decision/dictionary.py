"""The writer's own words. They are never changed, in any inflection, and they are offered as fixes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from korrektur.decision.sentence import Sentence
from korrektur.edits import Candidate, Edit
from korrektur.words.tokens import match_case, plain

_CACHED_WORDS = 5000
_SHORTEST_WORD, _LETTERS_FOR_TWO_SLIPS = 4, 9
_MOST_SUGGESTIONS = 2
# A slip in a word that the writer has added is likely, but a name one letter from another may well be meant.
_SLIP_CONFIDENCE, _OTHER_CONFIDENCE = 0.8, 0.2


class Dictionary:
    def __init__(self, words: Iterable[str] = ()) -> None:
        self.words = frozenset(words)
        self._near = lru_cache(_CACHED_WORDS)(self._find_near)

    def is_changed_by(self, edit: Edit, sentence: Sentence) -> bool:
        return bool(self.words) and any(self._covers(word, sentence) for word in sentence.changed_words(edit))

    def with_suggestions(self, candidates: Sequence[Candidate], sentence: Sentence) -> Sequence[Candidate]:
        """The speller has a candidate for every unlisted word, if only one that changes nothing."""
        if not self.words:
            return candidates
        spans = {(it.edit.start, it.edit.end): it.is_suspect for it in candidates if it.edit.type == "R:SPELL"}
        found = {(it.edit.start, it.edit.end, it.edit.replacement): it for it in candidates}
        for (start, end), is_suspect in spans.items():
            word = plain(sentence.text[start:end])
            if sentence.language.lexicon.accepts(word) or self._covers(word, sentence):
                continue
            for rank, (near, slips) in enumerate(self._near(word.lower())):
                edit = Edit(start, end, match_case(near, word), type="R:SPELL")
                other = found.get(key := (start, end, edit.replacement), Candidate(edit))
                confidence = _SLIP_CONFIDENCE if is_suspect and slips == 1 and not rank else _OTHER_CONFIDENCE
                found[key] = replace(other, confidence=max(confidence, other.confidence), is_suspect=True)
                found[key].systems += ("dictionary",)
        return list(found.values())

    def _covers(self, word: str, sentence: Sentence) -> bool:
        """An entry in small letters also covers the word with capitals."""
        lexicon = sentence.language.lexicon
        unlisted = [part for part in word.split("-") if not lexicon.accepts(part)]
        if not unlisted:  # "run" in the dictionary says nothing about "runs"
            return not self.words.isdisjoint([word, word.lower()])
        return any(
            all(any({stem, stem.lower()} & self.words for stem in sentence.language.stems(part)) for part in parts)
            for parts in ([word], unlisted)
        )

    def _find_near(self, word: str) -> list[tuple[str, int]]:
        slips = (len(word) >= _SHORTEST_WORD) + (len(word) >= _LETTERS_FOR_TWO_SLIPS)
        near = process.extract(word, self._lowered, scorer=OSA.distance, score_cutoff=slips, limit=_MOST_SUGGESTIONS)
        return [(entry, int(distance)) for _, distance, entry in near]

    @cached_property
    def _lowered(self) -> dict[str, str]:
        return {word: word.lower() for word in sorted(self.words)}
