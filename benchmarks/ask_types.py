"""Compares Norwegian ERRANT's types with ASK's own codes, on rows with one error: ask_types.py ask-exp-dev.tsv

A row agrees if it has edits, and every one of them has a type that goes with its code.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from korrektur.evaluation.extraction import Extractor
from korrektur.evaluation.tables import read_table
from korrektur.files import read_text
from korrektur.lines import split_lines

GROUPS = {
    "SPLIT": "R:ORTH:SPLIT",
    "JOIN": "R:ORTH:JOIN",
    "ORTH": "R:ORTH",
    "SPELL": "R:SPELL",
    "WO": "R:WO.*",
    "M:PUNCT": "M:PUNCT",
    "U:PUNCT": "U:PUNCT",
    "R:PUNCT": "R:PUNCT",
    "Inflection": "R:(NOUN|DET|ADJ|VERB):.*|R:PRON:FORM",
    "M:": "M:.*",
    "U:": "U:.*",
    "Other": ".*",
}
AGREEING = {
    **{"ORT": ["SPELL", "ORTH"], "CAP": ["ORTH"], "O": ["WO"], "SPL": ["SPLIT"], "PART": ["JOIN"]},
    **{"PUNCM": ["M:PUNCT"], "PUNCR": ["U:PUNCT"], "PUNC": ["R:PUNCT"]},
    **{"F": ["Inflection"], "INFL": ["Inflection"], "M": ["M:"], "R": ["U:"]},
}


def group(edits):
    found = {next(name for name, pattern in GROUPS.items() if re.fullmatch(pattern, it.type)) for it in edits}
    return found.pop() if len(found) == 1 else "Mixed or none"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    rows = [row for row in read_table(split_lines(read_text(path)), path) if row.code not in ("", "no_error")]
    extractor = Extractor("nb", tokenize=True)
    table = defaultdict(Counter)
    for row, edits in zip(
        rows, extractor.annotate([it.source for it in rows], [it.target for it in rows]), strict=True
    ):
        table[row.code][group(edits)] += 1
    columns = [*GROUPS, "Mixed or none"]
    print("| ASK |", " | ".join(columns), "| Agree |\n" + "|---" * (len(columns) + 2) + "|")
    right = {code: sum(table[code][name] for name in names) for code, names in AGREEING.items()}
    for code in [*AGREEING, *sorted(table.keys() - AGREEING.keys())]:
        share = f"{right[code] / table[code].total():.0%}" if code in AGREEING else ""
        print(f"| {code} |", " | ".join(str(table[code][name] or "") for name in columns), f"| {share} |")
    total = sum(table[code].total() for code in AGREEING)
    print(f"{sum(right.values()) / total:.1%} of {total} rows agree")
