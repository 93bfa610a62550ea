"""Which word class a word usually has. The lexicon only says which it can have, and "use" can be nearly anything."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from spacy.tokens import Doc

from korrektur.languages.parsing import load_pipeline
from korrektur.words.lexicon import Lexicon
from korrektur.words.spacing import split_words

_CLASSES = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb"}
_FEWEST_USES = 4
_LISTS = {
    "usually-noun": ("noun", 0.7),
    "often-noun": ("noun", 0.25),
    "usually-verb": ("verb", 0.6),
    "nearly-always-verb": ("verb", 0.9),
    "usually-adjective": ("adjective", 0.6),
    "usually-adverb": ("adverb", 0.6),
}


def count_classes(paragraphs: Iterable[str], parser: Path) -> dict[str, Counter[str]]:
    nlp = load_pipeline(parser, tokenizes=False)
    unneeded = [name for name in nlp.pipe_names if name not in ("tok2vec", "tagger")]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for doc in nlp.pipe((Doc(nlp.vocab, split_words(text)) for text in paragraphs), disable=unneeded):
        for token in doc:
            if token.text.isalpha() and token.text.islower():
                counts[token.text][_CLASSES.get(token.tag_[:2], "other")] += 1
    return counts


def class_lists(counts: Mapping[str, Counter[str]], lexicon: Lexicon) -> dict[str, list[str]]:
    """The lexicon vetoes the tagger. A word that it knows only as a noun needs no list."""
    lists: dict[str, list[str]] = {name: [] for name in _LISTS}
    for word, uses in sorted(counts.items()):
        possible = {reading.word_class for reading in lexicon.readings(word)}
        if uses.total() < _FEWEST_USES or word not in lexicon or len(word) < 2:
            continue
        for name, (word_class, share) in _LISTS.items():
            is_possible = word_class in possible or word_class in ("adjective", "adverb") or not possible
            if (
                is_possible
                and uses[word_class] >= share * uses.total()
                and (word_class, possible) != ("noun", {"noun"})
            ):
                lists[name].append(word)
    return lists
