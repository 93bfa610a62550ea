"""Chooses a document's reader."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import regex

from korrektur.errors import KorrekturError, nearest
from korrektur.files import MOST_CHARACTERS
from korrektur.markup import guessing
from korrektur.markup.anchors import Linked
from korrektur.markup.latex_settings import NO_LATEX_SETTINGS, LatexSettings
from korrektur.markup.licences import is_licence_file, licence_blocks
from korrektur.markup.prose import Prose, TooLongError

Reader = Callable[[str], list[Prose]]

# Each format's language ids in VS Code and Neovim, and its suffixes.
_DOCUMENTS = {
    "plain": ("", "txt text"),
    "mail": ("mail", ""),
    "markdown": ("markdown quarto rmd pandoc markdown.pandoc", "md markdown mdown mkd mkdn qmd rmd"),
    "mdx": ("mdx markdown.mdx", "mdx"),
    "notebook": ("jupyter ipynb", "ipynb"),
    "latex": ("latex tex plaintex", "tex ltx latex"),
    "sweave": ("rsweave sweave rnoweb", "rnw snw"),
    "typst": ("typst", "typ"),
    "rst": ("restructuredtext rst", "rst rest"),
    "asciidoc": ("asciidoc asciidoctor", "adoc asciidoc"),
    "org": ("org", "org"),
    "html": ("html xhtml htmldjango django-html jinja-html", "html htm xhtml"),
    "commit": ("git-commit gitcommit scminput", ""),
}
_CODE = {
    "python": ("python", "py pyi pyw wsgi"),
    "javascript": ("javascript javascriptreact", "js mjs cjs jsx"),
    "typescript": ("typescript", "ts mts cts"),
    "tsx": ("typescriptreact", "tsx"),
    "rust": ("rust", "rs"),
    "go": ("go", "go"),
    "c": ("c", "c"),
    "cpp": ("cpp cuda cuda-cpp", "cpp cc cxx c++ h hpp hh hxx cu"),
    "java": ("java", "java"),
    "lua": ("lua", "lua"),
    "shell": ("shellscript sh bash zsh", "sh bash zsh ksh"),
}
_FORMATS = _DOCUMENTS | _CODE
_BY_LANGUAGE_ID = {key: name for name, (keys, _) in _FORMATS.items() for key in keys.split()}
_BY_SUFFIX = {f".{key}": name for name, (_, keys) in _FORMATS.items() for key in keys.split()}
_COMMIT_FILES = ("COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG", "NOTES_EDITMSG", "EDIT_DESCRIPTION")
_PLAIN_IDS = ("", "plaintext", "text")  # editors give them to every file that they do not know
_DATA_AS_TEXT = regex.compile(
    r"""
    (?<![^/]) (?: CMake\w++ | robots | (?:app-)?ads | runtime | SOURCES | entry_points | top_level | conanfile
      | compile_flags | meson_options | (?:\w++[-.])*(?:\w+_)? (?:requirements|constraints) (?:[-_.]\w+)*
      | requirements/[^/]+ ) \.txt $
    """,
    regex.VERBOSE,
)
_DATA_WITHOUT_SUFFIX = regex.compile(
    r"""
      \. .* | [A-Z]\w*file | (?:GNU)?makefile | justfile | BUILD | WORKSPACE | CODEOWNERS | Kconfig | PKGBUILD | CNAME
    | (?:bash|csh|input|mutt|nano|screen|vim|wget|zsh)rc
    | config | configure | control | credentials | hosts | passwd | crontab
    """,
    regex.VERBOSE,
)
_PROSE_WITHOUT_SUFFIX = regex.compile(
    r"""
    (?: (?i: readme | lesmeg | changelog ) | CHANGES | NEWS | HISTORY | TODO | INSTALL | CONTRIBUTING | HACKING | FAQ
      | LICEN[CS]E | COPYING | NOTICE ) (?: - [\w.-]+ (?<!\.[a-z]+) | \. (?: en | nb | no | 1st | Debian | LESSER ) )?
    """,
    regex.VERBOSE,
)
_README = regex.compile(r"readme|lesmeg", regex.IGNORECASE)
_MAIL_DRAFT = regex.compile(r"(?:neo)?mutt[-.].*|.*\.eml", regex.IGNORECASE)
_SUFFIX = regex.compile(r"\.\d*+[^\s\d]\S*+")  # unlike the end of "notes 1.2" or "Dr. Berg"
_URI = regex.compile(r"[a-z][a-z\d+.-]+:/", regex.IGNORECASE)
_MOST_CHARACTERS_OF_NOTEBOOK = 250_000_000  # with its outputs; the usual limit holds for its cells


class UnknownFormatError(KorrekturError):
    """Read as prose, code and data would be damaged by the fixes."""

    def __init__(self) -> None:
        super().__init__("not checked, since it is code, data or an unknown format")


def choose_reader(
    filename: str,
    language_id: str = "",
    *,
    read_as: str = "",
    path: Path | None = None,
    latex: LatexSettings = NO_LATEX_SETTINGS,
    linked: Linked = tuple,
) -> Reader:
    """The format is `read_as`, or else that of `format_of`. With none, the reader raises `UnknownFormatError`.

    Only with a `path` are other files read: those that hold a LaTeX document's definitions.
    """
    chosen = read_as and format_named(read_as)

    def read(source: str) -> list[Prose]:
        name = chosen or format_of(filename, language_id, source[: guessing.OPENING_CHARACTERS])
        if len(source) > most_characters(name):
            raise TooLongError(most_characters(name))
        if name in _CODE:
            read_comments: Callable[..., list[Prose]] = import_module("korrektur.markup.comments").read_comments
            return read_comments(source, language=name)
        its_reader: Callable[..., list[Prose]] = getattr(import_module(f"korrektur.markup.{name}"), f"read_{name}")
        if name in ("latex", "sweave"):
            its_reader = partial(its_reader, settings=latex, path=path)
        elif name in ("markdown", "mdx", "notebook", "asciidoc", "org"):
            its_reader = partial(its_reader, linked=linked)
        return _with_licences_marked(its_reader(source), filename)

    return read


def format_named(name: str) -> str:
    """As a user may call it: by our name, an editor's, or a suffix."""
    key = name.lower().lstrip(".")
    names = {it: it for it in _FORMATS} | _BY_LANGUAGE_ID | {"plaintext": "plain"}
    if found := names.get(key) or _BY_SUFFIX.get(f".{key}"):
        return found
    raise KorrekturError(f"{name} is not a format; {nearest(key, list(_FORMATS))}")


