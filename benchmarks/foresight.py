"""How many of the findings that are shown before the networks answer are then kept as they were.

foresight.py LANGUAGE FILE COUNT

It reads the first column of the first COUNT lines.
"""

import sys
from itertools import islice
from pathlib import Path

from korrektur.engine.engine import Engine
from korrektur.markup.plain import read_lines
from korrektur.progress import silent
from korrektur.settings import Settings


def fix(finding):
    return finding.start, finding.end, finding.replacement


def report(engine, path, count):
    with Path(path).open(encoding="utf-8") as file:
        lines = [line.partition("\t")[0].strip() for line in islice(file, count)]
    foreseen = []
    for line in lines:
        if early := [it for it in engine.start(line, read_lines).foresee(len(line)) if it.severity == "warning"]:
            final = engine.check(line, read_lines)
            for it in early:
                stays = any(other.start <= it.end and it.start <= other.end for other in final)
                foreseen.append((it.confidence, fix(it) in map(fix, final), stays))
    for least in (0.6, 0.7, 0.8, 0.9):
        own = [it for it in foreseen if it[0] >= least]
        kept, staying = sum(it[1] for it in own), sum(it[2] for it in own)
        print(f"From {least}: {len(own)} shown, {kept} kept, {staying - kept} changed, {len(own) - staying} withdrawn")


if __name__ == "__main__":
    language, path, count = sys.argv[1:]
    report(Engine(Settings(language=language), silent), path, int(count))
