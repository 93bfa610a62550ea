"""Tells each paragraph's language: English, Bokmål, Nynorsk, or another that we leave alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from korrektur.languages.language import Language
from korrektur.languages.standards import Standards
from korrektur.registry import LANGUAGES, SISTERS
from korrektur.words.lexicon import Lexicon
from korrektur.words.slips import one_slip_away
from korrektur.words.tokens import STAND_IN, Kind, plain, tokenize

_CACHED_PARAGRAPHS = 20_000
_SAMPLE_CHARACTERS = 1000
_UNKNOWN_ZIPF = 1.0
_RARE_ZIPF = 2.0
_SETTLING_LEAD = 4.0  # in summed Zipf values
_SETTLING_WORDS = 3
_PLAINLY_ENGLISH = 0.07  # the strangeness up to which no other language is considered
_STRANGENESS_WEIGHT = 5.0
_PRIOR_WORDS = 2
_LETTERS = "abcdefghijklmnopqrstuvwxyzæøå"
_LONGEST_WORD = 30
_COMMON_ZIPF = 3.7
_TYPO_WEIGHT = 0.3
_SISTERS_LEAD = 1.0  # from which the smaller standard's words are the ones to compare with other languages'
# Steps on the scale of `_foreignness`.
_SURELY_OURS = 0.0
_PROBABLY_FOREIGN = 0.9
_SURELY_FOREIGN = 2.0


class _Evidence(NamedTuple):
    possible: tuple[str, ...]  # those of our languages that the paragraph may be in, the likeliest first
    is_settled: bool
    is_short: bool = False  # too short to differ from its neighbours
    is_doubtful: bool = False  # needs a neighbour in its language


class Identifier:
    def __init__(self, languages: Mapping[str, Language]) -> None:
        self._languages = languages
        self._standards = {
            larger: Standards(language, languages[larger])
            for code, language in languages.items()
            if (larger := LANGUAGES[code].builds_on)
        }
        self._words = lru_cache(_CACHED_PARAGRAPHS)(_common_words)
        self._lead = lru_cache(_CACHED_PARAGRAPHS)(lambda text, code: self._standards[code].lead(self._words(text)))
        self._evidence = lru_cache(_CACHED_PARAGRAPHS)(self._weigh)
        self._strangeness = lru_cache(_CACHED_PARAGRAPHS)(self._weigh_word)
        self._zipf = lru_cache(_CACHED_PARAGRAPHS)(_zipf)

    def identify(self, paragraphs: Sequence[str], declared: Sequence[str] = ()) -> list[str | None]:
        """A paragraph whose own words do not settle it has its `declared` language, or its nearest neighbours'."""
        samples, declared = [it[:_SAMPLE_CHARACTERS] for it in paragraphs], declared or [""] * len(paragraphs)
        evidence = list(map(self._evidence, samples))
        before, after = _last_settled(evidence), _last_settled(evidence[::-1])[::-1]
        codes = list(map(_choose, evidence, before, after, map(_family, declared)))
        for family, standards in self._standards.items():
            own = [at for at, code in enumerate(codes) if code == family]
            texts = [samples[at] for at in own]
            chosen = standards.choose(texts, [self._lead(it, family) for it in texts], [declared[at] for at in own])
            for at, code in zip(own, chosen, strict=True):
                codes[at] = code
        return codes

    def _weigh(self, text: str) -> _Evidence:
        """Two standards count as one language here, under the larger one's code."""
        words = self._words(text)
        lexicons = {code: language.lexicon for code, language in self._languages.items() if _family(code) == code}
        lexicons |= {
            it: self._languages[SISTERS[it]].lexicon for it in self._standards if self._lead(text, it) > _SISTERS_LEAD
        }
        fit = {code: sum(self._zipf(word, lexicon) for word in words) for code, lexicon in lexicons.items()}
        best = max(fit, key=fit.__getitem__)
        possible = tuple(
            sorted((code for code in fit if fit[best] - fit[code] < _SETTLING_LEAD), key=lambda code: -fit[code])
        )
        if len(words) < _SETTLING_WORDS:
            known = (code for code in possible if sum(self._strangeness(word, code) for word in words) < len(words))
            return _Evidence(tuple(known), is_settled=False, is_short=True)
        strangeness = sum(self._strangeness(word, best) for word in words)
        foreignness = self._foreignness(text, best, strangeness / (len(words) + _PRIOR_WORDS))
        if foreignness > _SURELY_FOREIGN:
            return _Evidence((), is_settled=True)
        # Bokmål shares so much with Danish that a plain sentence may be either.
        is_settled = len(possible) == 1 and foreignness < _SURELY_OURS
        return _Evidence(possible, is_settled, is_doubtful=foreignness > _PROBABLY_FOREIGN)

    def _weigh_word(self, word: str, code: str) -> float:
        """How much a word speaks against a language."""
        lexicons = [it.lexicon for other, it in self._languages.items() if _family(other) == code]
        if any(it.accepts(it.usual_case(word)) for it in lexicons):
            return 0
        near = one_slip_away(word, _LETTERS) if len(word) <= _LONGEST_WORD else ()
        is_typo = any(it.zipf(other) > _COMMON_ZIPF for it in lexicons for other in near)
        is_loan = any(word in it.lexicon for other, it in self._languages.items() if _family(other) == other)
        return _TYPO_WEIGHT if is_typo or is_loan else 1

    def _foreignness(self, text: str, code: str, strangeness: float) -> float:
        """How much better some other language fits, by its letter sequences and by the words that we lack."""
        if code == "en" and strangeness <= _PLAINLY_ENGLISH:
            return float("-inf")
        scores = dict(self._model.rank(text.replace(STAND_IN, "")))
        ours = max(scores.pop(it.identifier_label) for other, it in LANGUAGES.items() if _family(other) == code)
        return float((max(scores.values()) - ours) / len(text) ** 0.5 + _STRANGENESS_WEIGHT * strangeness)

    @cached_property
    def _model(self) -> Any:
        from korrektur.languages.letters import load_letter_model

        return load_letter_model()


def _family(code: str) -> str:
    return (code in LANGUAGES and LANGUAGES[code].builds_on) or code


def _common_words(text: str) -> list[str]:
    """The words that are not names, in lower case. In a title, that may be any of them."""
    words = [token.text for token in tokenize(plain(text)) if token.kind is Kind.WORD]
    lower = [word for word in words[1:] if word.islower()]
    return [word.lower() for word in (words[:1] + lower if 3 * len(lower) >= len(words) else words)]


def _zipf(word: str, lexicon: Lexicon) -> float:
    word = lexicon.usual_case(word)
    return max(lexicon.zipf(word), _RARE_ZIPF if lexicon.accepts(word) else _UNKNOWN_ZIPF)


def _last_settled(evidence: list[_Evidence]) -> list[_Evidence | None]:
    found: list[_Evidence | None] = [None]
    for item in evidence:
        found.append(item if item.is_settled else found[-1])
    return found[1:]


def _choose(own: _Evidence, before: _Evidence | None, after: _Evidence | None, declared: str) -> str | None:
    if own.is_settled:
        return own.possible[0] if own.possible else None
    if declared and (declared in own.possible or not own.possible):
        return declared
    neighbours = [item for item in (after, before) if item]  # a heading belongs with what follows
    for item in neighbours:
        if item.possible and item.possible[0] in own.possible:
            return item.possible[0]
    is_among_foreign = any(not item.possible for item in neighbours)
    if not own.possible or own.is_doubtful or is_among_foreign or (own.is_short and neighbours):
        return None
    return own.possible[0]
