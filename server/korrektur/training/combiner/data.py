"""Held-out sentences with their references and the built-in correctors' edits."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from korrektur.edits import Edit, apply_edits
from korrektur.engine.panel import Panel, Proposals
from korrektur.evaluation.extraction import Extractor
from korrektur.evaluation.scores import Counts, count
from korrektur.greco.combiner import Passage
from korrektur.languages.language import CODES, Language
from korrektur.progress import silent
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import builtin_manifests
from korrektur.settings import Settings
from korrektur.training.combiner.kept import kept_proposals
from korrektur.training.corpora import Pair, find_files, is_held_out, read_lines, read_pairs
from korrektur.training.recipes import Recipe
from korrektur.training.scorer.labels import changes_between
from korrektur.words.tokens import words_of


class CombinerRecipe(Recipe):
    dev: str
    dev_targets: str | None = None  # line for line, unless `dev` is a table
    held_out_percent: int = 100
    alphas: list[float]
    betas: list[float]
    thresholds: list[float]  # rising


class Item(NamedTuple):
    line: int
    start: int
    passage: Passage

    def by(self, systems: Sequence[str]) -> "Item":
        """As if there were no other correctors."""
        kept = (
            (it, [backing for backing in it.backings if backing.system in systems]) for it in self.passage.candidates
        )
        candidates = [candidate._replace(backings=backings) for candidate, backings in kept if backings]
        readers = [name for name in self.passage.readers if name in systems]
        return self._replace(passage=Passage(self.passage.text, candidates, readers))


class _Sentence(NamedTuple):
    line: int
    start: int
    text: str
    of_everyone: Proposals
    past_gate: Proposals  # the tagger's and the speller's


class DevData:
    def __init__(self, recipe: CombinerRecipe, code: str, corpora: Path, kept: Path, settings: Settings) -> None:
        """The correctors' proposals are `kept` in this folder, since they take long."""
        languages = {code: Language(code) for code in CODES}
        self._language = language = languages[code]
        self.pairs = [it for it in _read(recipe, corpora, language) if is_held_out(it, recipe.held_out_percent)]
        self.systems = sorted(builtin_manifests().keys() & catalogue.default_correctors(code, commercial=False))
        quick = [f"{code}-speller", f"{code}-tagger"]
        everyone = Panel(code, languages, self.systems, settings, silent, gate=False)
        self.panel = Panel(code, languages, quick, settings.updated({"device": "cpu"}, "gate"), silent)
        placed = [(at, span) for at, pair in enumerate(self.pairs) for span in language.splitter.split(pair.source)]
        sentences = [self.pairs[line].source[slice(*span)] for line, span in placed]
        found = (
            kept_proposals(everyone, self.systems, sentences, kept),
            kept_proposals(self.panel, quick, sentences, kept),
        )
        self._sentences = [
            _Sentence(line, span.start, text, full, gated)
            for (line, span), text, full, gated in zip(placed, sentences, *found, strict=True)
        ]
        self.items = [item for it in self._sentences for item in self._items(it, it.of_everyone)]
        self._extractor = Extractor.as_published(code)
        self._wanted = self._extractor.edits(*zip(*self.pairs, strict=True))
        self._changes = [changes_between(words_of(old), words_of(new), language.lexicon) for old, new in self.pairs]
        self._rights: dict[tuple[int, str], bool] = {}

    def gated_items(self) -> list[Item]:
        """As a CPU would have them. `items` has what every corrector makes of every sentence."""
        items: list[Item] = []
        for it in self._sentences:
            read = {name: own for name, own in it.of_everyone.items() if self.panel.reads(name, it.text, it.past_gate)}
            items += self._items(it, read | it.past_gate)
        return items

    def _items(self, sentence: _Sentence, proposals: Proposals) -> list[Item]:
        passages = self.panel.passages(sentence.text, proposals)
        return [Item(sentence.line, sentence.start + start, it) for start, it in passages.items()]

    def is_right(self, item: Item, edit: Edit) -> bool:
        """Whether the reference makes every change that this edit does."""
        source = self.pairs[item.line].source
        if (key := (item.line, apply_edits(source, [edit.shifted(item.start)]))) not in self._rights:
            made = changes_between(words_of(source), words_of(key[1]), self._language.lexicon)
            self._rights[key] = made <= self._changes[item.line]
        return self._rights[key]

    def is_exact(self, item: Item, edit: Edit) -> bool:
        """Whether ERRANT finds the same edits in the reference, which also asks for the same spans."""
        source = self.pairs[item.line].source
        (found,) = self._extractor.edits([source], [apply_edits(source, [edit.shifted(item.start)])])
        return bool(found) and found <= self._wanted[item.line]

    def score(self, lines: Sequence[int], items: Sequence[Item], edits: Iterable[Iterable[Edit]]) -> Counts:
        """As `korrektur evaluate` does."""
        made: dict[int, list[Edit]] = {line: [] for line in lines}
        for item, its_edits in zip(items, edits, strict=True):
            made[item.line] += (edit.shifted(item.start) for edit in its_edits)
        sources = [self.pairs[line].source for line in lines]
        found = self._extractor.edits(sources, list(map(apply_edits, sources, made.values())))
        return count(zip(found, ([self._wanted[line]] for line in lines), strict=True))


def _read(recipe: CombinerRecipe, corpora: Path, language: Language) -> list[Pair]:
    if recipe.dev_targets is None:
        return read_pairs(find_files(corpora, [recipe.dev])[0], language.splitter)
    return list(map(Pair, *map(read_lines, find_files(corpora, [recipe.dev, recipe.dev_targets]))))
