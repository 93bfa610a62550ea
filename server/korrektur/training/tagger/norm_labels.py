"""The further labels of a tagger that learns a written standard by its norm, or from a related language."""

from collections.abc import Iterator

from korrektur.correctors.tagger.actions import transform_word
from korrektur.training.corpora import Pair
from korrektur.training.tagger.labels import Labelled, label
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, plain

ANY_WORD = "any word"
"""Stands for all the labels that put one word for another, where no lexicon can say which is right."""

_LOOK_UPS = ("consonant:double", "consonant:single", "translate")


def label_by_norm(pair: Pair, lexicon: Lexicon) -> Labelled:
    sentence = label(pair, lexicon)
    for step in sentence.steps:
        old, new = [sentence.tokens[at] for at in step.source], [sentence.target[at].text for at in step.target]
        if len(old) == 2 and old[1].kind is Kind.WORD and [f"{old[0].text}-{old[1].text}"] == new:
            sentence.labels[step.position] = ["join:-"]  # also after code and numbers, which take no other label
        elif (right := sentence.replacements.get(step.position)) and len(old) == 1:
            sentence.labels[step.position] += _look_ups(plain(old[0].text).lower(), right, lexicon)
    return sentence


def _look_ups(word: str, right: str, lexicon: Lexicon) -> Iterator[str]:
    """These need no vocabulary, so they also mend rare words."""
    for name in _LOOK_UPS:
        family, _, argument = name.partition(":")
        if any(
            it == right or lexicon.are_variants(it, right) for it in transform_word(family, argument, word, lexicon)
        ):
            yield name


def label_foreign(pair: Pair, lexicon: Lexicon) -> Labelled:
    """Order, joins and marks carry over. Of a wrong or missing word, only that it is so does."""
    sentence = label(pair, lexicon)
    for index in [at for at in sentence.replacements if sentence.tokens[at].kind is Kind.WORD]:
        sentence.labels[index] = [ANY_WORD]
        del sentence.replacements[index]
    return sentence
