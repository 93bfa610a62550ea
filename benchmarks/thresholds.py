"""Chooses a threshold for each type of error, on learners' and native dev text together: thresholds.py LANGUAGE CORPORA

A regression gives the chance that a finding is right, from its confidence and its type. A type's threshold is where
that chance is what a finding of no known type has at the combiner's own threshold.
"""

import sys
from pathlib import Path
from typing import NamedTuple

from korrektur.edits import apply_edits
from korrektur.engine.engine import Engine
from korrektur.evaluation.extraction import Extractor
from korrektur.evaluation.scores import count
from korrektur.greco.regression import Example, chance_of, fit, log_odds
from korrektur.languages.language import Language
from korrektur.markup.plain import read_lines as read_as_lines
from korrektur.progress import silent
from korrektur.runtime.manifests import CombinerManifest, builtin_manifest
from korrektur.settings import load_settings
from korrektur.training.corpora import is_held_out, read_lines, read_pairs

LEAST_CONFIDENCE = 0.4
LOWEST, HIGHEST, STEP = 0.5, 0.8, 0.025
NEWS_PARAGRAPHS = 700

language, corpora = sys.argv[1], Path(sys.argv[2])
manifest = builtin_manifest(f"{language}-combiner", CombinerManifest)
engine = Engine(load_settings(Path.cwd()).updated({"language": language, "strictness": 0}, "options"), silent)
extractor = Extractor.as_published(language)


class Line(NamedTuple):
    text: str
    is_native: bool
    findings: list
    references: list


def columns(*names):
    return zip(*(read_lines(corpora / name) for name in names), strict=True)


def dev_rows():
    """Those of learners, and those of native writers. Each is a line and its corrections."""
    if language == "en":
        web = (columns(*(f"en/native/CWEB-{it}.dev.{end}" for end in ("source", "ann1", "ann2"))) for it in "GS")
        return list(columns("en/learner/raw/bea-dev.source", "en/learner/raw/bea-dev.ref0")), [*next(web), *next(web)]
    pairs = read_pairs(corpora / "nb/learner/ask-raw-dev.tsv", Language("nb").splitter)
    # No native text has corrections, so edited news counts as right. `false_alarms.py` reads the other lines.
    news = list(read_lines(corpora / "nb/text/norquad-news.txt.gz"))[::2][:NEWS_PARAGRAPHS]
    return [pair for pair in pairs if is_held_out(pair, 18)], [(line, line) for line in news]


def checked(rows, is_native):
    sources, *corrections = zip(*rows, strict=True)
    engine.check("\n".join(sources), read_as_lines)
    references = zip(*(extractor.edits(sources, it) for it in corrections), strict=True)
    return [
        Line(text, is_native, engine.check(text, read_as_lines), list(own))
        for text, own in zip(sources, references, strict=True)
    ]


def choose(lines):
    found = [(at, it) for at, line in enumerate(lines) for it in line.findings if it.confidence >= LEAST_CONFIDENCE]
    texts = [lines[at].text for at, _ in found]
    made = extractor.edits(texts, [apply_edits(text, [it]) for text, (_, it) in zip(texts, found, strict=True)])
    weights = fit(
        [
            Example(
                at,
                {"odds": log_odds(it.confidence), "native": float(lines[at].is_native), it.type: 1.0},
                any(edits & reference for reference in lines[at].references),
            )
            for (at, it), edits in zip(found, made, strict=True)
        ]
    )
    exact = {it.type: chance_of(log_odds(manifest.threshold) - weights[it.type] / weights["odds"]) for _, it in found}
    rounded = {name: round(STEP * round(min(max(it, LOWEST), HIGHEST) / STEP), 3) for name, it in exact.items()}
    return {name: it for name, it in sorted(rounded.items()) if abs(it - manifest.threshold) > 1.5 * STEP}


def score(lines, thresholds):
    tried = manifest.model_copy(update={"type_thresholds": thresholds})

    def is_shown(finding):
        return finding.confidence >= tried.threshold_of(finding.type, finding.systems)

    corrected = [apply_edits(line.text, filter(is_shown, line.findings)) for line in lines]
    made = extractor.edits([line.text for line in lines], corrected)
    return count(zip(made, (line.references for line in lines), strict=True))


learners, natives = dev_rows()
lines = checked(learners, is_native=False) + checked(natives, is_native=True)
halves = [(choose(lines[first::2]), lines[1 - first :: 2]) for first in (0, 1)]
print("Chosen on every other line, and scored on the rest:")
for is_native in (False, True):
    for by_type in (False, True):
        odd, even = (
            score([it for it in rest if it.is_native == is_native], own if by_type else {}) for own, rest in halves
        )
        total = odd + even
        print(
            f"{'Native' if is_native else 'Learners'}, {'by type' if by_type else 'one threshold'}: "
            f"P {total.precision:.1%}, R {total.recall:.1%}, F0.5 {total.f05:.1%}, {total.false_positives} wrong"
        )
print("\n[type_thresholds]", *(f'"{name}" = {it}' for name, it in choose(lines).items()), sep="\n")
