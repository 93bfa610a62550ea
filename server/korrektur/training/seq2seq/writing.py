"""Writes the files of a model's folder."""

import json
from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor

from korrektur.correctors.seq2seq.config import CONFIG_FILE, Config, NorT5Config
from korrektur.correctors.seq2seq.vocabulary import TOKENIZER_FILE
from korrektur.files import replacing
from korrektur.runtime.manifests import WEIGHTS_FILE


def write_description(folder: Path, config: Config, tokenizer: Tokenizer | None) -> None:
    table = config.model_dump()
    if isinstance(config, NorT5Config):
        table["architectures"] = ["NorT5ForConditionalGeneration"]
    _write_text(folder / CONFIG_FILE, json.dumps(table, indent=2) + "\n")
    if tokenizer:
        _write_text(folder / TOKENIZER_FILE, tokenizer.to_str())


def write_weights(folder: Path, tensors: Mapping[str, Tensor]) -> None:
    with replacing(folder / WEIGHTS_FILE) as draft:
        save_file({name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}, draft)


def _write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
