"""Counts findings in edited text, and times the check: false_alarms.py LANGUAGE FILE.txt.gz"""

import gzip
import sys
import time
from pathlib import Path
from random import Random

from korrektur import Checker

PARAGRAPHS = 1000

language, path = sys.argv[1:]
# The other half of the lines is the one that thresholds are chosen on.
lines = gzip.decompress(Path(path).read_bytes()).decode().splitlines()[1::2]
text = "\n\n".join(Random(1).sample(lines, PARAGRAPHS))
words = len(text.split())

checker = Checker(language=language)
checker.check(lines[0] + " mispeled")
started = time.perf_counter()
findings = checker.check(text)
seconds = time.perf_counter() - started
print(f"{words} words, {1000 * len(findings) / words:.1f} findings in 1,000, {words / seconds:.0f} words a second")
