"""Measures false alarms in edited Nynorsk, and how well the parser tags each standard: nynorsk.py CORPORA"""

import sys
from collections import Counter
from pathlib import Path

from spacy.tokens import Doc

from korrektur.engine.engine import Engine
from korrektur.evaluation.writers import by_paragraph
from korrektur.languages.parsing import load_pipeline
from korrektur.progress import silent
from korrektur.registry import parser_of
from korrektur.runtime.manifests import builtin_folder
from korrektur.settings import Settings
from korrektur.training.corpora import read_lines
from korrektur.training.treebanks import read_trees

TAGGED_SENTENCES = 300

corpora = Path(sys.argv[1])
engine = Engine(Settings(), silent)
lines = read_lines(corpora / "treebanks/no_nynorsk-test.conllu.gz")
sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
paragraphs = [" ".join(sentences[at : at + 3]) for at in range(0, len(sentences), 3)]
findings = [
    it for own in by_paragraph(paragraphs, lambda text: engine.check(text, engine.reader("a.md"))) for it in own
]
words = sum(len(it.split()) for it in paragraphs)
for severity in ("warning", "note"):
    own = [it for it in findings if it.severity == severity]
    print(
        f"{1000 * len(own) / words:.1f} {severity}s in 1,000 of {words:,} words:", dict(Counter(it.type for it in own))
    )

nlp = load_pipeline(builtin_folder() / parser_of("nn"), tokenizes=False)
for name in ("ndt_nob-dev", "ndt_nno-dev"):
    trees = list(read_trees(corpora / f"treebanks/{name}.conllu.gz"))
    trees = trees[:: len(trees) // TAGGED_SENTENCES]
    parsed = nlp.pipe(Doc(nlp.vocab, words=[it.text for it in tree]) for tree in trees)
    pairs = [it for tree, doc in zip(trees, parsed, strict=True) for it in zip(tree, doc, strict=True)]
    tags = sum(word.pos == token.pos_ for word, token in pairs)
    lemmas = sum(token.lemma_ == (word.text if word.pos == "PUNCT" else word.lemma) for word, token in pairs)
    print(f"{name}: part of speech {100 * tags / len(pairs):.1f}, lemma {100 * lemmas / len(pairs):.1f}")
