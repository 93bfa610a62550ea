"""A language or written standard, as a recipe's sources need it."""

from functools import cached_property
from random import Random

from korrektur.correctors.rules.corrector import Rules
from korrektur.languages.language import load_lexicon, load_splitter
from korrektur.runtime.manifests import SpellerManifest, builtin_folder, builtin_manifest
from korrektur.training.corpora import Pair
from korrektur.training.synthesis.commas.clauses import Clauses
from korrektur.training.synthesis.commas.places import Punctuated
from korrektur.training.synthesis.compounds import Compounds
from korrektur.training.synthesis.native import NativeNoise
from korrektur.training.synthesis.norm import Norm
from korrektur.training.synthesis.statistics import slot_of
from korrektur.training.tagger.labels import Labelled, label
from korrektur.training.tagger.norm_labels import label_by_norm
from korrektur.words.tokens import STAND_IN, Kind, plain, tokenize, words_of

_BESIDE_NOUN_SHARE = 0.3
_COMMONEST_COMPOUND_ZIPF = 4.7


class Standard:
    def __init__(self, speller: SpellerManifest, norm: Norm | None) -> None:
        self.speller = speller
        self.norm = norm
        self.lexicon = load_lexicon(speller)
        self.splitter = load_splitter(speller.language, self.lexicon)

    @cached_property
    def native(self) -> NativeNoise:
        assert self.norm, "the recipe has checked that"
        return NativeNoise(self.norm.native, self.lexicon, self.compounds)

    @cached_property
    def compounds(self) -> Compounds:
        assert self.norm, "the recipe has checked that"
        lender = load_lexicon(builtin_manifest(f"{self.speller.borrows_from}-speller", SpellerManifest))
        return Compounds(self.lexicon, lender, self.norm.native.affixes, self.norm.clauses.determiners)

    def label(self, pair: Pair) -> Labelled:
        return (label_by_norm if self.norm else label)(pair, self.lexicon)

    def punctuated(self, sentence: str) -> Punctuated | None:
        """None if it seems to break the norm's comma rules, and so would teach against them."""
        return Clauses(self.norm.clauses, self.lexicon).read(sentence) if self.norm else Punctuated(sentence, {}, [])

    def breaks_rule(self, sentence: str) -> bool:
        """Edited text keeps some of the very errors that are put into it."""
        return bool(self._rules and next(self._rules.hits(sentence), None))

    @cached_property
    def _rules(self) -> Rules | None:
        return Rules(builtin_folder() / self.norm.rules, self.lexicon) if self.norm and self.norm.rules else None

    def spared_words(self, wrong: str, right: str) -> set[str]:
        """No label mends a second error in a word, or the inflection of one that only looks like a compound."""
        if not self.norm:
            return set()
        lexicon, words = self.lexicon, set(words_of(wrong))
        fixed = (it for it in words if lexicon.zipf(lexicon.usual_case(it)) > _COMMONEST_COMPOUND_ZIPF)
        lookalikes = {it for it in fixed if not lexicon.readings(it.lower()) and lexicon.compound_parts(it.lower())}
        return words.difference(words_of(right)) | lookalikes

    def has_unknown_word(self, sentence: str) -> bool:
        words = (token.text for token in tokenize(plain(sentence)) if token.kind is Kind.WORD)
        return any(word.islower() and not self.lexicon.accepts(word) for word in words)

    def with_stand_in(self, sentence: str, random: Random) -> str:
        nouns = [
            token
            for token in tokenize(sentence)
            if token.text.isdigit()
            or (token.text.istitle() and token.start)
            or (slot_of(token.text, self.lexicon).startswith("noun") and self.lexicon.zipf(token.text) < 5.3)
        ]
        if not nouns:
            return sentence
        noun = random.choice(nouns)
        # Code also stands beside a noun, as in "the `sort` function". In Norwegian the two would be a compound.
        is_kept = not self.norm and noun.text.islower() and random.random() < _BESIDE_NOUN_SHARE
        return sentence[: noun.start] + STAND_IN + f" {noun.text}" * is_kept + sentence[noun.end :]
