"""Prints recall beside false alarms, on all the dev data: scorecard.py CORPORA [OPTION…]

`--language` takes one language's data, and `--commercial` and `--thorough` are the settings.
`--findings` also writes what is found in edited text, for reading: some of it is real errors.
"""

import argparse
from pathlib import Path
from random import Random

from korrektur.cli.score_reports import ScoreReport
from korrektur.decision.preferences import Preferences
from korrektur.edits import apply_edits
from korrektur.engine.engine import Engine
from korrektur.evaluation.extraction import Extractor
from korrektur.evaluation.scores import count
from korrektur.evaluation.tables import read_table
from korrektur.evaluation.writers import WritersScores, by_paragraph, judge
from korrektur.lines import split_lines
from korrektur.markup.markdown import read_markdown
from korrektur.markup.plain import read_lines as read_as_lines
from korrektur.progress import silent
from korrektur.registry import CODES
from korrektur.settings import Settings
from korrektur.training.corpora import Pair, is_held_out, read_lines

GRAMMAR = "missing-word extra-word agreement-number real-word word-form doubled apostrophe a-an confusion"
CORRECTIONS = ("en/native/commits-dev.tsv", "nb/native/commits-dev.tsv", "nn/native/commits-dev.tsv")
EDITED = {
    "en/text/heldout-terms.txt.gz": None,
    "en/text/tech-django-docs.txt.gz": 1000,
    "nb/text/norquad-news.txt.gz": 1000,
}
FIRST_ROWS = 1500

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpora", type=Path)
parser.add_argument("--language", choices=CODES, default="")
parser.add_argument("--commercial", action="store_true")
parser.add_argument("--thorough", action="store_true")
parser.add_argument("--findings", type=Path)
options = parser.parse_args()
settings = Settings(commercial=options.commercial, thorough=options.thorough)
engine = Engine(settings, silent, keeps_results=True)


def is_chosen(name):
    return name.startswith(options.language)


def table(name):
    return list(read_table(read_lines(options.corpora / name), options.corpora / name))


def check(text):
    return engine.check(text, read_markdown)


for name in filter(is_chosen, CORRECTIONS):
    outcomes = judge(table(name), check)
    print(f"\n{name}\n{ScoreReport('writers', writers=WritersScores.of(outcomes)).as_text()}")
    slips = [it.is_fixed for it in outcomes if it.row.columns["KIND"] in GRAMMAR.split()]
    if slips:
        print(f"Grammar slips: {sum(slips)} of {len(slips)} fixed, {sum(slips) / len(slips):.1%}.")
    if len(outcomes) > FIRST_ROWS:
        report = ScoreReport("writers", writers=WritersScores.of(outcomes[:FIRST_ROWS]))
        print(f"\nIts first {FIRST_ROWS} rows\n{report.as_text()}", flush=True)

listed = []
for name in filter(is_chosen, EDITED):
    paragraphs, size = list(read_lines(options.corpora / name)), EDITED[name]
    paragraphs = Random(1).sample(paragraphs[1::2], size) if size else paragraphs
    found = [(text, it) for text, own in zip(paragraphs, by_paragraph(paragraphs, check), strict=True) for it in own]
    words = sum(len(text.split()) for text in paragraphs)
    warnings = [it for _, it in found if it.severity == "warning"]
    print(
        f"\n{name}: in 1,000 words, {1000 * len(warnings) / words:.1f} warnings and "
        f"{1000 * (len(found) - len(warnings)) / words:.1f} notes. "
        f"{sum(bool(it.context.unknown_word) for it in warnings)} in {words:,} words replace an unlisted word.",
        flush=True,
    )
    listed += (
        f"{name}\t{it.severity}\t{it.type}\t{it.context.unknown_word}\t{text[max(0, it.start - 50) : it.start]}"
        f"[{it.original} → {it.context.edit.replacement}]{text[it.end : it.end + 50]}\n"
        for text, it in found
    )
if options.findings:
    options.findings.write_text("".join(listed), encoding="utf-8")

essays = {
    "en": list(map(Pair, *(read_lines(options.corpora / f"en/learner/raw/bea-dev.{it}") for it in ("source", "ref0")))),
    "nb": [it for row in table("nb/learner/ask-raw-dev.tsv") if is_held_out(it := Pair(row.source, row.target), 18)],
}
for language in filter(is_chosen, essays):
    sources, targets = zip(*essays[language], strict=True)
    own = engine.configured(settings.model_copy(update={"language": language}), Preferences())
    texts = ("".join(f"{line}\n" for line in sources[at : at + 500]) for at in range(0, len(sources), 500))
    corrected = [line for text in texts for line in split_lines(apply_edits(text, own.check(text, read_as_lines)))]
    extractor = Extractor.as_published(language)
    counts = count(
        zip(extractor.edits(sources, corrected), ([it] for it in extractor.edits(sources, targets)), strict=True)
    )
    print(f"\nLearners' essays, {language}: P {counts.precision:.1%}, R {counts.recall:.1%}, F0.5 {counts.f05:.1%}")
