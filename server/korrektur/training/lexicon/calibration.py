"""Fits a speller's calibration."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from korrektur.correctors.speller.calibration import CALIBRATION_FILE, Calibration, Network
from korrektur.correctors.speller.features import features
from korrektur.correctors.speller.suggestions import Suggester
from korrektur.correctors.speller.vocabulary import Vocabulary
from korrektur.files import replacing
from korrektur.languages.language import load_splitter
from korrektur.training.corpora import find_files, read_paragraphs
from korrektur.training.lexicon import examples
from korrektur.training.lexicon.examples import Example
from korrektur.training.lexicon.word_list import count_words
from korrektur.training.recipes import Recipe
from korrektur.words.slips import SlipModel

_LOG = logging.getLogger(__name__)
_SEED = 0
_HIDDEN_UNITS = 16
_WEIGHT_DECAY = 3.0
_MOST_STEPS = 400
_USES_OF_A_LOAN = 10


class CalibrationRecipe(Recipe):
    text: list[str]
    words: int  # how many of them are sampled
    slips_per_thousand_words: float  # in the drafts that the chances are to hold for
    synthetic_slips: int
    listed_typos: bool = False  # whether the list of typos stands in for writers' corrections
    text_has_slips: bool = False  # if so, those that a first fit finds are left out of a second
    loan_text: list[str] = []
    loans: int = 0
    loan_endings: list[str] = []


def gather(
    recipe: CalibrationRecipe,
    corpora: Path,
    vocabulary: Vocabulary,
    slips: SlipModel,
    corrected: list[Example],
    typos: list[tuple[str, str]],
) -> list[Example]:
    random = Random(_SEED)
    paragraphs = [line for path in find_files(corpora, recipe.text) for line in read_paragraphs(path)]
    random.shuffle(paragraphs)
    splitter = load_splitter(vocabulary.manifest.language, vocabulary.lexicon)
    sentences: list[str] = []
    words = 0
    while paragraphs and words < recipe.words:
        paragraph = examples.as_prose(paragraphs.pop())
        sentences += [paragraph[start:end] for start, end in splitter.split(paragraph)]
        words += len(paragraph.split())

    wrong = [*corrected, *examples.listed_typos(typos if recipe.listed_typos else [], vocabulary)]
    known = {example.occurrence.part.lower() for example in wrong} | {written for written, _ in typos}
    wrong += examples.synthetic_slips(sentences[: recipe.synthetic_slips], vocabulary, slips, random)
    right = list(examples.unlisted_words(sentences, vocabulary, known))
    foreign = count_words(line for path in find_files(corpora, recipe.loan_text) for line in read_paragraphs(path))
    terms = [word for word, count in foreign.items() if count >= _USES_OF_A_LOAN and word.isalpha() and word.islower()]
    right += examples.synthetic_loans(random.sample(terms, recipe.loans), recipe.loan_endings, vocabulary, random)
    _LOG.info("Calibrating on %d slips, and %d unlisted words among %d", len(wrong), len(right), words)
    weight = recipe.slips_per_thousand_words * words / 1000 / len(wrong)
    return [*(example._replace(weight=weight) for example in wrong), *right]


def write_calibration(
    recipe: CalibrationRecipe, gathered: list[Example], vocabulary: Vocabulary, slips: SlipModel
) -> None:
    suggester = Suggester(vocabulary, slips)
    found = [features(example.occurrence, vocabulary, suggester) for example in gathered]
    rows, labels = [it.of_word for it in found], [bool(it.meant) for it in gathered]
    slip = _fit(rows, labels, [it.weight for it in gathered])
    if recipe.text_has_slips:
        chances = zip(gathered, slip.chances(rows), strict=True)
        slip = _fit(
            rows, labels, [it.weight * bool(it.meant or it.weight > 1 or chance < 0.5) for it, chance in chances]
        )
    fixes = [
        (row, suggestion.word.lower() == example.meant)
        for example, its in zip(gathered, found, strict=True)
        if example.meant
        for row, suggestion in zip(its.of_fixes, its.suggestions, strict=True)
    ]
    fix = _fit([row for row, _ in fixes], [is_right for _, is_right in fixes], [1.0] * len(fixes))
    with replacing(vocabulary.manifest.folder / CALIBRATION_FILE) as draft:
        draft.write_text(Calibration(slip, fix).to_json(), encoding="utf-8")


def _fit(rows: Sequence[list[float]], labels: list[bool], weights: list[float]) -> Network:
    scaler = StandardScaler().fit(rows)
    # Scaling up a rare flag would exempt it from the weight decay.
    scale = np.maximum(scaler.scale_, 0.5)
    model = MLPClassifier(
        (_HIDDEN_UNITS,), solver="lbfgs", alpha=_WEIGHT_DECAY, max_iter=_MOST_STEPS, random_state=_SEED
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # later steps change little
        model.fit((np.array(rows) - scaler.mean_) / scale, labels, sample_weight=weights)
    hidden = model.coefs_[0] / scale[:, None]
    return Network(hidden, model.intercepts_[0] - scaler.mean_ @ hidden, model.coefs_[1][:, 0], model.intercepts_[1][0])
