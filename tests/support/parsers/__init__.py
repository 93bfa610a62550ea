"""The formats' own parsers. Each takes a document, and gives its prose and its structure."""

import atexit
import json
import shutil
import subprocess
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import html5lib
import nbformat
import pytest
import regex
from markdown_it import MarkdownIt

_HERE = Path(__file__).parent
_COMMANDS = {
    "asciidoctor": ["ruby", _HERE / "asciidoc.rb"],
    "emacs": ["emacs", "--quick", "--script", _HERE / "org.el"],
}
_CODE = ("pre", "code", "kbd", "script", "style", "video", "audio")
_WITHIN_WORDS = ("a", "b", "em", "i", "mark", "span", "strong")
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Parsed(NamedTuple):
    prose: str
    structure: list


def words(text):
    return regex.findall(r"\p{L}+", normalize("NFC", text))


def disagreement(blocks, parsed):
    """The words of prose that the blocks miss, and the words that they take though they are not prose."""
    ours, theirs = Counter(word for block in blocks for word in words(block.text)), Counter(words(parsed.prose))
    return theirs - ours, ours - theirs


def asciidoc(source):
    return _from_html(_ask("asciidoctor", source))


def org(source):
    return Parsed(**_ask("emacs", source))


def notebook(source):
    cells = nbformat.reads(source, as_version=4).cells
    return _from_html("".join(_MARKDOWN.render(cell.source) for cell in cells if cell.cell_type == "markdown"))


def _from_html(html):
    def prose(element):
        if element.tag in _CODE or not isinstance(element.tag, str) or element.get("class") in ("icon", "bare"):
            return " "
        gap = "" if element.tag in _WITHIN_WORDS else " "
        inner = "".join(prose(child) + (child.tail or "") for child in element)
        return gap + element.get("alt", "") + (element.text or "") + inner + gap

    tree = html5lib.parse(html, namespaceHTMLElements=False)
    shapes = [(it.tag, it.get("class"), it.get("href"), len(it), it.tag in _CODE and it.text) for it in tree.iter()]
    return Parsed(prose(tree), shapes)


def _ask(program, source):
    process = _process(program)
    print(json.dumps(source), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


@cache
def _process(program):
    """It is slow to start, so it answers one line of JSON with another for as long as we run."""
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    process = subprocess.Popen(_COMMANDS[program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(process.communicate)
    return process
