"""Converts GRECO's published checkpoint into an installed scorer, and checks the result against torch."""

import json
import logging
import shutil
import tempfile
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import DebertaV2Config, DebertaV2Model, DebertaV2Tokenizer

from korrektur.engine.loading import load_scorer
from korrektur.errors import KorrekturError, first_line
from korrektur.files import checksum, read_text
from korrektur.greco.quality import Hypothesis
from korrektur.greco.scorers import deberta
from korrektur.greco.scorers.deberta_config import CONFIG_FILE, DebertaConfig
from korrektur.progress import Progress
from korrektur.runtime import catalogue
from korrektur.runtime.devices import Device
from korrektur.runtime.graphs import Array
from korrektur.runtime.manifests import MANIFEST_FILE, ScorerManifest
from korrektur.settings import Settings
from korrektur.training.calibration import recording_inputs, sample_sentences
from korrektur.training.recipes import write_toml
from korrektur.training.seq2seq import hub
from korrektur.training.seq2seq.checkpoints import read_tensors
from korrektur.training.seq2seq.memory import naming_memory_errors, require_memory
from korrektur.training.seq2seq.writing import write_weights

logger = logging.getLogger(__name__)

BASE = "microsoft/deberta-v3-large"
_SENTENCEPIECE_FILE = "spm.model"
_HEADS = ("token_proj", "gap_proj")
_LICENCE = "GPL-3.0, if these are the published weights"
_COMPARED_SENTENCES = 6
_FLOAT32_TOLERANCE = 1e-3  # in a word's or a gap's probability
_INT8_TOLERANCE = 0.01  # in their mean
_MEMORY_PER_BYTE = 3


class PublishedNetwork(nn.Module):
    def __init__(self, config: DebertaV2Config) -> None:
        super().__init__()
        self.lm = DebertaV2Model(config)
        width = config.hidden_size
        self.token_proj, self.gap_proj = (
            nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1)) for _ in _HEADS
        )

    def forward(self, ids: list[int]) -> tuple[Array, Array]:
        states = self.lm(torch.tensor([ids])).last_hidden_state[0]
        return self.token_proj(states).numpy(), self.gap_proj(states).numpy()


def install(path: Path, name: str, language: str, settings: Settings, progress: Progress) -> ScorerManifest:
    catalogue.check_name(name)
    require_memory(path, _MEMORY_PER_BYTE * path.stat().st_size)
    with naming_memory_errors(path), catalogue.installing(name) as folder:
        hypotheses = [Hypothesis(text, text.replace(" the ", " ")) for text in sample_sentences(language)]
        expected = _convert(path, folder, hypotheses, settings)[:_COMPARED_SENTENCES]
        errors = []
        for int8 in (False, True):
            progress(f"Checking {name}", int8 / 2)
            with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as trial:
                deberta.assemble(folder, Path(trial), lambda _: None, int8=int8)
                scorer = deberta.DebertaScorer(Path(trial), Device("cpu", settings.threads))
                found = scorer.odds(hypotheses[: len(expected)], tokenized=False)
            errors.append(np.abs(np.tanh(np.concatenate(found) / 2) - np.tanh(np.concatenate(expected) / 2)) / 2)
        progress(f"Checking {name}", 1)
        error, int8_error = errors[0].max(), errors[1].mean()
        if not error <= _FLOAT32_TOLERANCE:
            raise KorrekturError(
                f"{path}: the converted model differs from torch's by {error:.2g}, and was not installed"
            )
        int8 = bool(int8_error <= _INT8_TOLERANCE)
        logger.info("In float32, it differs from torch by %.0e at most.", error)
        logger.info("In int8, by %.0e on average, so a CPU will use %s.", int8_error, "int8" if int8 else "float32")
        checksums = {file.name: checksum(file) for file in sorted(folder.iterdir())}
        values = {"language": language, "licence": _LICENCE, "int8": int8, "checksums": checksums}
        manifest = ScorerManifest.model_validate({"format": 1, "kind": "scorer", "folder": folder, **values})
        write_toml(folder / MANIFEST_FILE, manifest)
    manifest = catalogue.scorer(language, name)
    load_scorer(manifest, settings, progress)
    return manifest


