"""What the combiner's models see of a candidate: its evidence, its words, and what else was found near it."""

import math
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from korrektur.decision.passages import Passage
from korrektur.edits import Candidate
from korrektur.greco.regression import log_odds
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import STAND_IN, words_of

_SMALL_WORD_ZIPF = 5.7
_NEAR = 20  # characters
_SUREST_SCALE = (
    3.0  # a large feature all but escapes the penalty, so a corrector with few examples is taken at its word
)


def features(passage: Passage, lexicon: Lexicon) -> Iterator[dict[str, float]]:
    """For each of the passage's `live` candidates. None names a corrector or a rule, so a new one needs no change."""
    live, text = passage.live, passage.text
    if not live:
        return
    words = words_of(text)
    shared = {f"{name}: asked": 1.0 for name in passage.readers} | {
        "length": math.log(len(words)),
        "code": float(STAND_IN in text),
        "unfinished": float(text[-1].isalnum()),
        "rare words": sum(lexicon.zipf(lexicon.usual_case(it)) < 4 for it in words if it.isalpha()) / len(words),
    }
    for candidate in live:
        edit = candidate.edit
        found = {f"{name}: proposed": 1.0 for name in candidate.systems} | {f"type {edit.type}": 1.0}
        found |= {f"operation {edit.type[:1]}": 1.0, "suspect": float(candidate.is_suspect)}
        found["surest"] = _SUREST_SCALE * log_odds(candidate.confidence)
        found |= {f"rule {candidate.rule}": 1.0} if candidate.rule else {}
        yield shared | candidate.evidence | found | _of_words(candidate, text, lexicon) | _of_others(candidate, live)


def _of_words(candidate: Candidate, text: str, lexicon: Lexicon) -> dict[str, float]:
    edit = candidate.edit
    old, new = text[edit.start : edit.end].strip(), edit.replacement.strip()
    found = {"likeness": OSA.normalized_similarity(old.lower(), new.lower()), "capital": float(old[:1].isupper())}
    found |= {"first": float(not edit.start), "last": float(not any(map(str.isalnum, text[edit.end :])))}
    sides = {"old": old, "new": new, "after": " ".join(text[edit.end :].split(maxsplit=1)[:1])}
    for side, words in zip(sides, map(words_of, sides.values()), strict=True):
        zipfs = [lexicon.zipf(lexicon.usual_case(word)) for word in words if word[0].isalpha()]
        found |= {f"{side} words": float(len(words)), f"{side} frequency": min(zipfs, default=7) / 7}
        # Marks and small words are few enough to be learned one by one.
        if len(words) == 1 and min(zipfs, default=7) >= _SMALL_WORD_ZIPF and len(words[0]) <= 7:
            found[f"{side} {words[0].lower()}"] = 1.0
    return found


def _of_others(candidate: Candidate, live: Sequence[Candidate]) -> dict[str, float]:
    """A rival speaks against an edit, and errors elsewhere in the sentence for it."""
    edit = candidate.edit
    rivals = [it.confidence for it in live if it is not candidate and it.edit.touches(edit)]
    apart = [it for it in live if not it.edit.touches(edit)]
    near = [it.confidence for it in apart if it.edit.is_near(edit, _NEAR)]
    return {
        "best rival": max(rivals, default=0),
        "best neighbour": max(near, default=0),
        "errors elsewhere": math.log1p(sum(it.confidence**2 for it in apart)),
    }
