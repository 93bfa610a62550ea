"""Writes a tagger's training pairs as tables, for other models and for reading."""

from collections.abc import Iterable
from pathlib import Path

from korrektur.files import replacing
from korrektur.runtime.manifests import TaggerManifest
from korrektur.training.corpora import Pair
from korrektur.training.synthesis.mixture import Mixture
from korrektur.training.synthesis.stages import Source


def write_pairs(manifest: TaggerManifest, corpora: Path) -> None:
    """A file for each stage, with the pairs that training would draw."""
    mixture = Mixture(manifest, corpora)
    for number in range(len(mixture.recipe.stages)):
        _write(manifest.folder / f"stage-{number + 1}.tsv", mixture.stage(number)[0])


def _write(path: Path, drawn: Iterable[tuple[Pair, Source]]) -> None:
    rows = [("SOURCE", "TARGET", "KIND"), *((*pair, source.kind) for pair, source in drawn)]
    lines = ("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows)
    with replacing(path) as draft:
        draft.write_text("".join(lines), encoding="utf-8")