def format_of(filename: str, language_id: str, opening: str) -> str:
    """By the editor's name for it, or else by the file name or URI, or else by how the text opens."""
    path = _path_of(filename)
    by_name = _by_name(path)
    name = _BY_LANGUAGE_ID.get(language_id) or by_name
    if (name, by_name) == ("markdown", "mdx"):
        return "mdx"
    if not name:
        is_unnamed = not filename or (filename.startswith("untitled:") and language_id in _PLAIN_IDS)
        name = _guessed(path, opening, is_unnamed)
    if not name or (name == "mail" and guessing.is_encoded_mail(opening)):
        raise UnknownFormatError
    return name


def is_known(filename: str) -> bool:
    """Whether a search of a folder should take this file."""
    path = _path_of(filename)
    return bool(_by_name(path) or (_README.match(path.name) and _PROSE_WITHOUT_SUFFIX.fullmatch(path.name)))


def is_document(filename: str) -> bool:
    """By its name, and unlike source code."""
    return _by_name(_path_of(filename)) in _DOCUMENTS


def most_characters(name: str) -> int:
    """In a file of this format."""
    return _MOST_CHARACTERS_OF_NOTEBOOK if format_named(name) == "notebook" else MOST_CHARACTERS


def _by_name(path: PureWindowsPath) -> str | None:
    if _DATA_AS_TEXT.search(path.as_posix()):
        return None
    return "commit" if path.name in _COMMIT_FILES else _BY_SUFFIX.get(path.suffix.lower())


def _guessed(path: PureWindowsPath, opening: str, is_unnamed: bool) -> str | None:
    if guessing.is_script(opening):
        return guessing.script_language(opening)
    if _MAIL_DRAFT.fullmatch(path.name):
        return "mail"
    is_meant_as_prose = is_unnamed or _PROSE_WITHOUT_SUFFIX.fullmatch(path.name)
    if not is_meant_as_prose and (_SUFFIX.fullmatch(path.suffix) or _DATA_WITHOUT_SUFFIX.fullmatch(path.name)):
        return None
    if guessing.mail_headers(opening):
        return "mail"
    return "plain" if is_meant_as_prose or (not guessing.is_binary(opening) and guessing.is_prose(opening)) else None


def _with_licences_marked(blocks: list[Prose], filename: str) -> list[Prose]:
    is_whole = is_licence_file(_path_of(filename))
    quoted = range(len(blocks)) if is_whole else licence_blocks([block.text for block in blocks])
    return [replace(block, is_quoted=True) if index in quoted else block for index, block in enumerate(blocks)]


def _path_of(filename: str) -> PureWindowsPath:
    if scheme := _URI.match(filename):
        filename = unquote(urlsplit("file:/path/" + filename[scheme.end() :]).path)
    return PureWindowsPath(filename)  # it takes either slash
