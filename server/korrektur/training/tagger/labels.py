"""Derives the tagger's labels from a sentence and its correction."""

from dataclasses import dataclass, field

from rapidfuzz.distance import OSA, Prefix

from korrektur.correctors.tagger import actions
from korrektur.training.corpora import Pair
from korrektur.training.tagger.alignment import LINKS, Step, align
from korrektur.words.changes import sentence_starts
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, Token, plain, tokenize

_LONGEST_SUFFIX = 4


@dataclass
class Labelled:
    tokens: list[Token]
    target: list[Token]
    steps: list[Step]
    labels: dict[int, list[str]] = field(default_factory=dict)
    """For each token that changes, every label that makes the change."""
    replacements: dict[int, str] = field(default_factory=dict)
    insertions: dict[int, str] = field(default_factory=dict)


def label(pair: Pair, lexicon: Lexicon) -> Labelled:
    source, target = tokenize(plain(pair.source)), tokenize(plain(pair.target))
    steps, moves = align([token.text.lower() for token in source], [token.text.lower() for token in target], lexicon)
    labelled = Labelled(source, target, steps)
    source_starts, target_starts = sentence_starts(source), sentence_starts(target)
    for step in steps:
        old, new = [source[i] for i in step.source], [target[j] for j in step.target]
        if not all(token.is_editable for token in old + new):
            continue
        if not old:
            labelled.insertions.setdefault(step.position, new[0].text.lower())
            continue
        if len(old) != len(new):
            labels = _uneven_labels([token.text.lower() for token in old], [token.text.lower() for token in new])
        elif old[0].text.lower() != new[0].text.lower():
            labels = _substitution_labels(old[0], new[0], lexicon)
            if labels:
                labelled.replacements[step.position] = new[0].text.lower()
        elif (step.position in source_starts) == (step.target[0] in target_starts):
            labels = _case_labels(old[0].text, new[0].text)
        else:
            labels = []  # the capital follows by itself from the change before it
        if labels:
            labelled.labels[step.position] = labels
    labelled.labels |= {index: [f"move:{distance}"] for index, distance in moves.items()}
    return labelled


def _uneven_labels(old: list[str], new: list[str]) -> list[str]:
    if not new:
        return [actions.DELETE]
    if len(old) == 2:
        return [f"join:{link}" for link in LINKS if link.join(old) == new[0]]
    return ["unhyphenate: " if "-".join(new) == old[0] else "split"]


def _case_labels(old: str, new: str) -> list[str]:
    if old == new:
        return []
    return ["case:lower" if new.islower() else "case:upper" if new[1:].isupper() else "case:capital"]


def _substitution_labels(old_token: Token, new_token: Token, lexicon: Lexicon) -> list[str]:
    if Kind.MARK in (old_token.kind, new_token.kind):
        return [actions.REPLACE]
    old, new = old_token.text.lower(), new_token.text.lower()
    labels = [
        f"inflect:{slot}" for slot, forms in lexicon.inflections(old).items() if new in forms and old not in forms
    ]
    if not labels and lexicon.are_variants(old, new):
        return []
    if old.replace("-", "") == new:
        return ["unhyphenate:"]
    if not lexicon.lists(old_token.text) and OSA.distance(old, new) <= min(3, 1 + len(new) // 3):
        return [*labels, actions.SPELL]
    stem = Prefix.similarity(old, new)
    if not labels and stem > 3 and max(len(old), len(new)) - stem <= _LONGEST_SUFFIX:
        return [f"suffix:{old[stem:]}>{new[stem:]}"]
    return labels or [actions.REPLACE]
