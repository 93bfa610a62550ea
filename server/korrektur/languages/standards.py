"""Tells two written standards of one language apart, such as Bokmål and Nynorsk, by the words that differ."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Indel

from korrektur.languages.language import Language
from korrektur.words.lexicon import Lexicon

_CACHED_WORDS = 20_000
_UNSEEN_ZIPF, _LISTED_ZIPF = 2.0, 2.8
_GAP_OF_SUBJECTS = 0.6  # two collections of text differ this much on many a word that both standards have
_GAP_OF_A_SHARED_NOUN = 1.2  # a noun that both inflect alike tells most about the subject
# Leads are in powers of ten. Writers of the smaller standard slip into the larger more than the other way.
_MOST_FOR_SMALLER, _MOST_FOR_LARGER = 2.0, 1.5
_SURELY_SMALLER, _SURELY_LARGER = 4.0, -2.9
_DOUBTFUL = 0.7
_LIKENESS_OF_A_TRANSLATION = 0.7


class Standards:
    def __init__(self, smaller: Language, larger: Language) -> None:
        self._smaller = smaller
        self._larger = larger
        self._word_lead = lru_cache(_CACHED_WORDS)(self._weigh)

    def lead(self, words: Sequence[str]) -> float:
        """How much better the smaller standard fits these words. Each counts once."""
        leads = list(map(self._word_lead, dict.fromkeys(words)))
        # One such word may be a slip or a typo. A writer of the larger standard hardly has two.
        return sum(leads) + max(sum(it for it in leads if it > 0) - _MOST_FOR_SMALLER, 0)

    def settled(self, words: Sequence[str]) -> str | None:
        """The standard that these words are in, if they leave no doubt."""
        lead = self.lead(words)
        return (self._smaller if lead > 0 else self._larger).code if _is_sure(lead) else None

    def choose(self, texts: Sequence[str], leads: Sequence[float], declared: Sequence[str]) -> list[str]:
        """A paragraph whose own words do not settle it has its `declared` standard, or else its surroundings'."""
        codes = self._larger.code, self._smaller.code
        settled = {at: lead > 0 for at, lead in enumerate(leads) if _is_sure(lead)}
        places = list(settled)
        translated = {at for pair in pairwise(range(len(leads))) if _is_translation(texts, leads, *pair) for at in pair}

        def chosen(at: int) -> str:
            if at in translated:
                return codes[leads[at] > 0]
            if at in settled or declared[at] in codes:
                return codes[settled[at]] if at in settled else declared[at]
            following = bisect_left(places, at)
            around = [settled[it] for it in places[max(following - 1, 0) : following + 1]]
            is_heading = texts[at][-1:].isalnum() and (leads[at] > 0) == settled.get(at + 1)
            if at + 1 in settled and (is_heading or not leads[at]):  # a heading belongs with what follows
                return codes[settled[at + 1]]
            if len(set(around)) < 2:
                return codes[around[0] if len(around) == 2 else of_document]
            # Between the two standards, a few words of the larger are slips if the document is in the smaller.
            return codes[(of_document or leads[at] > _DOUBTFUL) if leads[at] else around[-1]]

        of_document = sum(leads) > _DOUBTFUL
        return list(map(chosen, range(len(leads))))

    def _weigh(self, word: str) -> float:
        smaller, larger = self._smaller.lexicon, self._larger.lexicon
        gap = _zipf(word, smaller) - _zipf(word, larger)
        is_shared = any(it.slot.startswith("noun") for it in {*smaller.readings(word)} & {*larger.readings(word)})
        excess = max(abs(gap) - (_GAP_OF_A_SHARED_NOUN if is_shared else _GAP_OF_SUBJECTS), 0)
        return min(excess, _MOST_FOR_SMALLER) if gap > 0 else -min(excess, _MOST_FOR_LARGER)


def _is_sure(lead: float) -> bool:
    return not _SURELY_LARGER < lead < _SURELY_SMALLER


def _is_translation(texts: Sequence[str], leads: Sequence[float], first: int, second: int) -> bool:
    """The same thing said in both standards, as in a table's two columns."""
    low, high = sorted((leads[first], leads[second]))
    if not low < -_DOUBTFUL < _DOUBTFUL < high:
        return False
    return Indel.normalized_similarity(texts[first], texts[second]) >= _LIKENESS_OF_A_TRANSLATION


def _zipf(word: str, lexicon: Lexicon) -> float:
    return max(lexicon.zipf(word), lexicon.zipf(word.capitalize()), _LISTED_ZIPF if word in lexicon else _UNSEEN_ZIPF)
