"""Puts a fluent writer's slips into correct sentences, at the rates of real ones."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from rapidfuzz.distance import Prefix

from korrektur.edits import apply_edits
from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.noise import Noise
from korrektur.training.synthesis.slip_kinds import Slip, SlipKind, SlipKinds, WordClasses
from korrektur.training.synthesis.statistics import ErrorStatistics, Outcome, contexts
from korrektur.training.tagger.labels import Labelled
from korrektur.words.changes import Change, to_edits
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import MARKS, Kind, Token, match_case, tokenize

logger = logging.getLogger(__name__)

_SAMPLED_SENTENCES = 2000
_HIGHEST_RATE = 0.3  # the right word must stay the usual one
_ARTICLES = ("a", "an", "the")


class FluentRecipe(Recipe):
    commits: list[str]
    emphasis: dict[SlipKind, float]  # the kinds to make, each as a multiple of its rate in the commits
    marks: float  # the same for punctuation, much of which is a matter of taste
    classes: WordClasses


class FluentNoise:
    """The commits' frequent slips recur as they are. Slips of the same kinds befall words that they never show."""

    def __init__(
        self, recipe: FluentRecipe, commits: Sequence[Labelled], noise: Noise, lexicon: Lexicon, letters: str
    ) -> None:
        self._marks = recipe.marks
        self._noise = noise
        self._lexicon = lexicon
        self._statistics = ErrorStatistics(commits, lexicon)
        kinds = SlipKinds(recipe.classes, commits, lexicon, letters).by_name
        self._kinds = {name: kinds[name] for name in recipe.emphasis}
        self._rates = {name: recipe.emphasis[name] * rate for name, rate in self._measure(commits).items()}

    def corrupt(self, text: str, density: float, random: Random, *, is_terse: bool = False) -> str:
        """In terse text, such as a heading, it is no slip to leave out an article or a mark."""
        tokens = tokenize(text)
        words = [token.text.lower() for token in tokens]
        changes: list[Change] = []
        for index, token in enumerate(tokens):
            if not token.is_editable or (changes and index <= changes[-1].end):
                continue
            chances = dict(self._chances(tokens, words, index))
            if not chances or random.random() >= min(_HIGHEST_RATE, density * sum(chances.values())):
                continue
            (slip,) = random.choices(list(chances), list(chances.values()))
            if isinstance(slip, Slip):
                change: Change | None = Change(index, index + slip.taken, _cased(slip, tokens[index:]))
            else:
                change = self._noise.change(slip, tokens, index, random)
            if change and _shows(change, tokens, is_terse):
                changes.append(change)
        return apply_edits(text, to_edits(text, tokens, changes, self._lexicon))

    def _chances(self, tokens: list[Token], words: list[str], index: int) -> Iterator[tuple[Outcome | Slip, float]]:
        for context in contexts(words, index, self._lexicon).values():
            for outcome, rate in self._statistics.rates.get(context, ()):
                yield outcome, rate * (self._marks if words[index] in MARKS or outcome[-1] in MARKS else 1)
        for name, slip in self._slips(tokens, words, index):
            yield slip, self._rates[name] * slip.weight

    def _slips(self, tokens: list[Token], words: list[str], index: int) -> Iterator[tuple[SlipKind, Slip]]:
        token = tokens[index]
        is_name = index and not token.text.islower()
        if token.kind is Kind.WORD and not is_name:
            yield from ((name, slip) for name, kind in self._kinds.items() for slip in kind(words, index))

    def _measure(self, commits: Sequence[Labelled]) -> dict[SlipKind, float]:
        """For each kind, the real slips that it could have made, over its chances to make one."""
        made: Counter[SlipKind] = Counter()
        chances = dict.fromkeys(self._kinds, 0.0)
        every = max(1, len(commits) // _SAMPLED_SENTENCES)
        for number, sentence in enumerate(commits):
            wrong, right = ([token.text.lower() for token in side] for side in (sentence.tokens, sentence.target))
            first = Prefix.similarity(wrong, right)
            made.update(
                {
                    name
                    for index in range(max(0, first - 2), min(first + 1, len(right)))
                    for name, slip in self._slips(sentence.target, right, index)
                    if [*right[:index], *slip.written, *right[index + slip.taken :]] == wrong
                }
            )
            for index in range(len(right)) if number % every == 0 else ():
                for name, slip in self._slips(sentence.target, right, index):
                    chances[name] += every * slip.weight
        logger.info("Slips in %d commits: %s", len(commits), ", ".join(f"{made[it]} {it}" for it in self._kinds))
        return {name: made[name] / max(1, chances[name]) for name in self._kinds}


def _cased(slip: Slip, tokens: Sequence[Token]) -> tuple[str, ...]:
    """The first word takes the first token's capital, and a second token keeps its own."""
    kept = {token.text.lower(): token.text for token in tokens[1 : slip.taken]}
    words = [kept.get(word, word) for word in slip.written]
    return (*(match_case(word, tokens[0].text) for word in words[:1]), *words[1:])


def _shows(change: Change, tokens: Sequence[Token], is_terse: bool) -> bool:
    """Whether a reader could tell that the change is an error."""
    old = [token.text.lower() for token in tokens[change.start : change.end]]
    if is_terse and not change.words and (old[0] in _ARTICLES or old[0] in MARKS):
        return False
    is_before_code = any(token.kind is Kind.CODE for token in tokens[change.end : change.end + 1])
    return not (is_before_code and {*old, *map(str.lower, change.words)} == {"a", "an"})
