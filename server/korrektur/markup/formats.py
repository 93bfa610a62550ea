"""Chooses a document's reader."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import regex

from korrektur.markup.licences import is_licence_file, licence_blocks
from korrektur.markup.prose import Prose

Reader = Callable[[str], list[Prose]]

# Each format's language ids in VS Code and Neovim, and its suffixes.
_DOCUMENTS = {
    "plain": ("", "txt text"),
    "markdown": ("markdown quarto rmd pandoc markdown.pandoc", "md markdown mdown mkd mkdn qmd rmd"),
    "mdx": ("mdx markdown.mdx", "mdx"),
    "latex": ("latex tex plaintex", "tex ltx latex"),
    "typst": ("typst", "typ"),
    "rst": ("restructuredtext rst", "rst rest"),
    "html": ("html xhtml htmldjango django-html jinja-html", "html htm xhtml"),
    "commit": ("git-commit gitcommit scminput", ""),
}
_CODE = {
    "python": ("python", "py pyi pyw"),
    "javascript": ("javascript javascriptreact", "js mjs cjs jsx"),
    "typescript": ("typescript", "ts mts cts"),
    "tsx": ("typescriptreact", "tsx"),
    "rust": ("rust", "rs"),
    "go": ("go", "go"),
    "c": ("c", "c"),
    "cpp": ("cpp cuda cuda-cpp", "cpp cc cxx c++ h hpp hh hxx cu"),
    "java": ("java", "java"),
    "lua": ("lua", "lua"),
}
_FORMATS = _DOCUMENTS | _CODE
_BY_LANGUAGE_ID = {key: name for name, (keys, _) in _FORMATS.items() for key in keys.split()}
_BY_SUFFIX = {f".{key}": name for name, (_, keys) in _FORMATS.items() for key in keys.split()}
_COMMIT_FILES = ("COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG", "NOTES_EDITMSG", "EDIT_DESCRIPTION")
_DATA_AS_TEXT = regex.compile(r"(?<![^/\\])(?:CMakeLists|robots|(?:requirements|constraints)(?:[-_.]\w+)*)\.txt$")
_URI = regex.compile(r"[a-z][a-z\d+.-]+:/", regex.IGNORECASE)


def choose_reader(
    filename: str, language_id: str = "", *, latex_commands: Sequence[str] = (), latex_environments: Sequence[str] = ()
) -> Reader:
    """By the editor's name for the format, or else by the file name or URI. Anything unknown is plain text."""
    by_name = _format_of(filename)
    name = _BY_LANGUAGE_ID.get(language_id) or by_name or "plain"
    if (name, by_name) == ("markdown", "mdx"):
        name = "mdx"
    if name in _CODE:
        return partial(import_module("korrektur.markup.comments").read_comments, language=name)
    read: Callable[..., list[Prose]] = getattr(import_module(f"korrektur.markup.{name}"), f"read_{name}")
    if name == "latex":
        read = partial(read, skipped_commands=latex_commands, skipped_environments=latex_environments)
    return partial(_read_document, read, is_licence_file(_path_of(filename)))


def _read_document(read: Reader, is_licence: bool, source: str) -> list[Prose]:
    blocks = read(source)
    quoted = range(len(blocks)) if is_licence else licence_blocks([block.text for block in blocks])
    return [replace(block, is_quoted=True) if index in quoted else block for index, block in enumerate(blocks)]


def is_known(filename: str) -> bool:
    """Whether a search of a folder should take this file."""
    return bool(_format_of(filename)) and not _DATA_AS_TEXT.search(filename)


def _path_of(filename: str) -> PureWindowsPath:
    if scheme := _URI.match(filename):
        filename = unquote(urlsplit("file:/path/" + filename[scheme.end() :]).path)
    return PureWindowsPath(filename)  # it takes either slash


def _format_of(filename: str) -> str | None:
    path = _path_of(filename)
    return "commit" if path.name in _COMMIT_FILES else _BY_SUFFIX.get(path.suffix.lower())
