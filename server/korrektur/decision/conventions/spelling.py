"""Which of a word's right forms a document keeps to: those of the region that it declares, or else its own majority."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from korrektur.decision.conventions.convention import Convention
from korrektur.decision.conventions.occurrences import Finder, Occurrence, Place, letters_of
from korrektur.decision.conventions.tally import Tally
from korrektur.decision.preferences import names_of_type
from korrektur.decision.sentence import Sentence
from korrektur.edits import VARIANT_TYPE, Candidate, Edit
from korrektur.languages.language import Language
from korrektur.languages.variants import Variant
from korrektur.markup.prose import Prose
from korrektur.registry import region_of
from korrektur.words.tokens import capitalize, match_case

_CACHED_PARAGRAPHS = 20_000
_CACHED_LANGUAGES = 8
_DECLARED_CONFIDENCE, _MIX_CONFIDENCE = 0.99, 0.8
_REST_OF_NAME = regex.compile(r"(?: (?:of|for|and|the|&))* \p{Lu}\w| et al\b")
_KEPT = ("name", "quotation")  # these keep their own spelling, where any other doubt only makes a note


class Use(NamedTuple):
    found: Occurrence
    variant: Variant
    doubt: str  # why it may not be the writer's own choice


class _Reader:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._finder = Finder(language.variants)
        self.uses = lru_cache(_CACHED_PARAGRAPHS)(lambda text: self._uses(self._finder.find(text), text))

    def uses_in_fix(self, edit: Edit, text: str) -> list[Use]:
        return self._uses(self._finder.in_fix(edit, text), text[: edit.start] + edit.replacement + text[edit.end :])

    def _uses(self, occurrences: Iterable[Occurrence], text: str) -> list[Use]:
        return [Use(it, own, self._doubt(it, text)) for it in occurrences for own in self._language.variants[it.phrase]]

    def _doubt(self, found: Occurrence, text: str) -> str:
        if found.is_quoted:
            return "quotation"
        if found.written.islower():
            return "path" * found.is_beside_slash
        if found.place is Place.TITLE and found.written.istitle():
            return "possible name"
        is_plain_capital = found.place is Place.OPENING and found.written == capitalize(found.phrase)
        if not is_plain_capital or _REST_OF_NAME.match(text, found.end):
            return "name"
        return "possible name" * (found.written in self._language.lexicon)


_reader = lru_cache(_CACHED_LANGUAGES)(_Reader)


class Spelling(Convention):
    name = "the document's spelling"

    def __init__(self, blocks: Sequence[tuple[Prose, Language]], setting: str) -> None:
        """`setting` is the tag that holds where the document declares no region."""
        self._setting = setting
        parts: dict[tuple[Language, str], list[tuple[Prose, Use]]] = defaultdict(list)
        for block, language in blocks:
            if uses := _reader(language).uses(block.text):
                parts[language, self._region(block, language)] += (
                    (block, it) for it in _unignored(_as_placed(uses, block), block)
                )
        self._tallies = {
            key: Tally(((use.variant, use.found.phrase) for _, use in uses if not use.doubt), key[1])
            for key, uses in parts.items()
        }
        self._breaches: dict[int, list[Candidate]] = defaultdict(list)
        for key, part in parts.items():
            for block, candidate in _breaches(part, self._tallies[key], key[0]):
                self._breaches[id(block)].append(candidate)

    def breaches(self, block: Prose, language: Language) -> Sequence[Candidate]:
        return self._breaches.get(id(block), ())

    def conformed(self, candidates: Sequence[Candidate], sentence: Sentence) -> Sequence[Candidate]:
        text, _, block, language = sentence
        region = self._region(block, language)
        tally = self._tallies.get((language, region)) or Tally((), region)

        def respellings(edit: Edit) -> Iterable[Edit]:
            uses = (it for it in _as_placed(_reader(language).uses_in_fix(edit, text), block) if it.doubt not in _KEPT)
            fixes = {it.found: _fix(it, style) for it in uses if (style := tally.style_for_fix(it.variant))}
            # A compound that the document splits may be an error of its own.
            return (it for found, it in fixes.items() if letters_of(it.replacement) != letters_of(found.written))

        return self._respelled(candidates, sentence, respellings)

    def _region(self, block: Prose, language: Language) -> str:
        if block.region and block.language == language.code:
            return block.region
        return _region_in_setting(self._setting, language.code)


@cache
def _region_in_setting(setting: str, code: str) -> str:
    return region_of(setting) if setting.startswith(f"{code}-") else ""


def _as_placed(uses: Iterable[Use], block: Prose) -> Iterable[Use]:
    return (it._replace(doubt="quotation") for it in uses) if block.is_quoted or block.is_block_quote else uses


def _unignored(uses: Iterable[Use], block: Prose) -> Iterable[Use]:
    """What a comment hides has no say."""

    def is_ignored(found: Occurrence) -> bool:
        return block.is_ignored(block.starts[found.start], block.ends[found.end - 1], names_of_type(VARIANT_TYPE))

    if not (block.ignored or block.ignored_types):
        return uses
    return (it._replace(doubt="ignore comment") if is_ignored(it.found) else it for it in uses)


def _breaches(uses: Sequence[tuple[Prose, Use]], tally: Tally, language: Language) -> Iterator[tuple[Prose, Candidate]]:
    """Every use of another region's spelling, but of a mix only the first use of each word."""
    judged: set[tuple[str, str, frozenset[str]]] = set()
    systems = (f"{language.code}-variants",)
    for block, use in uses:
        variant = use.variant
        if tally.forbids(variant):
            edit = _fix(use, tally.style_for(variant))
            candidate = Candidate(edit, _DECLARED_CONFIDENCE, rule=f"spelling-{tally.region}", systems=systems)
            candidate.dropped_by, candidate.noted_by = (use.doubt, "") if use.doubt in _KEPT else ("", use.doubt)
            yield block, candidate
        elif not use.doubt and (key := (variant.table, variant.family, variant.styles)) not in judged:
            judged.add(key)
            if other := tally.mixed_with(variant):
                count = tally.uses_of(variant)
                rule, facts = "mix-once" if count == 1 else "mix", {"other": other, "count": str(count)}
                edit = _fix(use, tally.style_for(variant))
                yield block, Candidate(edit, _MIX_CONFIDENCE, rule=rule, facts=facts, systems=systems, noted_by="mix")


def _fix(use: Use, style: str) -> Edit:
    found = use.found
    return Edit(found.start, found.end, match_case(use.variant.forms[style], found.written), type=VARIANT_TYPE)
