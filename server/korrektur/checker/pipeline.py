"""From sentences of one language to their typed edits. The result depends on the sentence alone."""

from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from korrektur.checker.guards import Guards
from korrektur.correctors.loading import load_model
from korrektur.correctors.protocol import Corrector
from korrektur.correctors.seq2seq.corrector import Rewriter
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.corrector import Tagger
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import Edit, Span
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import CorrectorManifest, SpellerManifest, builtin_manifest
from korrektur.settings import Settings

_CACHED_SENTENCES = 100_000
_CACHED_PARAGRAPHS = 20_000


class SentencePipeline:
    def __init__(
        self,
        code: str,
        languages: Mapping[str, Language],
        systems: Sequence[str],
        settings: Settings,
        progress: Progress,
    ) -> None:
        self.language = languages[code]
        self._languages = languages
        self._systems = systems
        self._settings = settings
        self._progress = progress
        self._cache: OrderedDict[str, Sequence[Edit]] = OrderedDict()
        self.split = lru_cache(_CACHED_PARAGRAPHS)(self._split)

    def cached(self, sentence: str) -> Sequence[Edit] | None:
        if sentence in self._cache:
            self._cache.move_to_end(sentence)
        return self._cache.get(sentence)

    def edits(self, sentences: Sequence[str]) -> list[Sequence[Edit]]:
        new = [sentence for sentence in dict.fromkeys(sentences) if self.cached(sentence) is None]
        proposals = {name: corrector.correct(new) for name, corrector in self._correctors.items()}
        for index, sentence in enumerate(new):
            typed = (edit for name, edits in proposals.items() for edit in self._typed(sentence, edits[index], name))
            self._cache[sentence] = unite(typed)
        results = [self._cache[sentence] for sentence in sentences]
        while len(self._cache) > _CACHED_SENTENCES:
            self._cache.popitem(last=False)
        return results

    def _split(self, paragraph: str) -> list[Span]:
        return self.language.splitter.split(paragraph)

    def _typed(self, sentence: str, edits: list[Edit], system: str) -> list[Edit]:
        typed = self.language.annotator.annotate(sentence, edits) if edits else []
        return [replace(edit, systems=(system,)) for edit in self._guards.passed(sentence, typed)]

    @cached_property
    def _guards(self) -> Guards:
        others = [language for language in self._languages.values() if language is not self.language]
        return Guards(self.language, [language.lexicon for language in others])

    @cached_property
    def _correctors(self) -> dict[str, Corrector]:
        manifests = catalogue.correctors(self.language.code)
        defaults = [name for name, manifest in manifests.items() if manifest.kind != "seq2seq" or manifest.default]
        return {name: self._load(manifests[name]) for name in self._systems or defaults}

    @cached_property
    def _speller(self) -> Speller:
        manifest = builtin_manifest(f"{self.language.code}-speller", SpellerManifest)
        lender = self._languages[manifest.borrows_from].lexicon if manifest.borrows_from else None
        return Speller(manifest, self.language.lexicon, lender)

    def _load(self, manifest: CorrectorManifest) -> Corrector:
        lexicon, settings = self.language.lexicon, self._settings
        if manifest.kind == "tagger":
            return Tagger(manifest, load_model(TaggerModel, manifest, settings, self._progress), lexicon, self._speller)
        if manifest.kind == "seq2seq":
            model = load_model(Seq2SeqModel, manifest, settings, self._progress)
            return Rewriter(manifest, model, lexicon, guided=settings.decoding == "guided")
        return self._speller


def unite(edits: Iterable[Edit]) -> list[Edit]:
    """The union of several systems' edits. The more confident wins a conflict."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: -edit.confidence):
        rival = next((other for other in kept if other.conflicts_with(edit)), None)
        if rival is None:
            kept.append(edit)
        elif (rival.start, rival.end, rival.replacement) == (edit.start, edit.end, edit.replacement):
            kept[kept.index(rival)] = replace(rival, systems=tuple(sorted({*rival.systems, *edit.systems})))
    return sorted(kept, key=lambda edit: (edit.start, edit.end))
