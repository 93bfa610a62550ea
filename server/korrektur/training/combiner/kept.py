"""Keeps the networks' answers on disk, since they take long. Any change to a model or its code discards them."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

import korrektur
from korrektur.correctors.protocol import Corrector
from korrektur.edits import Candidate
from korrektur.files import checksum
from korrektur.greco.quality import Hypothesis, Scorer

_CODE = ("correctors/**/*.py", "encoder/*.py", "greco/scorers/*.py", "runtime/*.py", "words/*.py", "edits.py")
_CANDIDATES: TypeAdapter[list[Candidate] | None] = TypeAdapter(list[Candidate] | None)


def digest(model_folders: Iterable[Path], options: object = None) -> str:
    """Stands for all that a network's answer depends on."""
    code = (path for pattern in _CODE for path in Path(korrektur.__file__).parent.glob(pattern))
    files = (it for folder in model_folders for it in folder.iterdir() if it.name not in ("README.md", "recipe.toml"))
    return hashlib.sha256(json.dumps([options, *map(checksum, sorted([*code, *files]))]).encode()).hexdigest()[:16]


def _answers(path: Path, questions: Sequence[str], answer: Callable[[list[str]], Iterable[bytes]]) -> list[bytes]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, answer BLOB)")
        rows = (database.execute("SELECT * FROM answers WHERE question = ?", [it]).fetchone() for it in questions)
        known = dict(filter(None, rows))
        new = [question for question in dict.fromkeys(questions) if question not in known]
        known |= zip(new, answer(new), strict=True)
        database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", ((it, known[it]) for it in new))
    return [known[question] for question in questions]


class KeptCorrector:
    def __init__(self, corrector: Corrector, path: Path) -> None:
        self._corrector = corrector
        self._path = path

    def propose(self, sentences: Sequence[str]) -> list[list[Candidate] | None]:
        rows = _answers(self._path, sentences, lambda new: map(_CANDIDATES.dump_json, self._corrector.propose(new)))
        return list(map(_CANDIDATES.validate_json, rows))


class KeptScorer:
    def __init__(self, scorer: Scorer, path: Path) -> None:
        self._scorer = scorer
        self._path = path

    def words(self, text: str, *, tokenized: bool) -> list[str]:
        return self._scorer.words(text, tokenized=tokenized)

    def odds(self, hypotheses: Sequence[Hypothesis], *, tokenized: bool) -> list[NDArray[Any]]:
        def answer(new: list[str]) -> list[bytes]:
            rated = self._scorer.odds([Hypothesis(*json.loads(it)) for it in new], tokenized=tokenized)
            return [odds.astype(np.float64).tobytes() for odds in rated]

        return list(map(np.frombuffer, _answers(self._path, list(map(json.dumps, hypotheses)), answer)))
