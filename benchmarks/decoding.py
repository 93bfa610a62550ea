"""Times guided against stepwise decoding, and compares their output: decoding.py MODEL SENTENCES [COUNT]

SENTENCES has one on each line, or is a TSV table with them first.
"""

import sys
import time
from pathlib import Path
from random import Random

from korrektur.correctors.seq2seq.decoding import Task, decode_greedily
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.engine.loading import load_model
from korrektur.progress import silent
from korrektur.runtime.catalogue import find_manifest
from korrektur.settings import load_settings
from korrektur.training.corpora import read_lines
from korrektur.words.spacing import show
from korrektur.words.tokens import tokenize

ONE_AT_A_TIME = 60

name, path, *count = sys.argv[1:]
manifest = find_manifest(name)
model = load_model(Seq2SeqModel, manifest, load_settings(Path.cwd()), silent)
lines = [line.split("\t")[0] for line in read_lines(Path(path))][1:]
texts = (show(tokenize(line), tokenized=manifest.tokenized) for line in Random(1).sample(lines, len(lines)))
tasks = [task for text in texts if len((task := Task.of(model, text, manifest.prefix)).source) <= manifest.longest]
tasks = tasks[: int(count[0]) if count else 400]
decode_greedily(model, tasks[:8])


def timed(batches, guided):
    started = time.perf_counter()
    outputs = [found.ids for batch in batches for found in decode_greedily(model, batch, guided=guided)]
    return 1000 * (time.perf_counter() - started) / len(outputs), outputs


print(f"{name} on {model.provider}")
for label, batches in (("One sentence", [[task] for task in tasks[:ONE_AT_A_TIME]]), ("In bulk", [tasks])):
    (slow, expected), (fast, found) = timed(batches, guided=False), timed(batches, guided=True)
    same = sum(first == second for first, second in zip(expected, found, strict=True))
    print(f"{label}: stepwise {slow:.1f} ms, guided {fast:.1f} ms, {slow / fast:.1f}x; {same} of {len(found)} the same")
