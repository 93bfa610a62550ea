"""The tagger's labels for a word, and what each does.

A label is a family, and for some families a colon and an argument: `inflect:noun.plural`.
"""

from collections.abc import Sequence

from korrektur.words.changes import Change, is_symbol
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, Token, capitalize, match_case, plain

KEEP = "keep"
DELETE = "delete"
REPLACE = "replace"  # with the word that the tagger picks from its vocabulary
SPELL = "spell"  # with one of the speller's suggestions
OTHER = "other"  # wrong, in a way that no label mends
HYPHENATE = "join:-"  # where compounds are closed, it also follows code and numbers

GAP_LABELS = (KEEP, "insert", OTHER)
LONGEST_MOVE = 4

_CASES = {"lower": str.lower, "capital": capitalize, "upper": str.upper}
_SHORTEST_STEM = 3
_DOUBLED_CONSONANTS = "bdfgklmnprst"


def transform(label: str, tokens: Sequence[Token], index: int, lexicon: Lexicon) -> Change | None:
    """What a label that needs no vocabulary does to a token, or None where it does not apply."""
    family, _, argument = label.partition(":")
    if family == DELETE:
        return Change(index, index + 1, ())
    if tokens[index].kind is not Kind.WORD and not (label == HYPHENATE and lexicon.compounds):
        return None
    if family == "move":
        return _moved(tokens, index, int(argument))
    if family == "join":
        return _joined(tokens, index, argument, lexicon)
    word = plain(tokens[index].text)
    words = transform_word(family, argument, word, lexicon)
    return Change(index, index + 1, words) if words and words != (word,) else None


def transform_word(family: str, argument: str, word: str, lexicon: Lexicon) -> tuple[str, ...]:
    match family:
        case "case":
            return (_CASES[argument](word),)
        case "inflect":
            forms = lexicon.inflections(word.lower()).get(argument, [])
            return (match_case(forms[0], word),) if forms and word.lower() not in forms else ()
        case "suffix":
            old, new = argument.split(">")
            stem = word.removesuffix(old)
            applies = word.endswith(old) and len(stem) >= _SHORTEST_STEM
            return (stem + new,) if applies and lexicon.accepts(stem + new) else ()
        case "split":
            return lexicon.best_split(word)
        case "unhyphenate":
            return tuple(word.replace("-", argument).split())
        case "translate":
            head, hyphen, last = word.rpartition("-")
            found = lexicon.sister_forms.get(last.lower())
            return (head + hyphen + match_case(next(iter(found.forms)), last),) if found else ()
        case "consonant":
            return tuple(match_case(it, word) for it in _with_other_consonant(word.lower(), argument, lexicon))
    return ()


def _with_other_consonant(word: str, length: str, lexicon: Lexicon) -> list[str]:
    """The commonest listed word in which one of its consonants is "double" or "single" instead, if there is one."""
    consonants = [at for at in range(1, len(word)) if word[at] in _DOUBLED_CONSONANTS]
    if length == "double":
        others = [word[: at + 1] + word[at:] for at in consonants]
    else:
        others = [word[:at] + word[at + 1 :] for at in consonants if word[at - 1] == word[at]]
    return sorted(filter(lexicon.__contains__, others), key=lexicon.zipf)[-1:]


def _moved(tokens: Sequence[Token], index: int, steps: int) -> Change | None:
    start, end = min(index, index + steps), max(index, index + steps) + 1
    if start < 0 or end > len(tokens) or any(map(is_symbol, tokens[start:end])):
        return None
    words = [token.text for token in tokens[start:end]]
    words.insert(index + steps - start, words.pop(index - start))
    return Change(start, end, tuple(words))


def _joined(tokens: Sequence[Token], index: int, link: str, lexicon: Lexicon) -> Change | None:
    if index + 1 == len(tokens) or tokens[index + 1].kind is not Kind.WORD:
        return None
    second = tokens[index + 1].text
    word = tokens[index].text + link + (second if link == "-" else second.lower())
    # Any name or term may begin a compound.
    checked = second if link == "-" and lexicon.compounds and not is_symbol(tokens[index]) else word
    return Change(index, index + 2, (word,)) if lexicon.accepts(plain(checked)) else None
