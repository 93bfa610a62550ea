"""`korrektur combine`, `rerank` and `score`: GRECO on anyone's system outputs."""

import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from korrektur.cli.options import DeviceOption, LanguageOption, TokenizedOption, current_settings
from korrektur.cli.terminal import TerminalProgress, print_lines, printable
from korrektur.edits import Edit
from korrektur.settings import Settings

if TYPE_CHECKING:
    from korrektur.evaluation.combination import Combination
    from korrektur.evaluation.outputs import Corpus
    from korrektur.greco.quality import Hypothesis, Qualities
    from korrektur.runtime.manifests import ScorerManifest

Item = TypeVar("Item")
Result = TypeVar("Result")

_SENTENCES_AT_A_TIME = 200
_BETA_OF_A_FILE = 0.7


def _finite(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter(f"{value} is not a number")
    return value


Hypotheses = Annotated[
    list[Path], typer.Argument(metavar="HYPOTHESIS...", help="Each system's output: one sentence a line, or M2.")
]
SourceOption = Annotated[Path, typer.Option(help="The uncorrected sentences: one a line, or M2.")]
ScorerOption = Annotated[
    str, typer.Option(help="By default, an installed scorer, or else the largest built-in one.", show_default=False)
]
M2Option = Annotated[bool, typer.Option("--m2", help="Write M2, not lines.")]
ReferenceOption = Annotated[
    Path | None, typer.Option(help="Score the result, each system and a plain vote on this, to standard error.")
]


def combine(
    hypotheses: Hypotheses,
    language: LanguageOption,
    source: SourceOption,
    tokenized: TokenizedOption = False,
    alpha: Annotated[float, typer.Option(min=0, callback=_finite, help="The weight of the systems' votes.")] = 0.4,
    beta: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            callback=_finite,
            help="The weight of each edit's probability: 0.7 for --edit-scores, else 1.",
        ),
    ] = None,
    beam: Annotated[int, typer.Option(min=1, max=1024, help="How many subsets of edits are kept.")] = 16,
    edit_scores: Annotated[
        Path | None, typer.Option(help="A line for each sentence: a JSON list of start, end, replacement, probability.")
    ] = None,
    m2: M2Option = False,
    reference: ReferenceOption = None,
    scorer: ScorerOption = "",
    device: DeviceOption = None,
) -> None:
    """Choose the best subset of several systems' edits."""
    from korrektur.evaluation.combination import Combination
    from korrektur.greco.edit_scores import with_edit_scores
    from korrektur.greco.search import Search, choose

    settings = current_settings(language=language, device=device)
    corpus = _read(source, hypotheses, settings, tokenized)
    scores = corpus.edit_scores(edit_scores) if edit_scores else None
    references = corpus.references(reference) if reference else None
    manifest, combination = _scorer(scorer, settings), Combination(corpus)
    problems = combination.problems(scores)
    search = Search(alpha, (_BETA_OF_A_FILE if scores else 1.0) if beta is None else beta, beam)
    needs_scores = search.alpha and search.beta and not scores
    if needs_scores:
        rate = partial(with_edit_scores, weights=manifest.edit_weights.model_dump())
        problems = list(_rated(problems, rate, corpus, manifest, settings, guided=False))
    if needs_scores and search.beta == 1:
        chosen = choose(problems, search, None)
    else:
        chosen = list(_rated(problems, lambda part, it: choose(part, search, it), corpus, manifest, settings))
    for problem, line, edits in zip(problems, corpus.sources, chosen, strict=True):
        print_lines(_as_m2(line.words, edits) if m2 else problem.write(edits))
    if references is not None:
        _compare({"combined": chosen}, combination, hypotheses, references)


