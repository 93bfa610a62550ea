"""Mail as an editor is given it: plain text, which may have headers above it."""

from collections.abc import Iterator

import regex

from korrektur.markup.guessing import mail_headers
from korrektur.markup.plain import DIALECT, Line, add_lines, split_lines
from korrektur.markup.prose import Prose, ProseBuilder

# A reply must keep the subject that it was given.
_OWN_SUBJECT = regex.compile(r"(?i)subject: *+(?!(?:re|sv|vs|fwd?):|=\?)")
_DELIVERED = regex.compile(r"(?im)^(?:received|delivered-to|return-path):")


def read_mail(source: str) -> list[Prose]:
    builder = ProseBuilder(source, DIALECT)
    add_lines(builder, source, _lines(source))
    return builder.blocks


def _lines(source: str) -> Iterator[Line]:
    headers = mail_headers(source)
    is_received = bool(_DELIVERED.search(headers))
    for line in split_lines(source):
        if line.start < len(headers):
            subject = _OWN_SUBJECT.match(line.text)
            line = line.fragment_after(subject.end()) if subject else line._replace(is_code=True)
        yield line._replace(is_quoted=True) if is_received else line
