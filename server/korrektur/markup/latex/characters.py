"""Letters and signs that are written as macros: how to read them, and how a document would write them."""

import unicodedata
from collections import Counter
from functools import cached_property

import regex

from korrektur.edits import Edit
from korrektur.markup.flow import around
from korrektur.markup.prose import Dialect

_LETTERS = {
    "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "o": "ø", "O": "Ø", "oe": "œ", "OE": "Œ", "ss": "ß", "l": "ł", "L": "Ł",
    "i": "ı", "j": "ȷ", "dh": "ð", "DH": "Ð", "th": "þ", "TH": "Þ", "ng": "ŋ", "dj": "đ",
}  # fmt: skip
_ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306", ".": "\u0307",
    '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323", "c": "\u0327", "k": "\u0328",
    "b": "\u0331",
}  # fmt: skip
SIGNS = {
    "---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "<<": "«", ">>": "»", '"<': "«", '">': "»", '"=': "-",
    r"\%": "%", r"\&": "&", r"\$": "$", r"\#": "#", r"\_": "_", r"\{": "{", r"\}": "}",
    r"\dots": "…", r"\ldots": "…", r"\textellipsis": "…", r"\textendash": "–", r"\textemdash": "—", r"\slash": "/",
    r"\textquoteleft": "‘", r"\textquoteright": "’", r"\textquotesingle": "'", r"\textquotedbl": '"',
    r"\textquotedblleft": "“", r"\textquotedblright": "”", r"\guillemotleft": "«", r"\guillemotright": "»",
    r"\guillemetleft": "«", r"\guillemetright": "»", r"\flqq": "«", r"\frqq": "»", r"\hyp": "-",
    r"\S": "§", r"\pounds": "£", r"\euro": "€", r"\texteuro": "€", r"\textdegree": "°",
}  # fmt: skip

_NAMED = rf"\\(?P<named>{'|'.join(_LETTERS)})(?![a-zA-Z])"
# TeX drops the spaces after a control word, and a single line end among them.
_TERMINATOR = r"(?:\{\}|[\ \t]*+(?:(?:\r\n?+|\n)[\ \t]*+(?![\r\n%]))?+)"
_BASE = r"(?:(?P<base>\p{L})|\\(?P<base>[ij])(?![a-zA-Z])(?:\{\}|\ )?+)"
_ACCENTED = rf"""\\(?P<accent>[`'^~=."]|[urHvdckb](?![a-zA-Z]))\ ?+(?:\{{{_BASE}\}}|{_BASE})"""
LETTER = rf"\{{(?:{_NAMED}(?:\{{\}}|\ )?+|{_ACCENTED})\}}|{_NAMED}{_TERMINATOR}|{_ACCENTED}"

_LETTER = regex.compile(LETTER)
_TYPED_LETTER = regex.compile(r"[\p{Latin}--\p{ASCII}]|\p{M}", regex.V1)
_ACCENTS_BY_MARK = {mark: accent for accent, mark in _ACCENTS.items()}
_NAMES_BY_LETTER = {letter: name for name, letter in _LETTERS.items()}
_CLOSED_LETTER = regex.compile(rf"{_NAMED}(?:\{{\}}|(?=\}}))|{_ACCENTED}")
# A letter's macro comes with the spaces that it drops.
_STRUCTURE = regex.compile(rf"{_NAMED}\s*+|\\[a-zA-Z]++\[?|\\[^%&$#_]|(?<!\\)%|\n[\ \t\r]*+(?=\n)")


def letter_of(match: "regex.Match[str]") -> str:
    if match["named"]:
        return _LETTERS[match["named"]]
    return unicodedata.normalize("NFC", match["base"] + _ACCENTS[match["accent"]])[0]


def dialect_of(source: str) -> Dialect:
    return Dialect(escape=_Spelling(source).escape, reserved="\\{}~^[]", allows=_keeps_macros, has_flanking_marks=False)


def _keeps_macros(edit: Edit, source: str) -> bool:
    """Letters may come and go, but one whose macro has no braces must not run into what follows."""
    old, new = (_CLOSED_LETTER.sub("?", text) for text in around(edit, source))
    before, after = (Counter(match[0] for match in _STRUCTURE.finditer(text)) for text in (old, new))
    is_balanced = old.count("{") - old.count("}") == new.count("{") - new.count("}")
    return is_balanced and not after - before and all(map(_LETTER.match, before - after))


class _Spelling:
    def __init__(self, source: str) -> None:
        self._source = source

    def escape(self, text: str) -> str:
        return "".join(map(self._spell, text))

    def _spell(self, character: str) -> str:
        if character in "%&$#_":
            return "\\" + character
        if character.isascii() or not character.isalpha():
            return character
        spellings = self._spellings.get(character, Counter())
        typed = self._composed.count(character)
        if typed > spellings.total() or not (spellings or self._prefers_macros):
            return character
        usual = (spelling for spelling, _ in spellings.most_common() if _is_closed(spelling))
        return next(usual, None) or self._new_macro(character)

    def _new_macro(self, letter: str) -> str:
        decomposed = unicodedata.normalize("NFD", letter)
        base, mark = decomposed[0], decomposed[1:]
        if letter in _NAMES_BY_LETTER:
            macro = "\\" + _NAMES_BY_LETTER[letter]
            return f"{{{macro}}}" if self._prefers_groups else macro + "{}"
        if not (accent := _ACCENTS_BY_MARK.get(mark)):
            return letter
        macro = f"\\{accent}{{{base}}}" if accent.isalpha() or not self._prefers_groups else f"\\{accent}{base}"
        return f"{{{macro}}}" if self._prefers_groups else macro

    @cached_property
    def _composed(self) -> str:
        return "".join(_TYPED_LETTER.findall(unicodedata.normalize("NFC", self._source)))

    @cached_property
    def _spellings(self) -> dict[str, Counter[str]]:
        spellings: dict[str, Counter[str]] = {}
        for match in _LETTER.finditer(self._source):
            spellings.setdefault(letter_of(match), Counter())[match[0]] += 1
        return spellings

    @cached_property
    def _prefers_macros(self) -> bool:
        return sum(counts.total() for counts in self._spellings.values()) > len(self._composed)

    @cached_property
    def _prefers_groups(self) -> bool:
        votes = (n if macro[0] == "{" else -n for counts in self._spellings.values() for macro, n in counts.items())
        return sum(votes) > 0


def _is_closed(macro: str) -> bool:
    """Whether anything may follow it."""
    return macro.endswith("}") or not regex.search(r"\\[a-zA-Z]++\s*+\Z", macro)
