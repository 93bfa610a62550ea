"""Prints the rows of ASK's development file that `nb-tagger` never trains on: ask_dev.py ask-raw-dev.tsv"""

import sys
from pathlib import Path

from korrektur.runtime.manifests import builtin_folder
from korrektur.training.corpora import Pair, is_held_out, read_lines
from korrektur.training.recipes import read_recipe
from korrektur.training.tagger.recipe import TaggerRecipe

percent = read_recipe(builtin_folder() / "nb-tagger", TaggerRecipe).held_out_percent
header, *rows = read_lines(Path(sys.argv[1]))
print(header, *(row for row in rows if is_held_out(Pair(*row.split("\t")[:2]), percent)), sep="\n")
