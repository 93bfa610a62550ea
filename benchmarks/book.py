"""Joins files into a book of about so many words: book.py WORDS FILE… > book.md

A `.gz` file has a paragraph on each line. The book ends with a paragraph.
"""

import gzip
import sys
from pathlib import Path


def paragraphs(path):
    if path.suffix == ".gz":
        return gzip.decompress(path.read_bytes()).decode().splitlines()
    return path.read_text(encoding="utf-8").split("\n\n")


left = int(sys.argv[1])
for paragraph in (it for name in sys.argv[2:] for it in paragraphs(Path(name))):
    print(paragraph, end="\n\n")
    if (left := left - len(paragraph.split())) <= 0:
        break
