"""A checked file with its fixes made: as bytes, as a patch, and as the findings that are left."""

import io
import os
import re
from bisect import bisect_right
from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import replace
from difflib import diff_bytes, unified_diff
from itertools import accumulate
from pathlib import Path

from korrektur.cli.reports import Report
from korrektur.edits import Finding, apply_edits
from korrektur.errors import KorrekturError
from korrektur.lines import LineIndex

_NEEDS_QUOTES = re.compile(rb'[\x00-\x1f\x7f"\\]')


def only(report: Report, *, is_fixable: bool) -> Report:
    return report._replace(findings=[finding for finding in report.findings if finding.is_fixable == is_fixable])


def fixed_bytes(report: Report, original: bytes) -> bytes:
    mark = BOM_UTF8 if original.startswith(BOM_UTF8) else b""
    return mark + apply_edits(report.lines.text, report.findings).encode()


def after_fixing(left: Report, made: Sequence[Finding]) -> Report:
    """The findings that are left, at their places in the text with the other fixes made."""
    made = sorted(made, key=lambda it: (it.start, it.end))
    ends = [it.end for it in made]
    growth = [0, *accumulate(len(it.replacement) - len(it.original) for it in made)]

    def growth_before(offset: int) -> int:
        return growth[bisect_right(ends, offset)]

    findings = [_moved(it, growth_before(it.start)) for it in left.findings]
    cell_starts = [it + growth_before(it) for it in left.cell_starts]
    return Report(left.path, LineIndex(apply_edits(left.lines.text, made)), findings, cell_starts)


def _moved(finding: Finding, offset: int) -> Finding:
    alternatives = tuple(_moved(it, offset) for it in finding.alternatives)
    return replace(finding, start=finding.start + offset, end=finding.end + offset, alternatives=alternatives)


def patch_folder(paths: Sequence[str]) -> Path:
    """Where the patch is to be applied. Neither git nor patch writes outside its own folder, or through a link.

    It is the current folder if that holds all the files, and otherwise their repository, or the nearest that does.
    """
    here, folders = Path.cwd().resolve(), [Path(os.path.realpath(path)).parent for path in paths]
    if all(folder.is_relative_to(here) for folder in folders):
        return here
    if len({folder.anchor for folder in folders}) > 1:
        raise KorrekturError("--diff: one patch cannot hold files of several drives")
    common = Path(os.path.commonpath(folders))
    return next((it for it in (common, *common.parents) if os.path.lexists(it / ".git")), common)


def patch(path: Path, old: bytes, new: bytes) -> bytes:
    name = os.fsencode(path.as_posix())
    # To both, only a line feed ends a line.
    old_lines, new_lines = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    lines = diff_bytes(unified_diff, old_lines, new_lines, _header(b"a/" + name), _header(b"b/" + name))
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def _header(name: bytes) -> bytes:
    if _NEEDS_QUOTES.search(name) or name.endswith(b" "):
        return b'"%s"' % _NEEDS_QUOTES.sub(lambda match: b"\\%03o" % ord(match[0]), name)
    return name + b"\t" if b" " in name else name
