"""A combiner's sentences, with their corrections and all that the correctors propose for them."""

import logging
import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from korrektur.correctors.protocol import Corrector
from korrektur.decision.passages import Passage
from korrektur.edits import Edit, apply_edits
from korrektur.engine.correctors import Correctors, Proposed
from korrektur.engine.failures import Failures
from korrektur.engine.loading import load_scorer
from korrektur.errors import KorrekturError
from korrektur.greco.quality import Qualities
from korrektur.languages.language import Language
from korrektur.markup.markdown import read_markdown
from korrektur.progress import silent
from korrektur.registry import CODES
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import CombinerManifest, NeuralManifest, SpellerManifest
from korrektur.settings import Settings
from korrektur.training.combiner.kept import KeptCorrector, KeptScorer, digest
from korrektur.training.combiner.recipe import CombinerRecipe, Source
from korrektur.training.corpora import Pair, find_files, is_held_out, read_lines, read_pairs
from korrektur.training.scorer.labels import changes_between
from korrektur.training.synthesis.commas.clauses import Clauses
from korrektur.training.synthesis.mixture import Mixture
from korrektur.training.synthesis.norm import has_norm, read_norm
from korrektur.words.tokens import words_of

logger = logging.getLogger(__name__)

_SENTENCES_AT_A_TIME = 400
USUAL, THOROUGH = "usual", "thorough"
_OTHER_SETUPS = (THOROUGH, "no rewriter", "no scorer", "no network", THOROUGH, THOROUGH, USUAL, USUAL)
"""Each sentence is also seen in one of these, so that the combiner knows a thorough check, and a model's absence."""


class Line(NamedTuple):
    pair: Pair
    source: Source


class Item(NamedTuple):
    line: int
    start: int  # of the passage, in the line
    passage: Passage
    setup: str
    rights: list[float | None]  # for each of its `live` candidates, the chance that it is right, if that is known


