"""What is known of a word as it is written."""

from functools import lru_cache
from typing import NamedTuple

from korrektur.runtime.manifests import SpellerManifest, builtin_folder, builtin_manifest
from korrektur.words.inflection import stems
from korrektur.words.lexicon import Lexicon
from korrektur.words.terms import Source, TermTable

CACHED_WORDS = 20_000
SHORTEST_PART = 3
SMALL_WORD_ZIPF = 5.9
_RARE_ZIPF = 3.3
_MOST_DERIVATIONS = 3
_VOUCHING = frozenset({Source.CODE, Source.DICTIONARY, Source.TERM})
_VOWELS = frozenset("aeiouyæøåé")


class WordEvidence(NamedTuple):
    """Frequencies are Zipf values, and 0 stands for no such thing."""

    in_dictionary: bool
    in_rare_dictionary: bool
    in_term_list: bool
    in_code_list: bool
    in_name_list: bool
    in_typo_list: bool
    web_zipf: float
    inflects_term: bool
    stem_zipf: float  # of the listed word that it is derived from
    compound_zipf: float  # of its rarest part
    shortest_part: int
    loan_zipf: float
    has_no_vowel: bool
    length: int

    @property
    def is_term(self) -> bool:
        return self.in_dictionary or self.in_term_list or self.in_code_list

    @property
    def is_accounted_for(self) -> bool:
        is_found = self.is_term or self.in_rare_dictionary or self.in_name_list or self.web_zipf > 0
        return is_found or self.inflects_term or any((self.stem_zipf, self.compound_zipf, self.loan_zipf))


class Vocabulary:
    def __init__(self, manifest: SpellerManifest, lexicon: Lexicon, loans: Lexicon | None) -> None:
        self.manifest = manifest
        self.lexicon = lexicon
        lender = manifest.web_counts_of
        self.terms = TermTable(
            builtin_folder() / lender if lender else manifest.evidence_folder, with_sources=not lender
        )
        self._loans = loans
        self._loan_terms = None
        if manifest.borrows_from:
            source = builtin_manifest(f"{manifest.borrows_from}-speller", SpellerManifest)
            self._loan_terms = TermTable(source.evidence_folder)
        self.is_right = lru_cache(CACHED_WORDS)(self._is_right)
        self.evidence = lru_cache(CACHED_WORDS)(self._evidence)

    def _is_right(self, word: str) -> bool:
        """Whether it is plainly right. A compound of listed words is not, since many a slip reads as one."""
        is_listed = self.lexicon.lists(word) or (not word.islower() and self.lexicon.lists(word.capitalize()))
        source, web_zipf = self.terms[word.lower()]
        if is_listed:
            return source is not Source.UNCONFIRMED
        return source not in (Source.TYPO, Source.RARE) and self._is_variant(
            word, is_attested=web_zipf > 0 or source in _VOUCHING
        )

    def _is_variant(self, word: str, *, is_attested: bool) -> bool:
        """The lists have many words in only one of their spellings, such as "discretize" and not "discretise"."""
        common = self.lexicon.common_spelling(word.lower())
        is_known = self.terms[common].source in _VOUCHING or (is_attested and self.lexicon.lists(common))
        return common != word.lower() and is_known

    def _evidence(self, word: str) -> WordEvidence:
        """`word` is in lower case."""
        source, web_zipf = self.terms[word]
        forms = {form for form in stems(word, self.manifest.inflections) if len(form) >= SHORTEST_PART} | {word}
        roots = self.roots(word).union(*(self.roots(form) for form in forms))
        parts = self._parts(word)
        return WordEvidence(
            in_dictionary=source is Source.DICTIONARY,
            in_rare_dictionary=source is Source.RARE,
            in_term_list=source is Source.TERM,
            in_code_list=source is Source.CODE,
            in_name_list=source is Source.NAME or word.capitalize() in self.lexicon or word.upper() in self.lexicon,
            in_typo_list=source is Source.TYPO,
            web_zipf=web_zipf,
            inflects_term=any(self.terms[form].source in _VOUCHING for form in forms - {word}),
            stem_zipf=max((max(self.lexicon.zipf(root), 1) for root in roots), default=0),
            compound_zipf=min((max(self._zipf(part), 1) for part in parts), default=0),
            shortest_part=min(map(len, parts), default=0),
            loan_zipf=max(map(self._loan_zipf, (form for form in forms if form == word or len(form) > SHORTEST_PART))),
            has_no_vowel=_VOWELS.isdisjoint(word),
            length=len(word),
        )

    def is_coined(self, word: str) -> bool:
        """Whether a chain of regular endings leads to a known word, as from "vectorizability" to "vector"."""
        layers = [*self.manifest.inflections, *[self.manifest.derivations] * _MOST_DERIVATIONS]
        forms = (it for it in stems(word, layers) - stems(word, self.manifest.inflections) if len(it) >= SHORTEST_PART)
        return any(it in self.lexicon or self.terms[it].source in _VOUCHING or self.roots(it) for it in forms)

    def roots(self, word: str) -> set[str]:
        """The listed words that `word` is a regular derivation of."""
        found = {word.removeprefix(prefix) for prefix in self.manifest.prefixes}
        for suffix in filter(word.endswith, self.manifest.suffixes):
            stem = word.removesuffix(suffix)
            if not (stem.endswith("e") and suffix[0] in "ei"):  # "having" drops its e
                found |= {stem, stem + "e"}
        return {root for root in found - {word} if len(root) > SHORTEST_PART and root in self.lexicon}

    def _parts(self, word: str) -> tuple[str, ...]:
        """Those of a compound, or of a coinage like "queryset". A lost space beside a small word makes neither."""
        for stem in (word, *(word.removesuffix(ending) for ending in self.manifest.genitives)):
            if parts := self.lexicon.compound_parts(stem):
                return parts
        cuts = range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
        splits = [(word[:cut], word[cut:]) for cut in cuts if self._is_part(word[:cut]) and self._is_part(word[cut:])]
        return max(splits, key=lambda parts: min(map(len, parts)), default=())

    def _is_part(self, word: str) -> bool:
        if _RARE_ZIPF < self._zipf(word) < SMALL_WORD_ZIPF:
            return True
        return len(word) > SHORTEST_PART and (self.terms[word].source is Source.TERM or self._loan_zipf(word) > 4)

    def _zipf(self, word: str) -> float:
        return max(self.lexicon.zipf(word), self.lexicon.zipf(word.capitalize()))

    def _loan_zipf(self, word: str) -> float:
        if not self._loan_terms:
            return 0
        source, zipf = self._loan_terms[word]
        is_listed = self._loans is not None and (word in self._loans or word.capitalize() in self._loans)
        return max(zipf, 1) if is_listed or source in _VOUCHING else 0
