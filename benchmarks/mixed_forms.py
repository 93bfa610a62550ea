"""How many notes on mixed forms edited text gets, and how many planted ones are found. It needs no network.

python benchmarks/mixed_forms.py LANGUAGE FILE… [--paragraphs 40] [--documents 100] [--show]
"""

import argparse
import random
from itertools import islice
from pathlib import Path

from korrektur.decision.conventions.spelling import Spelling
from korrektur.edits import Candidate
from korrektur.evaluation.tables import read_table
from korrektur.languages.language import Language
from korrektur.markup.markdown import read_markdown
from korrektur.training.corpora import read_lines


def documents(path: Path, paragraphs: int) -> list[str]:
    """The corpora do not mark where a document ends, so runs of paragraphs stand for documents."""
    lines = read_lines(path)
    if ".tsv" in path.suffixes:
        lines = (row.target for row in read_table(lines, path))
    return list(iter(lambda: "\n\n".join(islice(lines, paragraphs)), ""))


def notes(text: str, language: Language) -> list[tuple[str, Candidate]]:
    blocks = [(block, language) for block in read_markdown(text)]
    spelling = Spelling(blocks, "auto")
    return [(block.text, it) for block, _ in blocks for it in spelling.breaches(block, language)]


def planted(text: str, language: Language, chance: random.Random) -> tuple[str, str] | None:
    """The text with one use of a word that it has three times in another right form, and that form."""
    words = text.split(" ")
    places = [at for at, word in enumerate(words) if word in language.variants and words.count(word) >= 3]
    if not places:
        return None
    at = chance.choice(places)
    words[at] = min(set(language.variants[words[at]][0].forms.values()) - {words[at]})
    return " ".join(words), words[at]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", type=Language)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--paragraphs", type=int, default=40)
    parser.add_argument("--documents", type=int, default=100)
    parser.add_argument("--show", action="store_true")
    options, chance = parser.parse_args(), random.Random(0)
    for path in options.files:
        every = documents(path, options.paragraphs)
        texts = chance.sample(every, min(len(every), options.documents))
        found = [it for text in texts for it in notes(text, options.language)]
        for text, it in found if options.show else ():
            before, after = text[max(0, it.edit.start - 30) : it.edit.start], text[it.edit.end : it.edit.end + 25]
            print(
                f"  {before}[{text[it.edit.start : it.edit.end]} > {it.edit.replacement} | {it.facts['other']}]{after}"
            )
        mixed = filter(None, (planted(text, options.language, chance) for text in texts))
        hits = [
            any(own[it.edit.start : it.edit.end] == word for own, it in notes(text, options.language))
            for text, word in mixed
        ]
        words = sum(len(text.split()) for text in texts)
        rate = f"{len(found)} notes in {words:,} words, {1000 * len(found) / words:.2f} per 1,000"
        print(f"{path.name}: {rate}; {sum(hits)} of {len(hits)} planted forms found")


if __name__ == "__main__":
    main()
