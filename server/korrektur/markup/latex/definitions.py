"""Reads the many ways to define a command or an environment into one form."""

from typing import NamedTuple

import regex

from korrektur.markup.latex.arguments import ArgumentFinder


class Definition(NamedTuple):
    name: str
    parameters: str | None  # "m", "o", or "s" for a star; None if they have a syntax of their own
    body: str
    closing: str | None = None  # what ends an environment
    is_new: bool = False  # LaTeX would refuse it if the name were taken
    is_fallback: bool = False  # an earlier definition stands


def _named(names: str) -> list[str]:
    return names.split()


_MODES = ("New", "Renew", "Provide", "Declare")
_COMMANDS = _named(
    "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd providerobustcmd"
)
_DOCUMENT_COMMANDS = [f"{mode}{kind}DocumentCommand" for mode in _MODES for kind in ("", "Expandable")]
_ENVIRONMENTS = _named("newenvironment renewenvironment provideenvironment")
_DOCUMENT_ENVIRONMENTS = [f"{mode}DocumentEnvironment" for mode in _MODES]
_COLLECTING_ENVIRONMENTS = _named("NewEnviron RenewEnviron")
_PRIMITIVES = _named("def gdef edef xdef")
_COPIES = _named("let NewCommandCopy RenewCommandCopy DeclareCommandCopy LetLtxMacro")
# These make a name, their first mandatory argument, work as one that we know.
_LIKE_COMMAND = {
    **dict.fromkeys(_named("DeclareMathOperator DeclarePairedDelimiter DeclareSIUnit"), "ensuremath"),
    **dict.fromkeys(_named("CustomVerbatimCommand DeclareUrlCommand"), "verb"),
    "newif": "relax",
}
_LIKE_ENVIRONMENT = {
    **dict.fromkeys(_named("newtheorem declaretheorem spnewtheorem newmdtheoremenv"), "theorem"),
    **dict.fromkeys(
        _named(
            "lstnewenvironment DefineVerbatimEnvironment CustomVerbatimEnvironment newtcblisting NewTCBListing "
            "DeclareTCBListing"
        ),
        "verbatim",
    ),
    **dict.fromkeys(_named("newfloat DeclareFloatingEnvironment"), "figure"),
    "excludecomment": "comment",
    "newlist": "itemize",
}
_MINTED = {"newminted": "code", "newmint": "", "newmintinline": "inline"}  # what each adds to the language's name
DEFINING_COMMANDS = frozenset(
    (
        *(*_COMMANDS, *_DOCUMENT_COMMANDS, *_PRIMITIVES, *_COPIES, *_LIKE_COMMAND),
        *(*_ENVIRONMENTS, *_DOCUMENT_ENVIRONMENTS, *_COLLECTING_ENVIRONMENTS, *_LIKE_ENVIRONMENT, *_MINTED),
    )
)

_PRIMITIVE = regex.compile(r"\s*+\\(?P<name>[a-zA-Z@]++|.)\s*+(?P<parameters>[^{}\r\n]{0,100}+)")
_PLAIN_PARAMETERS = regex.compile(r"(?:\#\d)*+\s*+")
_UP_TO_COMMAND = regex.compile(r"\#1\s*+\\(?P<name>[a-zA-Z]++)\s*+")
_COPY = regex.compile(r"\s*+\{?\\(?P<name>[a-zA-Z@]++)\}?\s*+=?\s*+(?P<brace>\{)?(?P<body>\\[a-zA-Z@]++)(?(brace)\})")
_SPECIFIER = regex.compile(r"(?P<letter>[a-zA-Z])|\{(?:[^{}]|\{[^{}]*+\})*+\}")
_BODY_MACRO = regex.compile(r"\\BODY(?![a-zA-Z])")