class CombinerData:
    def __init__(
        self, manifest: CombinerManifest, recipe: CombinerRecipe, corpora: Path, kept: Path, settings: Settings
    ) -> None:
        languages = {code: Language(code) for code in CODES}
        self.language = languages[manifest.language]
        self._manifests = catalogue.chosen_correctors(manifest.language, manifest.correctors, settings)
        self._kept = kept
        self._settings = settings
        code = manifest.language
        self._clauses = Clauses(read_norm(code).clauses, self.language.lexicon) if has_norm(code) else None
        self._usual = self._correctors(manifest, languages, settings, thorough=False)
        self._thorough = self._correctors(manifest, languages, settings, thorough=True)
        quick = [
            self._usual.loaded[it.name]
            for it in self._manifests
            if not isinstance(it, NeuralManifest | SpellerManifest)
        ]
        self.lines = [
            Line(pair, it)
            for it in recipe.sources
            for pair in (self._drawn(it, corpora) if it.drawn else _read(it, corpora, self.language, quick))
        ]
        self.qualities = self.scorer(catalogue.builtin_scorer(code).name) if manifest.scorer else None

    def scorer(self, name: str) -> Qualities:
        """With its answers kept on disk."""
        manifest = catalogue.scorer(self.language.code, name)
        path = self._kept / f"{name}-{digest([manifest.folder])}.sqlite"
        return Qualities(KeptScorer(load_scorer(manifest, self._settings, silent), path), manifest.sharpness)

    def items(self, lines: Sequence[int], setup: str | None = None) -> list[Item]:
        """With no `setup`, each sentence comes in the usual one, and many in another too."""
        placed = [(at, span) for at in lines for span in self.language.splitter.split(self.lines[at].pair.source)]
        items: list[Item] = []
        for first in range(0, len(placed), _SENTENCES_AT_A_TIME):
            logger.info("Correcting sentence %d of %d", first + 1, len(placed))
            part = placed[first : first + _SENTENCES_AT_A_TIME]
            texts = [self.lines[at].pair.source[slice(*span)] for at, span in part]
            setups = [
                [setup] if setup else sorted({USUAL, _OTHER_SETUPS[zlib.crc32(text.encode()) % len(_OTHER_SETUPS)]})
                for text in texts
            ]
            wanted = [text for text, own in zip(texts, setups, strict=True) if THOROUGH in own]
            thorough = dict(zip(wanted, self._thorough.propose(wanted), strict=True))
            for (at, span), text, own, usual in zip(part, texts, setups, self._usual.propose(texts), strict=True):
                for name in own:
                    proposed = thorough[text] if name == THOROUGH else self._without(usual, name)
                    items += self._items(at, span.start, self._usual.passages(text, proposed), name)
        return items

    def _drawn(self, source: Source, corpora: Path) -> list[Pair]:
        if not (tagger := next((it for it in self._manifests if it.kind == "tagger"), None)):
            raise KorrekturError("a source with `drawn` sentences needs a tagger among the combiner's correctors")
        mixture, random = Mixture(tagger, corpora), Random(0)
        return [pair for it in source.drawn for pair in mixture.draw(it, random, reserved=True)]

    def _items(self, line: int, start: int, passages: Sequence[Passage], setup: str) -> Iterator[Item]:
        for passage in (it for it in passages if it.live):
            rights = self._rights(self.lines[line], start + passage.start, passage)
            yield Item(line, start + passage.start, passage, setup, list(rights))

    def _rights(self, line: Line, start: int, passage: Passage) -> Iterator[float | None]:
        """An edit is right if the correction makes every change that it does.

        What a rule finds where nobody corrected the text is mostly a real error, so there its own precision counts.
        A comma there is unknown if the sentence seems to break the comma rules, as edited Norwegian often does.
        """
        (source, target), lexicon = line.pair, self.language.lexicon
        words = words_of(source)
        wanted = changes_between(words, words_of(target), lexicon)
        for candidate in (it.shifted(start) for it in passage.live):
            made = changes_between(words, words_of(apply_edits(source, [candidate.edit])), lexicon)
            is_corrected = line.source.kind in ("essays", "synthetic") or any(
                a <= d and c <= b for a, b, _ in made for c, d, _ in wanted
            )
            if candidate.rule and not is_corrected:
                yield candidate.confidence
            elif not is_corrected and _is_comma(source, candidate.edit) and self._breaks_comma_rules(passage.text):
                yield None
            else:
                yield None if line.source.kind == "rule-hits" else float(made <= wanted)

    def _breaks_comma_rules(self, sentence: str) -> bool:
        return bool(self._clauses and not self._clauses.read(sentence))

    def _without(self, proposed: Proposed, setup: str) -> Proposed:
        kinds = {"no rewriter": ("seq2seq",), "no network": ("seq2seq", "tagger")}.get(setup, ())
        left_out = {it.name for it in self._manifests if it.kind in kinds}
        return {name: own for name, own in proposed.items() if name not in left_out}

    def _correctors(
        self, combiner: CombinerManifest, languages: Mapping[str, Language], settings: Settings, *, thorough: bool
    ) -> Correctors:
        """With their networks' answers kept on disk."""
        manifests = [it for it in self._manifests if it.name in combiner.chosen(thorough=thorough)]
        settings = settings.model_copy(update={"device": "cpu", "thorough": thorough})
        correctors = Correctors(manifests, self.language, languages, settings, silent, Failures(are_fatal=True))
        correctors.load()
        for manifest in (it for it in manifests if isinstance(it, NeuralManifest)):
            folders = [manifest.folder, self.language.speller.folder]
            if manifest.kind == "tagger":
                speller = manifest.in_standard(self.language.code).its_speller()
                folders += [speller.folder, *([correctors.gate.folder] if correctors.gate else [])]
            path = self._kept / f"{manifest.name}-{digest(folders)}.sqlite"
            correctors.loaded[manifest.name] = KeptCorrector(correctors.loaded[manifest.name], path)
        return correctors


def _read(source: Source, corpora: Path, language: Language, rules: Sequence[Corrector]) -> list[Pair]:
    paths = find_files(corpora, source.files)
    if source.targets:
        pairs = list(map(Pair, read_lines(paths[0]), read_lines(find_files(corpora, [source.targets])[0])))
    else:
        pairs = [pair for path in paths for pair in read_pairs(path, language.splitter)]
    pairs = [pair for pair in pairs if is_held_out(pair, source.held_out_percent)]
    if source.count:
        pairs.sort(key=lambda pair: zlib.crc32(pair.source.encode()))
    read = iter(pairs) if source.kind == "essays" else (Pair(*map(_prose, pair)) for pair in pairs)
    if source.kind == "rule-hits":
        sentences = (text[start:end] for text, _ in read for start, end in language.splitter.split(text))
        read = (Pair(it, it) for it in sentences if _has_rule_hit(it, rules))
    return list(islice(read, source.count))


def _has_rule_hit(sentence: str, rules: Sequence[Corrector]) -> bool:
    return any(candidate.rule for it in rules for candidate in it.propose([sentence])[0] or ())


def _is_comma(source: str, edit: Edit) -> bool:
    return (source[edit.start : edit.end] + edit.replacement).strip() == ","


def _prose(markdown: str) -> str:
    return " ".join(block.text for block in read_markdown(markdown))
