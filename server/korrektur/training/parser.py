"""Trains the compact spaCy pipeline that gives ERRANT its tags, lemmas and relations."""

import json
import logging
from pathlib import Path
from random import Random
from typing import Annotated, Any

import spacy
from pydantic import BeforeValidator
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Adam, fix_random_seed

from korrektur.files import replacing
from korrektur.languages.parsing import CONFIG_FILE, PIPELINE_FILE, STRINGS_FILE, UNSAVED_PARTS
from korrektur.runtime.manifests import ParserManifest
from korrektur.training.recipes import Recipe, read_recipe
from korrektur.training.treebanks import TreeWord, read_trees

logger = logging.getLogger(__name__)

_WIDTH = 64
_BATCH_SENTENCES = 32
_LEARNING_RATE = 0.003
_DROPOUT = 0.1
_SCORES = ("tag_acc", "pos_acc", "lemma_acc", "dep_las")
_ENCODER = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {
        "@architectures": "spacy.MultiHashEmbed.v2",
        "width": _WIDTH,
        "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE"],
        "rows": [4000, 200, 1500, 200],
        "include_static_vectors": False,
    },
    "encode": {
        "@architectures": "spacy.MaxoutWindowEncoder.v2",
        "width": _WIDTH,
        "depth": 3,
        "window_size": 1,
        "maxout_pieces": 3,
    },
}


Treebanks = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
"""One file, or several, such as one for each of Norwegian's standards."""


class ParserRecipe(Recipe):
    seed: int
    train: Treebanks
    dev: Treebanks
    components: list[str]
    epochs: int
    relations: dict[str, str] = {}


def train_parser(manifest: ParserManifest, corpora: Path) -> None:
    recipe = read_recipe(manifest.folder, ParserRecipe)
    fix_random_seed(recipe.seed)
    nlp = _untrained(manifest.language, recipe.components)
    train, dev = (
        [_example(nlp, tree, recipe) for name in names for tree in read_trees(corpora / name)]
        for names in (recipe.train, recipe.dev)
    )
    optimizer = Adam(_LEARNING_RATE)
    nlp.initialize(lambda: train, sgd=optimizer)
    random = Random(recipe.seed)
    for epoch in range(recipe.epochs):
        optimizer.learn_rate = _LEARNING_RATE * (1 - epoch / recipe.epochs)
        for batch in minibatch(random.sample(train, len(train)), _BATCH_SENTENCES):
            nlp.update(batch, drop=_DROPOUT, sgd=optimizer)
        logger.info("Epoch %d of %d", epoch + 1, recipe.epochs)
    with nlp.use_params(optimizer.averages):
        scores = nlp.evaluate(dev)
        logger.info("Dev: %s", {name: round(scores[name], 3) for name in _SCORES if scores.get(name)})
        with replacing(manifest.folder / CONFIG_FILE) as config, replacing(manifest.folder / PIPELINE_FILE) as weights:
            nlp.config.to_disk(config)
            weights.write_bytes(nlp.to_bytes(exclude=UNSAVED_PARTS))
    _write_strings(nlp, manifest.folder)


def _write_strings(nlp: Language, folder: Path) -> None:
    """The labels and word endings that the weights refer to by hash."""
    lemmatizer: Any = nlp.get_pipe("trainable_lemmatizer")
    strings = {tree[side] for tree in lemmatizer.label_data["trees"] for side in ("orig", "subst") if side in tree}
    strings |= {label for labels in nlp.pipe_labels.values() for label in labels if isinstance(label, str)}
    with replacing(folder / STRINGS_FILE) as draft:
        draft.write_text(json.dumps(sorted(strings), ensure_ascii=False), encoding="utf-8")


def _untrained(language: str, components: list[str]) -> Language:
    nlp = spacy.blank(language)
    nlp.add_pipe("tok2vec", config={"model": _ENCODER})
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": _WIDTH, "upstream": "*"}
    for name in components:
        config: dict[str, Any] = {"model": {"tok2vec": listener}}
        if name == "trainable_lemmatizer":
            config["top_k"] = 3
        nlp.add_pipe(name, config=config)
    return nlp


def _example(nlp: Language, tree: list[TreeWord], recipe: ParserRecipe) -> Example:
    def relation(word: TreeWord) -> str:
        mapped = recipe.relations.get(f"{word.relation} {word.tag}") or recipe.relations.get(word.relation)
        return "ROOT" if tree[word.head] is word else mapped or word.relation.partition(":")[0]

    words = [word.text for word in tree]
    reference = Doc(
        nlp.vocab,
        words=words,
        tags=[word.tag for word in tree],
        pos=[word.pos for word in tree],
        lemmas=[word.text if word.pos == "PUNCT" else word.lemma for word in tree],
        heads=[word.head for word in tree],
        deps=[relation(word) for word in tree],
    )
    return Example(Doc(nlp.vocab, words=words), reference)
