"""A sister language's forms, each with the forms to write instead: Bokmål's "ikke" and Nynorsk's "ikkje"."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import marisa_trie
from rapidfuzz.distance import Prefix

from korrektur.words.tries import open_trie

SISTER_FORMS_FILE = "sister-forms.marisa"
SISTER_TYPE = "R:STANDARD"

_STEPS = 4  # of a Zipf value, and of a share
_UNSEEN_ZIPF = 2.2
_SLIP_GAP = 1.6
"""In powers of ten: about one word in forty slips into the sister's form."""


class SisterForm(NamedTuple):
    zipf: float  # in the sister language, of the senses that need another form; 0 if it is in neither norm
    forms: Mapping[str, float]  # each with its share of those uses, the largest first

    def slip_chance(self, own_zipf: float) -> float:
        """For a form that is also a word of the language itself, as "finner" is."""
        return float(1 / (1 + 10 ** (max(own_zipf, _UNSEEN_ZIPF) - self.zipf + _SLIP_GAP)))


class SisterForms(Mapping[str, SisterForm]):
    """Its words are in lower case. It is empty for a language with no such file.

    An ending is looked up as "-er", and a first part as "hoved-", but iterating gives only the words.
    """

    def __init__(self, folder: Path) -> None:
        path = folder / SISTER_FORMS_FILE
        self._keys = open_trie(path) if path.exists() else marisa_trie.Trie()

    def __getitem__(self, word: str) -> SisterForm:
        for key in self._keys.iterkeys(word + "\t"):
            _, steps, *cells = key.split("\t")
            weights = {word[: len(word) - ord(it[1]) + ord("a")] + it[2:]: int(it[0]) for it in cells}
            total = sum(weights.values())
            return SisterForm(int(steps) / _STEPS, {form: weight / total for form, weight in weights.items()})
        raise KeyError(word)

    def __iter__(self) -> Iterator[str]:
        return filter(str.isalpha, (key.partition("\t")[0] for key in self._keys.iterkeys()))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def packed(entries: Mapping[str, SisterForm]) -> marisa_trie.Trie:
    """A form is stored as its weight, the number of letters to cut, and its own ending, which many words share."""

    def cell(word: str, form: str, share: float) -> str:
        kept = Prefix.similarity(word, form)
        return f"{max(round(share * 2 * _STEPS), 1)}{chr(ord('a') + len(word) - kept)}{form[kept:]}"

    keys = (
        "\t".join([word, str(round(zipf * _STEPS)), *(cell(word, *it) for it in forms.items())])
        for word, (zipf, forms) in entries.items()
    )
    return marisa_trie.Trie(sorted(keys), num_tries=4, cache_size=marisa_trie.TINY_CACHE)
