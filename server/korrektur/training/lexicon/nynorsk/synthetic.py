"""Puts slips into edited Nynorsk, to fit a combiner to. There are too few real corrections to spare any."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

import regex

from korrektur.edits import Edit, apply_edits
from korrektur.languages.language import Language
from korrektur.training.corpora import Pair
from korrektur.words.slips import SlipModel, one_slip_away
from korrektur.words.tokens import Kind, Token, match_case, tokenize

_SEED = 0
_CHANCE_OF_ANOTHER = 0.5
_SHORTEST_PART = 3
_KINDS = {"bokmaal": 0.6, "typo": 0.3, "article": 0.1}
_ARTICLES = {"ein": ("eit", "en"), "ei": ("ein", "ein", "en", "eit"), "eit": ("ein", "et")}
_LEAST_SLIP_CHANCE = 0.3  # below it, the Bokmål form is mostly good Nynorsk too
_SPACE_OF_A_TREEBANK = regex.compile(r" (?=[,.;:!?)»]( |$))|(?<=[(«]) | \|$")


def with_slips(sentences: Iterable[str], language: Language) -> Iterator[Pair]:
    """Half of the sentences get one or more: Bokmål forms, typos, and articles of the wrong gender."""
    random, lexicon, slips = Random(_SEED), language.lexicon, SlipModel.load(language.speller.folder)
    bokmaal: dict[str, dict[str, float]] = defaultdict(dict)
    for word, slip in sorted(lexicon.sister_forms.items()):
        if word not in lexicon or slip.slip_chance(lexicon.zipf(word)) >= _LEAST_SLIP_CHANCE:
            for form, share in slip.forms.items():
                bokmaal[form][word] = share * 10**slip.zipf

    def in_bokmaal(word: str) -> dict[str, float]:
        """A compound that the table lacks slips in its last part."""
        lasts = (word[cut:] for cut in range(len(word) - _SHORTEST_PART) if not cut or cut >= _SHORTEST_PART)
        last = next((it for it in (word, *lasts) if it in bokmaal and (it == word or lexicon.compound_parts(word))), "")
        return {word.removesuffix(last) + it: weight for it, weight in bokmaal.get(last, {}).items()}

    def options(kind: str, word: str) -> dict[str, float]:
        if kind == "typo":
            return {it: 10 ** -slips.cost(word, it) for it in sorted(one_slip_away(word, language.speller.letters))}
        return in_bokmaal(word) if kind == "bokmaal" else {it: _ARTICLES[word].count(it) for it in _ARTICLES[word]}

    def fits(kind: str, word: str) -> bool:
        return len(word) > 3 if kind == "typo" else word in _ARTICLES if kind == "article" else bool(in_bokmaal(word))

    for text in (_SPACE_OF_A_TREEBANK.sub("", it) for it in sentences):
        tokens = [it for it in tokenize(text) if it.kind is Kind.WORD and (it.text.islower() or not it.start)]
        if any(it.text in lexicon.sister_forms and it.text not in lexicon for it in tokens):
            continue  # a real slip or a quotation, which would teach that finding it is wrong
        edits: dict[Token, Edit] = {}
        while random.random() < _CHANCE_OF_ANOTHER:
            [kind] = random.choices(list(_KINDS), list(_KINDS.values()))
            if fitting := [it for it in tokens if fits(kind, it.text.lower())]:
                token = random.choice(fitting)
                weights = options(kind, token.text.lower())
                [written] = random.choices(list(weights), list(weights.values()))
                edits[token] = Edit(token.start, token.end, match_case(written, token.text))
        yield Pair(apply_edits(text, edits.values()), text)
