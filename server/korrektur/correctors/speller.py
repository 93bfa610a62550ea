"""A noisy-channel speller: it weighs each near word's frequency against the slips that lead to it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from korrektur.correctors.articles import ArticleSounds
from korrektur.correctors.protocol import Proposal
from korrektur.edits import Edit
from korrektur.runtime.manifests import SpellerManifest
from korrektur.words.changes import has_capital_anyway
from korrektur.words.lexicon import Lexicon
from korrektur.words.slips import SlipModel, one_slip_away
from korrektur.words.tokens import Kind, match_case, plain, tokenize

_SHORTEST_WORD = 3
_LONGEST_WORD = 40
_CACHED_WORDS = 20_000
_MOST_SUGGESTIONS = 8
_MOST_FAR_WORDS = 40
_LEAST_ZIPF_OF_A_FAR_WORD = 2.7
_SHORTEST_PART = 3
_VOWELS = set("aeiouyæøå")

# The rest are in powers of ten, on the scale of `Lexicon.zipf`.
_ZIPF_OF_AN_UNSEEN_WORD = 1.3
_MISSING_SPACE_COST = 3.0
_WRONG_CASE_COST = 1.5
_SMALL_WORD_ZIPF = 5.9
_RARE_ZIPF = 3.5
_CAPITAL_BONUS = 2.0
_DERIVED_BONUS = 2.2
_DERIVED_COST = 4.0
_LOAN_COST = 3.5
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


class Speller:
    def __init__(self, manifest: SpellerManifest, lexicon: Lexicon, lender: Lexicon | None) -> None:
        """`lender` has the words that writers borrow from another language."""
        self._manifest = manifest
        self._lexicon = lexicon
        self._lender = lender
        self._slips = SlipModel.load(manifest.folder)
        self._sounds = ArticleSounds(manifest.sounds, lexicon, manifest.trust)
        self.suggest = lru_cache(_CACHED_WORDS)(self._suggest)

    def propose(self, sentences: Sequence[str]) -> list[Proposal]:
        return list(map(self._propose, sentences))

    def _propose(self, sentence: str) -> Proposal:
        tokens = tokenize(sentence)
        proposal = Proposal(list(self._sounds.edits(tokens)), [])
        for index, token in enumerate(tokens):
            word = plain(token.text)
            if token.kind is not Kind.WORD or self._lexicon.accepts(word):
                continue
            if word[1:] != word[1:].lower() or (word[0].isupper() and not has_capital_anyway(tokens, index)):
                continue
            # A capital says nothing at the start, so only a slip in a common word counts there.
            suggestions = [item for item in self.suggest(word.lower()) if word.islower() or item.word.islower()]
            total = sum(item.weight for item in suggestions) + self.weight_as_written(word)
            for rank, suggestion in enumerate(suggestions):
                confidence = self._manifest.trust * suggestion.weight / total
                edit = Edit(token.start, token.end, match_case(suggestion.word, word), confidence)
                if not rank and confidence >= self._manifest.threshold:
                    proposal.edits.append(edit)
                elif confidence >= self._manifest.doubt:
                    proposal.doubts.append(edit)
        proposal.edits.sort(key=lambda edit: edit.start)
        return proposal

    def weight_as_written(self, word: str) -> float:
        """How likely it is that an unlisted word is a term, a name or a loan that the writer meant."""
        word = next((part for part in word.split("-") if not self._lexicon.accepts(part)), word)
        lower = word.lower()
        zipf = self._manifest.unlisted_zipf - self._manifest.unlisted_letter_cost * len(word)
        zipf += _CAPITAL_BONUS * (word != lower) + _DERIVED_BONUS * bool(self._stems(lower) or self._is_coined(lower))
        if not any(self._irregular_forms(lower)):  # however long it is, a common word's derivation is a likely word
            zipf = max([zipf, *(self._lexicon.zipf(stem) - _DERIVED_COST for stem in self._stems(lower))])
        if self._lender and lower in self._lender:
            zipf = max(zipf, self._lender.zipf(lower) - _LOAN_COST)
        return float(10**zipf)

    def _stems(self, word: str) -> set[str]:
        """The listed words that `word` is a regular derivation of."""
        stems = {word.removeprefix(prefix) for prefix in self._manifest.prefixes}
        for suffix in filter(word.endswith, self._manifest.suffixes):
            stem = word.removesuffix(suffix)
            if not (stem.endswith("e") and suffix[0] in "ei"):  # "having" drops its e
                stems |= {stem, stem + "e"}
        return {stem for stem in stems if len(stem) > _SHORTEST_PART and stem in self._lexicon}

    def _is_coined(self, word: str) -> bool:
        """Whether it is two listed words in one, like "queryset", and not a lost space beside a small word."""
        parts = [self._lexicon.usual_case(part) for part in self._lexicon.best_split(word)]
        is_content = (
            len(part) >= _SHORTEST_PART and _RARE_ZIPF < self._lexicon.zipf(part) < _SMALL_WORD_ZIPF for part in parts
        )
        return bool(parts) and all(is_content)

    def _suggest(self, word: str) -> list[Suggestion]:
        """Words that a lower-case word may be a misspelling of, the likeliest first."""
        if "-" in word:
            return self._suggest_for_part(word)
        is_usual = _SHORTEST_WORD <= len(word) <= _LONGEST_WORD and set(word) <= set(self._manifest.letters)
        is_abbreviation = len(word) == _SHORTEST_WORD and not _VOWELS & set(word)
        # A name in lower case is as likely a command, and an accent may mark stress.
        if (
            not is_usual
            or is_abbreviation
            or word.capitalize() in self._lexicon
            or word.replace("é", "e") in self._lexicon
        ):
            return []
        near = {self._lexicon.usual_case(other) for other in self._near_words(word) - self._stems(word)}
        costs = {other: self._cost(other, word) for other in near} | dict(self._irregular_forms(word))
        suggestions = [Suggestion(other, self._zipf(other), cost) for other, cost in costs.items()]
        zipfs = [self._lexicon.zipf(part) for part in self._lexicon.best_split(word)]
        if zipfs and max(zipfs) >= _SMALL_WORD_ZIPF:
            suggestions.append(
                Suggestion(" ".join(self._lexicon.best_split(word)), sum(zipfs) - 9, _MISSING_SPACE_COST)
            )
        return sorted(suggestions, key=lambda item: (-item.weight, item.word))[:_MOST_SUGGESTIONS]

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
                    elif slot == "noun.plural" and slot not in paradigm and stem in self._stems(word):
                        yield stem, _UNCOUNTABLE_COST

    def _suggest_for_part(self, word: str) -> list[Suggestion]:
        parts = word.split("-")
        wrong = [index for index, part in enumerate(parts) if not self._lexicon.accepts(part)]
        if len(wrong) != 1 or len(parts[wrong[0]]) <= _SHORTEST_PART + 1 or parts[wrong[0]] in self._manifest.prefixes:
            return []
        before, after = parts[: wrong[0]], parts[wrong[0] + 1 :]
        return [item._replace(word="-".join([*before, item.word, *after])) for item in self.suggest(parts[wrong[0]])]

    def _near_words(self, word: str) -> set[str]:
        lexicon = self._lexicon
        slipped = one_slip_away(word, self._manifest.letters)
        near = {other for other in slipped if other in lexicon or other.capitalize() in lexicon}
        slips = min(3, (len(word) + 1) // 3)
        far = process.extract(word, self._common_words, scorer=OSA.distance, score_cutoff=slips, limit=_MOST_FAR_WORDS)
        near.update(other for other, _, _ in far)
        return near or self._near_compounds(word)

    def _near_compounds(self, word: str) -> set[str]:
        """Compounds with one part as written, and a slip in the other."""
        near = set()
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1) if self._lexicon.compounds else ():
            head, tail = word[:cut], word[cut:]
            if self._lexicon.lists(head):
                near |= {
                    head + other for other in one_slip_away(tail, self._manifest.letters) if other in self._lexicon
                }
            if tail in self._lexicon:
                near |= {
                    other + tail for other in one_slip_away(head, self._manifest.letters) if other in self._lexicon
                }
        return {other for other in near if len(self._lexicon.compound_parts(other)) == 2}

    def _zipf(self, word: str) -> float:
        if word in self._lexicon:
            return max(self._lexicon.zipf(word), _ZIPF_OF_AN_UNSEEN_WORD)
        return min(map(self._lexicon.zipf, self._lexicon.compound_parts(word)), default=0) - _COMPOUND_COST

    def _cost(self, meant: str, written: str) -> float:
        return self._slips.cost(meant.lower(), written) + _WRONG_CASE_COST * (not meant.islower())

    @cached_property
    def _common_words(self) -> list[str]:
        common = [(-zipf, word.lower()) for word, zipf in self._lexicon.entries() if zipf >= _LEAST_ZIPF_OF_A_FAR_WORD]
        return [word for _, word in sorted(common)]