@torch.no_grad()
def _convert(path: Path, folder: Path, hypotheses: list[Hypothesis], settings: Settings) -> list[Array]:
    """Writes the model's files, and gives torch's log odds for the hypotheses."""
    tensors = read_tensors(path)
    if not all(f"{head}.0.weight" in tensors for head in _HEADS):
        raise KorrekturError(
            f"{path}: not a GRECO checkpoint. For a corrector, give the folder that holds it and its {CONFIG_FILE}"
        )
    config = _read_config(_companion(path, settings, CONFIG_FILE))
    (folder / CONFIG_FILE).write_text(DebertaConfig.model_validate(config.to_dict()).model_dump_json(indent=2))
    tokenizer = _read_tokenizer(_companion(path, settings, deberta.TOKENIZER_FILE, _SENTENCEPIECE_FILE), config)
    tokenizer.save(str(folder / deberta.TOKENIZER_FILE), pretty=False)

    network = _network(path, tensors, config)
    encoder = deberta.PairEncoder(folder)
    encodings = [encoder.encode(hypothesis, tokenized=False) for hypothesis in hypotheses]
    maps = {name: module for name, module in network.lm.named_modules() if isinstance(module, nn.Linear)}
    # The query and key maps also read the table of distances, which is no text. The value map reads only text.
    maps = {name: module for name, module in maps.items() if not name.endswith(("query_proj", "key_proj"))}
    with recording_inputs(maps, dimensions=3) as statistics:
        odds = [deberta.slot_odds(encoding, *network(encoding.ids)) for encoding in encodings]
    shared = {name: tensor for name, tensor in statistics.items() if "value_proj" in name}
    statistics |= {name.replace("value", part): it.clone() for name, it in shared.items() for part in ("query", "key")}
    write_weights(folder, {name.removeprefix("lm."): it for name, it in network.state_dict().items()} | statistics)
    return odds


def _companion(path: Path, settings: Settings, *names: str) -> Path:
    """A file beside the checkpoint, or else the base model's."""
    if found := next(filter(Path.is_file, map(path.with_name, names)), None):
        return found
    try:
        return hub.fetch_file(BASE, names[-1], download=settings.download)
    except KorrekturError as error:
        raise KorrekturError(f"{error}. Put that file beside {path}, or connect and try again.") from error


def _read_config(path: Path) -> DebertaV2Config:
    try:
        config: DebertaV2Config = DebertaV2Config.from_dict(json.loads(read_text(path)))
        DebertaConfig.model_validate(config.to_dict())
    except Exception as error:  # transformers has validation errors of its own
        raise KorrekturError(f"{path}: not the configuration of a DeBERTa-v3 model") from error
    is_v3 = config.relative_attention and not config.position_biased_input and config.position_buckets > 1
    if not (is_v3 and getattr(config, "share_att_key", False) and getattr(config, "norm_rel_ebd", "") == "layer_norm"):
        raise KorrekturError(f"{path}: not the configuration of a DeBERTa-v3 model")
    return config


def _read_tokenizer(path: Path, config: DebertaV2Config) -> Tokenizer:
    try:
        if path.suffix == ".json":
            tokenizer = Tokenizer.from_str(read_text(path))
        else:
            # Alone in a folder, so that no setting beside it has a say.
            with tempfile.TemporaryDirectory() as alone:
                shutil.copy(path, alone)
                tokenizer = DebertaV2Tokenizer.from_pretrained(alone).backend_tokenizer
    except Exception as error:  # the tokenizers library raises plain exceptions
        raise KorrekturError(f"{path}: an incomplete or damaged tokenizer: {first_line(error)}") from error
    ids = [tokenizer.token_to_id(marker) for marker in deberta.MARKERS]
    if None in ids or tokenizer.get_vocab_size(with_added_tokens=False) > config.vocab_size:
        raise KorrekturError(f"{path}: not this model's tokenizer")
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _network(path: Path, tensors: dict[str, Tensor], config: DebertaV2Config) -> PublishedNetwork:
    network = PublishedNetwork(config).eval()
    wanted = network.state_dict()
    for name, tensor in wanted.items():
        if name not in tensors or tensors[name].shape != tensor.shape:
            raise KorrekturError(f"{path}: not the network that {CONFIG_FILE} says: {name} must be {[*tensor.shape]}")
    for name in sorted(tensors.keys() - wanted.keys()):
        if name.startswith("lm.encoder."):
            raise KorrekturError(f"{path}: not the network that {CONFIG_FILE} says: {name} is one too many")
    network.load_state_dict({name: tensors[name].float() for name in wanted}, assign=True)
    return network
