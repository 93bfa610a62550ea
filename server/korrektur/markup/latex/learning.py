"""Finds out what a document's own commands and environments do, by reading each definition with marked arguments."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from korrektur.errors import KorrekturError
from korrektur.markup.latex.definitions import Definition
from korrektur.markup.latex.pairs import ENVIRONMENT
from korrektur.markup.latex.reader import Reader
from korrektur.markup.latex.vocabulary import PROSE_ARGUMENTS, UNKNOWN, Usage, Vocabulary
from korrektur.markup.latex_settings import LatexSettings
from korrektur.markup.prose import Prose
from korrektur.words.tokens import STAND_IN

_DEEPEST = 12  # definitions that rest on each other
_LONGEST = 3000  # a longer definition is a program
_CACHED = 4096

_NAME = regex.compile(r"\\begin[ \t]*+\{(?P<environment>[^{}\\\s%]{1,80}+)\}|\\(?P<command>[a-zA-Z@]++)|\\.")
_COMMENT = regex.compile(r"(\\.)|%[^\r\n]*+\s*+")
_GROUP = r"(?P<group>\{(?:[^{}\\]|\\.|(?&group))*+\})"
_BRANCHES = regex.compile(
    rf"""(?s) \\ (?: If(?:Boolean|Value|NoValue|Blank)TF | ifthenelse | iftoggle | ifbool | ifstrempty | ifblank )
        \s*+ (?&group) \s*+ (?P<first> (?&group) ) \s*+ (?P<second> (?&group) )
    | \\if (?P<condition> [a-zA-Z@]++ )
        (?: (?<=\\ifx) \s*+ (?&operand) \s*+ (?&operand) | (?<=\\if(?:num|dim)) [^<=>]{{1,60}}+ . \s*+ (?&operand) )?
        (?P<first> (?&branch) ) (?: \\else\b (?P<second> (?&branch) ) )? \\fi\b
    (?(DEFINE) {_GROUP} (?P<branch> (?: (?! \\(?:if|else\b|fi\b) ) . )*+ )
        (?P<operand> \\[a-zA-Z@]++ | \#\d | \d[\w.]*+ | \\?. ) )""",
    regex.VERBOSE,
)
_ALIAS = regex.compile(r"\s*+(?:\\protect\s*+)?\\(?P<name>[a-zA-Z]++)\*?(?:\[[^\]]*+\])?(?P<given>\{[^{}]*+\})*+\s*+")
_WRAPPER = regex.compile(r"\s*+\\begin\{(?P<name>[^{}]++)\}\s*+")
_EDGE = regex.compile(rf"{ENVIRONMENT}|\\[\[\]]|\$\$|\\(?P<name>[a-zA-Z]++)|\\.")
_CLOSING_COMMAND = regex.compile(r"\\(?:csname\s*+)?end(?!csname)(?P<name>[a-zA-Z]++)")
_CODE_FONT = regex.compile(r"\\(?:tt|ttfamily|VerbatimEnvironment|verbatim@\w++)(?![a-zA-Z])")
# Programs, data sets and people are set in these.
_NAME_FONT = regex.compile(r"\\(?:textsf|sffamily|sf|textsc|scshape|sc|tt|ttfamily)(?![a-zA-Z])")
_NAMES_A_NAME = regex.compile(
    r"(?i)pkg|package|file|path|cmd|command|code|meta|prog|software|library|class|option|func|species|taxon|dataset"
    r"|\Agene\Z"
)
_OPENS_PARAGRAPH = regex.compile(r"\\(?:noindent|vspace|vskip|(?:small|med|big)skip)(?![a-zA-Z])")
_CITES = regex.compile(r"\\[a-zA-Z]*cite")
_CLOSED_GROUP = regex.compile(f"(?s){_GROUP}")
_INDEX_ENTRY = regex.compile(rf"(?s)\\index\s*+{_GROUP}")
_AFTER_COMMAND = regex.compile(r"(?<=\\[a-zA-Z]+)")
_PARAMETER = regex.compile(r"(?<![\\#])\#(?P<number>[1-9])")

# The words around a probe, and those in it.
_BEFORE, _AFTER, _CONTENT = "Qqbefore", "Qqafter", "Qqcontent is a whole sentence."
_MARK = "Qqmark{}"
_MARKS = regex.compile(_MARK.format(r"\d"))
_MARKS_AS_WORDS = regex.compile(rf"(?<![^\s(\[“])(?:{_MARKS.pattern})++(?=[,.:;)\]”]*+(?!\S))")

_Key = tuple[str, bool]  # a name, and whether it is a command's


def learn(definitions: Iterable[Definition], source: str, settings: LatexSettings) -> Vocabulary:
    """Only what the source uses is worked out."""
    learner = _Learner(definitions, settings)
    return _vocabulary(learner.usages_in(source, 0), settings)


class _Learner:
    def __init__(self, definitions: Iterable[Definition], settings: LatexSettings) -> None:
        self._definitions = {(it.name, it.closing is None): it for it in definitions}
        self._settings = LatexSettings(*map(tuple, settings))
        self._usages: dict[_Key, Usage | None] = {}

    def usages_in(self, text: str, depth: int) -> frozenset[tuple[_Key, Usage]]:
        names = dict.fromkeys(_NAME.findall(text) if self._definitions else ())
        keys = [(command, True) if command else (environment, False) for environment, command in names]
        for key in keys:
            if key in self._definitions and key not in self._usages and depth < _DEEPEST:
                self._usages[key] = None  # which a definition that rests on itself will find
                definition = self._definitions[key]
                if len(body := definition.body + (definition.closing or "")) <= _LONGEST:
                    self._usages[key] = _learned(definition, self.usages_in(body, depth + 1), self._settings)
        return frozenset((key, usage) for key in keys if (usage := self._usages.get(key)))


def _vocabulary(usages: frozenset[tuple[_Key, Usage]], settings: LatexSettings) -> Vocabulary:
    commands = {name: usage for (name, is_command), usage in usages if is_command}
    return Vocabulary(settings, commands, {name: usage for (name, is_command), usage in usages if not is_command})


@lru_cache(_CACHED)
def _learned(definition: Definition, known: frozenset[tuple[_Key, Usage]], settings: LatexSettings) -> Usage | None:
    """A standard name that is redefined only looks different. A new one that we merely thought we knew may not."""
    vocabulary = _vocabulary(known, settings)
    is_own = definition.is_new and "@" not in definition.body
    definition = definition._replace(body=_simplified(definition.body))
    try:
        if definition.closing is None:
            standard = vocabulary.command(definition.name)
            is_open = standard == UNKNOWN or (is_own and not set(standard.arguments).isdisjoint(PROSE_ARGUMENTS))
            return _command(definition, vocabulary) if is_open else None
        usage = _environment(definition._replace(closing=_simplified(definition.closing)), vocabulary)
    except KorrekturError:  # it is nested too deeply
        return None
    is_open = vocabulary.environment(definition.name) == vocabulary.environment("") or (is_own and usage.is_opaque)
    return usage if is_open else None


def _simplified(body: str) -> str:
    """Without comments, and of each condition only the branch that does most with the arguments in text."""

    def branch(match: "regex.Match[str]") -> str:
        first, second = match["first"], match["second"] or ""
        if match["condition"] in ("mmode", "false"):
            return second
        return max(first, second, key=lambda it: it.count("#"))

    return _BRANCHES.sub(branch, _COMMENT.sub(r"\1", body))


def _command(definition: Definition, vocabulary: Vocabulary) -> Usage:
    name, parameters, body, *_ = definition
    if edge := _edge(body, vocabulary):
        return edge
    if parameters is None:
        return UNKNOWN
    if not parameters and (alias := _ALIAS.fullmatch(body)) and (usage := _rest_of(alias, vocabulary)):
        return usage
    probe = _Probe.of(body, parameters, vocabulary)
    kinds = _kinds(probe, body, parameters, vocabulary)
    inline = _MARKS.findall(probe.printed)
    if not set(kinds) & set(PROSE_ARGUMENTS):
        return _without_prose(probe, body, kinds)
    is_run_in = len(inline) == 1 and (_OPENS_PARAGRAPH.search(body) or probe.printed.endswith((".", ":")))
    if probe.ends_block or (is_run_in and probe.printed.startswith(inline[0])):
        return Usage("block", kinds.replace("t", "h").replace("a", "p").replace("f", "h"))
    if not inline:
        return Usage("stand_in" if probe.printed else "note", kinds)
    is_name = _NAME_FONT.search(body) or _NAMES_A_NAME.search(name)
    if probe.printed.strip('“”‘’"') == inline[0] and not is_name:
        return Usage("silent", kinds if probe.printed == inline[0] else kinds.replace("t", "q"))
    is_remark = probe.printed.startswith("[") and probe.printed.endswith("]")
    is_prose = is_remark or not (is_name or _MARKS.search(_MARKS_AS_WORDS.sub("", probe.printed)))
    return Usage("note" if is_remark else "stand_in", kinds.replace("t", "f" if is_prose else "u"))


def _without_prose(probe: "_Probe", body: str, kinds: str) -> Usage:
    if probe.printed or "u" in kinds or "@" in body:
        if "@" in body or not kinds:  # it may pass on arguments that it does not declare
            return UNKNOWN
        return Usage("figure" if probe.ends_block and probe.printed == STAND_IN else "stand_in", kinds)
    if probe.ends_block:
        return Usage("block", kinds)
    if _CITES.search(body):
        return Usage("citation", kinds)
    return Usage("note", kinds) if kinds else Usage("silent", "")


def _rest_of(alias: "regex.Match[str]", vocabulary: Vocabulary) -> Usage | None:
    """A command that is given only its first arguments, if any, takes the others from the text."""
    usage, given = vocabulary.command(alias["name"]), len(alias.captures("given"))
    if usage.effect in ("definition", "language"):
        return None
    if not given or (usage.effect == "verbatim" and alias["name"] == "mintinline" and given == 1):
        return usage
    taken = regex.match(rf"(?:o*+[a-np-z]){{{given}}}", usage.arguments)
    rest = usage.arguments[taken.end() :] if taken else ""
    return usage._replace(arguments=rest) if rest and "l" not in usage.arguments else None


def _edge(body: str, vocabulary: Vocabulary) -> Usage | None:
    """If it begins a formula or a listing that it does not end, or the reverse."""
    unmatched: list[Usage] = []
    for token in _EDGE.finditer(body):
        if not (edge := _edge_at(token, vocabulary)):
            continue
        is_match = unmatched and unmatched[-1].environment == edge.environment and unmatched[-1].effect != "closes"
        if is_match and edge.effect != "opens":
            unmatched.pop()
        else:
            unmatched.append(edge)
    if not unmatched or len({it.effect for it in unmatched}) > 1:
        return None
    return unmatched[-1 if unmatched[0].effect == "closes" else 0]


def _edge_at(token: "regex.Match[str]", vocabulary: Vocabulary) -> Usage | None:
    if effect := {"\\[": "opens", "\\]": "closes", "$$": "toggles"}.get(token[0]):
        return Usage(effect, "", environment="displaymath")
    if token["name"] and (usage := vocabulary.command(token["name"])).environment:
        return usage
    name, is_end = token["environment"], token["edge"] == "end"
    if token["name"] and token[0] == token.string.strip():  # \equation is what \begin{equation} calls
        name, is_end = token["name"].removeprefix("end"), token["name"].startswith("end")
        if vocabulary.environment(name).effect != "display" or name in ("matrix", "pmatrix", "cases", "keywords"):
            return None
    if not name or not vocabulary.environment(name).is_opaque:
        return None
    return Usage("closes" if is_end else "opens", "", environment=name)


def _environment(definition: Definition, vocabulary: Vocabulary) -> Usage:
    _, parameters, opening, closing, *_ = definition
    assert closing is not None
    if not parameters and (wrapper := _WRAPPER.fullmatch(opening)):
        return vocabulary.environment(wrapper["name"])
    inner = [vocabulary.environment(it["name"]) for it in _CLOSING_COMMAND.finditer(closing)]
    inner += [vocabulary.environment(it["environment"]) for it in _NAME.finditer(opening) if it["environment"]]
    if literal := next((it for it in inner if it.effect in ("verbatim", "comment")), None):
        return literal
    if _CODE_FONT.search(_CLOSED_GROUP.sub("", opening)):
        return Usage("display", "")
    body = f"{opening}\n{_CONTENT}\n{closing}"
    probe = _Probe.of(body, parameters or "", vocabulary)
    content = probe.block_with(_CONTENT)
    if not content or any(vocabulary.environment(it["name"]).is_opaque for it in _CLOSING_COMMAND.finditer(closing)):
        return Usage("display", "")
    is_apart = not probe.ends_block and _CONTENT not in probe.printed
    kinds = regex.sub("[tafb]", "h", _kinds(probe, body, parameters or "", vocabulary))
    effect = "quotation" if content.is_block_quote else "fragments" if content.is_fragment else "text"
    return Usage("float" if is_apart else effect, kinds or "*")


class _Probe(NamedTuple):
    """How a definition reads between two words."""

    blocks: Sequence[Prose]
    printed: str  # in the block of the first word
    ends_block: bool

    @classmethod
    def of(cls, body: str, parameters: str, vocabulary: Vocabulary, argument: str = _MARK) -> "_Probe":
        def filled(parameter: "regex.Match[str]") -> str:
            is_declared = parameters[int(parameter["number"]) - 1 :][:1] in ("m", "o")
            separator = " " if _AFTER_COMMAND.match(body, parameter.start()) else ""
            return separator + argument.format(parameter["number"]) if is_declared else ""

        blocks = Reader(f"{_BEFORE} {{{_PARAMETER.sub(filled, body)}}} {_AFTER}", vocabulary).read()
        first = blocks[0].text.removeprefix(_BEFORE) if blocks else ""
        return cls(blocks, first.removesuffix(_AFTER).strip(), not first.endswith(_AFTER))

    def block_with(self, text: str) -> Prose | None:
        return next((block for block in self.blocks if text in block.text), None)


def _kinds(probe: _Probe, body: str, parameters: str, vocabulary: Vocabulary) -> str:
    """An argument that is also a label or an address cannot be changed, though it is printed."""
    uses = _PARAMETER.findall(_INDEX_ENTRY.sub("", body))
    with_sentences = _Probe.of(body, parameters, vocabulary, _MARK + " is a sentence.") if uses else probe
    kinds = ""
    for number, parameter in enumerate(parameters, 1):
        mark = _MARK.format(number)
        is_only_prose = sum(it.text.count(mark) for it in probe.blocks) >= uses.count(str(number))
        block = probe.block_with(mark) if is_only_prose else None
        if parameter == "o":
            kinds += "H" if block and mark not in probe.printed else "o"
        elif parameter == "m" and block and block.is_block_quote:
            kinds += "b"
        elif parameter == "m" and block:
            kinds += "t" if mark in probe.printed else "f" if block.is_fragment else "a"
        elif parameter == "m":
            kinds += "u" if with_sentences.block_with(mark) else "m"
    return kinds
