"""Makes a sentence's hypotheses from our correctors' edits and from subsets of true and false ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random

from korrektur.edits import Edit, apply_edits
from korrektur.training.corpora import Pair
from korrektur.training.scorer.labels import changes_between
from korrektur.training.scorer.proposals import Proposed
from korrektur.training.scorer.recipe import Sampling
from korrektur.words.differences import differences, span_between
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Token, tokenize, words_of

_GROUP = 4  # the source is one of them
_EDITS_A_HYPOTHESIS = 2.5
_SHARED_TRUE_EDITS = 0.25
_LONGEST_BORROWED = 2


class HypothesisMaker:
    def __init__(self, sentences: Iterable[Proposed], sampling: Sampling) -> None:
        self._sampling = sampling
        self._corrections: dict[tuple[Lexicon, tuple[str, ...]], list[str]] = defaultdict(list)
        for pair, _, lexicon in sentences:
            tokens = tokenize(pair.source)
            for changed, edit in _true_edits(pair):
                for context in _contexts(tokens, changed):
                    self._corrections[lexicon, context].append(edit.replacement)

    def make(self, proposed: Proposed, random: Random) -> list[str]:
        """Up to three, which differ from the source and from each other."""
        edits = list(self._sample(proposed, random))
        random.shuffle(edits)
        count = min(_GROUP - 1, int(len(edits) / _EDITS_A_HYPOTHESIS + random.random()) or 1)
        subsets: list[list[Edit]] = [[] for _ in range(count)]
        for edit, is_true in edits:
            free = sorted((subset for subset in subsets if not any(map(edit.touches, subset))), key=len)
            if not free and len(subsets) < _GROUP - 1:
                subsets.append([edit])
            for rank, subset in enumerate(free):
                if not rank or (is_true and random.random() < _SHARED_TRUE_EDITS):
                    subset.append(edit)
        return list(dict.fromkeys(apply_edits(proposed.pair.source, subset) for subset in subsets if subset))

    def _sample(self, proposed: Proposed, random: Random) -> Iterator[tuple[Edit, bool]]:
        source, lexicon, rates = proposed.pair.source, proposed.lexicon, self._sampling
        words = words_of(source)
        wanted = changes_between(words, words_of(proposed.pair.target), lexicon)
        offers = [
            *((it, rates.true_proposed, rates.false_per_confidence * it.confidence) for it in proposed.edits),
            *((edit, rates.true_missed, 0.0) for _, edit in _true_edits(proposed.pair)),
            *((edit, 1.0, 1.0) for edit in self._borrowed(source, lexicon, random)),
        ]
        seen = {frozenset[tuple[int, int, str]]()}
        for edit, if_true, if_false in sorted(offers, key=lambda offer: offer[1:], reverse=True):
            made = changes_between(words, words_of(apply_edits(source, [edit])), lexicon)
            if made not in seen and random.random() < (if_true if made <= wanted else if_false):
                yield edit, made <= wanted
            seen.add(made)

    def _borrowed(self, sentence: str, lexicon: Lexicon, random: Random) -> Iterator[Edit]:
        """Corrections that were made beside the same word elsewhere: they read well, but are seldom needed."""
        tokens = tokenize(sentence)
        places = (slice(start, start + size) for start in range(len(tokens)) for size in range(_LONGEST_BORROWED + 1))
        options = [
            (changed, replacements)
            for changed in places
            for context in _contexts(tokens, changed)
            if (replacements := self._corrections.get((lexicon, context)))
        ]
        count = int(self._sampling.borrowed_per_word * len(tokens) + random.random())
        # A word is corrected far less often than a gap beside a common word, but is the harder case.
        weights = [len(it) ** 0.3 * (1 if changed.start == changed.stop else 4) for changed, it in options]
        for changed, replacements in random.choices(options, weights, k=count) if options else ():
            yield Edit(*span_between(tokens, sentence, changed), random.choice(replacements))


def _true_edits(pair: Pair) -> Iterator[tuple[slice, Edit]]:
    old, new = map(tokenize, pair)
    for block in differences(*map(words_of, pair)):
        replacement = pair.target[slice(*span_between(new, pair.target, block.new))]
        yield block.old, Edit(*span_between(old, pair.source, block.old), replacement)


def _contexts(tokens: list[Token], changed: slice) -> list[tuple[str, ...]]:
    """The changed words with the word before, and with the word after. Both note the spaces around."""
    before, after = tokens[: changed.start][-1:], tokens[changed.stop :][:1]
    if not after:
        return []
    spaces = str([left.end < right.start for left, right in pairwise([*before, *tokens[changed], *after])])
    words = [token.text for token in tokens[changed]]
    return [(spaces, before[0].text if before else "", *words, ""), (spaces, "", *words, after[0].text)]
