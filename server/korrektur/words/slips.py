"""How words get misspelled: the channel of a noisy-channel speller."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from rapidfuzz.distance import Levenshtein

SLIPS_FILE = "slips.json"

_UNSEEN_LETTER_COST = 3.9
_UNSEEN_SWAP_COST = 2.8
_PRIOR_USES = 30


def one_slip_away(word: str, letters: str) -> set[str]:
    near: set[str] = set()
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        near.update(head + letter + rest for letter in letters for rest in (tail, tail[1:]))
        near.update((head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]))
    return near - {word, ""}


def _slips(meant: str, written: str) -> list[tuple[str, str, str]]:
    """Each difference as the letter before it, the letters meant and the letters written."""
    meant, written = f"^{meant}", f"^{written}"
    blocks: list[tuple[int, int, int, int]] = []
    for tag, start, end, written_start, written_end in Levenshtein.opcodes(meant, written).as_list():
        if tag == "equal":
            continue
        if blocks:
            first, last, first_written, _ = blocks[-1]
            is_swap = end - first == 2 and meant[first:end] == written[first_written:written_end][::-1]
            if last == start or is_swap:
                blocks[-1] = first, end, first_written, written_end
                continue
        blocks.append((start, end, written_start, written_end))
    return [(meant[a - 1], meant[a:b], written[c:d]) for a, b, c, d in blocks]


class SlipModel:
    """Costs, in powers of ten, of writing some letters for others."""

    def __init__(self, costs: dict[str, dict[str, float]]) -> None:
        self.costs = costs

    @classmethod
    def load(cls, folder: Path) -> "SlipModel":
        return cls(json.loads((folder / SLIPS_FILE).read_bytes()))

    @classmethod
    def learn(cls, misspellings: Iterable[tuple[str, str]]) -> "SlipModel":
        """Count the slips in pairs of a word written and the word meant."""
        slips: Counter[tuple[str, str]] = Counter()
        chances: Counter[str] = Counter()
        for written, meant in misspellings:
            if not (written + meant).isalpha():
                continue
            for before, right, wrong in _slips(meant, written):
                slips.update([(right, wrong), (before + right, before + wrong)])
            padded = f"^{meant}"
            for start in range(len(padded)):
                chances.update({padded[start : start + length] for length in range(5)})
        costs: dict[str, dict[str, float]] = {}
        for (right, wrong), count in sorted(slips.items()):
            if count > 1 and chances[right]:
                chance = (count - 0.5) / (chances[right] + _PRIOR_USES)
                costs.setdefault(right, {})[wrong] = round(-math.log10(chance), 2)
        return cls(costs)

    def cost(self, meant: str, written: str) -> float:
        return sum(self._slip_cost(*slip) for slip in _slips(meant, written))

    def _slip_cost(self, before: str, right: str, wrong: str) -> float:
        is_swap = len(right) == 2 and right == wrong[::-1]
        unseen = _UNSEEN_SWAP_COST if is_swap else _UNSEEN_LETTER_COST * max(len(right), len(wrong))
        anywhere = self.costs.get(right, {}).get(wrong, unseen)
        return self.costs.get(before + right, {}).get(before + wrong, min(anywhere + 0.3, unseen))
