"""Compares `annotate` on our English pipeline with the same on en_core_web_sm: english_types.py bea-dev.m2"""

import sys
from pathlib import Path

from korrektur.evaluation.extraction import STANDARD_PIPELINE, Extractor
from korrektur.evaluation.m2 import corrected_words, read_m2
from korrektur.files import read_text
from korrektur.lines import split_lines

path = Path(sys.argv[1])
blocks = read_m2(split_lines(read_text(path)), path)
sources = [" ".join(block.words) for block in blocks]
targets = [" ".join(corrected_words(block.words, block.edits)) for block in blocks]
ours, standard = (
    {
        (line, edit.start, edit.end, edit.replacement): edit.type
        for line, edits in enumerate(Extractor("en", pipeline, tokenize=False).annotate(sources, targets))
        for edit in edits
    }
    for pipeline in ("en-parser", STANDARD_PIPELINE)
)
spans, types = len(ours.keys() & standard.keys()), len(ours.items() & standard.items())
print(f"Of {len(standard)} edits, {spans / len(standard):.1%} share a span, and {types / len(standard):.1%} a type too")
