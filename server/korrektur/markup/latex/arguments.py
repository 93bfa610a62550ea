"""Finds the arguments of a command or an environment."""

from typing import NamedTuple

import regex

from korrektur.markup.latex.pairs import Pairs

_LENGTH = r"[-+]?(?:\d++[.,]?+\d*+|\.\d++)\ ?(?:pt|em|ex|[cm]m|in|bp|sp|pc|fil{1,3}|\\[a-zA-Z]++)(?![a-zA-Z])"
_GLUE = rf"{_LENGTH}(?:\ (?:plus|minus)\ ?{_LENGTH})*+"
ASSIGNMENT = regex.compile(rf"\ ?=\ ?(?:{_GLUE}|-?\d++|\\[a-zA-Z]++)|{_GLUE}")

_DIMENSION = regex.compile(rf"\ *+(?:{_GLUE}|-?\d++|-?\\[a-zA-Z]++)")
_MODIFIERS = regex.compile(r"\*?+(?:<[\w\s,.:|@()+*-]{0,60}+>|\([lr]{1,2}\)(?=\{))?+")
_LINE_END = r"(?:%[^\r\n]*+)?+(?:\r\n?+|\n)[\ \t]*+"
_GAP = regex.compile(rf"[\ \t]*+(?:{_LINE_END}(?:(?=%){_LINE_END})*+)?+")
_COMMENTED_GAP = regex.compile(rf"(?:(?=%){_LINE_END})*+")
_CONTROL_SEQUENCE = regex.compile(r"\\(?:[a-zA-Z@]++|.)")
_DEFINED = regex.compile(r"\s*+(?:\\csname[^\r\n]{0,100}?\\endcsname|\\(?:[a-zA-Z@]++|.))")
_PARAMETERS = regex.compile(r"[^{}\r\n]{0,100}+")
_MEANING = regex.compile(r"\ *+=?+\ *+(?:\\[a-zA-Z@]++|\\?\S)")
_UNCLOSED_NAME = regex.compile(r"\S*+")
_UNCLOSED_LINE = regex.compile(r"[^\r\n]*+")
_TWO_WORDS = regex.compile(r"\S\s+\S")
_OPTIONAL = "oHPK"


class Argument(NamedTuple):
    kind: str  # a letter of vocabulary.toml
    opener: int
    start: int
    stop: int  # before the closer
    end: int


class ArgumentFinder:
    def __init__(self, source: str, pairs: Pairs) -> None:
        self._source = source
        self._closers = pairs.closers

    def find(self, kinds: str, position: int, limit: int) -> tuple[list[Argument], int]:
        """Those that are there, and where the text goes on."""
        position = self._after(_MODIFIERS, position, limit)
        if kinds == "*":
            return self._adjacent(position, limit)
        if kinds == "+":
            return self._as_prose(*self._adjacent(position, limit))
        if kinds == "d":
            return [], self._after(_DIMENSION, position, limit)
        found = []
        for index, kind in enumerate(kinds):
            # After a line break, a bracket or a brace that is not needed may well be text.
            is_needed = bool(kinds[index:].strip(_OPTIONAL)) and not kinds.endswith("hh")
            opener = self._after(_GAP, position, limit)
            if not is_needed and self._source[position:opener].strip(" \t"):
                break
            if argument := self._argument(kind, opener, limit):
                found.append(argument)
                position = self._after(_MODIFIERS, argument.end, limit) if kind == "o" else argument.end
        return found, position

    def end_of_definition(self, command: str, position: int, limit: int) -> int:
        position = self._after(_DEFINED, position, limit)
        if command == "let":
            return self._after(_MEANING, position, limit)
        return self.find("m", self._after(_PARAMETERS, position, limit), limit)[1]

    def _adjacent(self, position: int, limit: int) -> tuple[list[Argument], int]:
        found = []
        while (opener := self._after(_COMMENTED_GAP, position, limit)) < limit and self._source[opener] in "[{":
            if not (argument := self._argument("o" if self._source[opener] == "[" else "m", opener, limit)):
                break
            found.append(argument)
            position = argument.end
        return found, position

    def _as_prose(self, found: list[Argument], end: int) -> tuple[list[Argument], int]:
        """Beside arguments of several words, one of a single word is a key or a name. The last goes on the sentence."""
        braced = [it for it in found if it.kind == "m"]
        prose = [it for it in braced if _TWO_WORDS.search(self._source, it.start, it.stop)] or braced[-1:]
        kinds = dict.fromkeys(prose, "f") | dict.fromkeys(prose[-1:], "t")
        return [it._replace(kind=kinds.get(it, it.kind)) for it in found], end

    def _argument(self, kind: str, opener: int, limit: int) -> Argument | None:
        if not self._source.startswith("[" if kind in _OPTIONAL else "{", opener, limit):
            token = _CONTROL_SEQUENCE.match(self._source, opener, limit) if kind in "mu" else None
            return Argument(kind, opener, opener, token.end(), token.end()) if token else None
        closer = self._closers.get(opener)
        if closer and closer.end <= limit:
            return Argument(kind, opener, opener + 1, *closer)
        if kind in _OPTIONAL:
            return None
        end = opener + 1
        if kind != "t":
            end = self._after(_UNCLOSED_NAME if kind in "mlu" else _UNCLOSED_LINE, end, limit)
        return Argument(kind, opener, opener + 1, end, end)

    def _after(self, pattern: "regex.Pattern[str]", position: int, limit: int) -> int:
        match = pattern.match(self._source, position, limit)
        return match.end() if match else position
