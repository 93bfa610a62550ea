"""Org, as Emacs reads it. The Python packages for it give no offsets within a paragraph."""

import regex

from korrektur.markup.anchors import Linked
from korrektur.markup.lightweight.reader import read_passages
from korrektur.markup.lightweight.syntax import Syntax
from korrektur.markup.org.elements import passages
from korrektur.markup.org.objects import OrgScanner
from korrektur.markup.prose import Prose

_LINK_TO_HEADING = regex.compile(r"\[\[(?:[^\[\]]{0,300}::)?+(?!\#)(?P<name>[^\[\]]{1,300}+)\]")
_SYNTAX = Syntax(passages, OrgScanner, _LINK_TO_HEADING, reserved="\\*=~_|[]<>{}$^")


def read_org(source: str, linked: Linked = tuple) -> list[Prose]:
    return read_passages(source, _SYNTAX, linked)
