"""Tags and lemmas for a sentence's words, from one of our compact spaCy pipelines."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

CONFIG_FILE = "config.cfg"
PIPELINE_FILE = "pipeline.bin"
STRINGS_FILE = "strings.json"
UNSAVED_PARTS = ["vocab", "tokenizer"]
"""The vocabulary would hold every word of the treebank, and we bring our own tokens."""


def load_pipeline(folder: Path) -> "Language":
    from spacy import util

    config = util.load_config(folder / CONFIG_FILE)
    nlp = util.load_model_from_config(config).from_bytes((folder / PIPELINE_FILE).read_bytes(), exclude=UNSAVED_PARTS)
    for string in json.loads((folder / STRINGS_FILE).read_bytes()):
        nlp.vocab.strings.add(string)
    return nlp
