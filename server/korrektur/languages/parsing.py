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

_NO_RULES = "korrektur.NoRules.v1"


def load_pipeline(folder: Path, *, tokenizes: bool = True) -> "Language":
    """The rules of spaCy's tokenizer take most of the time, so leave them out if you bring the words."""
    from spacy import util
    from spacy.tokenizer import Tokenizer

    config = util.load_config(folder / CONFIG_FILE)
    if not tokenizes:
        util.registry.tokenizers.register(_NO_RULES, func=lambda: lambda nlp: Tokenizer(nlp.vocab))
        config["nlp"]["tokenizer"] = {"@tokenizers": _NO_RULES}
    nlp = util.load_model_from_config(config).from_bytes((folder / PIPELINE_FILE).read_bytes(), exclude=UNSAVED_PARTS)
    for string in json.loads((folder / STRINGS_FILE).read_bytes()):
        nlp.vocab.strings.add(string)
    return nlp
