"""What one file says about the whole document: its definitions, its language, and the files that it reads."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from korrektur.markup.latex.arguments import ArgumentFinder
from korrektur.markup.latex.definitions import DEFINING_COMMANDS, Definition, DefinitionReader
from korrektur.markup.latex.pairs import ENVIRONMENT, FALSE_CONDITION, Pairs
from korrektur.markup.latex.vocabulary import Vocabulary, language_named, main_language, variant_of

_INPUTS = ("input", "include", "subfile", "subfileinclude", "InputIfFileExists", "includestandalone", "loadglsentries")
_IMPORTS = ("import", "inputfrom", "includefrom", "subimport", "subinputfrom", "subincludefrom")
_CLASSES = ("documentclass", "LoadClass", "LoadClassWithOptions")
_PACKAGES = ("usepackage", "RequirePackage", "RequirePackageWithOptions")
_MAIN_LANGUAGE = ("setmainlanguage", "setdefaultlanguage", "PassOptionsToPackage", "babelprovide")
_COMMANDS = "|".join(
    (*DEFINING_COMMANDS, *_INPUTS, *_IMPORTS, *_CLASSES, *_PACKAGES, *_MAIN_LANGUAGE, "selectlanguage")
)
_NAME = regex.compile(r"\\([a-zA-Z@]++)")
_PARAMETER = regex.compile(r"(?<![\\#])\#(?P<number>[1-9])")
_TOKEN = regex.compile(rf"%[^\r\n]*+|\{{|{ENVIRONMENT}|\\(?P<name>[a-zA-Z@]++)|\\.")
_BARE_FILE_NAME = regex.compile(r"[ \t]++(?P<name>[\w./-]++)")
_COMMENT = regex.compile(r"(?<!\\)%[^\r\n]*+")
_ROOT_COMMENT = regex.compile(
    r"""(?im) ^ \ufeff?+ [\ \t]*+ %++ [\ \t]*+
    (?: ! \ ?+ TEX \ ++ root \ *+ = (?P<name> [^\r\n]++ ) | TeX-master: \ *+ " (?P<name> [^"\r\n]++ ) " )""",
    regex.VERBOSE,
)
_ROOT_COMMENT_REACH = 2000  # from the top, where editors look for it, or from the end, where AUCTeX puts its own
_LONGEST_STATEMENT = 10_000
_LONGEST_MACRO = 1000
_DEEPEST_MACRO = 4
_MOST_EXPANSIONS = 1000  # in a file
_VOCABULARY = Vocabulary()


class Input(NamedTuple):
    name: str  # as written
    suffix: str  # that it has unless it names another
    folder: str | None = None  # of an import, where its own inputs are looked for
    is_from_root: bool = False  # or else the folder is relative to that of the import around it
    language: str = ""  # that is selected where it stands
    is_in_preamble: bool = False


class LanguageOption(NamedTuple):
    given_to: str  # "class", "babel", or "main" if it outranks both
    tag: str


Statement = Definition | Input | LanguageOption


class Outline(NamedTuple):
    statements: list[Statement]
    root: str  # as the file names it
    is_root: bool


InputMacros = tuple[Definition, ...]


def input_macros(definitions: Iterable[Definition]) -> InputMacros:
    """The document's own commands that read files, by themselves or through each other."""
    commands = [
        (it, set(_NAME.findall(it.body)))
        for it in definitions
        if it.closing is None and it.parameters is not None and len(it.body) <= _LONGEST_MACRO
    ]
    standard = names = {*_INPUTS, *_IMPORTS}
    for _ in range(_DEEPEST_MACRO):
        names = names | {it.name for it, used in commands if not names.isdisjoint(used)}
    return tuple(it for it, _ in commands if it.name in names and it.name not in standard)


def outline_of(source: str, macros: InputMacros = ()) -> Outline:
    """A long text is read no further than its last command that matters here."""
    commands = "|".join((_COMMANDS, *(regex.escape(it.name) for it in macros)))
    last = regex.search(rf"(?r)\\(?:{commands})(?![a-zA-Z@])", source)
    text = source[: last.end() + _LONGEST_STATEMENT] if last else ""
    scanner = _Scanner(text, {it.name: it for it in macros}, iter(range(_MOST_EXPANSIONS)))
    scanner.scan()
    ends = (source[:_ROOT_COMMENT_REACH], source[-_ROOT_COMMENT_REACH:])
    comment = next(filter(None, map(_ROOT_COMMENT.search, ends)), None)
    root = scanner.root or (comment["name"].strip(" \t\"'") if comment else "")
    return Outline(scanner.statements, root, scanner.is_root)


