"""What the checker is offered in native writers' text, where most findings are false alarms."""

from pathlib import Path

from korrektur.checker.panel import Panel
from korrektur.edits import Edit, apply_edits
from korrektur.languages.language import CODES, Language
from korrektur.progress import silent
from korrektur.settings import Settings
from korrektur.training.combiner.data import CombinerRecipe, Item, builtin_systems
from korrektur.training.combiner.kept import kept_proposals
from korrektur.training.corpora import find_files, read_lines
from korrektur.training.scorer.labels import changes_between
from korrektur.words.tokens import words_of


class NativeData:
    def __init__(self, recipe: CombinerRecipe, code: str, corpora: Path, kept: Path, settings: Settings) -> None:
        languages, systems = {code: Language(code) for code in CODES}, builtin_systems(code)
        self._lexicon = languages[code].lexicon
        self.sources = _read(corpora, recipe.native) if recipe.native else []
        self.targets = [_read(corpora, pattern) for pattern in recipe.native_targets]
        panel = Panel(code, languages, systems, settings.updated({"device": "cpu"}, "gate"), silent)
        proposals = kept_proposals(panel, systems, self.sources, kept)
        self.items = [
            Item(line, start, passage)
            for line, (source, found) in enumerate(zip(self.sources, proposals, strict=True))
            for start, passage in panel.passages(source, found).items()
        ]

    def is_right(self, item: Item, edit: Edit) -> bool:
        """Whether some annotator makes every change that this edit does."""
        source = self.sources[item.line]
        texts = (apply_edits(source, [edit.shifted(item.start)]), *(it[item.line] for it in self.targets))
        made, *wanted = (changes_between(words_of(source), words_of(text), self._lexicon) for text in texts)
        return any(made <= changes for changes in wanted)


def _read(corpora: Path, pattern: str) -> list[str]:
    return [line for path in find_files(corpora, [pattern]) for line in read_lines(path)]
