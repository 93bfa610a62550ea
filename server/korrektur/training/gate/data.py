"""Sentences as the tagger sees them: its rows at each exit, and its chances in the end."""

import hashlib
import json
import logging
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from korrektur.correctors.tagger.assembly import assemble, assembly_digest
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.files import replacing
from korrektur.progress import silent
from korrektur.runtime.devices import Device
from korrektur.runtime.download import fetch_base
from korrektur.runtime.manifests import GateManifest, TaggerManifest, builtin_manifest
from korrektur.settings import Settings
from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.mixture import Mixture
from korrektur.training.synthesis.stages import Source
from korrektur.words.tokens import tokenize

logger = logging.getLogger(__name__)

_SENTENCES_A_FILE = 1000
_MOST_TOKENS = 80


class GateRecipe(Recipe):
    seed: int
    size: int
    epochs: int
    learning_rate: float
    sources: list[Source]
    dev: dict[str, Source]


class Tagged(NamedTuple):
    rows: NDArray[Any]  # subwords, exits, channels
    chances: NDArray[Any]  # for each subword, the chance of a change to its word or to the gap before it


class Teacher:
    def __init__(self, gate: GateManifest, corpora: Path, kept: Path, settings: Settings) -> None:
        """Its tagged are `kept` in this folder, since they take long."""
        code, cuts = gate.language, sorted(gate.exits)
        tagger = builtin_manifest(f"{code}-tagger", TaggerManifest).model_copy(update={"gate": ""})
        self._mixture = Mixture(tagger, corpora)
        self._kept = kept / "-".join([assembly_digest(tagger), *map(str, cuts)])
        if not (folder := self._kept / "tagger").is_dir():
            (draft := folder.with_suffix(".partial")).mkdir(parents=True, exist_ok=True)
            base = fetch_base(tagger.base, download=settings.download, progress=silent)
            assemble(tagger, base, draft, silent, int8=True, cuts=cuts)
            draft.rename(folder)
        self._model = TaggerModel(folder, Device("cpu", settings.threads))

    def read(self, sources: list[Source], random: Random) -> list[Tagged]:
        sentences = [pair.source for source in sources for pair in self._mixture.draw(source, random)]
        parts = (sentences[first : first + _SENTENCES_A_FILE] for first in range(0, len(sentences), _SENTENCES_A_FILE))
        return [reading for part in parts for reading in self._kept_tagged(part)]

    def _kept_tagged(self, sentences: list[str]) -> list[Tagged]:
        path = self._kept / f"{hashlib.sha256(json.dumps(sentences).encode()).hexdigest()[:16]}.npz"
        if not path.is_file():
            logger.info("Tagged %d sentences", len(sentences))
            rows, chances = zip(*self._tagged(sentences), strict=True)
            with replacing(path) as draft, draft.open("wb") as file:
                np.savez(file, np.concatenate(rows), np.concatenate(chances), np.cumsum(list(map(len, rows)))[:-1])
        with np.load(path) as arrays:
            all_rows, all_chances, cuts = arrays.values()
        return list(map(Tagged, np.split(all_rows, cuts), np.split(all_chances, cuts)))

    def _tagged(self, sentences: list[str]) -> list[Tagged]:
        model = self._model
        stages = [model.embed([tokenize(sentence)[:_MOST_TOKENS] for sentence in sentences])]
        for layer in model.exits:
            stages.append(model.advance(stages[-1], layer))
        tagged = []
        for (tokens, gaps), *states in zip(model.finish(stages[-1]), *stages[1:], strict=True):
            ids, starts = states[0].encoding
            chances = np.zeros(len(ids), np.float32)
            chances[starts] = np.maximum(gaps.labels[:, 1], np.append(1 - tokens.labels[:, 0], 0))
            tagged.append(Tagged(np.stack([it.rows for it in states], axis=1).astype(np.float16), chances))
        return tagged
