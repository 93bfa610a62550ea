"""How many of the findings that are shown before the networks answer are then kept as they were.

foresight.py LANGUAGE FILE COUNT

It reads the first column of the first COUNT lines.
"""

import sys
from collections import Counter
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
    fates = Counter()
    for line in lines:
        early = [it for it in engine.start(line, read_lines).foresee(len(line)) if it.severity == "warning"]
        final = engine.check(line, read_lines) if early else []
        for it in early:
            stays = any(other.start <= it.end and it.start <= other.end for other in final)
            fates["kept" if fix(it) in map(fix, final) else "changed" if stays else "withdrawn"] += 1
    print(f"{fates.total()} shown:", ", ".join(f"{fates[it]} {it}" for it in ("kept", "changed", "withdrawn")))


if __name__ == "__main__":
    language, path, count = sys.argv[1:]
    report(Engine(Settings(language=language), silent), path, int(count))
