"""Nynorsk's optional forms: two that fill one place in a paradigm, such as "skule" and "skole"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from korrektur.languages.language import Language
from korrektur.languages.variants import HAS_OTHER_SENSES
from korrektur.training.lexicon.apertium import Row, read_rows
from korrektur.training.lexicon.variants.tables import write_table
from korrektur.words.lexicon import Lexicon

_LEAST_ZIPF = 3.8
_MOST_LETTERS = 2
_SMALL = ("prn", "det", "pr", "adv", "cnjsub")
_INFINITIVE = "verb.infinitive"


def derive(corpora: Path, folder: Path) -> None:
    lexicon = Language("nn").lexicon
    common = [word for word, zipf in lexicon.entries() if zipf >= _LEAST_ZIPF]
    places = {reading for word in common for reading in lexicon.readings(word)}
    small_words = [it for it in read_rows(corpora / "lexicons/nn-fullform-apertium.tsv.gz") if it.word_class in _SMALL]
    homographs = {it.form for it in small_words}
    infinitives, forms = [], list(_pronouns(small_words))
    for place in places:
        choices = lexicon.paradigm(place.lemma, place.word_class)[place.slot]
        if place.slot == _INFINITIVE:
            pairs = [(it, it[:-1] + "e") for it in choices if it.endswith("a") and it[:-1] + "e" in choices]
            infinitives += [("infinitive", *(_as_infinitive(it, lexicon, homographs) for it in pair)) for pair in pairs]
        elif (
            len(choices) == 2
            and homographs.isdisjoint(choices)
            and _are_one_word(place.slot, *choices, lexicon=lexicon)
        ):
            forms.append(_row(place.lemma, *choices))
    write_table(folder / "infinitive.tsv", ("a", "e"), (it for it in infinitives if not all(map(_is_marked, it[1:]))))
    write_table(folder / "forms.tsv", ("first", "second"), forms)


def _are_one_word(slot: str, *pair: str, lexicon: Lexicon) -> bool:
    """A noun of another gender is often another word: "tingen" and "tinget"."""
    first, second = pair
    differs_in_gender = slot.endswith("-definite") and first[-1] != second[-1]
    is_alike = Levenshtein.distance(first, second) <= _MOST_LETTERS and not differs_in_gender
    return is_alike and set(lexicon.readings(first)) == set(lexicon.readings(second))


def _pronouns(small_words: Sequence[Row]) -> Iterator[tuple[str, ...]]:
    """The lexicon's tables have no small words."""
    places = defaultdict(set)
    for row in small_words:
        if {"pers", "p1"} <= row.tags:
            places[row.lemma, row.tags].add(row.form)
    return (_row(lemma, *forms) for (lemma, _), forms in places.items() if len(forms) == 2)


def _row(lemma: str, first: str, second: str) -> tuple[str, ...]:
    """Forms of a word that differ alike are one family, with the same style in each column."""
    start = Prefix.similarity(first, second)
    end = Postfix.similarity(first[start:], second[start:])
    (one, first), (other, second) = sorted((it[start : len(it) - end], it) for it in (first, second))
    return f"{lemma} {one}/{other}", first, second


def _as_infinitive(form: str, lexicon: Lexicon, homographs: set[str]) -> str:
    """Most are something else too: "kasta" a past tense, and "skrive" a participle."""
    has_other_senses = form in homographs or any(it.slot != _INFINITIVE for it in lexicon.readings(form))
    return form + HAS_OTHER_SENSES * has_other_senses


def _is_marked(cell: str) -> bool:
    return cell.endswith(HAS_OTHER_SENSES)
