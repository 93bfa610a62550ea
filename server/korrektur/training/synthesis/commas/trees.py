"""Sets a sentence's commas by its tree, in the scheme of the Norwegian Dependency Treebank."""

from collections.abc import Iterator

from korrektur.training.synthesis.commas.places import Punctuated, Rule
from korrektur.training.treebanks import TreeWord, subtrees
from korrektur.words.spacing import detokenize
from korrektur.words.tokens import plain

_FINITE = {"pres", "pret", "imp"}
_NOT_SUBORDINATE = ("FINV", "KOORD", "KOORD-ELL", "PAR", "FRAG", "FLAT")
_SUBJECTS = ("SUBJ", "FSUBJ")
_CONTRAST = "men"
_HEADLINE_END = "|"
_CLOSERS = ("»", ")", "”")


def punctuate(tree: list[TreeWord]) -> Punctuated:
    """Missing commas are put in, and one after an opening phrase is taken out. Optional ones stay as they are."""
    sentence = _Sentence(tree)
    required = {gap: rule for gap, rule in sentence.required() if sentence.is_free(gap)}
    needless = {gap for gap in sentence.after_opening_phrase() if sentence.is_free(gap)}
    tempting = {gap for gap in sentence.tempting() if sentence.is_free(gap) and tree[gap].text != ","}
    forbidden = (needless | tempting) - required.keys()
    words: list[str] = []
    commas: dict[int, Rule] = {}
    bare = []
    for index, word in enumerate(tree):
        if index in required:
            commas[len(words)] = required[index]
            words.append(",")
        elif index in forbidden:
            bare.append(len(words) - 1)
        is_decided = word.text == "," and (index in required or index in forbidden)
        if not is_decided and word.text != _HEADLINE_END:
            words.append("–" if word.text == "-" else word.text)
    text, spans = detokenize(words)
    return Punctuated(
        plain(text), {spans[at].start: rule for at, rule in commas.items()}, [spans[at].end for at in bare]
    )


class _Sentence:
    """A gap is the index of the comma in it, or else of the word after it."""

    def __init__(self, tree: list[TreeWord]) -> None:
        self._tree = tree
        self._words = [[at for at in span if tree[at].pos != "PUNCT"] for span in subtrees(tree)]
        self._finite = [at for at, word in enumerate(tree) if not _FINITE.isdisjoint(word.features.split("|"))]

    def is_free(self, gap: int) -> bool:
        """Whether it lies between words, with no other mark than a comma."""
        tree = self._tree
        after = gap + (gap < len(tree) and tree[gap].text == ",")
        if gap <= 0 or after >= len(tree):
            return False
        follows_word = tree[gap - 1].pos != "PUNCT" or tree[gap - 1].text in _CLOSERS
        return follows_word and (tree[after].pos != "PUNCT" or tree[after].text == "«")

    def required(self) -> Iterator[tuple[int, Rule]]:
        """Where two rules meet, the later one names the comma."""
        tree = self._tree
        for at, word in enumerate(tree):
            if not self._words[at] or word.head >= at:
                continue
            is_set_off = self._has_comma(self._before(at))
            follows_name = word.relation == "ATR" and at in self._finite and tree[word.head].pos == "PROPN"
            if is_set_off and (word.relation == "APP" or follows_name):
                yield self._before(at), "apposition"
                if self._has_comma(self._after(at)) or self._after(at) in self._finite:
                    yield self._after(at), "apposition"
            elif is_set_off and word.relation == "KOORD" and at not in self._finite and not self._child(at, "KONJ"):
                yield self._before(at), "list"
        for verb in self._finite:
            yield from self._around_clause(verb)
        for at, word in enumerate(tree):
            if word.text == _CONTRAST and word.relation == "KONJ":
                yield self._gap_before(at), "contrast"

    def _around_clause(self, verb: int) -> Iterator[tuple[int, Rule]]:
        word, gap = self._tree[verb], self._after(verb)
        if word.relation == "PAR" and word.head < verb == self._words[verb][0] and self._child(verb, *_SUBJECTS):
            yield self._before(verb), "speech"
        elif word.relation == "KOORD" and self._is_main(verb):
            if self._child(verb, *_SUBJECTS) and self._tree[self._words[verb][0]].relation == "KONJ":
                yield self._before(verb), "main clauses"
        elif word.relation not in _NOT_SUBORDINATE and (host := self._host(verb)) is not None:
            goes_on = self._tree[gap : gap + 2]
            if host >= gap and all(it.relation != "KONJ" for it in goes_on):
                is_embedded = word.relation in ("ATR", "APP") and self._tree[word.head].pos != "ADV"
                yield gap, "embedded clause" if is_embedded else "opening clause"

    def after_opening_phrase(self) -> Iterator[int]:
        """What opens a main clause takes no comma, unless it has a verb of its own or an insertion."""
        root = next((at for at in self._finite if self._tree[at].head == at), 0)
        gap = self._gap_before(root)
        opening = self._tree[:gap]
        if root and self._finite[0] == root and "imp" not in self._tree[root].features:
            phrases = [it.relation for it in opening if it.head >= root]
            is_plain = all(it.pos != "PUNCT" and it.relation != "APP" for it in opening)
            if is_plain and (phrases == ["ADV"] or (phrases == ["SUBJ"] and len(opening) > 3)):
                yield gap

    def tempting(self) -> Iterator[int]:
        """Before a clause that is an object, and before the "and" of a list or of two verbs with one subject."""
        tree = self._tree
        ends = {self._after(verb) for verb in self._finite if not self._is_main(verb)}
        for at, word in enumerate(tree):
            if not self._words[at] or word.head >= at or (gap := self._before(at)) in ends:
                continue
            opener = tree[self._words[at][0]].relation
            if word.relation == "DOBJ" and opener == "SBU":
                yield gap
            elif word.relation == "KOORD" and opener == "KONJ" and not self._child(at, *_SUBJECTS):
                ends_list = at not in self._finite and tree[word.head].relation == "KOORD"
                if ends_list or ("imp" not in word.features and at in self._finite and at - word.head < 5):
                    yield gap

    def _is_main(self, verb: int) -> bool:
        while self._tree[verb].relation == "KOORD" and self._tree[verb].head < verb:
            verb = self._tree[verb].head
        return self._tree[verb].relation == "FINV"

    def _host(self, verb: int) -> int | None:
        """The verb of the clause that this one is a part of."""
        for _ in self._tree:
            if self._tree[verb].head == verb:
                break
            if (verb := self._tree[verb].head) in self._finite:
                return verb
        return None

    def _child(self, head: int, *relations: str) -> bool:
        return any(word.head == head and word.relation in relations for word in self._tree)

    def _has_comma(self, gap: int) -> bool:
        return gap < len(self._tree) and self._tree[gap].text == ","

    def _gap_before(self, index: int) -> int:
        return index - 1 if index and self._tree[index - 1].text == "," else index

    def _before(self, head: int) -> int:
        return self._gap_before(self._words[head][0])

    def _after(self, head: int) -> int:
        gap = self._words[head][-1] + 1
        while gap < len(self._tree) and self._tree[gap].text in _CLOSERS:
            gap += 1
        return gap
