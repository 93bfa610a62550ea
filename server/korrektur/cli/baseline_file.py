"""A baseline on disk: a sorted line for each finding, with no line number, so that version control can merge it."""

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from korrektur.edits import Finding
from korrektur.errors import KorrekturError
from korrektur.files import read_text, replacing
from korrektur.lines import split_lines
from korrektur.words.tokens import AS_ELLIPSES, words_of

_FORMAT = 1
_HEADER = re.compile(r"# korrektur baseline, format (\d+)\s*")
_CONTEXT_TOKENS = 4


class Entry(NamedTuple):
    """A finding, known by the prose around it. Its fix and its type are left out, since models change."""

    path: str
    before: str
    original: str
    after: str
    severity: str

    @classmethod
    def of(cls, path: str, finding: Finding) -> "Entry":
        assert finding.context
        sentence, edit = finding.context.sentence, finding.context.edit
        before, original, after = map(
            tokens_of, (sentence[: edit.start], sentence[edit.start : edit.end], sentence[edit.end :])
        )
        parts = before[-_CONTEXT_TOKENS:], original, after[:_CONTEXT_TOKENS]
        before_text, original_text, after_text = map(" ".join, parts)
        return cls(path, before_text, original_text, after_text, finding.severity)

    @property
    def tokens(self) -> list[str]:
        return f"{self.before} {self.original} {self.after}".split()


def tokens_of(prose: str) -> list[str]:
    return words_of(unicodedata.normalize("NFC", prose.translate(AS_ELLIPSES)))


def read_entries(file: Path, *, is_to_be_replaced: bool = False) -> list[Entry]:
    """One that is to be replaced may be missing or damaged, but must not be some other file."""
    if not os.path.exists(file):  # noqa: PTH110 - never raises
        if is_to_be_replaced:
            return []
        raise KorrekturError(f"{file}: there is no such baseline; make one with --write-baseline")
    if not file.is_file():
        raise KorrekturError(f"{file}: not a baseline, since it is not a regular file")
    lines = split_lines(read_text(file))
    formats = {header[1] for header in map(_HEADER.fullmatch, lines) if header}
    if not formats and any(map(str.strip, lines)):
        raise KorrekturError(f"{file}: not a baseline{', so it is left as it is' * is_to_be_replaced}")
    if later := formats - {str(_FORMAT)}:
        raise KorrekturError(f"{file}: it has format {max(later)}; upgrade Korrektur to use it")
    entries = []
    for number, line in enumerate(lines, 1):
        if entry := _parsed(line):
            entries.append(entry)
        elif line.strip()[:1] not in ("", "#") and not is_to_be_replaced:
            raise KorrekturError(f"{file}: line {number} is damaged; delete it, or run --write-baseline again")
    return entries


def write_entries(file: Path, entries: Iterable[Entry]) -> None:
    rows = sorted(json.dumps(entry, ensure_ascii=False) for entry in entries)
    text = "".join(f"{line}\n" for line in (f"# korrektur baseline, format {_FORMAT}", *rows))
    target = Path(os.path.realpath(file))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as draft, draft.open("xb") as output:
            if target.exists():
                shutil.copymode(target, draft)
            output.write(text.encode(errors="backslashreplace"))  # for a path's stray bytes, that is JSON's escape
            output.flush()
            os.fsync(output.fileno())
    except OSError as error:
        raise KorrekturError(f"{file}: cannot be written: {error.strerror}") from error


def _parsed(line: str) -> Entry | None:
    with suppress(ValueError, TypeError, RecursionError):
        fields = json.loads(line)
        if isinstance(fields, list) and all(isinstance(it, str) and "\0" not in it for it in fields):
            return Entry(*fields)
    return None
