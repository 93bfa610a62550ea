"""Chooses what stays fixed while a tagger trains: its labels, its words and its subwords."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from korrektur.correctors.tagger import actions
from korrektur.correctors.tagger.inventory import Inventory
from korrektur.encoder.base_model import read_tokenizer
from korrektur.encoder.subwords import Subwords
from korrektur.training.tagger.labels import Labelled
from korrektur.training.tagger.norm_labels import ANY_WORD
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import MARKS, capitalize

_LEAST_LABEL_USES = 5
_LEAST_SUFFIX_USES = 12
_LAST_LATIN_LETTER = "\u024f"
_SPELLING_LABELS = (
    "case:capital",
    "case:lower",
    "case:upper",
    "join:",
    "join:-",
    "split",
    "unhyphenate:",
    "unhyphenate: ",
)


def choose_inventory(sentences: list[Labelled], lexicons: Sequence[Lexicon], size: int) -> Inventory:
    """`lexicons` has one for each standard, the tagger's own first."""
    uses = Counter(name for sentence in sentences for names in sentence.labels.values() for name in names)
    fixed = [actions.KEEP, actions.DELETE, actions.REPLACE, actions.SPELL, actions.OTHER]
    learned = {
        name
        for name, count in uses.items()
        if count >= (_LEAST_SUFFIX_USES if name.startswith("suffix") else _LEAST_LABEL_USES)
    }
    needed = Counter(
        word for sentence in sentences for word in (*sentence.replacements.values(), *sentence.insertions.values())
    )
    wanted = [
        word
        for word, count in needed.most_common()
        if count > 2 and any(it.lists(it.usual_case(word)) for it in lexicons)
    ]
    entries = (entry for lexicon in lexicons for entry in lexicon.entries())
    frequent = [word for word, _ in sorted(entries, key=lambda entry: (-entry[1], entry[0])) if word.islower()]
    words = list(dict.fromkeys([*sorted(MARKS), *wanted, *frequent]))[:size]
    return Inventory(fixed + sorted(learned - {*fixed, ANY_WORD}), [*map(lexicons[0].usual_case, words)])


def extend_inventory(old: Inventory, sentences: list[Labelled], lexicons: Sequence[Lexicon], size: int) -> Inventory:
    """Adds what the sentences need, and every label that is no suffix. The rarest words make way for theirs."""
    chosen = choose_inventory(sentences, lexicons, size)
    lexicon = lexicons[0]
    slots = {reading.slot for word in chosen.words for reading in lexicon.readings(word)}
    moves = (steps for steps in range(-actions.LONGEST_MOVE, actions.LONGEST_MOVE + 1) if steps not in (0, 1))
    general = [*_SPELLING_LABELS, *(f"inflect:{slot}" for slot in sorted(slots)), *(f"move:{it}" for it in moves)]
    uses = Counter(token.text.lower() for sentence in sentences for token in sentence.target)
    used = [
        word
        for word, count in uses.most_common()
        if count > 2 and word.islower() and any(word in it for it in lexicons)
    ]
    half = size // 2
    words = {word.lower(): word for word in (*chosen.words[:half], *old.words[:half], *used, *chosen.words)}
    return Inventory(
        list(dict.fromkeys([*old.labels, *general, *chosen.labels])), [*map(lexicon.usual_case, words)][:size]
    )


def choose_pieces(tokenizer_file: Path, lines: Iterable[str], inventory: Inventory) -> NDArray[np.int32]:
    """The rows of a multilingual vocabulary that one language needs."""
    tokenizer = read_tokenizer(tokenizer_file, None)
    words = Counter(word for line in lines for word in line.split())
    texts = [f" {word}" for word, count in words.items() if count > 1]
    used = {piece for encoding in tokenizer.encode_batch(texts) for piece in encoding.ids}
    used.update(piece for pieces in inventory.word_pieces(Subwords(tokenizer)) for piece in pieces)
    used.update(tokenizer.encode(" ".join(map(capitalize, inventory.words))).ids)
    for text, piece in tokenizer.get_vocab().items():
        is_letter = len(text.removeprefix("▁")) < 2 and text.removeprefix("▁") <= _LAST_LATIN_LETTER
        if is_letter or text in ("<s>", "<pad>", "</s>", "<unk>", "<mask>"):
            used.add(piece)
    return np.array(sorted(used), dtype=np.int32)
