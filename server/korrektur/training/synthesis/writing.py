"""Writes a tagger's training pairs as tables, for other models and for reading."""

from pathlib import Path

from korrektur.files import replacing
from korrektur.runtime.manifests import TaggerManifest
from korrektur.training.synthesis.mixture import Mixture


def write_pairs(manifest: TaggerManifest, corpora: Path) -> None:
    """A file for each stage, with the pairs that training would draw."""
    mixture = Mixture(manifest, corpora)
    for number in range(len(mixture.recipe.stages)):
        rows = [("SOURCE", "TARGET", "KIND"), *((*pair, source.kind) for pair, source in mixture.stage(number)[0])]
        lines = ("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows)
        with replacing(manifest.folder / f"stage-{number + 1}.tsv") as draft:
            draft.write_text("".join(lines), encoding="utf-8")