class _Scanner:
    def __init__(self, source: str, macros: dict[str, Definition], expansions: Iterator[int], depth: int = 0) -> None:
        """`expansions` runs out when too many macros have been expanded."""
        self._source = source
        self._macros, self._expansions, self._depth = macros, expansions, depth
        self._pairs = Pairs(source, _VOCABULARY)
        self._arguments = ArgumentFinder(source, self._pairs)
        self._definitions = DefinitionReader(source, self._arguments)
        self._language = ""
        self._scopes: list[tuple[int, str]] = []  # where each ends, and the language to go back to
        self._is_in_preamble = False
        self.statements: list[Statement] = []
        self.root = ""
        self.is_root = False

    def scan(self) -> None:
        position = 0
        while token := _TOKEN.search(self._source, position):
            while self._scopes and self._scopes[-1][0] <= token.start():
                self._language = self._scopes.pop()[1]
            position = max(token.end(), self._take(token))

    def _take(self, token: "regex.Match[str]") -> int:
        start, end = token.span()
        closer = self._pairs.closers.get(start)
        if verbatim := self._pairs.opaque.get(start):
            return verbatim.end
        if token["environment"] == "document":
            self._is_in_preamble = False
            return len(self._source) if token["edge"] == "end" else end
        if token["name"] in DEFINING_COMMANDS:
            definitions, end = self._definitions.read(token["name"], end)
            self.statements += definitions
        elif closer and FALSE_CONDITION.match(self._source, start):
            return closer.end
        elif token["name"] in self._macros:
            self._expand(self._macros[token["name"]], end)
        elif token["name"]:
            self._command(token["name"], end)
        elif token[0] == "{" or token["edge"] == "begin":
            usage = _VOCABULARY.environment(token["environment"] or "")
            if closer and usage.is_opaque:
                return closer.end
            if closer:
                self._scopes.append((closer.end, self._language))
            if usage.language:
                self._language = variant_of(usage.language, self._texts("o", end)[0])
            elif "l" in usage.arguments:
                self._select_language(end)
        return end

    def _command(self, name: str, end: int) -> None:
        if name in _INPUTS:
            bare = _BARE_FILE_NAME.match(self._source, end) if name == "input" else None
            self._add_input(bare["name"] if bare else self._texts("om", end)[1], ".tex")
        elif name in _IMPORTS:
            folder, file = self._texts("mu", end)
            self._add_input(file, ".tex", folder, is_from_root=not name.startswith("sub"))
        elif name in _CLASSES:
            self._load_class(name, *self._texts("om", end))
        elif name in _PACKAGES:
            options, packages = self._texts("om", end)
            for package in map(str.strip, packages.split(",")):
                self._add_input(package, ".sty")
                if package == "babel":
                    self.statements.append(LanguageOption("babel", main_language(options)))
        elif name == "selectlanguage":
            self._select_language(end)
        elif name == "PassOptionsToPackage":
            options, package = self._texts("mu", end)
            if package == "babel":
                self.statements.append(LanguageOption("babel", main_language(options)))
        elif name in _MAIN_LANGUAGE:
            options, language = self._texts("om", end)
            if name != "babelprovide" or "main" in options:
                self.statements.append(LanguageOption("main", language_named(language, options)))

    def _expand(self, macro: Definition, position: int) -> None:
        if self._depth == _DEEPEST_MACRO or next(self._expansions, None) is None:
            return
        values, limit = {}, min(len(self._source), position + _LONGEST_STATEMENT)
        for number, kind in enumerate(macro.parameters or "", 1):
            found, position = self._arguments.find(kind.strip("s"), position, limit)
            values[str(number)] = "".join(self._source[it.start : it.stop] for it in found)
        body = _PARAMETER.sub(lambda it: values.get(it["number"], ""), macro.body)[:_LONGEST_STATEMENT]
        inner = _Scanner(body, self._macros, self._expansions, self._depth + 1)
        inner._language, inner._is_in_preamble = self._language, self._is_in_preamble
        inner.scan()
        self.statements += (it for it in inner.statements if isinstance(it, Input))

    def _load_class(self, command: str, options: str, name: str) -> None:
        if name == "subfiles":
            self.root = options
            return
        if command == "documentclass":
            self.is_root = self._is_in_preamble = True
            self.statements.append(LanguageOption("class", main_language(options)))
        self._add_input(name, ".cls")

    def _select_language(self, end: int) -> None:
        options, language = self._texts("om", end)
        self._language = language_named(language, options)

    def _add_input(self, name: str, suffix: str, folder: str | None = None, *, is_from_root: bool = False) -> None:
        if name := name.strip('"'):
            self.statements.append(Input(name, suffix, folder, is_from_root, self._language, self._is_in_preamble))

    def _texts(self, kinds: str, position: int) -> list[str]:
        """Of arguments whose kinds all differ. One that is not there is empty."""
        found, _ = self._arguments.find(kinds, position, min(len(self._source), position + _LONGEST_STATEMENT))
        texts = {it.kind: _COMMENT.sub("", self._source[it.start : it.stop]).strip() for it in found}
        return [texts.get(kind, "") for kind in kinds]
