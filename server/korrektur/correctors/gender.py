"""Makes an article fit its noun, by the lexicon. The networks only guess the gender of many nouns."""

from collections.abc import Iterator, Mapping, Sequence

from korrektur.edits import Candidate, Edit
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Token, match_case, tokenize

_SMALL_WORD_ZIPF = 6.0  # such a word is seldom the noun that it also can be
_RARE_SENSE_GAP = 1.5  # in Zipf units: "bordet" is a table, and few mean "borden"
_COMMON_ZIPF = 5.5  # the tables lack the adverbs, and the networks know the gender of a noun this common
_PRECISION = 0.8


class Genders:
    def __init__(self, articles: Mapping[str, str], lexicon: Lexicon) -> None:
        """Each article goes with the nouns whose definite singular has its ending."""
        self.articles = articles
        self._lexicon = lexicon

    def propose(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        return [list(self._misfits(tokenize(sentence))) for sentence in sentences]

    def describe(self, sentence: str, edit: Edit) -> dict[str, float]:
        """Whether an edit from one article to another changes one that fits, or puts one in."""
        old, new = sentence[edit.start : edit.end].lower(), edit.replacement.lower()
        if old not in self.articles or new not in self.articles:
            return {}
        fitting = self.fitting_articles(tokenize(sentence[edit.start :]), 0)
        return {"gender: mended": 2.0 * ((new in fitting) - (old in fitting))}

    def fitting_articles(self, tokens: Sequence[Token], index: int) -> list[str]:
        """Those that fit in place of the article at `index`. There are none unless its noun follows at once."""
        lexicon = self._lexicon
        noun, after, *_ = [*(token.text.lower() for token in tokens[index + 1 : index + 3]), "", ""]
        if not self._ends_phrase(noun, after):
            return []
        noun = noun if lexicon.readings(noun) else (lexicon.compound_parts(noun) or (noun,))[-1]
        lemmas = (reading.lemma for reading in lexicon.readings(noun) if reading.slot == "noun.singular")
        forms = [form for lemma in lemmas for form in lexicon.paradigm(lemma, "noun").get("noun.singular-definite", ())]
        least = max(map(lexicon.zipf, forms), default=0) - _RARE_SENSE_GAP
        usual = [form for form in forms if lexicon.zipf(form) >= least]
        return [article for article, ending in self.articles.items() if any(form.endswith(ending) for form in usual)]

    def _misfits(self, tokens: Sequence[Token]) -> Iterator[Candidate]:
        for index, (article, start, end, _) in enumerate(tokens):
            fitting = self.fitting_articles(tokens, index) if article.lower() in self.articles else []
            if fitting and article.lower() not in fitting and self._is_only_noun(tokens[index + 1].text):
                yield Candidate(Edit(start, end, match_case(fitting[0], article)), _PRECISION, rule="gender")

    def _is_only_noun(self, word: str) -> bool:
        """An article is also a pronoun, as in "en får se", and then a verb or an adverb follows."""
        readings = self._lexicon.readings(word)
        is_plain = self._lexicon.zipf(word) < _COMMON_ZIPF and bool(readings)
        return is_plain and all(it.word_class == "noun" or it.slot == "verb.imperative" for it in readings)

    def _ends_phrase(self, word: str, after: str) -> bool:
        """It is no adjective before the noun, and no first part of a compound that is written apart."""
        if not after.isalpha():
            return True
        may_be_adjective = any(slot.startswith("adjective") for slot in self._lexicon.inflections(word))
        is_before_noun = any(reading.word_class == "noun" for reading in self._lexicon.readings(after)[:1])
        return not may_be_adjective and not (is_before_noun and self._lexicon.zipf(after) < _SMALL_WORD_ZIPF)
