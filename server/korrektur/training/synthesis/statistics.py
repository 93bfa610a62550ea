"""Counts how learners get each word wrong, so that synthetic errors can follow suit."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from korrektur.training.tagger.labels import Labelled
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, Token

Context = tuple[str, ...]
Outcome = tuple[str, ...]

_PRIOR_USES = 12
_FUNCTION_WORD_ZIPF = 6.1
_NEGATIONS = ("not", "no", "ikke")
_TENSES = {"verb.past", "verb.present", "verb.third"}
_TENSE_WEIGHT = 0.25


def contexts(words: list[str], index: int, lexicon: Lexicon) -> dict[str, Context]:
    """The facts about a correct word that each kind of error is conditioned on."""
    word = words[index]
    before = words[index - 1] if index else "^"
    after = words[index + 1] if index + 1 < len(words) else "$"
    return {
        "word": ("word", word),
        "pair": ("pair", word, after),
        "slot": ("slot", slot_of(word, lexicon)),
        "between": ("between", _class_of(before, lexicon), _class_of(word, lexicon)),
        "omission": ("omission", word, _class_of(after, lexicon)),
    }


def slot_of(word: str, lexicon: Lexicon) -> str:
    """The word's likeliest slot. A compound has its last part's."""
    readings = lexicon.readings(word) or lexicon.readings((lexicon.compound_parts(word) or (word,))[-1])
    return readings[0].slot if readings else ""


def _class_of(word: str, lexicon: Lexicon) -> str:
    return word if lexicon.zipf(word) > 6 or not word.isalpha() else slot_of(word, lexicon)


class ErrorStatistics:
    def __init__(self, sentences: Iterable[Labelled], lexicon: Lexicon) -> None:
        uses: Counter[Context] = Counter()
        errors: dict[Context, Counter[Outcome]] = defaultdict(Counter)
        for sentence in sentences:
            words = [token.text.lower() for token in sentence.target]
            found = [contexts(words, index, lexicon) for index in range(len(words))]
            uses.update(context for named in found for context in named.values())
            for index, name, outcome in _errors(sentence, lexicon):
                if index < len(words):
                    errors[found[index][name]][outcome] += 1
        # An error seen once says more about its sentence than about its words.
        self.rates: dict[Context, list[tuple[Outcome, float]]] = {
            context: [
                (outcome, _weight(context, outcome) * (count - 0.7) / (uses[context] + _PRIOR_USES))
                for outcome, count in outcomes.items()
                if count > 1
            ]
            for context, outcomes in errors.items()
        }


def _weight(context: Context, outcome: Outcome) -> float:
    """One sentence alone seldom shows which tense was meant."""
    return _TENSE_WEIGHT if {context[1], outcome[-1]} <= _TENSES else 1.0


def _can_be_guessed(omitted: Token, lexicon: Lexicon) -> bool:
    """A sentence that has lost a rarer word, or its negation, mostly still reads as correct."""
    word = omitted.text.lower()
    return omitted.kind is Kind.MARK or (lexicon.zipf(word) > _FUNCTION_WORD_ZIPF and word not in _NEGATIONS)


def _errors(sentence: Labelled, lexicon: Lexicon) -> Iterable[tuple[int, str, Outcome]]:
    """Each error as the target word that it befalls, the context that predicts it, and what happens."""
    next_target = 0
    for step in sentence.steps:
        old = [sentence.tokens[index].text.lower() for index in step.source]
        family, _, argument = sentence.labels.get(step.position, [""])[0].partition(":")
        if not old:
            if _can_be_guessed(sentence.target[next_target], lexicon):
                yield next_target, "omission", ("omit",)
        elif family == "delete":
            yield next_target, "between", ("add", old[0])
        elif family == "inflect":
            lemmas = {reading.lemma for reading in lexicon.readings(sentence.target[next_target].text.lower())}
            slots = [reading.slot for reading in lexicon.readings(old[0]) if reading.lemma in lemmas]
            yield next_target, "slot", ("inflect", slots[0] if slots else slot_of(old[0], lexicon))
        elif family == "split":
            yield next_target, "pair", ("join",)
        elif family == "move" and argument == "-1":
            yield next_target, "omission", ("swap",)
        elif family == "case":
            yield next_target, "word", ("write", sentence.tokens[step.position].text)
        elif family in ("replace", "suffix", "spell", "join"):
            yield next_target, "word", ("write", *old)
        next_target += len(step.target)
