"""A language's correctors, and what they propose."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from korrektur.checker.guards import Guards
from korrektur.checker.loading import load_model
from korrektur.checker.passages import cut
from korrektur.correctors.protocol import Corrector, Proposal
from korrektur.correctors.seq2seq.corrector import Rewriter
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.corrector import Tagger
from korrektur.correctors.tagger.gender import Genders
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import Edit, apply_edits
from korrektur.errors import KorrekturError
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
        names = systems or [name for name in manifests if name not in rewriters or rewriters[name].default]
        self._correctors: dict[str, Corrector] = {}
        for name in sorted(set(names), key=lambda name: (manifests[name].kind != "tagger", name)):
            try:
                self._correctors[name] = self._load(manifests[name])
            except KorrekturError as error:
                if systems or name in installed or name not in rewriters:
                    raise
                logger.warning("Going on without %s: %s", name, error)
        self.builtin = [name for name in self._correctors if name not in installed]
        self.installed = {name: rewriters[name].vote for name in self._correctors if name in installed}
        has_gate = f"{code}-tagger" in self.builtin and choose_device(settings).name == "cpu"
        self.gated = [name for name in self.builtin if name in rewriters and has_gate]

    def propose(self, sentences: Sequence[str], *, gate: bool = True) -> list[Proposals]:
        """The `gated` correctors are slow, and read only the sentences that another one has doubts about."""
        proposals: list[Proposals] = [{} for _ in sentences]
        for name in sorted(self._correctors, key=self.gated.__contains__):
            read = [
                (sentence, found)
                for sentence, found in zip(sentences, proposals, strict=True)
                if not gate or name not in self.gated or self.opens_gate(sentence, found)
            ]
            for (_, found), proposal in zip(read, self._correctors[name].propose([it for it, _ in read]), strict=True):
                found[name] = proposal
        return proposals

    def opens_gate(self, sentence: str, proposals: Proposals) -> bool:
        doubted = [edit for name, it in proposals.items() if name not in self.gated for edit in it.edits + it.doubts]
        return bool(self._guards.passed(sentence, doubted))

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
            return Passage(text, [it._replace(is_settled=self._is_settled(text, it, pooled)) for it in pooled])

        return {span.start: passage(sentence[slice(*span)], span.start, typed[span]) for span in spans}

    def _is_settled(self, text: str, candidate: Candidate, others: Sequence[Candidate]) -> bool:
        """An article's gender, or a misspelling that the speller is sure of and no corrector mends another way."""
        near = (other for other in others if other is candidate or other.edit.conflicts_with(candidate.edit))
        makers = {it.system: other is candidate for other in near for it in other.backings if it.is_made}
        is_spelling = f"{self._language.code}-speller" in makers and all(makers.values())
        return is_spelling or self._genders.is_mended_by(text, candidate.edit)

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

    @cached_property
    def _speller(self) -> Speller:
        manifest = builtin_manifest(f"{self._language.code}-speller", SpellerManifest)
        lender = self._languages[manifest.borrows_from].lexicon if manifest.borrows_from else None
        return Speller(manifest, self._language.lexicon, lender)

    def _load(self, manifest: CorrectorManifest) -> Corrector:
        lexicon, settings = self._language.lexicon, self._settings
        if manifest.kind == "tagger":
            return Tagger(manifest, load_model(TaggerModel, manifest, settings, self._progress), lexicon, self._speller)
        if manifest.kind == "seq2seq":
            model = load_model(Seq2SeqModel, manifest, settings, self._progress)
            return Rewriter(manifest, model, lexicon, guided=settings.decoding == "guided")
        return self._speller
