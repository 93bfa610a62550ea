"""Gathers the slips and the rightly written unlisted words that a speller is calibrated on."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA

from korrektur.correctors.speller.occurrences import Context, Occurrence, in_sentence, in_word
from korrektur.correctors.speller.vocabulary import Vocabulary
from korrektur.training.corpora import Pair
from korrektur.words.slips import SlipModel, one_slip_away
from korrektur.words.tokens import STAND_IN, Kind, match_case, plain, tokenize

_INLINE_CODE = regex.compile(r"`[^`]*`")
_MOST_USES = 6
_MOST_SLIPS = 3
_INFLECTED_SHARE = 0.3
_CAPITALIZED_SHARE = 0.3


class Example(NamedTuple):
    occurrence: Occurrence
    meant: str  # in lower case; empty if the word is right
    weight: float = 1.0


def as_prose(text: str) -> str:
    return _INLINE_CODE.sub(STAND_IN, plain(text))


def corrected_words(pairs: Iterable[Pair], vocabulary: Vocabulary) -> Iterator[Example]:
    """The pairs in which one word that is not plainly right was respelled, and nothing else changed."""
    for pair in pairs:
        source, target = map(as_prose, pair)
        for token, occurrences in in_sentence(source, vocabulary):
            for occurrence in occurrences:
                head, tail = source[: token.start] + occurrence.before, occurrence.after + source[token.end :]
                if not (target.startswith(head) and target.endswith(tail)):
                    continue
                written, meant = occurrence.part.lower(), target[len(head) : len(target) - len(tail)].lower()
                # Whether a coinage is written in one word or with a hyphen is mostly taste.
                is_respelled = 0 < OSA.distance(written, meant) <= _MOST_SLIPS and meant.replace("-", "") != written
                is_recased = written == meant and meant.capitalize() in vocabulary.lexicon and occurrence.part.islower()
                is_term_inflected = vocabulary.evidence(written).is_term and (
                    meant.replace("'", "") in {written, written + "s", written.removesuffix("s")}
                )
                if (
                    meant
                    and (is_respelled or is_recased)
                    and not (is_term_inflected and not vocabulary.is_right(meant))
                ):
                    yield Example(occurrence, meant)


def listed_typos(typos: Iterable[tuple[str, str]], vocabulary: Vocabulary) -> Iterator[Example]:
    for written, meant in typos:
        if written.isalpha():
            yield from (Example(found, meant.lower()) for found in in_word(written, vocabulary, Context()))


def synthetic_slips(
    sentences: list[str], vocabulary: Vocabulary, slips: SlipModel, random: Random
) -> Iterator[Example]:
    """One in each sentence at most, on a word that is the likelier to be chosen the longer it is."""
    for sentence in sentences:
        words = [it for it in tokenize(sentence) if it.kind is Kind.WORD and it.text.isalpha() and len(it.text) > 2]
        if not (words := [it for it in words if vocabulary.lexicon.accepts(it.text)]):
            continue
        [token] = random.choices(words, [len(it.text) for it in words])
        meant = token.text.lower()
        options = sorted(one_slip_away(meant, vocabulary.manifest.letters))
        [written] = random.choices(options, [10 ** -slips.cost(meant, option) for option in options])
        changed = sentence[: token.start] + match_case(written, token.text) + sentence[token.end :]
        for found, occurrences in in_sentence(changed, vocabulary):
            if found.start == token.start:
                yield Example(occurrences[0], meant)


def synthetic_loans(words: list[str], endings: list[str], vocabulary: Vocabulary, random: Random) -> Iterator[Example]:
    """Another language's words, some with an ending and some with a capital."""
    for word in words:
        loan = word.removesuffix("e") + random.choice(endings) if random.random() < _INFLECTED_SHARE else word
        loan = loan.capitalize() if random.random() < _CAPITALIZED_SHARE else loan
        place = Context(capital_anyway=random.random() < 0.5)
        yield from (Example(found, "") for found in in_word(loan, vocabulary, place))


def unlisted_words(sentences: Iterable[str], vocabulary: Vocabulary, typos: set[str]) -> Iterator[Example]:
    """Edited text has slips too, so a known one is left out unless the text insists on it."""
    counts = Counter(
        occurrence._replace(before="", after="")
        for sentence in sentences
        for _, occurrences in in_sentence(sentence, vocabulary)
        for occurrence in occurrences
    )
    for occurrence, count in counts.items():
        if occurrence.part.lower() not in typos or occurrence.context.capitals_of_acronym or count > _MOST_USES:
            # A document's own repetitions speak for its frequent terms.
            yield Example(occurrence, "", min(count, _MOST_USES))
