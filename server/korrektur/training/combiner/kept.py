"""Keeps the correctors' proposals on disk, since they take long."""

import hashlib
import json
import logging
from pathlib import Path

from korrektur.correctors.protocol import Proposal
from korrektur.edits import Edit
from korrektur.engine.panel import Panel, Proposals
from korrektur.files import checksum, replacing
from korrektur.runtime.manifests import WEIGHTS_FILE, builtin_folder

logger = logging.getLogger(__name__)

_SENTENCES_A_FILE = 500


def kept_proposals(panel: Panel, systems: list[str], sentences: list[str], kept: Path) -> list[Proposals]:
    parts = (sentences[first : first + _SENTENCES_A_FILE] for first in range(0, len(sentences), _SENTENCES_A_FILE))
    return [proposals for part in parts for proposals in _of_part(panel, systems, part, kept)]


def _of_part(panel: Panel, systems: list[str], sentences: list[str], kept: Path) -> list[Proposals]:
    files = sorted(path for name in systems for path in (builtin_folder() / name).iterdir() if path.suffix != ".md")
    gate = panel.gate and [panel.gate.exits, checksum(panel.gate.folder / WEIGHTS_FILE)]
    digest = hashlib.sha256(json.dumps([sentences, gate, *map(checksum, files)]).encode()).hexdigest()
    if not (path := kept / f"{digest[:16]}.json").is_file():
        logger.info("Correcting %d sentences", len(sentences))
        rows = [
            {
                name: [[[it.start, it.end, it.replacement, it.confidence] for it in part] for part in proposal]
                for name, proposal in found.items()
            }
            for found in panel.propose(sentences)
        ]
        kept.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_text(json.dumps(rows), encoding="utf-8")
    return [
        {name: Proposal(*([Edit(*edit) for edit in part] for part in parts)) for name, parts in row.items()}
        for row in json.loads(path.read_bytes())
    ]
