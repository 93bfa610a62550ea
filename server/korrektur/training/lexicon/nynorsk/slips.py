"""Chooses the forms that a writer of Nynorsk slips into: Bokmål's, and those that have left the norm."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import Postfix, Prefix

from korrektur.languages.language import Language
from korrektur.training.lexicon.nynorsk.norm import Norm
from korrektur.training.lexicon.nynorsk.translation import Translations, likeness
from korrektur.words.sister_forms import SisterForm
from korrektur.words.terms import TermTable

_LEAST_ZIPF = 1.8
_LEAST_SHARE = 0.1
_MOST_FORMS = 3
_LONGEST_ENDING, _WORDS_WITH_AN_ENDING = 4, 100
_SHORTEST_PART, _WORDS_WITH_A_FIRST_PART = 4, 25
_AFFIX_ZIPF = 5.0


def slipped_forms(norm: Norm, translations: Translations, counts: Counter[str]) -> Iterator[tuple[str, SisterForm]]:
    """Of two entries for one form, the later counts. A rare compound is left out, and found by its parts."""
    bokmaal = Language("nb")
    web = TermTable(bokmaal.speller.folder)
    right = {it.form for it in (*norm.official, *norm.unconfirmed)} | norm.lemmas
    for row in norm.outside:
        is_used = counts[row.form] or web[row.form].zipf >= _LEAST_ZIPF
        if is_used and row.standard and row.form.isalpha() and row.form not in right:
            yield row.form, SisterForm(0, _likeliest({it: counts[it] + 1 for it in row.standard}))
    for word, forms in translations.items():
        # A form that is a rare word's in Nynorsk is seldom the one that was meant.
        others = {it: forms[it] * math.log(counts[it] + 2) * likeness(it, word) for it in forms if it != word}
        zipf = max(bokmaal.lexicon.zipf(word), min(web[word].zipf, 3))
        if (
            others
            and word.isalpha()
            and len(word) > 1
            and zipf >= _LEAST_ZIPF
            and forms.get(word, 0) < 1 - _LEAST_SHARE
        ):
            yield word, SisterForm(max(zipf + math.log10(1 - forms.get(word, 0)), 1), _likeliest(others))
    yield from _affixes(translations, right)


def _affixes(translations: Translations, right: set[str]) -> Iterator[tuple[str, SisterForm]]:
    """The endings and first parts that many words change alike, as "-er" and "hoved-" do."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for word, forms in translations.items():
        if not forms or word in right or not word.isalpha():
            continue
        form = max(forms, key=forms.__getitem__)
        start, end = Prefix.similarity(word, form), Postfix.similarity(word, form)
        if len(word) > start >= max(len(word), len(form)) - _LONGEST_ENDING > 0:
            found[f"-{word[start:]}"][f"-{form[start:]}"] += 1
        for length in range(_SHORTEST_PART, min(end, len(word) - _SHORTEST_PART) + 1):
            if word[-length:] in right:
                found[f"{word[:-length]}-"][f"{form[:-length]}-"] += 1
    for affix, counts in found.items():
        least = _WORDS_WITH_AN_ENDING if affix.startswith("-") else _WORDS_WITH_A_FIRST_PART
        if often := {form: count for form, count in counts.items() if count >= least}:
            yield affix, SisterForm(_AFFIX_ZIPF, _likeliest(often, least_share=0))


def _likeliest(weights: Mapping[str, float], least_share: float = _LEAST_SHARE) -> dict[str, float]:
    total = sum(weights.values())
    ranked = sorted(weights, key=lambda form: (-weights[form], form))[:_MOST_FORMS]
    return {form: weights[form] / total for form in ranked if form == ranked[0] or weights[form] / total > least_share}
