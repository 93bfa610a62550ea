"""A language's correctors, and what they propose."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from korrektur.correctors.protocol import Corrector, Proposal
from korrektur.correctors.seq2seq.corrector import Rewriter
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.assembly import gate_of
from korrektur.correctors.tagger.corrector import Tagger
from korrektur.correctors.tagger.gender import Genders
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import Edit, apply_edits
from korrektur.engine.guards import Guards
from korrektur.engine.loading import load_model
from korrektur.engine.passages import cut
from korrektur.errors import KorrekturError, first_line
from korrektur.greco.combiner import Passage
from korrektur.greco.esc import Backing, Candidate, pool
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.runtime import catalogue
from korrektur.runtime.devices import choose_device
from korrektur.runtime.manifests import CorrectorManifest, SpellerManifest, TaggerManifest, builtin_manifest
from korrektur.settings import Settings

logger = logging.getLogger(__name__)

Proposals = dict[str, Proposal]
"""For one sentence, by corrector."""


class Panel:
    def __init__(
        self,
        code: str,
        languages: Mapping[str, Language],
        systems: Sequence[str],
        settings: Settings,
        progress: Progress,
        *,
        gate: bool = True,
    ) -> None:
        """Without `systems`, it has the language's default correctors."""
        self._language = languages[code]
        self._languages = languages
        self._settings = settings
        self._progress = progress
        others = (language.lexicon for language in languages.values() if language is not self._language)
        self._guards = Guards(self._language, list(others))
        self._genders = Genders(builtin_manifest(f"{code}-tagger", TaggerManifest).articles, self._language.lexicon)

        manifests, installed = catalogue.correctors(code), catalogue.installed_names()
        rewriters = {name: it for name, it in manifests.items() if it.kind == "seq2seq"}
        names = set(systems or catalogue.default_correctors(code, commercial=settings.commercial))
        for name in sorted(names):
            catalogue.check_licence(manifests[name], settings)
        tagger = manifests[f"{code}-tagger"]
        has_gate = gate and len(names) > 1 and tagger.name in names and choose_device(settings).name == "cpu"
        self.gate = gate_of(tagger) if has_gate and tagger.kind == "tagger" else None
        self._gated = {name for name in rewriters if name not in installed and self.gate}
        self._spellers: dict[str, Speller] = {}
        self._is_chosen = bool(systems)
        self.failures: dict[str, str] = {}
        self.installed = {name: rewriters[name].vote for name in names if name in installed}
        self._correctors: dict[str, Corrector] = {}
        for name in sorted(names, key=lambda name: (name != tagger.name, name in self._gated, name)):
            with self._going_on_without(name):
                self._correctors[name] = self._load(manifests[name])

    def propose(self, sentences: Sequence[str]) -> list[Proposals]:
        """Past a gate, rewriters read only the sentences that the others leave in doubt."""
        proposals: list[Proposals] = [{} for _ in sentences]
        for name, corrector in list(self._correctors.items()):
            read = [
                (sentence, found)
                for sentence, found in zip(sentences, proposals, strict=True)
                if self.reads(name, sentence, found)
            ]
            with self._going_on_without(name):
                for (_, found), proposal in zip(read, corrector.propose([it for it, _ in read]), strict=True):
                    found[name] = proposal
        return proposals

    def reads(self, name: str, sentence: str, proposals: Proposals) -> bool:
        if not self.gate or name not in self._gated:
            return True
        least, most = self.gate.rewritten
        edits = [edit for system, it in proposals.items() if system not in self._gated for edit in it.edits + it.doubts]
        sure = [edit for edit in edits if edit.confidence >= most]
        unsure = [edit for edit in edits if edit.confidence >= least and not any(map(edit.touches, sure))]
        return bool(self._guards.passed(sentence, unsure))

    def own_edits(self, sentence: str, system: str, edits: Sequence[Edit]) -> list[Edit]:
        typed = self._language.annotator.annotate(sentence, edits) if edits else []
        return [replace(edit, systems=(system,)) for edit in self._guards.passed(sentence, typed)]

    def passages(self, sentence: str, proposals: Proposals) -> dict[int, Passage]:
        """The union of the edits, typed and guarded, by where in the sentence their passage starts."""
        spans = cut(sentence, [edit for it in proposals.values() for edit in it.edits + it.doubts])
        typed = {span: self._typed(sentence[slice(*span)], span.start, proposals) for span in spans}
        placed = [backing.edit.shifted(span.start) for span, backings in typed.items() for backing in backings]
        passed = set(self._guards.passed(sentence, placed))

        def passage(text: str, start: int, backings: list[Backing]) -> Passage:
            wanted = (backing for backing in backings if backing.edit.shifted(start) in passed)
            # Deleting either half of a doubled word is one edit.
            pooled = pool(wanted, lambda edit: apply_edits(text, [edit]))
            candidates = [self._by_lexicon(text, it, pooled) for it in pooled]
            return Passage(text, candidates, list(proposals))

        return {span.start: passage(sentence[slice(*span)], span.start, typed[span]) for span in spans}

    @contextmanager
    def _going_on_without(self, name: str) -> Iterator[None]:
        """A corrector that fails is reported and dropped, unless it was asked for by name."""
        try:
            yield
        except Exception as error:  # ONNX Runtime's errors have no common base
            if self._is_chosen:
                raise
            self._correctors.pop(name, None)
            if name == f"{self._language.code}-tagger":
                self.gate = None
            cause = error if isinstance(error, KorrekturError) else first_line(error)
            self.failures[name] = str(cause)
            logger.warning("Going on without %s: %s", name, cause, extra={"concerns_writer": True})

    def _by_lexicon(self, text: str, candidate: Candidate, others: Sequence[Candidate]) -> Candidate:
        """It settles an article's gender, and a sure misspelling that no corrector mends another way."""
        near = (other for other in others if other is candidate or other.edit.conflicts_with(candidate.edit))
        makers = {it.system: other is candidate for other in near for it in other.backings if it.is_made}
        is_misspelled = f"{self._language.code}-speller" in makers
        is_settled = (is_misspelled and all(makers.values())) or self._genders.is_mended_by(text, candidate.edit)
        return candidate._replace(is_settled=is_settled, is_needed=is_settled or is_misspelled)

    def _typed(self, text: str, start: int, proposals: Proposals) -> list[Backing]:
        def inside(edits: list[Edit]) -> list[Edit]:
            return [edit.shifted(-start) for edit in edits if start <= edit.start and edit.end <= start + len(text)]

        sets = [(name, True, inside(proposal.edits)) for name, proposal in proposals.items()]
        sets += [(name, False, [edit]) for name, proposal in proposals.items() for edit in inside(proposal.doubts)]
        return [
            Backing(name, edit, is_made)
            for name, is_made, edits in sets
            if edits
            for edit in self._language.annotator.annotate(text, edits)
        ]

    def _speller(self, manifest: SpellerManifest) -> Speller:
        """A tagger shares its speller's suggestions."""
        if manifest.name not in self._spellers:
            lender = self._languages[manifest.borrows_from].lexicon if manifest.borrows_from else None
            self._spellers[manifest.name] = Speller(manifest, self._language.lexicon, lender)
        return self._spellers[manifest.name]

    def _load(self, manifest: CorrectorManifest) -> Corrector:
        lexicon, settings = self._language.lexicon, self._settings
        if manifest.kind == "tagger":
            tagger = load_model(TaggerModel, manifest, settings, self._progress)
            return Tagger(manifest, tagger, lexicon, self._speller(manifest.its_speller()), self.gate)
        if manifest.kind == "seq2seq":
            model = load_model(Seq2SeqModel, manifest, settings, self._progress)
            return Rewriter(manifest, model, lexicon, guided=settings.decoding == "guided")
        return self._speller(manifest)
