"""Finds what an unlisted word may be a misspelling of, and weighs each by its frequency and the slips to it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from korrektur.correctors.speller.vocabulary import CACHED_WORDS, SHORTEST_PART, SMALL_WORD_ZIPF, Vocabulary
from korrektur.words.slips import SlipModel, one_slip_away
from korrektur.words.terms import COMMON_WORDS_FILE, Source
from korrektur.words.tries import open_trie

_LONGEST_WORD = 40
_MOST_SUGGESTIONS = 8
_MOST_FAR_WORDS = 30

# The rest are in powers of ten, on the scale of `Lexicon.zipf`.
_ZIPF_OF_AN_UNSEEN_WORD = 1.0
_LEAST_ZIPF_OF_A_SPLIT_WORD = {1: 6.5, 2: 5.0, 3: 4.0}
_RARE_ZIPF = 3.0
_NAME_GAP = 1.0
_MISSING_SPACE_COST = 3.0
_WRONG_CASE_COST = 1.5
_ONLY_CASE_COST = 2.0
_COMPOUND_COST = 3.0
_REGULAR_ENDING_COST = 1.2
_UNCOUNTABLE_COST = 3.5


class Suggestion(NamedTuple):
    word: str
    zipf: float
    cost: float

    @property
    def weight(self) -> float:
        return float(10 ** (self.zipf - self.cost))


class Suggester:
    def __init__(self, vocabulary: Vocabulary, slips: SlipModel) -> None:
        self._vocabulary = vocabulary
        self._manifest = vocabulary.manifest
        self._lexicon = vocabulary.lexicon
        self._slips = slips
        self._weighed = lru_cache(CACHED_WORDS)(self._weigh)

    def suggest(self, word: str) -> list[Suggestion]:
        """For a word without hyphens, the likeliest first. Names have their capitals, and other words have none."""
        suggestions = [
            item._replace(cost=item.cost + _WRONG_CASE_COST) if word.islower() and not item.word.islower() else item
            for item in self._weighed(word.lower())
            if word.islower() or item.word.lower() != word.lower()
        ]
        return sorted(suggestions, key=lambda item: (-item.weight, item.word))[:_MOST_SUGGESTIONS]

    def _weigh(self, word: str) -> list[Suggestion]:
        # An accent may mark stress.
        if len(word) > _LONGEST_WORD or ("é" in word and word.replace("é", "e") in self._lexicon):
            return []
        near = {self._as_typed(other) for other in self._near_words(word) if other.lower() != word}
        costs = {other: self._slips.cost(other.lower(), word) for other in near} | dict(self._irregular_forms(word))
        if word.capitalize() in self._lexicon and word not in self._lexicon:
            costs[word.capitalize()] = _ONLY_CASE_COST
        return [*(Suggestion(other, self._zipf(other), cost) for other, cost in costs.items()), *self._splits(word)]

    def _as_typed(self, word: str) -> str:
        """The commoner form of "university" has a capital, but only in names."""
        usual, lower = self._lexicon.usual_case(word), word.lower()
        is_common_word = lower in self._lexicon and self._lexicon.zipf(usual) - self._lexicon.zipf(lower) < _NAME_GAP
        return lower if is_common_word else usual

    def _splits(self, word: str) -> Iterator[Suggestion]:
        for cut in range(1, len(word)):
            parts = [word[:cut], word[cut:]]
            if not all(part in self._lexicon or part.capitalize() in self._lexicon for part in parts):
                continue
            parts = list(map(self._lexicon.usual_case, parts))
            zipfs = list(map(self._lexicon.zipf, parts))
            least = (_LEAST_ZIPF_OF_A_SPLIT_WORD.get(len(part), _RARE_ZIPF) for part in parts)
            is_compound = self._lexicon.compounds and max(zipfs) < SMALL_WORD_ZIPF
            if not is_compound and all(zipf >= floor for zipf, floor in zip(zipfs, least, strict=True)):
                yield Suggestion(" ".join(parts), sum(zipfs) - 9, _MISSING_SPACE_COST)

    def _irregular_forms(self, word: str) -> Iterator[tuple[str, float]]:
        """What a regular ending stands for on a word that takes none, as in "teached" and "informations"."""
        for ending, slots in self._manifest.endings.items():
            stem = word.removesuffix(ending)
            undoubled = stem[:-1] if stem[-2:] == 2 * stem[-1:] else stem
            for lemma in dict.fromkeys((stem, stem + "e", undoubled)) if stem != word else ():
                for slot in slots:
                    paradigm = self._lexicon.paradigm(lemma, slot.partition(".")[0])
                    if slot in paradigm and not paradigm[slot][0].endswith(ending):
                        yield paradigm[slot][0], _REGULAR_ENDING_COST
                    elif slot == "noun.plural" and slot not in paradigm and stem in self._vocabulary.roots(word):
                        yield stem, _UNCOUNTABLE_COST

    def _near_words(self, word: str) -> set[str]:
        vocabulary = self._vocabulary
        slipped = one_slip_away(word, self._manifest.letters)
        near = {other for other in slipped if other in self._lexicon and vocabulary.is_right(other)}
        for other in vocabulary.terms.among(slipped) - near:
            source, zipf = vocabulary.terms[other]
            if source is Source.TERM or (source is Source.DICTIONARY and zipf):
                near.add(other)
            elif other.capitalize() in self._lexicon:
                near.add(other.capitalize())
        # The wider searches are dear, and it takes more than two slips to explain a word that reads well as it is.
        if vocabulary.evidence(word).is_term or self._lexicon.compound_parts(word):
            return near
        return near | self._far_words(word) | (set() if near else self._near_compounds(word))

    def _far_words(self, word: str) -> set[str]:
        slips = min(3, (len(word) + 1) // 3)
        found = []
        for length in range(len(word) - slips, len(word) + slips + 1):
            lowered, listed = self._common_words.get(length, ((), ()))
            matches = process.extract(word, lowered, scorer=OSA.distance, score_cutoff=slips, limit=None)
            found += [(distance, -self._lexicon.zipf(listed[at]), listed[at]) for _, distance, at in matches]
        return {other for *_, other in sorted(found)[:_MOST_FAR_WORDS] if other in self._lexicon}

    def _near_compounds(self, word: str) -> set[str]:
        """Compounds with one part as written, and a slip in the other."""
        lexicon, letters = self._lexicon, self._manifest.letters
        near = set()
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1) if lexicon.compounds else ():
            head, tail = word[:cut], word[cut:]
            if lexicon.lists(head):
                near |= {head + other for other in one_slip_away(tail, letters) if other in lexicon}
            if lexicon.zipf(tail):
                heads = one_slip_away(head, letters)
                near |= {other + tail for other in heads if other in lexicon or other.removesuffix("s") in lexicon}
        return {other for other in near if len(lexicon.compound_parts(other)) == 2}

    def _zipf(self, word: str) -> float:
        listed, web = self._lexicon.zipf(word), self._vocabulary.terms[word.lower()].zipf
        if listed and web:
            return (2 * listed + web) / 3
        if listed or web or word in self._lexicon:
            return max(listed, web - 0.5, _ZIPF_OF_AN_UNSEEN_WORD)
        if parts := self._lexicon.compound_parts(word):
            return min(map(self._lexicon.zipf, parts)) - _COMPOUND_COST
        return _ZIPF_OF_AN_UNSEEN_WORD

    @cached_property
    def _common_words(self) -> dict[int, tuple[list[str], list[str]]]:
        """By length: in lower case, and as they are listed."""
        by_length = defaultdict(list)
        for word in open_trie(self._manifest.evidence_folder / COMMON_WORDS_FILE):
            by_length[len(word)].append(word)
        return {length: (list(map(str.lower, words)), words) for length, words in by_length.items()}
