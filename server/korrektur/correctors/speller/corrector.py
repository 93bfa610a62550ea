"""Proposes fixes for the words that are not plainly right, and says which of them deserve a note."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from korrektur.correctors.speller.calibration import Calibration
from korrektur.correctors.speller.features import Features, FixEvidence, features
from korrektur.correctors.speller.occurrences import Context, Occurrence, in_sentence, in_word, normalized
from korrektur.correctors.speller.suggestions import Suggester, Suggestion
from korrektur.correctors.speller.vocabulary import CACHED_WORDS, Vocabulary
from korrektur.edits import Candidate, Edit
from korrektur.runtime.manifests import SpellerManifest
from korrektur.words.lexicon import Lexicon
from korrektur.words.slips import SlipModel
from korrektur.words.tokens import Kind, Token, match_case, tokenize

_MOST_CANDIDATES = 5
_LEAST_CONFIDENCE = 0.01
_COMMON_LOAN_ZIPF = 3.0
_WORTH_PARSING = 0.1  # for its type
_LONGEST_ABBREVIATION = 4
_ODDS_FROM_A_TAGGER = 10
"""How much likelier a slip is once a tagger has asked for a word's suggestions."""


class _Assessment(NamedTuple):
    occurrence: Occurrence
    features: Features
    slip_chance: float
    is_suspect: bool


class Speller:
    def __init__(self, manifest: SpellerManifest, lexicon: Lexicon, loans: Lexicon | None) -> None:
        """`loans` is the lexicon of the language that the manifest borrows from."""
        self._note_threshold = manifest.note_threshold
        self._vocabulary = Vocabulary(manifest, lexicon, loans)
        self._suggester = Suggester(self._vocabulary, SlipModel.load(manifest.folder))
        self._calibration = Calibration.load(manifest.evidence_folder)
        self._assessment = lru_cache(CACHED_WORDS)(self._assess)

    def propose(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        """Each sentence's candidates in text order, and a word's best first."""
        return [
            [
                candidate
                for token, occurrences in in_sentence(sentence, self._vocabulary)
                for candidate in self._candidates(token, self._worst(occurrences))
            ]
            for sentence in sentences
        ]

    def describe(self, sentence: str, edit: Edit) -> dict[str, float]:
        return {f"word: {name}": it for name, it in self.describe_word(sentence[edit.start : edit.end]).items()}

    def describe_word(self, word: str) -> dict[str, float]:
        """The evidence about a word out of context. There is none for one that is plainly right, or for a phrase."""
        found = self._alone(word) if [token.kind for token in tokenize(word)] == [Kind.WORD] else None
        if not found:
            return {}
        part = found.occurrence.part
        case = {"capitalized": part[0].isupper(), "inner_capitals": not part[1:].islower()}
        evidence = self._vocabulary.evidence(part.lower())._asdict()
        return _numbers({"unlisted": True, "slip_chance_alone": found.slip_chance, **evidence, **case})

    def suggest(self, word: str) -> list[Suggestion]:
        """Words that a lower-case word may be a misspelling of, the likeliest first."""
        if not (found := self._alone(word)):
            return []
        before, _, after, _ = found.occurrence
        return [item._replace(word=before + item.word + after) for item in found.features.suggestions]

    def weight_as_written(self, word: str) -> float:
        """How likely it is that the writer meant an unlisted word, on the scale of its suggestions' weights."""
        found = self._alone(word)
        total = sum(item.weight for item in self.suggest(word.lower()))
        if not found or not total:
            return 1.0
        return total * (1 - found.slip_chance) / found.slip_chance / _ODDS_FROM_A_TAGGER

    def _alone(self, word: str) -> _Assessment | None:
        occurrences = in_word(normalized(word), self._vocabulary, Context(capital_anyway=True))
        return self._worst(occurrences) if occurrences else None

    def _worst(self, occurrences: list[Occurrence]) -> _Assessment:
        return max(map(self._assessment, occurrences), key=lambda found: (found.is_suspect, found.slip_chance))

    def _assess(self, occurrence: Occurrence) -> _Assessment:
        found = features(occurrence, self._vocabulary, self._suggester)
        [chance] = self._calibration.slip.chances([found.of_word])
        return _Assessment(occurrence, found, chance, self._is_suspect(occurrence, chance))

    def _is_suspect(self, occurrence: Occurrence, slip_chance: float) -> bool:
        """A likely slip is, and so is a word that nothing accounts for, unless it may be a name."""
        word, context = self._vocabulary.evidence(occurrence.part.lower()), occurrence.context
        if word.is_term or word.loan_zipf >= _COMMON_LOAN_ZIPF:
            return slip_chance >= 0.5
        is_sayable = not word.has_no_vowel or word.length <= _LONGEST_ABBREVIATION
        may_be_name = context.capitals_of_acronym or (
            is_sayable and (context.capital_of_name or context.capital_anyway)
        )
        return slip_chance >= self._note_threshold or not (
            word.is_accounted_for or may_be_name or self._vocabulary.is_coined(occurrence.part.lower())
        )

    def _candidates(self, token: Token, found: _Assessment) -> list[Candidate]:
        before, part, after, context = found.occurrence
        chances = self._calibration.fix.chances(found.features.of_fixes)
        scale = found.slip_chance / max(sum(chances), 1)

        def candidate(replacement: str, confidence: float, fix: FixEvidence) -> Candidate:
            evidence = _numbers({"slip_chance": found.slip_chance, **fix._asdict(), **context._asdict()})
            edit = Edit(token.start, token.end, replacement, confidence, "R:SPELL" * (confidence < _WORTH_PARSING))
            return Candidate(edit, confidence, evidence, is_suspect=found.is_suspect)

        candidates: dict[str, Candidate] = {}
        ranked = zip(chances, found.features.suggestions, found.features.fixes, strict=True)
        for chance, suggestion, fix in sorted(ranked, key=lambda item: -item[0]):
            replacement = before + match_case(suggestion.word, part) + after
            if "’" in token.text:
                replacement = replacement.replace("'", "’")
            if found.is_suspect or scale * chance >= _LEAST_CONFIDENCE:
                candidates.setdefault(replacement, candidate(replacement, scale * chance, fix))
        if not candidates:
            return [candidate(token.text, 0.0, FixEvidence())]
        return list(candidates.values())[:_MOST_CANDIDATES]


def _numbers(evidence: dict[str, float]) -> dict[str, float]:
    """What is absent or false is left out, so that the rest reads well."""
    return {name: round(float(value), 4) for name, value in evidence.items() if value}
