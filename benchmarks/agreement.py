"""Compares the prose that a reader finds with that of its format's own parser: Asciidoctor, Emacs or nbformat.

Each file's words are counted on both sides. A word is missed if the parser has it more often, and taken if we do.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from rapidfuzz.distance import Indel

from korrektur.files import read_text
from korrektur.markup.formats import choose_reader

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import parsers

CONTEXT = 4  # words
MOST_SHOWN = 15


def show(path: Path, theirs: list[str], ours: list[str], missed: Counter[str], taken: Counter[str]) -> None:
    for step in Indel.opcodes(theirs, ours):
        if step.tag == "delete":
            name, words, start, end, counts = "missed", theirs, step.src_start, step.src_end, missed
        else:
            name, words, start, end, counts = "taken", ours, step.dest_start, step.dest_end, taken
        if step.tag != "equal" and all(word in counts for word in words[start:end]):  # a footnote has only moved
            print(f"{path.name}: {name} {end - start}:", *words[max(0, start - CONTEXT) : start], end=" ")
            print("«", *words[start:end][:MOST_SHOWN], "»", *words[end : end + CONTEXT])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=["asciidoc", "org", "notebook"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each difference")
    arguments = parser.parse_args()
    total: Counter[str] = Counter()
    for path in arguments.files:
        source = read_text(path)
        blocks = choose_reader(str(path), read_as=arguments.format)(source)
        parsed = getattr(parsers, arguments.format)(source)
        theirs, ours = parsers.words(parsed.prose), [word for block in blocks for word in parsers.words(block.text)]
        missed, taken = parsers.disagreement(blocks, parsed)
        total.update(theirs=len(theirs), ours=len(ours), missed=missed.total(), taken=taken.total())
        if arguments.show:
            show(path, theirs, ours, missed, taken)
    print(f"{len(arguments.files)} files")
    for name, side, whose in (("missed", "theirs", "the parser's"), ("taken", "ours", "our")):
        print(f"{name}: {total[name]:,} of {whose} {total[side]:,} words ({total[name] / max(1, total[side]):.2%})")


if __name__ == "__main__":
    main()
