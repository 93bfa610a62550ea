"""Reads a checkpoint's folder, as transformers 4 or 5 or `korrektur train` wrote it. Nothing in it is run."""

import json
import pickle
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from korrektur.correctors.seq2seq.config import CONFIG_FILE, Config, T5Config, read_config
from korrektur.errors import KorrekturError, first_line
from korrektur.files import read_text
from korrektur.runtime.manifests import WEIGHTS_FILE
from korrektur.training.seq2seq import hub
from korrektur.training.seq2seq.memory import require_memory
from korrektur.training.seq2seq.networks import new_network

_EMBEDDING = "shared.weight"
_EMBEDDING_COPIES = ("encoder.embed_tokens.weight", "decoder.embed_tokens.weight")
_HEAD = "lm_head.weight"
_LAYER_ENDINGS = (".q.weight", ".in_proj_q.weight")
_BYTES_PER_WEIGHT = 6  # four for the weight, and room to convert


class Checkpoint(NamedTuple):
    config: Config
    tensors: dict[str, Tensor]  # in float32, each once: a tied head is left out

    def network(self, dropout: float = 0.0) -> nn.Module:
        """It shares the checkpoint's memory."""
        with torch.device("meta"):
            network = new_network(self.config, dropout)
        parameters = {name: nn.Parameter(tensor) for name, tensor in self.tensors.items()}
        for name in network.state_dict():
            module, _, attribute = name.rpartition(".")
            setattr(network.get_submodule(module), attribute, parameters[name if name in parameters else _EMBEDDING])
        return network


def read_checkpoint(folder: Path, base: Path | None = None) -> Checkpoint:
    """With the weights of a `base`, the folder has LoRA for them."""
    if not (folder / CONFIG_FILE).is_file():
        raise KorrekturError(f"{folder}: incomplete, with no {CONFIG_FILE}; it has: {_listing(folder)}")
    config = read_config(folder / CONFIG_FILE)
    is_untied = json.loads(read_text(folder / CONFIG_FILE)).get("tie_word_embeddings") is False
    return read_weights(folder, config, [*([base] if base else []), *_weight_files(folder)], is_untied=is_untied)


def read_weights(folder: Path, config: Config, paths: list[Path], *, is_untied: bool = False) -> Checkpoint:
    with torch.device("meta"):
        shapes = {name: tensor.shape for name, tensor in new_network(config).state_dict().items()}
    shapes = {name: shape for name, shape in shapes.items() if name not in _EMBEDDING_COPIES}
    require_memory(folder, _BYTES_PER_WEIGHT * sum(shape.numel() for shape in shapes.values()))

    found: dict[str, Tensor] = {}
    for path in paths:
        found |= read_tensors(path)
    if isinstance(config, T5Config):
        for name in found.keys() & _EMBEDDING_COPIES:
            found.setdefault(_EMBEDDING, found[name])
        if torch.equal(found[_HEAD], found[_EMBEDDING]) if {_HEAD, _EMBEDDING} <= {*found} else not is_untied:
            del shapes[_HEAD]
    for name, shape in shapes.items():
        if name not in found:
            raise KorrekturError(f"{folder}: incomplete, or not the network that {CONFIG_FILE} says: {name} is missing")
        if found[name].shape != shape:
            raise KorrekturError(
                f"{folder}: {name} has the shape {[*found[name].shape]}, but {CONFIG_FILE} implies {[*shape]}"
            )
    for name in sorted(found.keys() - shapes.keys()):
        if name.endswith(_LAYER_ENDINGS):
            raise KorrekturError(f"{folder}: not the network that {CONFIG_FILE} says: {name} is one too many")
    return Checkpoint(config, {name: _merged(found, name) for name in shapes})


def _merged(found: dict[str, Tensor], name: str) -> Tensor:
    module = name.removesuffix(".weight")
    if f"{module}.lora_up" not in found:
        return found[name].float().contiguous()
    return found[name].float() + found[f"{module}.lora_up"].float() @ found[f"{module}.lora_down"].float()


def _weight_files(folder: Path) -> list[Path]:
    for name in (WEIGHTS_FILE, *hub.WEIGHT_FILES):
        if (folder / name).is_file():
            return [folder / name]
        if (index := folder / (name + hub.INDEX_SUFFIX)).is_file():
            return [folder / shard for shard in hub.shard_names(index)]
    if len(states := list(folder.glob("*.pt"))) == 1:
        return states
    raise KorrekturError(f"{folder}: incomplete, with no {' or '.join(hub.WEIGHT_FILES)}; it has: {_listing(folder)}")


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        if path.suffix == ".safetensors":
            return load_file(path)
        # The thesis's training script saved its arguments beside the weights.
        with torch.serialization.safe_globals([Namespace]):
            state = torch.load(path, map_location="cpu", weights_only=True)
        return {name: it for name, it in state.get("model_state_dict", state).items() if isinstance(it, Tensor)}
    except pickle.UnpicklingError as error:
        raise KorrekturError(
            f"{path}: not plain weights. Reading anything else could run code, so it is refused."
        ) from error
    except MemoryError:
        raise
    except Exception as error:  # each reader has errors of its own
        cause = first_line(error).partition(". ")[0]
        raise KorrekturError(f"{path}: incomplete or damaged: {cause}") from error


def _listing(folder: Path) -> str:
    return ", ".join(sorted(path.name for path in folder.iterdir())[:20]) or "nothing"
