"""Makes an article or an adjective fit its noun, by the lexicon. The networks only guess the gender of many nouns."""

from collections.abc import Iterator, Sequence

from korrektur.edits import Candidate, Edit
from korrektur.runtime.manifests import GenderManifest
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Token, match_case, tokenize

_SMALL_WORD_ZIPF = 6.0  # such a word is seldom the noun that it also can be
_RARE_SENSE_GAP = 1.5  # in Zipf units: "bordet" is a table, and few mean "borden"
_COMMON_ZIPF = 5.5  # the tables lack the adverbs, and the networks know the gender of a noun this common
_PRECISION = 0.8
_ADJECTIVES = ("adjective.common", "adjective.neuter")
_FINITE = ("verb.present", "verb.past")
_NEUTER_ENDING = "t"


class Genders:
    def __init__(self, manifest: GenderManifest, lexicon: Lexicon) -> None:
        self.articles = manifest.articles
        self._manifest = manifest
        self._lexicon = lexicon

    def propose(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        return [list(self._misfits(tokenize(sentence))) for sentence in sentences]

    def describe(self, sentence: str, edit: Edit) -> dict[str, float]:
        """Whether an edit to an article or an adjective changes one that fits, or puts one in."""
        old, new = sentence[edit.start : edit.end].lower(), edit.replacement.lower()
        if old in (*self.articles, *self._manifest.sister_articles) and new in self.articles:
            tokens = tokenize(sentence[edit.start :])
            fitting = self.fitting_articles(tokens, self._last_adjective(tokens, 0))
        elif {old, new}.issubset(self._forms_in(_ADJECTIVES, old)):
            fitting = self._fitting_adjectives(tokenize(sentence), len(tokenize(sentence[: edit.start])))
        else:
            return {}
        return {"gender: mended": 2.0 * ((new in fitting) - (old in fitting))}

    def fitting_articles(self, tokens: Sequence[Token], index: int) -> list[str]:
        """Those that fit the noun right after `index`, if there is one."""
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

    def articles_for(self, tokens: Sequence[Token], index: int) -> list[str]:
        """Those that fit in place of the word at `index`, if that is surely an article."""
        is_article = not self._may_be_pronoun(tokens, index)
        return self.fitting_articles(tokens, self._last_adjective(tokens, index)) if is_article else []

    def _fitting_adjectives(self, tokens: Sequence[Token], index: int) -> list[str]:
        """The forms of the one at `index` that fit its noun, if it stands alone between that and an article."""
        follows_article = index > 0 and tokens[index - 1].text.lower() in self.articles
        if not follows_article or self._last_adjective(tokens, index - 1) != index:
            return []
        slots = [self._adjective_slot(article) for article in self.articles_for(tokens, index - 1)]
        return self._forms_in(slots, tokens[index].text.lower())

    def _forms_in(self, slots: Sequence[str], word: str) -> list[str]:
        """Of each adjective that the word may be a form of."""
        lemmas = (it.lemma for it in self._lexicon.readings(word) if it.word_class == "adjective")
        paradigms = [self._lexicon.inflections(word), *(self._lexicon.paradigm(it, "adjective") for it in lemmas)]
        return [form for paradigm in paradigms for slot in slots for form in paradigm.get(slot, ())]

    def _misfits(self, tokens: Sequence[Token]) -> Iterator[Candidate]:
        for index, (article, start, end, _) in enumerate(tokens):
            if article.lower() not in (*self.articles, *self._manifest.sister_articles):
                continue
            last = self._last_adjective(tokens, index)
            fitting = self.articles_for(tokens, index)
            if last == index + 1 and article.lower() in fitting:
                yield from self._misfit_adjective(tokens[last], tokens[last + 1], fitting)
            if not fitting or article.lower() in fitting:
                continue
            is_sisters = article.lower() not in self.articles and not self._slots(tokens[index])
            is_noun = self._is_only_noun(tokens[last + 1].text) or is_sisters
            if is_noun if last == index else self._agrees(tokens[last], fitting[0]):
                yield Candidate(Edit(start, end, match_case(fitting[0], article)), _PRECISION, rule="gender")

    def _misfit_adjective(self, adjective: Token, noun: Token, articles: Sequence[str]) -> Iterator[Candidate]:
        """One that stands alone between a noun and its article, when both are against it."""
        wanted = {self._adjective_slot(article) for article in articles}
        slots = self._slots(adjective)
        may_be_adverb = not self._slots(noun).isdisjoint(_FINITE)  # "uten at en umiddelbart merker det"
        if len(wanted) > 1 or slots & wanted or may_be_adverb or any(slot.startswith("noun") for slot in slots):
            return
        for form in self._lexicon.inflections(adjective.text).get(wanted.pop(), ())[:1]:
            # Where a letter changes, as in "planlagt" and "planlagd", both forms are often allowed.
            if self._lexicon.zipf(form) and (form.startswith(adjective.text) or adjective.text.startswith(form)):
                yield Candidate(Edit(adjective.start, adjective.end, form), _PRECISION, rule="gender")

    def _adjective_slot(self, article: str) -> str:
        return _ADJECTIVES[self.articles[article] == _NEUTER_ENDING]

    def _last_adjective(self, tokens: Sequence[Token], index: int) -> int:
        """Of those between the article at `index` and its noun. With none, it is the article."""
        while index + 2 < len(tokens) and self._slots(tokens[index + 1]) & {*_ADJECTIVES}:
            following = tokens[index + 2]
            is_small = self._lexicon.zipf(following.text) >= _SMALL_WORD_ZIPF
            if is_small or not self._slots(following) & {*_ADJECTIVES, "noun.singular"}:
                break
            index += 1
        return index

    def _agrees(self, adjective: Token, article: str) -> bool:
        """If the adjective sides with the article instead, the noun may be the mistake, or another word."""
        slots = self._slots(adjective)
        return self._adjective_slot(article) in slots and "noun.singular" not in slots

    def _may_be_pronoun(self, tokens: Sequence[Token], index: int) -> bool:
        """Nynorsk's "ein" is also the subject "one", which may come before an object: "då får ein løn"."""
        if tokens[index].text.lower() not in self._manifest.pronouns or not index:
            return False
        if self._slots(tokens[index - 1]).isdisjoint(_FINITE):
            return False
        before = tokens[index - 2].text.lower() if index > 1 else ""
        opens_with_noun = index == 2 and any(it.endswith("-definite") for it in self._slots(tokens[0]))
        return not (before in self._manifest.subjects or opens_with_noun)

    def _slots(self, token: Token) -> set[str]:
        word = token.text.lower()
        last = word if self._lexicon.readings(word) else (self._lexicon.compound_parts(word) or (word,))[-1]
        return {reading.slot for reading in self._lexicon.readings(last)}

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