class DefinitionReader:
    def __init__(self, source: str, arguments: ArgumentFinder) -> None:
        self._source = source
        self._arguments = arguments

    def read(self, command: str, position: int) -> tuple[list[Definition], int]:
        """From the end of one of the `DEFINING_COMMANDS`. Also gives where the text goes on."""
        if command in _PRIMITIVES:
            return self._primitive(position)
        if command in _COPIES:
            copy = _COPY.match(self._source, position)
            return ([Definition(copy["name"], "", copy["body"])], copy.end()) if copy else ([], position)
        kinds = _kinds_of(command)
        arguments, end = self._arguments.find(kinds, position, len(self._source))
        texts = [self._source[it.start : it.stop] for it in arguments if it.kind == "m"]
        options = [self._source[it.start : it.stop] for it in arguments if it.kind == "o"]
        if len(texts) < kinds.count("m"):
            return [], end
        definition = _definition(command, texts[0].strip().removeprefix("\\"), texts[1:], options)
        mode = command.lower()
        return [definition._replace(is_new=mode.startswith("new"), is_fallback=mode.startswith("provide"))], end

    def _primitive(self, position: int) -> tuple[list[Definition], int]:
        if not (head := _PRIMITIVE.match(self._source, position)):
            return [], position
        arguments, end = self._arguments.find("m", head.end(), len(self._source))
        if not arguments:
            return [], position
        body = self._source[arguments[0].start : arguments[0].stop]
        if closer := _UP_TO_COMMAND.fullmatch(head["parameters"]):  # as in \def\be#1\ee{…}
            before, is_shown, after = body.partition("#1")
            halves = (before, after) if is_shown else ("\\begin{comment}", "\\end{comment}")
            return [Definition(head["name"], "", halves[0]), Definition(closer["name"], "", halves[1])], end
        is_plain = _PLAIN_PARAMETERS.fullmatch(head["parameters"])
        return [Definition(head["name"], "m" * head["parameters"].count("#") if is_plain else None, body)], end


def _kinds_of(command: str) -> str:
    if command in _COMMANDS or command in _COLLECTING_ENVIRONMENTS:
        return "moom"
    if command in _ENVIRONMENTS:
        return "moomm"
    return "mmm" if command in _DOCUMENT_COMMANDS else "mmmm" if command in _DOCUMENT_ENVIRONMENTS else "om"


def _definition(command: str, name: str, texts: list[str], options: list[str]) -> Definition:
    if command in _MINTED:
        name = options[0].strip().removeprefix("\\") if options else name + _MINTED[command]
        return _like_environment(name, "verbatim") if command == "newminted" else Definition(name, "", "\\verb")
    if command in _LIKE_COMMAND:
        return Definition(name, "", "\\" + _LIKE_COMMAND[command])
    if command in _LIKE_ENVIRONMENT:
        return _like_environment(name, _LIKE_ENVIRONMENT[command])
    if command in _DOCUMENT_COMMANDS or command in _DOCUMENT_ENVIRONMENTS:
        return _specified(name, *texts)
    count = next((number for number in range(10) if options and options[0].strip() == str(number)), 0)
    parameters = ("o" + "m" * count)[:count] if len(options) > 1 else "m" * count
    if command in _COLLECTING_ENVIRONMENTS:
        return _around(_BODY_MACRO, Definition(name, parameters, texts[0], ""))
    return Definition(name, parameters, texts[0], texts[1] if texts[1:] else None)


def _like_environment(name: str, known: str) -> Definition:
    return Definition(name, "", f"\\begin{{{known}}}", f"\\end{{{known}}}")


def _specified(name: str, specification: str, body: str, closing: str | None = None) -> Definition:
    """By xparse's letters."""
    letters = "".join(it["letter"] or "" for it in _SPECIFIER.finditer(specification)).replace("O", "o")
    if letters.strip("so") == "v" and closing is None:
        return Definition(name, "", "\\verb")
    parameters = letters.removesuffix("b")
    definition = Definition(name, None if parameters.strip("mos") else parameters, body, closing)
    is_collected = letters.endswith("b") and closing is not None
    return _around(regex.compile(f"#{len(letters)}"), definition) if is_collected else definition


def _around(content: "regex.Pattern[str]", definition: Definition) -> Definition:
    """An environment that is handed its content as an argument, as one that begins before it and ends after it."""
    if not (place := content.search(definition.body)):
        return _like_environment(definition.name, "comment")
    before, after = definition.body[: place.start()], definition.body[place.end() :]
    return definition._replace(body=before, closing=after + (definition.closing or ""))
