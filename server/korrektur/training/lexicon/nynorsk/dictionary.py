"""The words of the Nynorsk speller."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from korrektur.languages.language import Language
from korrektur.training.lexicon.apertium import HOMOGRAPH_MARKS, Row
from korrektur.training.lexicon.nynorsk.norm import read_norm
from korrektur.training.lexicon.nynorsk.slips import slipped_forms
from korrektur.training.lexicon.nynorsk.translation import translate
from korrektur.training.lexicon.sources import Dictionary

_MOST_INFLECTIONS = 115_000  # rows in the tables, which are the bulk of a speller
_COMPOUND_DISCOUNT = 0.1
_SHORTEST_PART = 3
_LEAST_ZIPF_OF_A_NAME = 3.3

_Paradigms = dict[tuple[str, str], list[Row]]


def read_nynorsk(corpora: Path, counts: Counter[str]) -> Dictionary:
    norm = read_norm(corpora, counts)
    translations = translate(corpora, norm, counts)
    official = {it.form for it in norm.official} | norm.lemmas
    dictionary = Dictionary(rare_words={it.form for it in (*norm.unconfirmed, *norm.doubtful)})
    bokmaal = {form for form, own in translations.items() if own and form not in own}
    doubtful = {it.form for it in norm.doubtful}
    dictionary.barred = ({it.form for it in norm.outside} | bokmaal) - official - doubtful

    # Edited Nynorsk is scarce and much of it is law, so Bokmål's frequencies, translated, even it out.
    names = {it.form for it in norm.unconfirmed if it.word_class == "np"}
    for word, zipf in Language("nb").lexicon.entries():
        is_name = word in names and zipf >= _LEAST_ZIPF_OF_A_NAME and word.lower() not in dictionary.barred
        dictionary.words.update([word] * is_name)
        for form, share in translations.get(word, {word: 1}).items() if zipf else ():
            dictionary.counts[form] += round(share * 10**zipf)

    scale = counts.total() / dictionary.counts.total()
    uses = {form: counts[form] + scale * dictionary.counts[form] for form in {*counts, *dictionary.counts}}
    unlisted = _paradigms([it for it in norm.unconfirmed if it.slot and it.form not in dictionary.barred])
    # Where a form is also an official word's, like "lærer", its translated uses are that word's.
    own_uses = uses | {form: counts[form] for form in official}
    seen = [row for rows in unlisted.values() if sum(own_uses.get(it.form, 0) for it in rows) > 1 for row in rows]
    dictionary.words |= {word for word in official | {it.form for it in seen} if " " not in word}
    dictionary.forms.update(_most_used(_paradigms([it for it in (*norm.official, *seen) if it.slot]), uses))
    dictionary.sister_forms = dict(slipped_forms(norm, translations, counts))
    return dictionary


def _paradigms(rows: Sequence[Row]) -> _Paradigms:
    paradigms: _Paradigms = defaultdict(list)
    for row in rows:
        if row.form.islower() and " " not in row.form:
            paradigms[row.lemma.rstrip(HOMOGRAPH_MARKS), row.word_class].append(row)
    return paradigms


def _most_used(paradigms: _Paradigms, uses: dict[str, float]) -> Iterator[tuple[str, str, str]]:
    """A compound is the first to go, since it bends as its last part does."""
    owners = Counter(form for rows in paradigms.values() for form in {it.form for it in rows})

    def worth(word: tuple[str, str]) -> float:
        lemma, word_class = word
        cuts = range(_SHORTEST_PART, len(lemma) - _SHORTEST_PART + 1)
        is_compound = any((lemma[cut:], word_class) in paradigms for cut in cuts)
        forms = {it.form for it in paradigms[word]}
        used = sum(uses.get(form, 0) / owners[form] for form in sorted(forms))
        return used / len(paradigms[word]) * (_COMPOUND_DISCOUNT if is_compound else 1)

    room = _MOST_INFLECTIONS
    for word in sorted(sorted(paradigms), key=worth, reverse=True):
        rows = {(it.form, word[0], it.slot) for it in paradigms[word]}
        if (room := room - len(rows)) < 0:
            return
        yield from rows
