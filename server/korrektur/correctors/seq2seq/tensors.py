"""Reads a model's tensors one at a time, with its LoRA weights merged in."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from safetensors import safe_open

from korrektur.runtime.graphs import Array


class Tensors(Mapping[str, Array]):
    def __init__(self, *paths: Path) -> None:
        files = [safe_open(path, "numpy") for path in paths]
        self._files = {name: file for file in files for name in list(file.keys())}
        self._aliases = {"lm_head.weight": "shared.weight"} if "lm_head.weight" not in self._files else {}

    def __getitem__(self, name: str) -> Array:
        stored = self._aliases.get(name, name)  # the first T5 has one table for reading and for writing
        tensor: Array = self._files[stored].get_tensor(stored).astype(np.float32, copy=False)
        module = name.removesuffix(".weight")
        if f"{module}.lora_up" in self._files:
            tensor = tensor + self[f"{module}.lora_up"] @ self[f"{module}.lora_down"]
        return tensor

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)
