"""What `strictness` means."""

from typing import NamedTuple

from korrektur.runtime.manifests import CombinerManifest

LEAST_SHOWN, _MOST_ASKED = 0.2, 0.95


class Thresholds(NamedTuple):
    """The confidence that each severity must exceed. An edit that changes nothing has none."""

    warning: float = 0.0
    note: float = 0.0

    @classmethod
    def at(cls, strictness: float, manifest: CombinerManifest | None) -> "Thresholds":
        usual = (manifest.threshold, min(manifest.note_threshold, manifest.threshold)) if manifest else ()
        extreme, share = _MOST_ASKED if strictness > 0.5 else LEAST_SHOWN, abs(2 * strictness - 1)
        return cls(*((1 - share) * it + share * extreme for it in usual))
