"""Words in quotation marks, which may be someone else's, and in the other written standard."""

from functools import lru_cache

import regex

from korrektur.decision.sentence import Sentence
from korrektur.edits import Edit, Span
from korrektur.languages.language import Language
from korrektur.languages.standards import Standards
from korrektur.registry import LANGUAGES
from korrektur.words.tokens import plain, words_of

QUOTATION = regex.compile(
    r"""
      [“„] [^“”„]*+ [”“] | « [^«»]*+ » | (?<!\w) " (?=\S) [^"]*+ "
    | (?<!\w) [‘'] (?=\S) (?: [^‘'’]++ | (?<=\w) ['’] (?=\w) )*+ ['’]
    """,
    regex.VERBOSE,
)
_CACHED_BLOCKS = 200


def is_in_sisters_quotation(edit: Edit, sentence: Sentence) -> bool:
    """Like «Jeg mener det samme» in a Nynorsk paragraph."""
    start, end = sentence.start + edit.start, sentence.start + edit.end
    return any(it.start < start and end < it.end for it in _sisters_quotations(sentence.block.text, sentence.language))


@lru_cache(_CACHED_BLOCKS)
def _sisters_quotations(text: str, language: Language) -> list[Span]:
    if not (sister := language.sister):
        return []
    standards = _standards(language, sister)
    return [
        Span(*it.span())
        for it in QUOTATION.finditer(text)
        if standards.settled(words_of(plain(it[0]).lower())) == sister.code
    ]


@lru_cache(len(LANGUAGES))
def _standards(language: Language, sister: Language) -> Standards:
    """Shared by all blocks, since it remembers each word's lead."""
    return Standards(language, sister) if LANGUAGES[language.code].builds_on else Standards(sister, language)
