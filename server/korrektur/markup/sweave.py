"""Sweave and knitr: LaTeX with chunks of R."""

from pathlib import Path

import regex

from korrektur.markup.latex import read_latex
from korrektur.markup.latex_settings import NO_LATEX_SETTINGS, LatexSettings
from korrektur.markup.prose import Prose

# A chunk ends at a line with "@", or where the next begins. One that stands alone, without "=", repeats another.
_CODE = regex.compile(
    r"""
    (?<= (?: \A | [\r\n\ufeff] ) [\ \t]* ) << (?: (?!>>) [^\r\n] )*+ >>
    (?: = (?: [^\r\n]*+ (?: \r\n?+ | \n ) (?! [\ \t]*+ @ (?![^\s%]) ) )*+ [^\r\n]*+ (?: \s*+ @ )?
      | (?= [\ \t]*+ (?: [\r\n] | \Z ) ) )
    | \\Sexpr \{ (?P<expression> (?: [^{}\r\n] | \{ [^{}\r\n]{0,200}+ \} ){0,1000}+ ) \}
    """,
    regex.VERBOSE,
)


def read_sweave(source: str, settings: LatexSettings = NO_LATEX_SETTINGS, path: Path | None = None) -> list[Prose]:
    return read_latex(_CODE.sub(_as_latex, source), settings, path)


def _as_latex(code: "regex.Match[str]") -> str:
    """Of the same length, so that offsets hold. A chunk stands in a sentence as a displayed formula does."""
    if code["expression"] is not None:
        return "\\Sexpr{" + "0" * len(code["expression"]) + "}"
    return "\\[" + "0" * (len(code[0]) - 4) + "\\]"
