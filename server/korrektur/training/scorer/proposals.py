"""Has our correctors propose edits for the training sentences. This is slow, so the results are kept on disk."""

import hashlib
import json
import logging
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from korrektur.correctors.seq2seq.corrector import Rewriter
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.corrector import Tagger
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import Candidate, Edit
from korrektur.engine.loading import load_model
from korrektur.files import replacing
from korrektur.progress import silent
from korrektur.runtime.manifests import Seq2SeqManifest, TaggerManifest, builtin_manifest
from korrektur.settings import Settings
from korrektur.training.corpora import Pair
from korrektur.training.scorer.recipe import ProposedSource
from korrektur.words.lexicon import Lexicon

logger = logging.getLogger(__name__)

_LEAST_CONFIDENCE = 0.02
_SENTENCES_A_FILE = 1000


class Proposed(NamedTuple):
    pair: Pair
    edits: list[Edit]  # each stands alone
    lexicon: Lexicon  # of its written standard


class Proposers:
    def __init__(self, tagger: TaggerManifest, lexicon: Lexicon, settings: Settings, folder: Path) -> None:
        self._own = tagger
        self._speller = Speller(tagger.its_speller(), lexicon, None)
        self._lexicon = lexicon
        self._settings = settings
        self._folder = folder
        self._rewriter = cache(self._load_rewriter)
        self._tagger = cache(self._load_tagger)

    def propose(self, pairs: Sequence[Pair], source: ProposedSource) -> list[Proposed]:
        proposed: list[Proposed] = []
        for start in range(0, len(pairs), _SENTENCES_A_FILE):
            chunk = pairs[start : start + _SENTENCES_A_FILE]
            edits = self._kept([pair.source for pair in chunk], source.rewriters, source.taggers)
            proposed += map(Proposed, chunk, edits, repeat(self._lexicon))
        return proposed

    def _kept(self, sentences: list[str], rewriters: dict[str, int], taggers: list[str]) -> list[list[Edit]]:
        key = json.dumps([sentences, rewriters, *taggers])
        path = self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"
        if not path.is_file():
            names = [self._own.name, *taggers, *rewriters]
            logger.info("Correcting %d sentences with %s", len(sentences), " and ".join(names))
            systems: list[Sequence[list[Candidate] | None]] = [
                self._tagger(name).propose(sentences) for name in (self._own.name, *taggers)
            ]
            systems.append(self._speller.propose(sentences))
            systems += (self._rewriter(name).propose(sentences, best=best) for name, best in rewriters.items())
            rows = [
                [
                    [it.edit.start, it.edit.end, it.edit.replacement, it.confidence]
                    for own in row
                    for it in own or ()
                    if it.confidence >= _LEAST_CONFIDENCE
                ]
                for row in zip(*systems, strict=True)
            ]
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                draft.write_text(json.dumps(rows), encoding="utf-8")
        return [[Edit(*edit) for edit in row] for row in json.loads(path.read_bytes())]

    def _load_tagger(self, name: str) -> Tagger:
        named = self._own if name == self._own.name else builtin_manifest(name, TaggerManifest)
        manifest = named.in_standard(self._own.language).making_nothing(_LEAST_CONFIDENCE)
        return Tagger(manifest, load_model(TaggerModel, manifest, self._settings, silent), self._lexicon, self._speller)

    def _load_rewriter(self, name: str) -> Rewriter:
        manifest = builtin_manifest(name, Seq2SeqManifest)
        return Rewriter(manifest, load_model(Seq2SeqModel, manifest, self._settings, silent), self._lexicon)
