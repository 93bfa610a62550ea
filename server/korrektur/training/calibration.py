"""Measures what quantization needs to know: the mean and the spread of each channel that enters a linear map."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn


def sample_sentences(language: str) -> list[str]:
    sentences: list[str] = tomllib.loads(Path(__file__).with_name("samples.toml").read_text(encoding="utf-8"))[language]
    return sentences


@contextmanager
def recording_inputs(maps: Mapping[str, nn.Module], dimensions: int) -> Iterator[dict[str, Tensor]]:
    """Run the network inside. The tensors are there afterwards. Inputs of other `dimensions` are not text."""
    moments: dict[str, list[Tensor]] = {}

    def record(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        if inputs[0].ndim == dimensions:
            rows = inputs[0].detach().flatten(0, -2).float()
            moments.setdefault(name, []).append(torch.stack([rows.mean(0), rows.square().mean(0)]))

    statistics: dict[str, Tensor] = {}
    hooks = [module.register_forward_pre_hook(partial(record, name)) for name, module in maps.items()]
    try:
        yield statistics
    finally:
        for hook in hooks:
            hook.remove()
    for name, recorded in moments.items():
        mean, square = torch.stack(recorded).mean(0)
        statistics[f"{name}.input_mean"] = mean.clone()
        statistics[f"{name}.input_spread"] = (square - mean.square()).clamp(min=0).sqrt()
