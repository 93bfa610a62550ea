"""A word that a sentence speaks of, and does not use: The word "recieve" is a misspelling."""

import regex

from korrektur.decision.sentence import Sentence
from korrektur.edits import Edit
from korrektur.words.tokens import words_of

_QUOTED = regex.compile(r"""(?<!\w)["“„«‘']((?:[^\s"“”„«»‘]+ ){0,4}?[^\s"“”„«»‘]+?)[,.]?["”“»’'](?!\w)""")
_SIC = regex.compile(r"""["”»’']? ?[\[(]sic!?[\])]""")
_EMPHASIS = regex.compile(r"(?<=[*_>{])")


def is_mentioned(edit: Edit, sentence: Sentence, source: str) -> bool:
    """It is quoted alone or marked with "sic", or it is set apart in a sentence that speaks of spelling."""
    text, word = sentence.text, sentence.text[edit.start : edit.end]
    quotes = [it[1] for it in _QUOTED.finditer(text) if it.start(1) <= edit.start and edit.end <= it.end(1)]
    if word in quotes or _SIC.match(text, edit.end):
        return True
    if not (cues := list(sentence.language.mention_cue.finditer(text))):
        return False
    is_beside_its_fix = edit.type == "R:SPELL" and edit.changes(text) and edit.replacement in words_of(text)
    follows_cue = any(cue.end() + 1 == edit.start and cue["naming"] for cue in cues)
    return bool(quotes or is_beside_its_fix or follows_cue or _EMPHASIS.match(source, sentence.source_span(edit).start))
