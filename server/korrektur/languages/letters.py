"""py3langid's model of letter sequences. Unpacking it takes seconds, so the store keeps a copy to memory-map."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from korrektur.errors import KorrekturError
from korrektur.progress import silent
from korrektur.runtime import store

_TABLES = ("nb_ptc", "nb_pc", "nb_classes", "tk_nextmove", "tk_output", "tk_row")


def load_letter_model() -> Any:
    try:
        folder = store.ensure_entry(store.Key("py3langid", "arrays", version("py3langid")), _unpack, silent)
    except KorrekturError:  # the cache cannot be written
        return LanguageIdentifier.from_model_file(MODEL_FILE)
    weights, priors, names, *walk = (np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _TABLES)
    moves, outputs, rows = (table.data for table in walk)
    return LanguageIdentifier(weights, priors, names.tolist(), moves, outputs, tk_row=rows)


def _unpack(folder: Path) -> None:
    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    for name in _TABLES:
        np.save(folder / f"{name}.npy", getattr(model, name))
