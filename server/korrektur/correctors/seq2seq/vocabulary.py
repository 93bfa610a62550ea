"""Turns text into a model's ids and back. Text that looks like a control token stays text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

from korrektur.correctors.seq2seq.config import Config, NorT5Config

TOKENIZER_FILE = "tokenizer.json"
BYTE_IDS = range(3, 259)


class Vocabulary(ABC):
    usual_longest = 128  # ids of a sentence in training, where a manifest does not say

    def __init__(self, config: Config) -> None:
        self.start = config.start_id
        end = config.eos_token_id
        # NorT5 was trained to say BOS again before the text.
        if isinstance(config, NorT5Config):
            self._source_frame, self._target_frame = ([config.cls_token_id], config.sep_token_id), ([self.start], end)
        else:
            self._source_frame = self._target_frame = [], end
        self.ends = {end, self._source_frame[1]}

    def source(self, text: str) -> list[int]:
        return [*self._source_frame[0], *self._encode(text), self._source_frame[1]]

    def target(self, text: str) -> list[int]:
        """What the decoder says, after its start, to give `text`."""
        return [*self._target_frame[0], *self._encode(text), self._target_frame[1]]

    def is_lost(self, number: int) -> bool:
        """Whether the id stands for text that it cannot give, as `<unk>` and the sentinels do."""
        return not self._is_text(number) and number not in (*self.ends, *self._target_frame[0])

    def text(self, ids: Sequence[int]) -> str:
        return self._decode([number for number in ids if self._is_text(number)])

    @abstractmethod
    def _encode(self, text: str) -> list[int]: ...

    @abstractmethod
    def _decode(self, ids: list[int]) -> str: ...

    @abstractmethod
    def _is_text(self, number: int) -> bool: ...


class _Bytes(Vocabulary):
    usual_longest = 512

    def _encode(self, text: str) -> list[int]:
        return [BYTE_IDS[byte] for byte in text.encode()]

    def _decode(self, ids: list[int]) -> str:
        return bytes(number - BYTE_IDS.start for number in ids).decode(errors="replace")

    def _is_text(self, number: int) -> bool:
        return number in BYTE_IDS


class _Subwords(Vocabulary):
    def __init__(self, config: Config, path: Path) -> None:
        super().__init__(config)
        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True
        added = self._tokenizer.get_added_tokens_decoder()
        self._unknown = next((number for number, token in added.items() if token.content.lower()[1:-1] == "unk"), None)
        self._special = {number for number, token in added.items() if token.special} | self.ends | {self.start}
        self._size = self._tokenizer.get_vocab_size()

    def _encode(self, text: str) -> list[int]:
        # A unigram vocabulary lists "</s>" as a piece like any other.
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        safe = (self._unknown if number in self._special else number for number in ids)
        return [number for number in safe if number is not None]

    def _decode(self, ids: list[int]) -> str:
        return str(self._tokenizer.decode(ids))

    def _is_text(self, number: int) -> bool:
        return number < self._size and number not in self._special


def load_vocabulary(config: Config, tokenizer: Path | None) -> Vocabulary:
    """A model with no tokenizer reads bytes."""
    return _Subwords(config, tokenizer) if tokenizer else _Bytes(config)
