"""Tells whether the argument of a command that we know nothing of is prose."""

import unicodedata

import regex

_OPENING = 400  # characters, which are enough to tell by
_NOT_WORDS = regex.compile(
    r"""
      \$ [^$]*+ \$? | \\\( .*? \\\) | (?<!\\) % [^\r\n]*+
    | \\ (?: [a-zA-Z]*? (?: cite | ref | label | url ) [a-z]*+ | texttt ) \*? (?: \[ [^\]]*+ \] )*+ \{ [^{}]*+ \}?
    | \\ [a-zA-Z]++ | \\. | [{}]
    """,
    regex.VERBOSE | regex.DOTALL,
)
_CODE = regex.compile(r"[=_^#|<>@]|\w[:/]\w")
_WORD = regex.compile(r"\p{L}[\p{L}'’-]*+")
_END = regex.compile(r"""(?r)[.?!:](?:[\s}'")”’%]|\\(?:label|cite[a-z]?|xspace)(?:\{[^{}]{0,200}\})?){0,40}""")
_LEAST_WORDS, _LEAST_WORDS_WITHOUT_END = 2, 5


def reads_as_sentence(source: str, start: int, end: int) -> bool:
    """Unlike a name, a title, a list of keys, a path or a formula. A long clause will do."""
    opening = unicodedata.normalize("NFC", source[start : min(end, start + 2 * _OPENING)]).replace("\r\n", "\n")
    text = _NOT_WORDS.sub("", opening[:_OPENING])
    words = _WORD.findall(text)
    small = sum(word.islower() and len(word) > 1 for word in words)
    if 2 * small < len(words) or 8 * len(_CODE.findall(text)) > len(words):
        return False
    if _END.match(source, start, end):
        return len(words) >= _LEAST_WORDS + words[0].islower() if words else False
    return len(words) >= _LEAST_WORDS_WITHOUT_END and 3 * (text.count(",") + text.count(";")) < len(words)
