"""The labels and words that a tagger can choose among, stored as `inventory.json`."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from korrektur.encoder.subwords import Subwords
from korrektur.words.tokens import MARKS

INVENTORY_FILE = "inventory.json"


@dataclass(frozen=True)
class Inventory:
    labels: list[str]
    words: list[str]

    @classmethod
    def load(cls, folder: Path) -> "Inventory":
        return cls(**json.loads((folder / INVENTORY_FILE).read_bytes()))

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"))

    @cached_property
    def label_ids(self) -> dict[str, int]:
        return {label: index for index, label in enumerate(self.labels)}

    @cached_property
    def word_ids(self) -> dict[str, int]:
        """By the word in lower case."""
        return {word.lower(): index for index, word in enumerate(self.words)}

    def word_pieces(self, subwords: Subwords) -> list[list[int]]:
        return [subwords.pieces(word, word not in MARKS) for word in self.words]
