"""Required commas that a check restores, on held-out treebank sentences: `python benchmarks/commas.py nb CORPORA`.

Each sentence of the treebank's development part is first repaired by its tree. It then loses one comma of the rules for
clauses, "men" and appositions. A comma counts if a warning's fix puts it back. The repaired sentences are checked too,
for false alarms. The settings are those of the current folder.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from korrektur import Checker
from korrektur.training.synthesis.commas.trees import punctuate
from korrektur.training.treebanks import read_trees

TREEBANKS = {"nb": "treebanks/ndt_nob-dev.conllu.gz", "nn": "treebanks/ndt_nno-dev.conllu.gz"}
RULES = ("opening clause", "embedded clause", "main clauses", "contrast", "apposition")


def comma_changes(checker, text):
    """The text with each warning made by itself, for those that add or remove a comma."""
    warnings = (it for it in checker.check(text) if it.severity == "warning")
    changes = (it for it in warnings if it.replacement.count(",") != it.original.count(","))
    return [text[: it.start] + it.replacement + text[it.end :] for it in changes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=TREEBANKS)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--sentences", type=int, default=150)
    options = parser.parse_args()
    random = Random(0)
    repaired = [punctuate(tree) for tree in read_trees(options.corpora / TREEBANKS[options.language])]
    usable = [it for it in repaired if it.text[-1:] in ".?!" and not set(RULES).isdisjoint(it.required.values())]
    sample = random.sample(usable, min(len(usable), options.sentences))
    checker = Checker(language=options.language)
    dropped, restored, alarms = Counter(), Counter(), 0
    for sentence in sample:
        at, rule = random.choice([it for it in sentence.required.items() if it[1] in RULES])
        dropped[rule] += 1
        restored[rule] += sentence.text in comma_changes(checker, sentence.without([at]))
        alarms += len(comma_changes(checker, sentence.text))
    for rule in RULES:
        print(f"{rule}: {restored[rule]} of {dropped[rule]}")
    print(f"all: {restored.total()} of {dropped.total()}, {restored.total() / dropped.total():.0%}")
    print(f"warnings about commas in the {len(sample)} correct sentences: {alarms}")


if __name__ == "__main__":
    main()
