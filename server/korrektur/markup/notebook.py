"""Jupyter notebooks. Each Markdown cell is a document of its own, as it is to Jupyter and to editors."""

import json
from array import array
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import regex

from korrektur.edits import Span
from korrektur.errors import KorrekturError
from korrektur.files import MOST_CHARACTERS
from korrektur.markup.anchors import HeadingLinks, Linked
from korrektur.markup.directives import primary_language
from korrektur.markup.front_matter import read_front_matter
from korrektur.markup.json_text import JsonText
from korrektur.markup.markdown.reader import LINK_TO_HEADING, MarkdownReader
from korrektur.markup.prose import Dialect, Embedding, Prose, ProseBuilder, TooLongError
from korrektur.registry import region_of

_ONLY_FRONT_MATTER = regex.compile(r"\s*+---\s(?:(?!\n---).)*+\n---\s*+", regex.DOTALL)
_ESCAPED_LETTER = regex.compile(r"(?<!\\)(?:\\\\)*+\\u(?!00[0-7])")


class _Cell(NamedTuple):
    kind: str
    strings: list[Span]  # of its source
    text: str


def read_notebook(source: str, linked: Linked = tuple) -> list[Prose]:
    if not source.removeprefix("\ufeff").strip():  # as editors create it
        return []
    notebook = JsonText(source)
    cells = list(_cells(notebook))
    typed = "\n".join(cell.text for cell in cells)
    if len(typed) > MOST_CHARACTERS:
        raise TooLongError(MOST_CHARACTERS)
    language = _declared_language(cells[0].text) if cells else ""
    dialect, links = Dialect(_spelling(source)), HeadingLinks(typed, LINK_TO_HEADING, linked)
    blocks, offset = [], 0
    for number, cell in enumerate(cells):
        is_front_matter = (number, cell.kind) == (0, "raw") and _ONLY_FRONT_MATTER.fullmatch(cell.text)
        if cell.kind in ("markdown", "heading") or is_front_matter:
            whole = Prose(cell.text, *notebook.places(cell.strings), is_fragment=False, dialect=dialect)
            blocks += [_placed(Embedding(block, whole, typed, offset)) for block in _blocks(cell, language, links)]
        offset += len(cell.text) + 1
    return blocks


def cell_starts(source: str) -> list[int]:
    """Where each cell's text begins in the file. An empty cell has the place of the one after it."""
    starts = [len(source)]
    for cell in reversed(list(_cells(JsonText(source)))):
        starts.append(cell.strings[0].start if cell.strings else starts[-1])
    return starts[:0:-1]


def _cells(notebook: JsonText) -> Iterator[_Cell]:
    """Before version 4, which Jupyter still opens, they were in worksheets, and code was under "input"."""
    top = notebook.members(notebook.root)
    sheets = map(notebook.members, notebook.items(top["worksheets"])) if "worksheets" in top else [top]
    for sheet in sheets:
        if "cells" not in sheet:
            raise KorrekturError("not a Jupyter notebook, since it has no cells")
        for cell in map(notebook.members, notebook.items(sheet["cells"])):
            if "cell_type" in cell and (text := cell.get("source") or cell.get("input")):
                strings = notebook.items(text) if notebook.is_list(text) else [text]
                yield _Cell(notebook.string(cell["cell_type"]), strings, "".join(map(notebook.string, strings)))


def _blocks(cell: _Cell, language: str, links: HeadingLinks) -> Iterator[Prose]:
    for block in MarkdownReader(cell.text, links, is_mdx=False).read():
        if not block.language:
            block = replace(block, language=primary_language(language), region=region_of(language))
        yield replace(block, is_fragment=True) if cell.kind == "heading" else block


def _declared_language(first_cell: str) -> str:
    """Quarto and MyST take the notebook's front matter from there."""
    builder = ProseBuilder(first_cell)
    read_front_matter(first_cell, builder)
    return builder.language


def _spelling(source: str) -> Callable[[str], str]:
    """Jupyter writes letters as they are, and some other programs escape all but ASCII."""
    is_escaped = source.removeprefix("\ufeff").isascii() and "\\u" in source and bool(_ESCAPED_LETTER.search(source))
    return lambda text: json.dumps(text, ensure_ascii=is_escaped)[1:-1]


def _placed(embedding: Embedding) -> Prose:
    """A cell's block, in terms of the file."""
    block, cell, *_ = embedding

    def moved(span: Span) -> Span:
        return Span(cell.starts[span.start], cell.ends[min(span.end, len(cell.text)) - 1])

    return replace(
        block,
        starts=array("i", (cell.starts[start] for start in block.starts)),
        ends=array("i", (cell.ends[end - 1] for end in block.ends)),
        ignored=tuple(map(moved, block.ignored)),
        ignored_types=tuple((name, moved(span)) for name, span in block.ignored_types),
        embedding=embedding,
    )