def rerank(
    hypotheses: Hypotheses,
    language: LanguageOption,
    source: SourceOption,
    tokenized: TokenizedOption = False,
    m2: M2Option = False,
    reference: ReferenceOption = None,
    scorer: ScorerOption = "",
    device: DeviceOption = None,
) -> None:
    """Choose the best whole hypothesis for each sentence. To let the source win, give it as a hypothesis too."""
    from korrektur.evaluation.combination import Combination
    from korrektur.greco.quality import best_of

    settings = current_settings(language=language, device=device)
    corpus = _read(source, hypotheses, settings, tokenized)
    references = corpus.references(reference) if reference else None
    groups = _groups(corpus)
    winners = list(_rated(groups, best_of, corpus, _scorer(scorer, settings), settings))
    chosen: list[list[Edit]] = []
    if m2 or references is not None:
        combination = Combination(corpus)
        chosen = [combination.systems[winner][at] for at, winner in enumerate(winners)]
    for at, winner in enumerate(winners):
        print_lines(_as_m2(corpus.sources[at].words, chosen[at]) if m2 else groups[at][winner].text)
    if references is not None:
        _compare({"reranked": chosen}, combination, hypotheses, references)


def score(
    hypotheses: Hypotheses,
    language: LanguageOption,
    source: SourceOption,
    tokenized: TokenizedOption = False,
    scorer: ScorerOption = "",
    device: DeviceOption = None,
) -> None:
    """Give each hypothesis's quality, Q, from 0 to 1: a line for each sentence, with a column for each file."""
    from korrektur.greco.quality import rate_groups

    settings = current_settings(language=language, device=device)
    corpus = _read(source, hypotheses, settings, tokenized)
    for row in list(_rated(_groups(corpus), rate_groups, corpus, _scorer(scorer, settings), settings)):
        print(*(f"{math.exp(value):.6g}" for value in row), sep="\t")


def _read(source: Path, hypotheses: Sequence[Path], settings: Settings, tokenized: bool) -> "Corpus":
    from korrektur.evaluation.outputs import Corpus
    from korrektur.languages.language import Language

    return Corpus(source, hypotheses, Language(settings.language), tokenized=tokenized)


def _scorer(name: str, settings: Settings) -> "ScorerManifest":
    from korrektur.runtime import catalogue

    manifest = catalogue.scorer(settings.language, name, largest=True)
    catalogue.check_licence(manifest, settings)
    return manifest


def _groups(corpus: "Corpus") -> list[list["Hypothesis"]]:
    from korrektur.greco.quality import Hypothesis

    return [
        [Hypothesis(source.text, output.lines[at].text) for output in corpus.outputs]
        for at, source in enumerate(corpus.sources)
    ]


def _rated(
    items: Sequence[Item],
    work: Callable[[Sequence[Item], "Qualities"], Sequence[Result]],
    corpus: "Corpus",
    manifest: "ScorerManifest",
    settings: Settings,
    *,
    guided: bool = True,
) -> Iterator[Result]:
    from korrektur.engine.loading import load_guided_scorer, load_scorer
    from korrektur.greco.quality import Qualities

    with TerminalProgress() as progress:
        load = partial(load_guided_scorer, language=corpus.language) if guided else load_scorer
        scorer = load(manifest, settings=settings, progress=progress)
        for start in range(0, len(items), _SENTENCES_AT_A_TIME):
            if len(items) > _SENTENCES_AT_A_TIME:
                progress(f"Scoring with {manifest.name}", start / len(items))
            qualities = Qualities(scorer, manifest.sharpness, tokenized=corpus.tokenized)
            yield from work(items[start : start + _SENTENCES_AT_A_TIME], qualities)


def _as_m2(words: Sequence[str], edits: Sequence[Edit]) -> str:
    from korrektur.evaluation.m2 import write_block

    return write_block(words, edits)


def _compare(
    result: Mapping[str, Sequence[Sequence[Edit]]],
    combination: "Combination",
    paths: Sequence[Path],
    references: Sequence[Sequence[Sequence[Edit]]],
) -> None:
    from korrektur.evaluation.combination import score

    least, vote = combination.best_vote(references)
    rows = [
        *((str(path), score(edits, references)) for path, edits in zip(paths, combination.systems, strict=True)),
        (f"plain vote, at least {least} of {len(paths)}", vote),
        *((name, score(edits, references)) for name, edits in result.items()),
    ]
    print("P\tR\tF0.5", file=sys.stderr)
    for name, counts in rows:
        shares = (f"{100 * share:.2f}" for share in (counts.precision, counts.recall, counts.f05))
        print(*shares, printable(name), sep="\t", file=sys.stderr)
