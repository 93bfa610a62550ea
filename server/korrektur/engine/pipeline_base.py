"""What a document's check needs of a language's pipeline, wherever its models run."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from cachetools import LRUCache

from korrektur.correctors.rules.corrector import Rules
from korrektur.correctors.rules.pairs import unpaired_brackets, unpaired_quotes
from korrektur.decision.thresholds import LEAST_SHOWN, Thresholds
from korrektur.edits import Candidate, Span
from korrektur.engine.rules import load_rules
from korrektur.engine.wording import Wording
from korrektur.languages.language import Language
from korrektur.runtime.manifests import CorrectorManifest

_CACHED_SENTENCES = 100_000
_CACHED_PARAGRAPHS = 20_000


class Examined(NamedTuple):
    candidates: list[Candidate]  # those that were dropped too
    skipped_by: list[str]  # the correctors that did not read the sentence


class Pipeline(ABC):
    def __init__(self, language: Language) -> None:
        self.language = language
        self._cache: LRUCache[str, Sequence[Candidate]] = LRUCache(_CACHED_SENTENCES)
        self.split = lru_cache(_CACHED_PARAGRAPHS)(self._split)
        self.unclosed = lru_cache(_CACHED_PARAGRAPHS)(self._unclosed)

    @property
    @abstractmethod
    def missing_models(self) -> Mapping[str, str]:
        """Each with the cause."""

    @property
    def expects_a_model(self) -> bool:
        """Whether one of the missing models needs no download, and will be there in seconds."""
        return False

    @cached_property
    @abstractmethod
    def manifests(self) -> list[CorrectorManifest]:
        """The rules among them also word the findings."""

    @abstractmethod
    def thresholds(self, strictness: float) -> Thresholds: ...

    @abstractmethod
    def examine(self, sentences: Sequence[str]) -> list[Examined]:
        """Runs the models, whatever is known already, and caches the survivors."""

    @abstractmethod
    def load(self) -> None:
        """Makes ready for the first sentence."""

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.language, list(self._rules.values()))

    def known(self, sentences: Sequence[str]) -> dict[str, Sequence[Candidate]]:
        """The results that need no model."""
        return self._cached(sentences)

    def foresee(self, sentences: Sequence[str]) -> list[Sequence[Candidate]]:
        """The candidates that are sure before any network has read the sentence. They are not cached."""
        return [() for _ in sentences]

    def candidates(self, sentences: Sequence[str]) -> list[Sequence[Candidate]]:
        """Those that any settings could show, so that a change of the settings runs no model."""
        found = self._cached(sentences)
        if new := [sentence for sentence in dict.fromkeys(sentences) if sentence not in found]:
            found |= {sentence: survivors(it) for sentence, it in zip(new, self.examine(new), strict=True)}
        return [found[sentence] for sentence in sentences]

    def _cached(self, sentences: Sequence[str]) -> dict[str, Sequence[Candidate]]:
        return {sentence: self._cache[sentence] for sentence in sentences if sentence in self._cache}

    def _split(self, paragraph: str) -> list[Span]:
        return self.language.splitter.split(paragraph)

    def _unclosed(self, paragraph: str) -> list[Candidate]:
        """A bracket may close in a later sentence. There is no fix to be sure of, so these are only ever notes."""
        if not [*unpaired_brackets(paragraph), *unpaired_quotes(paragraph)]:
            return []  # the rules take long to load, and a check that the cache answers needs them for nothing else
        found = ((name, it) for name, rules in self._rules.items() for it in rules.unclosed(paragraph))
        return [replace(it, confidence=0.0, systems=(name,)) for name, it in found]

    @cached_property
    def _rules(self) -> dict[str, Rules]:
        return {it.name: load_rules(it, self.language.lexicon) for it in self.manifests if it.kind == "rules"}


def survivors(examined: Examined) -> Sequence[Candidate]:
    """An unlisted word stays however unlikely its fix is, since the writer's dictionary may have a better one."""
    kept = (
        it for it in examined.candidates if it.confidence > LEAST_SHOWN or it.is_suspect or it.edit.type == "R:SPELL"
    )
    return tuple(replace(it, evidence={}) for it in kept if not it.dropped_by)
