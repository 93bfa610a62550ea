"""Measures each family of rules on edited text and on writers' own corrections.

    python benchmarks/rules.py LANGUAGE CORPORA [--every N] [--hits FILE] [--dev]

On the corrections, an edit is right if it brings the sentence nearer to the writer's version. It is wrong if not,
though writers leave errors too. Rows that the combiner is fitted on are left out.
"""

import argparse
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from korrektur.correctors.rules.corrector import Rules
from korrektur.edits import apply_edits
from korrektur.languages.language import Language
from korrektur.runtime.manifests import builtin_folder
from korrektur.training.corpora import Pair, is_held_out, read_lines, read_paragraphs
from korrektur.words.tokens import STAND_IN

CONTEXT = 45


def without_code(text):
    return "".join(STAND_IN if at % 2 else piece for at, piece in enumerate(text.split("`")))


def shown(verdict, hit, text):
    start, end = hit.edit.start, hit.edit.end
    change = f"[{text[start:end]} → {hit.edit.replacement}]"
    return f"{verdict}\t{hit.family.name}\t{hit.line[:80]}\t{text[:start][-CONTEXT:]}{change}{text[end:][:CONTEXT]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--every", type=int, default=1, help="read every Nth paragraph of the edited text")
    parser.add_argument("--hits", type=Path, help="list the hits in this file")
    parser.add_argument("--dev", action="store_true", help="use the dev corrections, whose hits are never listed")
    options = parser.parse_args()
    language = Language(options.language)
    lexicon, folder = language.lexicon, options.corpora / options.language
    began = time.process_time()
    rules = Rules(builtin_folder() / f"{options.language}-rules", lexicon)
    load_time = time.process_time() - began

    counts, listed, words, sentences, spent = Counter(), [], 0, 0, 0.0
    for path in sorted(folder.glob("text/*.txt*")):
        for line in islice(read_paragraphs(path), 0, 0 if "heldout" in path.name else None, options.every):
            paragraph = without_code(line)
            words += len(paragraph.split())
            for note in rules.unclosed(paragraph):
                counts[note.rule, "text"] += 1
                at = note.edit.start
                listed.append(f"text\t{note.rule}\t\t{paragraph[:at][-90:]}→{paragraph[at:][:90]}")
            for start, end in language.splitter.split(paragraph):
                began = time.process_time()
                hits = list(rules.hits(paragraph[start:end]))
                spent += time.process_time() - began
                sentences += 1
                counts.update((hit.family.name, "text") for hit in hits)
                listed += [shown("text", hit, paragraph[start:end]) for hit in hits]

    [table] = folder.glob(f"native/commits-{'dev' if options.dev else 'train'}.tsv*")
    rows, fixed = Counter(), Counter()
    for source, target, kind, *_ in (line.split("\t") for line in islice(read_lines(table), 1, None)):
        if not options.dev and is_held_out(Pair(source, target), 15):
            continue
        source, target = without_code(source), without_code(target)
        distance, verdicts = Levenshtein.distance(source, target), set()
        for hit in {hit.edit: hit for hit in rules.hits(source)}.values():
            edited = apply_edits(source, [hit.edit])
            is_right = Levenshtein.distance(edited, target) <= distance - Levenshtein.distance(source, edited)
            verdicts.add(verdict := "right" if is_right else "wrong")
            counts[hit.family.name, verdict] += 1
            listed += [] if options.dev else [shown(verdict, hit, source)]
        rows[kind] += 1
        fixed[kind] += "right" in verdicts

    print("| Family | Stated precision | Hits in a million edited words | Right | Wrong |\n|---|---|---|---|---|")
    for name, family in sorted(rules.book.families.items()):
        rate = counts[name, "text"] / words * 1e6
        print(f"| {name} | {family.precision} | {rate:.1f} | {counts[name, 'right']} | {counts[name, 'wrong']} |")
    totals = {it: sum(counts[name, it] for name in rules.book.families) for it in ("text", "right", "wrong")}
    print(f"| All | | {totals['text'] / words * 1e6:.1f} | {totals['right']} | {totals['wrong']} |")
    print(f"\nFixed {fixed.total()} of {rows.total()}:", ", ".join(f"{it} {fixed[it]}/{rows[it]}" for it in rows))
    print(f"{words:,} words; {load_time * 1000:.0f} ms to load, {spent / sentences * 1000:.2f} ms a sentence")
    if options.hits:
        options.hits.write_text("".join(f"{line}\n" for line in sorted(listed)), encoding="utf-8")


if __name__ == "__main__":
    main()
