"""Translates each Bokmål form into its Nynorsk forms: lemma by lemma, keeping the inflection."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rapidfuzz.distance import Indel

from korrektur.training.corpora import read_lines
from korrektur.training.lexicon.apertium import HOMOGRAPH_MARKS, Row, read_rows
from korrektur.training.lexicon.nynorsk.norm import Norm
from korrektur.training.treebanks import read_trees

Translations = dict[str, dict[str, float]]
"""For a Bokmål form, the share of its uses that each Nynorsk form stands for."""

_Word = tuple[str, str]  # a lemma and its class

# Apertium and the treebank disagree about which small word is what.
_CLASSES = {"n": "noun", "NOUN": "noun", "vblex": "verb", "VERB": "verb", "AUX": "verb"}
_GENDERS = frozenset({"m", "f", "mf", "un"})
_SHARED_WORD_WEIGHT, _MOST_SHARED = 5, 0.8
_UNSEEN = 0.2  # uses
_RARE_SLOTS = {"verb.imperative": 0.02, "verb.passive": 0.1}
_USES_OF_A_LEMMA = 0.01  # each is worth this many of the form itself


def translate(corpora: Path, norm: Norm, counts: Counter[str]) -> Translations:
    """`counts` are those of edited Nynorsk, which choose among synonyms and variants."""
    paradigms: dict[_Word, list[Row]] = defaultdict(list)
    for row in (*norm.official, *norm.unconfirmed):
        paradigms[row.lemma, row.word_class].append(row)
    lemmas: dict[_Word, set[str]] = defaultdict(set)
    for line in read_lines(corpora / "lexicons/nb-nn-apertium.tsv.gz"):
        bokmaal, tags, nynorsk, _ = line.split("\t")
        lemmas[bokmaal, tags.partition(".")[0]].add(nynorsk)
    rows = read_rows(corpora / "lexicons/nb-fullform-apertium.tsv.gz")
    words = [row for row in rows if row.form.islower() and " " not in row.form and row.word_class != "np"]
    official = {(it.form, it.lemma, it.word_class, it.slot) for it in norm.official}
    translations: Translations = defaultdict(lambda: defaultdict(float))
    for row, weight in zip(words, _weights(words, corpora), strict=True):
        lemma = row.lemma.rstrip(HOMOGRAPH_MARKS)
        forms = _forms(row, lemmas, paradigms, counts)
        if forms and (row.form, lemma, row.word_class, row.slot) in official:
            # Apertium translates "eksempel" as "døme", though the norm has both. But "spille" is another word in each.
            own, others = counts[row.form] + 1, sum(counts[it] for it in forms)
            shared = min(_SHARED_WORD_WEIGHT * own / (own + others), _MOST_SHARED)
            forms = {form: (1 - shared) * it for form, it in forms.items()}
            forms[row.form] = forms.get(row.form, 0) + shared
        for form, share in forms.items():
            translations[row.form][form] += weight * share
    return {form: _shares(own) for form, own in translations.items()}


def _weights(rows: Sequence[Row], corpora: Path) -> Iterator[float]:
    """How often each Bokmål form has that very reading, by the treebank."""
    trees = read_trees(corpora / "treebanks/ndt_nob-train.conllu.gz")
    tagged = Counter((it.text.lower(), it.lemma, _CLASSES.get(it.pos, "")) for tree in trees for it in tree)
    keys = [(row.form, row.lemma.rstrip(HOMOGRAPH_MARKS), _CLASSES.get(row.word_class, "")) for row in rows]
    sharers = Counter(keys)
    unclaimed: Counter[tuple[str, str]] = Counter()  # where the treebank has a lemma that Apertium does not
    by_lemma: Counter[_Word] = Counter()
    for (form, lemma, word_class), count in tagged.items():
        unclaimed[form, word_class] += count * ((form, lemma, word_class) not in sharers)
        by_lemma[lemma, word_class] += count
    for row, key in zip(rows, keys, strict=True):
        form, lemma, word_class = key
        uses = tagged[key] + (0 if word_class else unclaimed[form, ""])
        guess = (_UNSEEN + _USES_OF_A_LEMMA * by_lemma[lemma, word_class]) * _RARE_SLOTS.get(row.slot, 1)
        yield (uses + guess) / sharers[key]


def _forms(
    row: Row, lemmas: Mapping[_Word, set[str]], paradigms: Mapping[_Word, Sequence[Row]], counts: Counter[str]
) -> dict[str, float]:
    # A possessive is filed as a pronoun in one place and as a determiner in another.
    classes = ("prn", "det") if row.word_class in ("prn", "det") else (row.word_class,)
    translated = {it for name in classes for it in lemmas.get((row.lemma, name), ())} or {row.lemma}
    rows = [it for lemma in translated for name in classes for it in paradigms.get((lemma, name), ())]
    rows = [it for it in rows if it.slot == row.slot and ("pp" in it.tags) == ("pp" in row.tags)]
    fits = [_fit(row, it) for it in rows]
    forms = sorted({it.form for it, fit in zip(rows, fits, strict=True) if fit == max(fits)})
    if row.form in forms:
        return {row.form: 1}
    # Of two synonyms, the writer meant the one that is the same word.
    return _shares({form: (counts[form] + _UNSEEN) ** 0.5 * likeness(form, row.form) ** 2 for form in forms})


def likeness(first: str, second: str) -> float:
    return (Indel.normalized_similarity(first, second) + 0.1) ** 2


def _fit(bokmaal: Row, nynorsk: Row) -> int:
    """A noun may have another gender in Nynorsk."""
    ignored = _GENDERS | {"nt"} if bokmaal.word_class == "n" else {"sint"}
    return -len((bokmaal.tags ^ nynorsk.tags) - ignored)


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {form: weight / total for form, weight in weights.items()}
