"""Writes a tagger's training pairs as tables, for other models and for reading."""

from pathlib import Path
from random import Random

from korrektur.files import replacing
from korrektur.languages.language import Language
from korrektur.runtime.manifests import SpellerManifest, TaggerManifest, builtin_manifest
from korrektur.training.recipes import read_recipe
from korrektur.training.synthesis.mixture import Corpora, Mixture
from korrektur.training.tagger.recipe import TaggerRecipe


def write_pairs(manifest: TaggerManifest, corpora: Path) -> None:
    """A file for each stage, with the pairs that training would draw."""
    recipe, language = read_recipe(manifest.folder, TaggerRecipe), Language(manifest.language)
    speller = builtin_manifest(f"{manifest.language}-speller", SpellerManifest)
    files = Corpora(corpora, language.splitter, recipe.held_out_percent)
    mixture = Mixture(files, recipe.noise, speller, language.lexicon)
    for number, stage in enumerate(recipe.stages):
        random = Random(f"{recipe.seed} {number}")
        rows = [("SOURCE", "TARGET", "KIND")]
        rows += [(*pair, source.kind) for source in stage.sources for pair in mixture.draw(source, random)]
        lines = ("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows)
        with replacing(manifest.folder / f"stage-{number + 1}.tsv") as draft:
            draft.write_text("".join(lines), encoding="utf-8")
