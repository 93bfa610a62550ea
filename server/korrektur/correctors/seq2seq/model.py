"""A rewriter's network, with its vocabulary and the sizes of its batches."""

from pathlib import Path

from korrektur.correctors.seq2seq.config import CONFIG_FILE, read_config
from korrektur.correctors.seq2seq.network import Network
from korrektur.correctors.seq2seq.vocabulary import TOKENIZER_FILE, load_vocabulary
from korrektur.runtime.batching import Batcher
from korrektur.runtime.devices import Device

_BATCH_TOKENS = 1024
_BATCH_LOGITS = 2**26  # so that a large vocabulary gets smaller batches
_DRAFT_TOKENS = 160  # enough in one run to keep a CPU busy


class Seq2SeqModel(Network):
    def __init__(self, folder: Path, device: Device) -> None:
        config, tokenizer = read_config(folder / CONFIG_FILE), folder / TOKENIZER_FILE
        self.vocabulary = load_vocabulary(config, tokenizer if tokenizer.exists() else None)
        self.batcher = Batcher(min(_BATCH_TOKENS, _BATCH_LOGITS // config.vocab_size) * device.batch_factor)
        self.draft_tokens = _DRAFT_TOKENS * device.batch_factor**2
        super().__init__(folder, device)
