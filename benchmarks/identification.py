"""Measures how paragraphs of held-out Bokmål and Nynorsk are identified: identification.py CORPORA"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

from korrektur.languages.identification import Identifier
from korrektur.languages.language import Language
from korrektur.registry import CODES
from korrektur.training.corpora import read_lines
from korrektur.training.lexicon.word_list import read_text

SAMPLE = 400
IN_A_DOCUMENT = 10

corpora = Path(sys.argv[1])
identify = Identifier({code: Language(code) for code in CODES}).identify


def sources(name: str) -> list[str]:
    return [line.split("\t")[0] for line in read_lines(corpora / name)][1:]


texts = {
    "Bokmål, edited": list(read_text(corpora, ["treebanks/ndt_nob-dev.conllu.gz"])),
    "Bokmål, learners": sources("nb/learner/ask-raw-dev.tsv"),
    "Bokmål, commits": sources("nb/native/commits-dev.tsv"),
    "Nynorsk, edited": list(read_text(corpora, ["treebanks/ndt_nno-dev.conllu.gz"])),
    "Nynorsk, commits": sources("nn/native/commits-dev.tsv"),
    "Swedish, learners": sources("sv/learner/dalaj-pairs.tsv.gz"),
}
for name, sentences in texts.items():
    sample = Random(0).sample(sentences, min(SAMPLE, len(sentences)))
    documents = [sample[at : at + IN_A_DOCUMENT] for at in range(0, len(sample), IN_A_DOCUMENT)]
    for setting, parts in (("alone", [[it] for it in sample]), (f"among {IN_A_DOCUMENT}", documents)):
        found = Counter(code for part in parts for code in identify(part))
        shares = "  ".join(f"{code or 'none'} {100 * found[code] / len(sample):5.1f}" for code in (*CODES, None))
        print(f"{name:18} {setting:9} {shares}")
