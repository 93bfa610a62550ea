"""Turns the tagger's probabilities into changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from korrektur.correctors.protocol import Option
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger import actions
from korrektur.correctors.tagger.inventory import Inventory
from korrektur.correctors.tagger.model import Prediction, Predictions
from korrektur.runtime.manifests import TaggerManifest
from korrektur.words.changes import Change
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import MARKS, Kind, Token, match_case, plain

_LEAST_LABEL_CHANCE = 0.01
_PICKED_WORDS = 3
_CONTEXT_WEIGHT = 0.7
_LEAST_PICK_CHANCE = 1e-7


class Decoder:
    def __init__(self, manifest: TaggerManifest, lexicon: Lexicon, speller: Speller) -> None:
        self._inventory = Inventory.load(manifest.folder)
        self._thresholds = manifest.thresholds
        self._least_chance = min(manifest.least_confidence, *manifest.thresholds.values())
        ids = self._inventory.word_ids
        self._safer_words = {ids[word]: ids[safer] for word, safer in manifest.safer_words.items()}
        self._has_two_standards = manifest.reads_sister
        self._lexicon = lexicon
        self._speller = speller

    def options(self, tokens: Sequence[Token], prediction: Prediction) -> Iterator[Option]:
        self._pool_deletions(tokens, prediction.tokens.labels)
        may_change = prediction.tokens.labels[:, 1:].sum(axis=1) >= self._least_chance
        for index, token in enumerate(tokens):
            if token.is_editable and may_change[index]:
                yield from self._for_token(tokens, index, prediction.tokens)
            elif may_change[index] and (change := actions.transform(actions.HYPHENATE, tokens, index, self._lexicon)):
                chance = float(prediction.tokens.labels[index, self._inventory.label_ids[actions.HYPHENATE]])
                yield from self._ranked([(change._replace(confidence=chance), actions.HYPHENATE)])
        for index, logits in prediction.gaps.words.items():
            chance = float(prediction.gaps.labels[index, 1])
            yield from self._ranked(
                (Change(index, index, (word,), chance * share), "punctuation" if word in MARKS else "insert")
                for word, share in self._picked(self._word_chances(logits)).items()
            )

    def _ranked(self, labelled: Iterable[tuple[Change, str]]) -> Iterator[Option]:
        """Of the changes to one token or gap, only the likeliest can be made."""
        for rank, (change, label) in enumerate(sorted(labelled, key=lambda item: -item[0].confidence)):
            if change.confidence >= self._least_chance:
                yield change, not rank and change.confidence >= self._threshold(label)

    def _pool_deletions(self, tokens: Sequence[Token], labels: NDArray[Any]) -> None:
        """Deleting either half of a doubled word is one change, and deleting both would be wrong."""
        deletions = labels[:, self._inventory.label_ids[actions.DELETE]]
        for index in range(1, len(tokens)):
            if tokens[index - 1].text.lower() == tokens[index].text.lower():
                deletions[index - 1], deletions[index] = 0, min(1, deletions[index - 1] + deletions[index])

    def _threshold(self, label: str) -> float:
        family = label.partition(":")[0]
        return self._thresholds.get(label) or self._thresholds.get(family, self._thresholds["default"])

    def _for_token(self, tokens: Sequence[Token], index: int, predictions: Predictions) -> Iterator[Option]:
        # Labels that give the same words add up: a plural may be an inflection or a replacement.
        support: dict[Change, list[tuple[float, str]]] = defaultdict(list)
        chances = predictions.labels[index]
        for number in np.flatnonzero(chances > _LEAST_LABEL_CHANCE):
            label = self._inventory.labels[number]
            for change, share in self._outcomes(label, tokens, index, predictions.words.get(index)):
                support[change].append((float(chances[number] * share), label))
        return self._ranked(
            (
                change._replace(confidence=min(1.0, sum(chance for chance, _ in labels))),
                "punctuation" if tokens[index].kind is Kind.MARK else max(labels)[1],
            )
            for change, labels in support.items()
        )

    def _outcomes(
        self, label: str, tokens: Sequence[Token], index: int, logits: NDArray[Any] | None
    ) -> Iterator[tuple[Change, float]]:
        """Each change that a label may mean, with its share of the label's probability."""
        if label not in (actions.REPLACE, actions.SPELL):
            if change := actions.transform(label, tokens, index, self._lexicon):
                yield change, 1.0
        elif logits is not None:
            word = plain(tokens[index].text)
            chances = self._word_chances(logits, without=self._inventory.word_ids.get(word.lower()))
            shares = self._picked(chances) if label == actions.REPLACE else self._respelled(word, chances)
            for new, share in shares.items():
                # The capital of "I" belongs to that word alone.
                cased = new if len(word) == 1 and self._lexicon.usual_case(word) == word else match_case(new, word)
                yield Change(index, index + 1, tuple(cased.split())), share

    def _word_chances(self, logits: NDArray[Any], without: int | None = None) -> NDArray[Any]:
        chances = _softmax(logits + self._ruled_out, without)
        for word, safer in self._safer_words.items():
            chances[safer], chances[word] = chances[safer] + chances[word], 0
        return chances

    @cached_property
    def _ruled_out(self) -> NDArray[Any] | float:
        """Added to the logits, it leaves no chance to the words that only the other standard has."""
        if not self._has_two_standards:
            return 0.0
        return np.array([0 if it in MARKS or self._lexicon.lists(it) else -np.inf for it in self._inventory.words])

    def _picked(self, chances: NDArray[Any]) -> dict[str, float]:
        best = np.argpartition(-chances, _PICKED_WORDS)[:_PICKED_WORDS]
        return {self._inventory.words[number]: float(chances[number]) for number in best}

    def _respelled(self, word: str, chances: NDArray[Any]) -> dict[str, float]:
        """The speller's suggestions, with what the context says in place of much of their frequency."""
        if self._lexicon.lists(word):
            return {}
        weights = {}
        for suggestion in self._speller.suggest(word.lower()):
            number = self._inventory.word_ids.get(suggestion.word.lower())
            fit = 0.0 if number is None else np.log10(chances[number] + _LEAST_PICK_CHANCE) + 9 - suggestion.zipf
            weights[suggestion.word] = suggestion.weight * 10 ** (_CONTEXT_WEIGHT * float(fit))
        total = sum(weights.values()) + self._speller.weight_as_written(word)
        return {new: weight / total for new, weight in weights.items()}


def _softmax(logits: NDArray[Any], without: int | None) -> NDArray[Any]:
    weights: NDArray[Any] = np.exp((logits - logits.max()).astype(np.float64))
    if without is not None:
        weights[without] = 0
    weights /= weights.sum()
    return weights
