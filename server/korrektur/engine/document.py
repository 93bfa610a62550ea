"""The check of one version of a document, in steps, so that it can be dropped between them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from korrektur.decision.conventions.brackets import Brackets
from korrektur.decision.conventions.convention import with_conventions
from korrektur.decision.conventions.preferred_terms import preferred_terms
from korrektur.decision.conventions.spelling import Spelling
from korrektur.decision.filters import Situation, filtered
from korrektur.decision.preferences import Preferences
from korrektur.decision.selection import select
from korrektur.decision.sentence import Sentence
from korrektur.decision.terms import Terms
from korrektur.edits import Candidate, Finding, difference
from korrektur.engine import drafts
from korrektur.engine.pipeline_base import Examined, Pipeline
from korrektur.engine.placing import Placer
from korrektur.errors import KorrekturError
from korrektur.lines import LineIndex
from korrektur.markup.cspell import CspellDirectives
from korrektur.markup.prose import Prose
from korrektur.settings import Settings
from korrektur.words.tokens import tokenize

_MOST_TOKENS = 10_000  # in a sentence, which is one step, and is only ever cut at spaces


class DocumentCheck:
    def __init__(
        self,
        source: str,
        blocks: Sequence[tuple[Prose, Pipeline]],
        settings: Settings,
        preferences: Preferences,
        known: Iterable[Finding] = (),
        foreign: Sequence[Prose] = (),
        whole: Sequence[tuple[Prose, Pipeline]] = (),
    ) -> None:
        """`known` are findings outside the blocks. The `foreign` blocks are in languages that we do not check.

        `whole` has all of the document's blocks, if only some are to be checked.
        """
        self.foreign = foreign
        self.source = source
        self._blocks = blocks
        self._settings = settings
        self._preferences = preferences
        self._pipelines = {pipeline.language.code: pipeline for _, pipeline in blocks}
        self.languages = sorted(self._pipelines)
        self._thresholds = {code: it.thresholds(settings.strictness) for code, it in self._pipelines.items()}
        embedding = blocks[0][0].embedding if blocks else None
        typed = embedding.typed if embedding else source
        self._placer = Placer(source, typed)
        self._terms = Terms(typed, [*(block for block, _ in blocks), *foreign])
        self._cspell = CspellDirectives(typed)
        self._conventions = [
            Brackets({code: it.unclosed for code, it in self._pipelines.items()}),
            Spelling([(block, it.language) for block, it in whole or blocks], settings.language),
            *([preferred_terms(settings.terms)] if settings.terms else []),
        ]
        self._findings = list(known)
        self._waiting: deque[Sentence] = deque()
        self._unplaced: list[tuple[Sequence[Candidate], Sentence]] = []
        for pipeline, sentences in self._by_pipeline(list(self.sentences())):
            results = pipeline.known([sentence.text for sentence in sentences])
            self._waiting += (it for it in sentences if it.text not in results)
            known_ones = (it for it in sentences if it.text in results)
            self._unplaced += ((results[it.text], it) for it in known_ones if results[it.text] or self._breaches(it))
        self.begin_at(0)
        self._sentences_to_check = len(self._waiting)

    @property
    def share_done(self) -> float:
        return 1 - len(self._waiting) / self._sentences_to_check if self._waiting else 1

    @property
    def is_done(self) -> bool:
        return not self._waiting

    @property
    def waiting(self) -> Sequence[Sentence]:
        """Those that need the models, in the order of the steps to come."""
        return self._waiting

    @property
    def missing_models(self) -> dict[str, str]:
        """Those that the check so far had to do without, each with the cause."""
        return {name: cause for it in self._pipelines.values() for name, cause in it.missing_models.items()}

    @property
    def findings_so_far(self) -> int:
        return len(self.findings()) if self._unplaced else len(self._findings)

    def begin_at(self, offset: int) -> None:
        """The sentence there comes next, and then those around it."""

        def distance(it: Sentence) -> int:
            start, end = it.source_span()
            return max(start - offset, offset - end)

        self._waiting = deque(sorted(self._waiting, key=distance))

    def step(self, sentences: int) -> None:
        """Check up to this many more sentences."""
        batch = [self._waiting.popleft() for _ in range(min(sentences, len(self._waiting)))]
        for pipeline, group in self._by_pipeline(batch):
            for sentence, candidates in zip(group, pipeline.candidates([it.text for it in group]), strict=True):
                self._findings += self._placed(candidates, sentence)

    def foresee(self, sentences: int) -> Iterator[Finding]:
        """What is already sure of the sentences that come next. They still wait for their step."""
        for pipeline, group in self._by_pipeline(list(islice(self._waiting, sentences))):
            for sentence, candidates in zip(group, pipeline.foresee([it.text for it in group]), strict=True):
                yield from self._placed(candidates, sentence) if candidates else ()

    def place(self, sentences: int) -> bool:
        """Works out the findings of up to this many sentences whose results were known. Says if that was all."""
        for _ in range(min(sentences, len(self._unplaced))):
            self._findings += self._placed(*self._unplaced.pop())
        return not self._unplaced

    def examine(self) -> Iterator[tuple[Sentence, Examined]]:
        """Each sentence with all of its candidates, marked by every stage. No result is taken from a cache."""
        for pipeline, group in self._by_pipeline(list(self.sentences())):
            for sentence, examined in zip(group, pipeline.examine([it.text for it in group]), strict=True):
                select(sentence.text, candidates := self._filtered(examined.candidates, sentence))
                yield sentence, examined._replace(candidates=candidates)

    def findings(self) -> list[Finding]:
        """Those of the sentences checked so far, in order and without overlap."""
        self.place(len(self._unplaced))
        kept: list[Finding] = []
        for finding in sorted(self._findings, key=lambda finding: (finding.start, finding.end)):
            if not kept or kept[-1].end <= finding.start:
                kept.append(finding)
        return kept

    def draft(self, source: str) -> "DocumentCheck | None":
        """A quick, provisional check of a later version, if that differs only by plain words in one block."""
        change = difference(self.source, source)
        for block, pipeline in self._blocks:
            is_around = block.starts[0] <= change.start and change.end <= block.ends[-1]
            if is_around and (new := drafts.patched(block, change, self.source)):
                others = (drafts.carried(it, change) for it in self.findings() if not drafts.is_about(it, block))
                whole = [(new if it is block else it, own) for it, own in self._blocks]
                draft = DocumentCheck(source, [(new, pipeline)], self._settings, self._preferences, others, whole=whole)
                draft.languages, draft._terms = self.languages, self._terms
                return draft
        return None

    def load_models(self) -> None:
        for pipeline in self._pipelines.values():
            pipeline.load()

    def sentences(self) -> Iterator[Sentence]:
        for block, pipeline in self._blocks:
            for start, end in pipeline.split(block.text):
                if end - start > _MOST_TOKENS and len(tokenize(block.text[start:end])) > _MOST_TOKENS:
                    line = LineIndex(self.source).locate(block.starts[start])[0] + 1
                    limit = f"{_MOST_TOKENS:,} words and marks"
                    raise KorrekturError(f"line {line} goes past the limit of {limit} without a space")
                yield Sentence(block.text[start:end], start, block, pipeline.language)

    def _by_pipeline(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Pipeline, list[Sentence]]]:
        for language in dict.fromkeys(sentence.language for sentence in sentences):
            yield self._pipelines[language.code], [it for it in sentences if it.language is language]

    def _breaches(self, sentence: Sentence) -> bool:
        return any(
            it.breaches(sentence.block, sentence.language) and it.breaches_in(sentence) for it in self._conventions
        )

    def _filtered(self, candidates: Sequence[Candidate], sentence: Sentence) -> list[Candidate]:
        candidates = self._preferences.dictionary.with_suggestions(candidates, sentence)
        candidates = with_conventions(candidates, sentence, self._conventions)
        thresholds = self._thresholds[sentence.language.code]
        return filtered(
            Situation(
                self.source,
                sentence,
                candidates,
                thresholds,
                self._terms,
                self._preferences,
                self._settings.taste,
                self._cspell,
            )
        )

    def _placed(self, candidates: Sequence[Candidate], sentence: Sentence) -> Iterable[Finding]:
        code = sentence.language.code
        selected = select(sentence.text, self._filtered(candidates, sentence))
        return self._placer.findings(
            selected, sentence, self._pipelines[code].wording, self._settings.explanation_language(code)
        )
