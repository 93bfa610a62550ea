"""Git's commit messages, as the editor shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import regex

from korrektur.markup.directives import DIRECTIVE
from korrektur.markup.plain import DIALECT, Line, add_lines, split_lines
from korrektur.markup.prose import Prose, ProseBuilder

# `core.commentChar` may be another sign than "#". Git's own lines show which.
_COMMENT_SIGN = regex.compile(r"(?<![^\r\n\ufeff])([#;@!$%^&|:]) (?:-++ >8 -|Please enter (?:the|a) commit message)")
_DIFF = regex.compile(r"-++ >8 -++$|diff --(?:git|cc) |Conflicts:$")
_GENERATED = regex.compile(
    r"""Merge (?:branch|branches|tag|commit|remote-tracking|pull request|[\da-f]{7}|\S++:/)|Re(?:vert|apply) "|"""
    r"""(?:fixup|squash|amend)! |Squashed commit of|\(cherry picked from |This reverts commit [\da-f]++[.,]?$"""
)
# "fix(parser)!: ", "net: ipv4: ", "[docs] ", "ABC-123 " and ":bug: "
_SUBJECT_PREFIX = regex.compile(
    r"(?:[^\s():]++(?:, [^\s():,]++)*+(?:\([^()]*+\))?!?: ++|\[[^\]]*+\]:? *+|[A-Z]++-\d++ ++|:\w++: *+)*+"
)
_TRAILER = regex.compile(
    r"""
      (?: [A-Z][A-Za-z]*+ (?:-[A-Za-z]++)++ | (?i: [a-z-]+-(?:by|id|to|on) ) ) :[\ ]
    | (?i: refs? | references | fix(?:es)? | close[sd]? | resolves | see | cc | link | bug | issue | ticket | pr
        | author | date | commit | related )
      (?: :\ (?= \S++$ | (?:commit\ )? \S*?[\d\#@/] | .*<\S+@ ) | \ (?= \#\d++ [\W\d]*+ $ ) )
    """,
    regex.VERBOSE,
)
_SIGN_OFF = regex.compile(r"[\w-]+-by: ")  # `git commit -s` writes it before there is a subject
_LABEL = regex.compile(r"BREAKING[ -]CHANGES?: *+")


def read_commit(source: str) -> list[Prose]:
    sign = found[1] if (found := _COMMENT_SIGN.search(source)) else "#"
    comment = regex.compile(rf"(?<![^\r\n\ufeff]){regex.escape(sign)}")
    builder = ProseBuilder(source, replace(DIALECT, forbidden=comment))
    lines: list[Line] = []
    for line in takewhile(lambda line: not _DIFF.match(line.text.lstrip(sign + " ")), split_lines(source)):
        if DIRECTIVE.match(line.text) or line.indent or not comment.match(source, line.marker_start):
            lines.append(line)
    add_lines(builder, source, _message(lines))
    return builder.blocks


def _message(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines, with those that are not prose marked as code."""
    has_subject = in_item = in_trailer = False
    for line in lines:
        if not line.text or DIRECTIVE.match(line.text):
            in_trailer = False
            yield line
        elif not has_subject and not _SIGN_OFF.match(line.text):
            has_subject = True
            yield line._replace(is_code=True) if _GENERATED.match(line.text) else _after(_SUBJECT_PREFIX, line)
        elif _LABEL.match(line.text):
            in_trailer = False
            yield _after(_LABEL, line)
        else:
            in_item = line.has_marker or (in_item and line.is_indented)
            in_trailer = bool(_TRAILER.match(line.text)) or (in_trailer and bool(line.indent))
            is_sample = (line.is_indented and not in_item) or (line.is_code and not line.is_indented)
            yield line._replace(is_code=is_sample or in_trailer or bool(_GENERATED.match(line.text)))


def _after(prefix: "regex.Pattern[str]", line: Line) -> Line:
    """What follows the prefix, as a fragment."""
    return line.fragment_after(match.end() if (match := prefix.match(line.text)) else 0)
