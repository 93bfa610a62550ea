"""What `strictness` means."""

from typing import NamedTuple

import numpy as np

from korrektur.runtime.manifests import CombinerManifest

LEAST_SHOWN, _MOST_ASKED = 0.2, 0.95


class Thresholds(NamedTuple):
    """The confidence that each severity must exceed. An edit that changes nothing has none."""

    warning: float = 0.0
    note: float = 0.0

    @classmethod
    def at(cls, strictness: float, manifest: CombinerManifest | None) -> "Thresholds":
        usual = (manifest.threshold, min(manifest.note_threshold, manifest.threshold)) if manifest else ()
        return cls(*(float(np.interp(strictness, (0, 0.5, 1), (LEAST_SHOWN, it, _MOST_ASKED))) for it in usual))
