"""The torch network of each architecture, behind one interface."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from korrektur.correctors.seq2seq.config import Config, NorT5Config
from korrektur.training.calibration import recording_inputs
from korrektur.training.seq2seq.nort5 import NorT5Network

PADDING = -100  # the label that torch's cross entropy ignores


class Example(NamedTuple):
    source: list[int]
    target: list[int]


def new_network(config: Config, dropout: float = 0.0) -> nn.Module:
    if isinstance(config, NorT5Config):
        return NorT5Network(config, dropout).eval()
    from transformers import T5Config, T5ForConditionalGeneration

    # mT5 computes the same as T5 v1.1. The library reads its switch for scaling from the one for tying.
    settings: dict[str, Any] = config.model_dump(exclude={"model_type", "scale_decoder_outputs"})
    settings |= {"tie_word_embeddings": config.scale_decoder_outputs, "dropout_rate": dropout, "use_cache": False}
    settings["attn_implementation"] = "eager"
    described = T5Config(**settings)
    # The library's default is the same function, in several slow steps.
    described.dense_act_fn = described.dense_act_fn.replace("gelu_new", "gelu_pytorch_tanh")
    network: nn.Module = T5ForConditionalGeneration(described)
    return network.eval()


def predict(network: nn.Module, examples: Sequence[Example], start: int) -> tuple[Tensor, Tensor]:
    """The logits at each id of the targets, given those before it, and the padded targets."""
    device = next(network.parameters()).device
    sources, targets = (
        pad_sequence([torch.tensor(ids) for ids in side], batch_first=True, padding_value=PADDING).to(device)
        for side in zip(*examples, strict=True)
    )
    ids, mask = sources.clamp(min=0), sources != PADDING
    said = nn.functional.pad(targets[:, :-1].clamp(min=0), (1, 0), value=start)
    if isinstance(network, NorT5Network):
        return network(ids, mask, said), targets
    return network(input_ids=ids, attention_mask=mask, decoder_input_ids=said).logits, targets


def linear_maps(network: nn.Module) -> dict[str, nn.Linear]:
    return {name: module for name, module in network.named_modules() if isinstance(module, nn.Linear)}


@torch.no_grad()
def calibrate(network: nn.Module, sample: Iterable[Sequence[Example]], start: int) -> dict[str, Tensor]:
    with recording_inputs(linear_maps(network), dimensions=3) as statistics:
        for examples in sample:
            predict(network, examples, start)
    return statistics
