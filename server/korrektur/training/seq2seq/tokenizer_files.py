"""Finds a checkpoint's tokenizer, and gives it in the one format that inference reads."""

import json
import shutil
import tempfile
from pathlib import Path

from tokenizers import Tokenizer

from korrektur.correctors.seq2seq.config import CONFIG_FILE, Config, T5Config
from korrektur.correctors.seq2seq.vocabulary import BYTE_IDS, TOKENIZER_FILE
from korrektur.errors import KorrekturError, first_line
from korrektur.files import read_text
from korrektur.training.seq2seq.hub import fetch_tokenizer

_SENTENCEPIECE_FILE = "spiece.model"
_BYTE_VOCABULARY_SIZES = (BYTE_IDS.stop, 384)


def read_tokenizer(folder: Path, config: Config, fallback: str = "", *, download: bool = False) -> Tokenizer | None:
    """None for a model that reads bytes. `fallback` is a hub id whose tokenizer serves if the folder has none."""
    try:
        tokenizer = _read(folder)
        reads_bytes = not tokenizer and _reads_bytes(folder, config)
    except Exception as error:  # the tokenizers library raises plain exceptions
        cause = first_line(error)
        raise KorrekturError(f"{folder}: its tokenizer is incomplete or damaged: {cause}") from error
    if tokenizer and (size := tokenizer.get_vocab_size(with_added_tokens=False)) > config.vocab_size:
        raise KorrekturError(f"{folder}: the tokenizer has {size} ids, but the model has {config.vocab_size}")
    if tokenizer or reads_bytes:
        return tokenizer
    if fallback and (other := fetch_tokenizer(fallback, download=download)):
        return read_tokenizer(other, config)
    raise KorrekturError(f"{folder}: incomplete, with no {TOKENIZER_FILE} or {_SENTENCEPIECE_FILE}")


def _read(folder: Path) -> Tokenizer | None:
    if (folder / TOKENIZER_FILE).is_file():
        return Tokenizer.from_str(read_text(folder / TOKENIZER_FILE))
    if not (folder / _SENTENCEPIECE_FILE).is_file():
        return None
    from transformers import T5Tokenizer

    # Alone in a folder, so that no setting beside it has a say. Sentinels play no part in correction.
    with tempfile.TemporaryDirectory() as alone:
        shutil.copy(folder / _SENTENCEPIECE_FILE, alone)
        converted: Tokenizer = T5Tokenizer.from_pretrained(alone, extra_ids=0).backend_tokenizer
    return converted


def _reads_bytes(folder: Path, config: Config) -> bool:
    if not isinstance(config, T5Config) or config.vocab_size < BYTE_IDS.stop:
        return False
    paths = (folder / name for name in (CONFIG_FILE, "tokenizer_config.json"))
    classes = {json.loads(read_text(path)).get("tokenizer_class") for path in paths if path.is_file()} - {None}
    return "ByT5Tokenizer" in classes if classes else config.vocab_size in _BYTE_VOCABULARY_SIZES
