"""Turns the tagger's probabilities into changes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger import actions
from korrektur.correctors.tagger.gender import Genders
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
_WRONG_GENDER_ODDS = 300.0  # how much more the lexicon says than the tagger knew


class Decoder:
    def __init__(self, manifest: TaggerManifest, lexicon: Lexicon, speller: Speller) -> None:
        self._inventory = Inventory.load(manifest.folder)
        self._thresholds = manifest.thresholds
        self._lowest_threshold = min(manifest.thresholds.values())
        ids = self._inventory.word_ids
        self._safer_words = {ids[word]: ids[safer] for word, safer in manifest.safer_words.items()}
        self._genders = Genders(manifest.articles, lexicon)
        self._lexicon = lexicon
        self._speller = speller

    def changes(self, tokens: Sequence[Token], prediction: Prediction) -> Iterator[Change]:
        self._pool_deletions(tokens, prediction.tokens.labels)
        is_doubted = prediction.tokens.labels[:, 1:].sum(axis=1) >= self._lowest_threshold
        for index, token in enumerate(tokens):
            if token.text.lower() in self._genders.articles:
                yield from self._best_for_article(tokens, index, prediction.tokens)
            elif token.is_editable and is_doubted[index]:
                yield from self._best_for_token(tokens, index, prediction.tokens)
        for index, logits in prediction.gaps.words.items():
            chances = self._word_chances(logits)
            word = self._inventory.words[chances.argmax()]
            confidence = float(prediction.gaps.labels[index, 1] * chances.max())
            if confidence >= self._threshold("punctuation" if word in MARKS else "insert"):
                yield Change(index, index, (word,), confidence)

    def _pool_deletions(self, tokens: Sequence[Token], labels: NDArray[Any]) -> None:
        """Deleting either half of a doubled word is one change, and deleting both would be wrong."""
        deletions = labels[:, self._inventory.label_ids[actions.DELETE]]
        for index in range(1, len(tokens)):
            if tokens[index - 1].text.lower() == tokens[index].text.lower():
                deletions[index - 1], deletions[index] = 0, min(1, deletions[index - 1] + deletions[index])

    def _threshold(self, label: str) -> float:
        family = label.partition(":")[0]
        return self._thresholds.get(label) or self._thresholds.get(family, self._thresholds["default"])

    def _best_for_article(self, tokens: Sequence[Token], index: int, predictions: Predictions) -> Iterator[Change]:
        article, fitting = tokens[index].text, self._genders.fitting_articles(tokens, index)
        changes = list(self._best_for_token(tokens, index, predictions))
        if article.lower() in fitting:
            changes = [change for change in changes if " ".join(change.words).lower() not in self._genders.articles]
        elif fitting and not changes:
            chances = predictions.labels[index]
            odds = _WRONG_GENDER_ODDS * float(chances[self._inventory.label_ids[actions.REPLACE]])
            if (confidence := odds / (odds + float(chances[0]) + _LEAST_PICK_CHANCE)) >= self._threshold(
                actions.REPLACE
            ):
                changes = [Change(index, index + 1, (match_case(fitting[0], article),), confidence)]
        yield from changes

    def _best_for_token(self, tokens: Sequence[Token], index: int, predictions: Predictions) -> Iterator[Change]:
        # Labels that give the same words add up: a plural may be an inflection or a replacement.
        support: dict[Change, list[tuple[float, str]]] = defaultdict(list)
        chances = predictions.labels[index]
        for number in np.flatnonzero(chances > _LEAST_LABEL_CHANCE):
            label = self._inventory.labels[number]
            for change, share in self._outcomes(label, tokens, index, predictions.words.get(index)):
                support[change].append((float(chances[number] * share), label))
        if support:
            totals = {change: sum(chance for chance, _ in labels) for change, labels in support.items()}
            best = max(totals, key=totals.__getitem__)
            label = "punctuation" if tokens[index].kind is Kind.MARK else max(support[best])[1]
            if totals[best] >= self._threshold(label):
                yield best._replace(confidence=min(totals[best], 1.0))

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
        chances = _softmax(logits, without)
        for word, safer in self._safer_words.items():
            chances[safer], chances[word] = chances[safer] + chances[word], 0
        return chances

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
