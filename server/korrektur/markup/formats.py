"""Chooses a document's reader."""

from collections.abc import Callable
from pathlib import PurePath

from korrektur.markup.markdown import read_markdown
from korrektur.markup.plain import read_plain
from korrektur.markup.prose import Prose

Reader = Callable[[str], list[Prose]]

_BY_LANGUAGE_ID: dict[str, Reader] = {"markdown": read_markdown, "plaintext": read_plain, "text": read_plain}
_BY_SUFFIX: dict[str, Reader] = dict.fromkeys((".md", ".markdown", ".mdown", ".mkd"), read_markdown)


def choose_reader(filename: str, language_id: str = "") -> Reader:
    """By the editor's name for the format, or else by the file name. Anything unknown is plain text."""
    return _BY_LANGUAGE_ID.get(language_id) or _BY_SUFFIX.get(PurePath(filename).suffix.lower(), read_plain)
