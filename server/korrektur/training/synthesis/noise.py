"""Puts synthetic errors into correct sentences."""

from collections.abc import Container, Iterator
from functools import cache
from random import Random

from korrektur.correctors.tagger.actions import transform
from korrektur.edits import apply_edits
from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.compounds import noun_compound_parts
from korrektur.training.synthesis.lookalikes import keys_beside
from korrektur.training.synthesis.statistics import ErrorStatistics, Outcome, contexts, slot_of
from korrektur.words.changes import Change, to_edits
from korrektur.words.lexicon import Lexicon
from korrektur.words.slips import SlipModel
from korrektur.words.tokens import Kind, Token, capitalize, match_case, tokenize

_HIGHEST_BOOSTED_RATE = 0.25  # the right word must stay the usual one
_LONGEST_ENDING = 4


class Confusion(Recipe):
    """Each of `words` is written for each other, at `rate` per use."""

    words: list[str]
    rate: float


class Swap(Recipe):
    """A word of the class `first` trades places with the phrase of the class `second` after it."""

    after: list[str] = []  # if given, one of these must open the clause
    first: list[str]
    second: list[str]
    modifiers: list[str] = []
    rate: float


class Drill(Recipe):
    """An everyday error. A class is a word, a slot of the lexicon or an "-ending", and no classes match any word."""

    after: list[str] = []
    words: list[str]
    before: list[str] = []
    errors: list[list[str]]  # as in `Noise.change`
    rate: float


class NoiseRecipe(Recipe):
    """Errors beside those of the learners' statistics. Rates are per word that can have the error."""

    learner_pairs: list[str] = []
    misspelling: float
    keyboard_slip: float
    doubled_word: float
    split_compound: float
    wrong_case: float
    run_together: float
    inflections: dict[str, dict[str, float]]
    confusions: list[Confusion]
    swaps: list[Swap]
    drills: list[Drill] = []


