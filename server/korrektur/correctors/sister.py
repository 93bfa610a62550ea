"""Changes a sister language's words and endings, such as Bokmål's in Nynorsk, into the language's own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from korrektur.correctors.gender import Genders
from korrektur.correctors.speller.occurrences import normalized
from korrektur.edits import Candidate, Edit
from korrektur.runtime.manifests import GenderManifest, SisterManifest, builtin_manifest
from korrektur.words.changes import has_capital_anyway
from korrektur.words.lexicon import LINKS, LONGEST_WORD, SHORTEST_PART, Lexicon
from korrektur.words.sister_forms import SISTER_TYPE
from korrektur.words.tokens import Kind, Token, match_case, tokenize

_CACHED_WORDS = 20_000
_SURE = 0.97
_SURE_OF_A_FIRST_WORD = 0.7
_BY_ITS_PARTS = 0.8
_OF_A_BARE_PASSIVE = 0.3
_REACH = 4  # of an auxiliary, in words
_LONGEST_ENDING = 4
_LEAST_CONFIDENCE = 0.03
_LEAST_ZIPF_OF_A_SHORT_PART = 4.5
_COMMON_ZIPF = 4.0
_FINITE = ("verb.present", "verb.past", "verb.imperative")


class _Slip(NamedTuple):
    chance: float
    forms: dict[str, float]
    is_listed: bool = False
    by_parts: bool = False


class Sister:
    def __init__(
        self, manifest: SisterManifest, lexicon: Lexicon, sisters: Lexicon, foreign: Sequence[Lexicon]
    ) -> None:
        """`sisters` is the sister language's lexicon, and `foreign` are those that the text may borrow from."""
        self._manifest = manifest
        self._lexicon = lexicon
        self._sisters = sisters
        self._genders = Genders(builtin_manifest(f"{manifest.language}-gender", GenderManifest), lexicon)
        self._foreign = foreign
        self._slip = lru_cache(_CACHED_WORDS)(self._weigh)

    def propose(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        """Each sentence's candidates in text order, and a word's best first."""
        return [list(self._candidates(tokenize(sentence))) for sentence in sentences]

    def describe(self, sentence: str, edit: Edit) -> dict[str, float]:
        """The speller's guess at such a word is seldom the fix."""
        slip = self._slip(normalized(sentence[edit.start : edit.end]).lower())
        if not slip:
            return {}
        return {"sister: chance": slip.chance, "sister: other fix": float(edit.replacement.lower() not in slip.forms)}

    def _candidates(self, tokens: Sequence[Token]) -> Iterator[Candidate]:
        words = {at: normalized(it.text) for at, it in enumerate(tokens) if _is_word(it)}
        slips = {at: slip for at, word in words.items() if (slip := self._slip(word.lower()))}
        for at, slip in slips.items():
            word, token = words[at], tokens[at]
            if self._is_name(tokens, at) or (slip.is_listed and self._is_own_verb(at, words, slip)):
                continue
            if not self._genders.articles.keys().isdisjoint(slip.forms):
                articles = self._genders.articles_for(tokens, at)
                slip = slip._replace(forms={articles[0]: 1}) if articles else slip
            beside = [words.get(other, "") for other in (at - 1, at + 1)]
            evidence = {
                "slip_chance": slip.chance,
                "listed": slip.is_listed,
                "by_parts": slip.by_parts,
                "before_capital": word[0].isupper() and beside[1][:1].isupper(),
                "loan": self._is_loan(word),
                "beside_loan": self._is_loan(word) and any(map(self._is_loan, beside)),
            }
            for form, share in self._fitting(
                slip, [it.lower() for other, it in words.items() if 0 < at - other <= _REACH]
            ):
                if (confidence := slip.chance * share) >= _LEAST_CONFIDENCE:
                    edit = Edit(token.start, token.end, _cased(form, word), confidence, SISTER_TYPE)
                    numbers = {name: float(it) for name, it in (evidence | {"share": share}).items() if it}
                    yield Candidate(edit, confidence, numbers, is_suspect=not slip.is_listed)

    def _fitting(self, slip: _Slip, before: Sequence[str]) -> Iterator[tuple[str, float]]:
        """Nynorsk's passive in -st is only an infinitive. The present takes an auxiliary, and often a new order."""
        for form, share in slip.forms.items():
            is_passive = {it.slot for it in self._lexicon.readings(form)} == {"verb.passive"}
            participles = self._lexicon.inflections(form).get("verb.participle")
            if is_passive and participles and self._manifest.before_infinitive.isdisjoint(before):
                yield f"{self._manifest.passive_auxiliary} {participles[0]}", share * _OF_A_BARE_PASSIVE
            else:
                yield form, share

    def _is_name(self, tokens: Sequence[Token], index: int) -> bool:
        """A name keeps its own form, and a short word in capitals is an abbreviation."""
        word = tokens[index].text.rpartition("-")[2]
        if word.isupper():
            return len(word) <= SHORTEST_PART
        return word[0].isupper() and (word in self._lexicon or not has_capital_anyway(tokens, index))

    def _is_own_verb(self, index: int, words: Mapping[int, str], slip: _Slip) -> bool:
        """In "familien et middag" the word must be the verb, and "kopier" opens an order."""
        word = words[index]
        if not index:
            is_order = any(it.slot == "verb.imperative" for it in self._lexicon.readings(word.lower()))
            return is_order and slip.chance < _SURE_OF_A_FIRST_WORD and len(words) > 1
        is_verb = self._is_finite(word) and not any(map(self._is_finite, slip.forms))
        return is_verb and not any(self._is_finite(it) or self._slip(it.lower()) for it in words.values() if it != word)

    def _is_finite(self, word: str) -> bool:
        return any(it.slot in _FINITE for it in self._lexicon.readings(word.lower())[:2])

    def _is_loan(self, word: str) -> bool:
        word = word.lower()
        return any(it.zipf(word) > max(self._lexicon.zipf(word) + 1, _COMMON_ZIPF) for it in self._foreign)

    def _weigh(self, word: str) -> _Slip | None:
        lexicon = self._lexicon
        head, hyphen, last = word.rpartition("-")
        if hyphen:
            slip = self._slip(last) if word not in lexicon and len(last) > SHORTEST_PART else None
            return slip and slip._replace(forms={f"{head}-{form}": it for form, it in slip.forms.items()})
        if found := lexicon.sister_forms.get(word):
            if all(form.replace(" ", "").removesuffix(".") == word for form in found.forms):
                return None  # a lost space or full stop is a slip in Bokmål too
            is_listed = word in lexicon
            chance = min(found.slip_chance(lexicon.zipf(word)), _SURE) if is_listed else _SURE
            return _Slip(chance, dict(found.forms), is_listed)
        if lexicon.lists(word) or lexicon.lists(word.capitalize()) or len(word) > LONGEST_WORD:
            return None
        return self._genitive(word) or self._ending(word) or self._compound(word)

    def _genitive(self, word: str) -> _Slip | None:
        owner = word.removesuffix("s")
        is_definite = owner != word and owner in self._lexicon.sister_forms and owner.endswith(("en", "et", "ne"))
        slip = self._slip(owner) if is_definite else None
        return slip and slip._replace(forms={form + "s": it for form, it in slip.forms.items()})

    def _ending(self, word: str) -> _Slip | None:
        """For the words that are too rare for the table."""
        forms: dict[str, float] = {}
        # A short last part, as in "illustre-rar", makes many a slip read as the sister's compound.
        parts = self._sisters.compound_parts(word)
        is_sisters = self._sisters.lists(word) or (parts and len(parts[-1]) > SHORTEST_PART)
        for cut in range(len(word) - _LONGEST_ENDING, len(word)) if is_sisters else ():
            if cut >= SHORTEST_PART and (found := self._lexicon.sister_forms.get(f"-{word[cut:]}")):
                forms |= {word[:cut] + it[1:]: share for it, share in found.forms.items()}
        listed = {form: share for form, share in forms.items() if form in self._lexicon}
        total = sum(listed.values())
        return _Slip(_BY_ITS_PARTS, {it: listed[it] / total for it in listed}, by_parts=True) if listed else None

    def _compound(self, word: str) -> _Slip | None:
        """One part at least is the sister's. The cut with the commonest parts counts, even if it finds no slip."""
        readings = []
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            if (last := self._last_part(word[cut:])) and (first := self._first_part(word[:cut])):
                readings.append((min(first[0], last[0]) + min(cut, len(word) - cut, 6) / 2, first[1], last[1]))
        if not readings:
            return None
        _, head, tail = max(readings, key=lambda reading: reading[0])
        [start] = head.forms
        forms = {start + form: share for form, share in tail.forms.items() if start + form != word}
        return _Slip(_BY_ITS_PARTS * max(head.chance, tail.chance), forms, by_parts=True) if forms else None

    def _last_part(self, text: str) -> tuple[float, _Slip] | None:
        """How common it is, and what to write for it."""
        lexicon, found = self._lexicon, self._lexicon.sister_forms.get(text)
        if found and (slip := self._slip(text)) and slip.chance >= 0.5:
            forms = {form: it for form, it in slip.forms.items() if lexicon.inflections(form)}
            is_plausible = len(text) > SHORTEST_PART or found.zipf >= _LEAST_ZIPF_OF_A_SHORT_PART
            return (found.zipf, slip._replace(forms=forms)) if forms and is_plausible else None
        return (lexicon.zipf(text), _Slip(0, {text: 1})) if lexicon.readings(text) else None

    def _first_part(self, text: str) -> tuple[float, _Slip] | None:
        lexicon, parts = self._lexicon, []
        if (
            (first := lexicon.sister_forms.get(f"{text}-"))
            and text not in lexicon
            and not lexicon.opens_compounds(text)
        ):
            return first.zipf, _Slip(_SURE, {next(iter(first.forms))[:-1]: 1})
        for link in filter(text.endswith, LINKS):
            stem = text.removesuffix(link)
            found = lexicon.sister_forms.get(stem)
            if len(stem) >= SHORTEST_PART and (stem in lexicon or (found and lexicon.opens_compounds(text))):
                parts.append((max(lexicon.zipf(stem), found.zipf if found else 0), _Slip(0, {text: 1})))
            elif found and len(stem) >= SHORTEST_PART:
                form = next(iter(found.forms))
                if any(reading.lemma == form for reading in lexicon.readings(form)):
                    parts.append((found.zipf, _Slip(_SURE, {form.removesuffix(link) + link: 1})))
        if not parts and (own := lexicon.compound_parts(text) or lexicon.compound_parts(text.removesuffix("s"))):
            return min(map(lexicon.zipf, own)) - 1, _Slip(0, {text: 1})
        return max(parts, key=lambda part: part[0], default=None)


def _is_word(token: Token) -> bool:
    """Also one with a number in its first part, like "3D-filene"."""
    head, _, last = token.text.rpartition("-")
    return token.kind is Kind.WORD or (last.isalpha() and head.isalnum())


def _cased(form: str, word: str) -> str:
    head, hyphen, last = word.rpartition("-")
    return head + hyphen + match_case(form[len(head + hyphen) :], last)
