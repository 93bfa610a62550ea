"""A language's correctors: which of them reads what, and the union of what they propose."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace

from korrektur.correctors.gender import Genders
from korrektur.correctors.protocol import Corrector, Describer
from korrektur.correctors.rules.corrector import Rules
from korrektur.correctors.seq2seq.corrector import Rewriter
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.sister import Sister
from korrektur.correctors.speller.corrector import Speller
from korrektur.correctors.tagger.assembly import gate_of
from korrektur.correctors.tagger.corrector import Tagger
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.decision.guards import guard
from korrektur.decision.passages import Passage, cut
from korrektur.decision.union import unite
from korrektur.edits import Candidate, Span
from korrektur.engine.failures import Failures
from korrektur.engine.loading import load_model, loading_the_parser
from korrektur.engine.rules import load_rules
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.registry import SISTERS
from korrektur.runtime import catalogue
from korrektur.runtime.devices import CPU_PROVIDER, is_thorough
from korrektur.runtime.manifests import CorrectorManifest, GateManifest, NeuralManifest, SpellerManifest
from korrektur.settings import Settings

Proposed = dict[str, list[Candidate]]
"""For one sentence, by each corrector that read it."""


class Correctors:
    def __init__(
        self,
        manifests: Sequence[CorrectorManifest],
        language: Language,
        languages: Mapping[str, Language],
        settings: Settings,
        progress: Progress,
        failures: Failures,
    ) -> None:
        self._manifests = sorted(manifests, key=lambda it: (it.kind != "tagger", it.kind == "seq2seq", it.name))
        self._language = language
        self._languages = languages
        # The other standard's words are slips, and no foreign phrase.
        self._foreign = [
            it.lexicon for code, it in languages.items() if code not in (language.code, SISTERS.get(language.code))
        ]
        self._settings = settings
        self._progress = progress
        self._failures = failures
        self._spellers: dict[str, Speller] = {}
        self.loaded: dict[str, Corrector] = {}
        self.gate: GateManifest | None = None
        installed = catalogue.installed_names()
        self._gated = {it.name for it in manifests if it.kind == "seq2seq" and it.name not in installed}

    @property
    def rules(self) -> list[Rules]:
        return [it for it in self.loaded.values() if isinstance(it, Rules)]

    def load(self) -> None:
        """Those that are not loaded yet. Otherwise each is loaded when it is first asked."""
        for manifest in self._manifests:
            self._corrector(manifest)

    def open(self, manifest: CorrectorManifest) -> None:
        self.loaded[manifest.name] = self._load(manifest)

    def propose(self, sentences: Sequence[str], *, by_networks: bool = True) -> list[Proposed]:
        proposed: list[Proposed] = [{} for _ in sentences]
        for manifest in (it for it in self._manifests if by_networks or not isinstance(it, NeuralManifest)):
            name = manifest.name
            asked = [at for at, sentence in enumerate(sentences) if self._is_asked(name, sentence, proposed[at])]
            if not asked or not (corrector := self._corrector(manifest, needs_parser=any(map(_has_edits, proposed)))):
                continue
            with self._failures.going_on_without(name):
                for at, own in zip(asked, corrector.propose([sentences[at] for at in asked]), strict=True):
                    proposed[at] |= {} if own is None else {name: own}
            if name in self._failures.causes:
                del self.loaded[name]
        return proposed

    def passages(self, sentence: str, proposed: Proposed) -> list[Passage]:
        """The union of the edits, typed and guarded."""
        spans = cut(sentence, [it.edit for own in proposed.values() for it in own])
        return [self._passage(sentence, span, proposed) for span in spans]

    def _corrector(self, manifest: CorrectorManifest, *, needs_parser: bool = False) -> Corrector | None:
        if manifest.name not in self.loaded and manifest.name not in self._failures.causes:
            is_slow = needs_parser and isinstance(manifest, NeuralManifest)
            beside = loading_the_parser(self._language) if is_slow else nullcontext()
            with beside, self._failures.going_on_without(manifest.name):
                self.open(manifest)
        return self.loaded.get(manifest.name)

    def _is_asked(self, name: str, sentence: str, proposed: Proposed) -> bool:
        """Past a gate, a rewriter reads only the sentences that the others leave in doubt."""
        if not self.gate or name not in self._gated or self._manifests[0].name not in self.loaded:
            return True
        least, most = self.gate.rewritten
        others = [it for other, own in proposed.items() if other not in self._gated for it in own]
        sure = [it.edit for it in others if it.confidence >= most]
        unsure = [replace(it) for it in others if it.confidence >= least and not any(map(it.edit.touches, sure))]
        guard(sentence, unsure, self._language, self._foreign)
        return not all(it.dropped_by for it in unsure)

    def _passage(self, sentence: str, span: Span, proposed: Proposed) -> Passage:
        text = sentence[span.start : span.end]
        inside = {
            name: [it.shifted(-span.start) for it in own if span.start <= it.edit.start and it.edit.end <= span.end]
            for name, own in proposed.items()
        }
        passage = Passage(text, span.start, unite(text, inside, self._language), list(proposed))
        guard(text, passage.candidates, self._language, self._foreign)
        for describer in (it for it in self.loaded.values() if isinstance(it, Describer)):
            for candidate in passage.candidates:
                candidate.evidence |= describer.describe(text, candidate.edit)
        return passage

    def _speller(self, manifest: SpellerManifest) -> Speller:
        """A tagger shares its speller's suggestions."""
        if manifest.name not in self._spellers:
            loans = self._languages[manifest.borrows_from].lexicon if manifest.borrows_from else None
            self._spellers[manifest.name] = Speller(manifest, self._language.lexicon, loans)
        return self._spellers[manifest.name]

    def _load(self, manifest: CorrectorManifest) -> Corrector:
        lexicon, settings = self._language.lexicon, self._settings
        if manifest.kind == "tagger":
            tagger = load_model(TaggerModel, manifest, settings, self._progress)
            leads = manifest is self._manifests[0] and len(self._manifests) > 1
            if leads and tagger.provider == CPU_PROVIDER and not is_thorough(settings):
                self.gate = gate_of(manifest)
            own = manifest.in_standard(self._language.code)
            return Tagger(own, tagger, lexicon, self._speller(own.its_speller()), self.gate)
        if manifest.kind == "seq2seq":
            model = load_model(Seq2SeqModel, manifest, settings, self._progress)
            return Rewriter(manifest, model, lexicon, guided=settings.decoding == "guided")
        if manifest.kind == "rules":
            return load_rules(manifest, lexicon)
        if manifest.kind == "sister":
            return Sister(manifest, lexicon, self._languages[SISTERS[manifest.language]].lexicon, self._foreign)
        return Genders(manifest, lexicon) if manifest.kind == "gender" else self._speller(manifest)


def _has_edits(proposed: Proposed) -> bool:
    return any(proposed.values())
