"""Recognizes licence texts, whose wording is not the writer's to change."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath

import regex

_FILE = regex.compile(
    r"""
      (?i: (?:un)?licen[cs]e | lisens | copying\d? ) (?: \. .* )?
    | (?: [\w.-]+ [-_.] )? (?: LICEN[CS]ES? | COPYING | COPYRIGHT | NOTICES? | PATENTS | OFL ) (?: [-_.] .* )?
    """,
    regex.VERBOSE,
)
# What licences and their notices say, unlike a writer who only names one.
_BOILERPLATE = regex.compile(
    r"""
      \b hereby \ (?: grant | irrevocably | waive | disclaim ) | permission \ (?: is \ granted | to \ use, \ copy )
    | redistributions? \ (?: and \ use | of \ source | in \ binary ) | above \ copyright \ notice
    | without \ (?:any\ )? warrant(?:y|ies) (?: ; | \ of | \ or ) | implied \ warrant | in \ no \ event \ (?:shall|will)
    | provided \ [^.]{0,60} \W as \ is \W [^.]{0,60} warrant | in \ compliance \ with \ the \ licen[cs]e
    | (?: copy \ of | see ) \ the \ (?: GNU \ [\w\ ]{0,30} licen[cs]e \ (?: along | for \ more ) | licen[cs]e \ at )
    | see \ the \ licen[cs]e \ for \ the \ specific | redistribute \ it \ and/or \ modify
    | permitted \ to \ copy \ and \ distribute | subject \ to \ the \ terms \ of \ the \ [\w\ ]{0,30} licen[cs]e
    | source \ code \ is \ (?: governed \ by | licensed \ under ) | under \ one \ or \ more \ contributor \ licen
    | free \ and \ unencumbered | terms \ and \ conditions \ for \ (?: use, | copying )
    | exercising \ the \ licensed \ rights | under \ the \ terms \ of \ this \ [\w\ ]{0,30} licen[cs]e
    | ^ copyright \ (?: \(c\) | © | \d ) .{0,200} all \ rights \ reserved
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_LEGAL_TERM = regex.compile(
    r"""
    \b (?: (?i: licen[cs] | sublicen | copyright | warrant | liab | here(?:by|in|under|of) | there(?:of|to) | shall\b
        | (?:re)?distribut | permi(?:ssion|tted) | grant | rights\b | terms\b | conditions\b | patent | infring | waive
        | derivative | disclaim | notices?\b | endorse | contributor | law\b | legal | provided\ that | misrepresent
        | free\ software | public\ domain | (?:source|object)\ (?:code|form|version) | modifi(?:ed|cation) | convey )
      | (?<= \b (?i: the | this | a | any | covered ) \  )
        (?: Software | Work | Program | Library | Document | Package | Font ) \b )
    """,
    regex.VERBOSE,
)
_SUBJECT = regex.compile(r"(?i)licen[cs]|copyright")
_LEAST_TERMS = 2
_MOST_BLOCKS_BETWEEN_CLAUSES = 8
_LEAST_CLAUSES_OF_LONG_LICENCE = 8


def is_licence_file(path: PurePath) -> bool:
    return bool(_FILE.fullmatch(path.name)) or path.parent.name == "LICENSES"


def licence_blocks(texts: Sequence[str]) -> set[int]:
    """The indices of those that belong to a licence: its stock phrases, and the legal prose that joins them."""
    stock = {index for index, text in enumerate(texts) if _BOILERPLATE.search(text)}
    if not stock:
        return stock
    clauses = [index for index, text in enumerate(texts) if index in stock or _is_legal(text)]
    found: set[int] = set()
    for run in _runs(clauses, _MOST_BLOCKS_BETWEEN_CLAUSES):
        # A writer's own contract has stock phrases too, but another subject.
        on_subject = sum(bool(_SUBJECT.search(texts[index])) for index in run)
        if on_subject >= _LEAST_CLAUSES_OF_LONG_LICENCE and len(stock.intersection(run)) > 1:
            found.update(range(run[0], run[-1] + 1))  # with its headings and plainer paragraphs
        else:
            found.update(index for adjoining in _runs(run, 1) if stock.intersection(adjoining) for index in adjoining)
    return found


def _is_legal(text: str) -> bool:
    return len({term.lower() for term in _LEGAL_TERM.findall(text)}) >= _LEAST_TERMS


def _runs(indices: Sequence[int], widest_gap: int) -> Iterator[Sequence[int]]:
    cuts = (at for at in range(1, len(indices)) if indices[at] - indices[at - 1] > widest_gap + 1)
    return (indices[start:end] for start, end in pairwise([0, *cuts, len(indices)]))