class Noise:
    def __init__(
        self, recipe: NoiseRecipe, statistics: ErrorStatistics, slips: SlipModel, lexicon: Lexicon, letters: str
    ) -> None:
        self._recipe = recipe
        self._statistics = statistics
        self._slips = slips
        self._lexicon = lexicon
        self._letters = letters
        self._classes = cache(self._find_classes)
        self._confusions: dict[str, list[tuple[Outcome, float]]] = {}
        for confusion in recipe.confusions:
            for word in confusion.words:
                others = [(("write", other), confusion.rate) for other in confusion.words if other != word]
                self._confusions.setdefault(word, []).extend(others)

    def corrupt(
        self,
        text: str,
        density: float,
        random: Random,
        *,
        typos_only: bool = False,
        boost: float = 0,
        spared: Container[str] = (),
    ) -> str:
        """With a `boost`, the drills apply, and the recipe's own errors are that many times as frequent."""
        tokens = tokenize(text)
        words = [token.text.lower() for token in tokens]
        changes = []
        for index, token in enumerate(tokens):
            if not token.is_editable or token.text in spared:
                continue
            chances = list(self._typo_chances(token))
            # Nothing shows which article or number a stand-in calls for.
            is_near_code = any(near.kind is Kind.CODE for near in tokens[max(0, index - 1) : index + 2])
            if not typos_only and not is_near_code:
                for context in contexts(words, index, self._lexicon).values():
                    chances += self._statistics.rates.get(context, ())
                chances += self._orthography_chances(token)
                for outcome, chance in self._recipe_chances(tokens, words, index):
                    chances.append((outcome, min(boost * chance, _HIGHEST_BOOSTED_RATE / density) if boost else chance))
                if boost:
                    chances += ((outcome, chance / density) for outcome, chance in self._drill_chances(words, index))
            draw = random.random() / density
            for outcome, chance in chances:
                draw -= chance
                if draw < 0:
                    changes.append(self.change(outcome, tokens, index, random))
                    break
        return apply_edits(text, to_edits(text, tokens, filter(None, changes), self._lexicon))

    def _typo_chances(self, token: Token) -> Iterator[tuple[Outcome, float]]:
        if token.kind is Kind.WORD and self._lexicon.accepts(token.text.lower()):
            length = len(token.text)
            yield ("misspell",), self._recipe.misspelling * max(0, min(length, 10) - 3) / 3
            yield ("mistype",), self._recipe.keyboard_slip * min(length - 1, 6) / 4

    def _recipe_chances(self, tokens: list[Token], words: list[str], index: int) -> Iterator[tuple[Outcome, float]]:
        recipe, word = self._recipe, words[index]
        if tokens[index].kind is not Kind.WORD:
            return
        yield from self._confusions.get(word, ())
        yield ("write", tokens[index].text, word), recipe.doubled_word * (3 if self._lexicon.zipf(word) > 6 else 0.4)
        for slot, rate in recipe.inflections.get(slot_of(word, self._lexicon), {}).items():
            yield ("inflect", slot), rate
        for swap in recipe.swaps:
            if length := self._swapped_length(swap, words, index):
                yield ("move", str(length)), swap.rate

    def _orthography_chances(self, token: Token) -> Iterator[tuple[Outcome, float]]:
        recipe, word = self._recipe, token.text.lower()
        if token.kind is not Kind.WORD:
            return
        yield ("join",), recipe.run_together
        if word == token.text:
            yield ("write", capitalize(word)), recipe.wrong_case / 20
        elif self._lexicon.zipf(token.text) > max(4, self._lexicon.zipf(word) + 1):
            yield ("lower",), recipe.wrong_case
        if parts := noun_compound_parts(word, self._lexicon):
            head = token.text[: -len(parts[-1])]
            yield ("write", head, parts[-1]), recipe.split_compound / 2
            yield ("write", head[: len(parts[0])] if len(parts) == 2 else head, parts[-1]), recipe.split_compound / 2

    def _drill_chances(self, words: list[str], index: int) -> Iterator[tuple[Outcome, float]]:
        before, own, after = (
            self._classes(words[at] if 0 <= at < len(words) else "", at == index) for at in range(index - 1, index + 2)
        )

        def matches(found: set[str], classes: list[str]) -> bool:
            return not classes or not found.isdisjoint(classes)

        for drill in self._recipe.drills:
            if matches(own, drill.words) and matches(before, drill.after) and matches(after, drill.before):
                yield from ((tuple(error), drill.rate / len(drill.errors)) for error in drill.errors)

    def _find_classes(self, word: str, in_any_reading: bool) -> set[str]:
        slots = (reading.slot for reading in self._lexicon.readings(word) if in_any_reading)
        endings = (f"-{word[-length:]}" for length in range(1, min(_LONGEST_ENDING, len(word) - 3) + 1))
        return {word, slot_of(word, self._lexicon), *slots, *endings}

    def _swapped_length(self, swap: Swap, words: list[str], index: int) -> int:
        def is_among(position: int, classes: list[str]) -> bool:
            return position < len(words) and (
                words[position] in classes or slot_of(words[position], self._lexicon) in classes
            )

        if not is_among(index, swap.first) or index == 0:
            return 0
        if swap.after:
            start = max((i + 1 for i in range(index - 1) if words[i] == ","), default=0)
            has_earlier = any(is_among(position, swap.first) for position in range(start, index))
            if words[index - 1] != "," and (has_earlier or not is_among(start, swap.after)):
                return 0
        end = index + 1
        while is_among(end, swap.modifiers) and not is_among(end, swap.second):
            end += 1
        return end - index if is_among(end, swap.second) and end - index < 4 else 0

    def change(self, outcome: Outcome, tokens: list[Token], index: int, random: Random) -> Change | None:
        word = tokens[index].text
        match outcome:
            case ("add", added):
                return Change(index, index, (added,))
            case ("omit",):
                return Change(index, index + 1, ())
            case ("swap",):
                return transform("move:1", tokens, index, self._lexicon)
            case ("move" | "inflect" as family, argument):
                return transform(f"{family}:{argument}", tokens, index, self._lexicon)
            case ("join",):
                pair = tokens[index : index + 2]
                is_pair = [token.kind for token in pair] == [Kind.WORD, Kind.WORD]
                return Change(index, index + 2, (word + pair[1].text,)) if is_pair else None
            case ("write", *written):
                return Change(index, index + 1, tuple(written))
            case ("regularize", slot, ending):
                lemma = self._lexicon.inflections(word.lower()).get(slot, [word])[0]
                regular = (lemma.removesuffix("e") if ending[0] == "e" else lemma) + ending
                return None if self._lexicon.lists(regular) else Change(index, index + 1, (match_case(regular, word),))
            case ("ending", old, new):
                other = word.removesuffix(old) + new
                return Change(index, index + 1, (other,)) if self._lexicon.lists(other) else None
            case ("gender", old, new):
                other = word.removesuffix(old) + new
                is_wrong = word.endswith(old) and not self._lexicon.are_variants(other, word)
                return Change(index, index + 1, (other,)) if is_wrong else None
            case ("lower",):
                return Change(index, index + 1, (word.lower(),))
        slip = self._misspelled if outcome == ("misspell",) else self._mistyped
        return Change(index, index + 1, (match_case(slip(word.lower(), random), word),))

    def _misspelled(self, word: str, random: Random) -> str:
        padded = f"^{word}"
        options = [
            (start, start + length, wrong, 10**-cost)
            for start in range(len(padded))
            for length in range(1, min(4, len(padded) - start + 1))
            for wrong, cost in self._slips.costs.get(padded[start : start + length], {}).items()
        ]
        start, end, wrong, _ = random.choices(options, [option[3] for option in options])[0]
        return (padded[:start] + wrong + padded[end:]).removeprefix("^") or word

    def _mistyped(self, word: str, random: Random) -> str:
        at = random.randrange(len(word))
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        near = random.choice([key for key in keys_beside(letter) if key in self._letters] or [letter])
        swapped = tail[:1] + letter + tail[1:]
        return head + random.choice([tail, letter * 2 + tail, near + tail, letter + near + tail, swapped, swapped])
