"""What is right and wrong in a hypothesis, given its source and the reference."""

from typing import NamedTuple

from korrektur.evaluation.scores import Counts
from korrektur.greco.quality import slots_of
from korrektur.training.tagger.alignment import align
from korrektur.words.lexicon import Lexicon

_PENALTY = 0.1

Changes = frozenset[tuple[int, int, str]]


class Labels(NamedTuple):
    right: list[bool]  # for each slot: gap, word, gap, and so on
    merit: float  # what the rank loss sorts by


def changes_between(old: list[str], new: list[str], lexicon: Lexicon) -> Changes:
    """Unmerged, like ERRANT's "all-split": each covers one word, a compound, a gap or a move."""
    alignment = align([word.lower() for word in old], [word.lower() for word in new], lexicon)
    changes = {(min(at, at + by), max(at, at + by) + 1, f"{at}{by:+}") for at, by in alignment.moves.items()}
    for position, taken, given in alignment.steps:
        if [old[at] for at in taken] != (words := [new[at] for at in given]):
            changes.add((min(taken, default=position), max(taken, default=position - 1) + 1, " ".join(words)))
    return frozenset(changes)


def label(source: list[str], hypothesis: list[str], reference: list[str], lexicon: Lexicon) -> Labels:
    right = [True] * (2 * len(hypothesis) + 1)
    for start, end, _ in changes_between(hypothesis, reference, lexicon):
        for slot in slots_of(slice(start, end)):
            right[slot] = False
    counts = Counts.of(changes_between(source, hypothesis, lexicon), changes_between(source, reference, lexicon))
    return Labels(right, round(counts.f05, 2) or -_PENALTY * (1 - counts.precision))
