"""Sorts Apertium's Nynorsk forms by whether the official norm has them. Norsk ordbank lists only its lemmas."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from korrektur.training.corpora import read_lines
from korrektur.training.lexicon.apertium import HOMOGRAPH_MARKS, Row, read_rows

_CITATION_SLOTS = ("noun.singular", "verb.infinitive", "adjective.common", "")
_OPEN_CLASSES = ("n", "adj", "vblex", "np")
_LEAST_SHARE = 0.06
_FEWEST_USES = 4


class Norm(NamedTuple):
    lemmas: set[str]
    official: list[Row]
    unconfirmed: list[Row]  # names, and compounds and derivations that no dictionary needs to list
    doubtful: list[Row]  # inflections of an official lemma that Apertium never writes, and editors seldom
    outside: list[Row]


def read_norm(corpora: Path, counts: Counter[str]) -> Norm:
    """`counts` are those of edited Nynorsk."""
    norm = Norm(set(read_lines(corpora / "lexicons/nn-lemmas-ordbank-2022.txt.gz")), [], [], [], [])
    for row in read_rows(corpora / "lexicons/nn-fullform-apertium.tsv.gz"):
        is_listed = not norm.lemmas.isdisjoint((row.lemma.rstrip(HOMOGRAPH_MARKS), row.form))
        if row.word_class != "np" and (is_listed or len(row.form) == 1):
            norm.official.append(row)
        else:
            # A dictionary leaves out no small word, but it writes an abbreviation with its full stop.
            is_open = row.word_class in _OPEN_CLASSES or "qnt" in row.tags or not row.form.isalpha()
            (norm.unconfirmed if is_open else norm.outside).append(row)
    unwritten = [it for it in read_rows(corpora / "lexicons/nn-analyser-only-apertium.tsv.gz") if it.form.islower()]
    stems, used = _variant_stems(unwritten, norm.lemmas), _used_alternations(unwritten, norm.official, counts)
    for row in unwritten:
        verdicts = {is_official for stem, is_official in stems[row.lemma] if row.form.startswith(stem)}
        is_listed = row.lemma.rstrip(HOMOGRAPH_MARKS) in norm.lemmas
        # The ending -i left the norm in 2012.
        if verdicts == {False} or (row.form.endswith("i") and row.form not in norm.lemmas):
            norm.outside.append(row)
        else:
            (norm.official if verdicts or (is_listed and _alternation(row) in used) else norm.doubtful).append(row)
    return norm


def _variant_stems(unwritten: Sequence[Row], lemmas: set[str]) -> dict[str, set[tuple[str, bool]]]:
    """Each with whether it is official. Apertium writes neither "ønske" nor "høre", and the norm has the first."""
    stems: dict[str, set[tuple[str, bool]]] = defaultdict(set)
    for row in (it for it in unwritten if it.slot in _CITATION_SLOTS and "pp" not in it.tags):
        stem = row.form.removesuffix("e")
        if row.form in lemmas or not (row.slot and row.standard[0].startswith(stem)):
            stems[row.lemma].add((stem, row.form in lemmas))
    return stems


def _used_alternations(unwritten: Sequence[Row], official: Sequence[Row], counts: Counter[str]) -> set[tuple[str, ...]]:
    """Those that editors let through, like "-domen" for "-dommen". An ending outside the norm is rare in print."""
    written = {row.form for row in official}
    own: Counter[tuple[str, ...]] = Counter()
    standard: Counter[tuple[str, ...]] = Counter()
    for row in (it for it in unwritten if it.form not in written):
        own[_alternation(row)] += counts[row.form]
        standard[_alternation(row)] += sum(counts[it] for it in row.standard)
    return {it for it, uses in own.items() if uses >= max(_FEWEST_USES, _LEAST_SHARE * (uses + standard[it]))}


def _alternation(row: Row) -> tuple[str, ...]:
    """How the form differs from the standard one, from the letter before. Compounds share it with their last part."""
    shared = max(Prefix.similarity(row.form, row.standard[0]) - 1, 0)
    return row.slot, row.form[shared:], row.standard[0][shared:]
