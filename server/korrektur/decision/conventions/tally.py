"""How often a document uses each style of each word, and so which style it is written in."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from korrektur.languages.variants import Variant
from korrektur.registry import region_of

# One word says little. With no region declared, unlike words are a mix only if one side has this many times as many.
_CLEAR_MAJORITY = 2

Styles = frozenset[str]
_region_of = cache(region_of)


class Tally:
    """A region's spelling holds for all words at once. In any other table, each word goes its own way."""

    def __init__(self, uses: Iterable[tuple[Variant, str]], region: str) -> None:
        """Each use comes with its form, in the order of the document. `region` is the declared one, if any."""
        self.region = region
        self._in_table: dict[str, Counter[Styles]] = defaultdict(Counter)
        self._in_family: dict[tuple[str, str], Counter[Styles]] = defaultdict(Counter)
        self._tolerated: dict[tuple[str, str], Counter[Styles]] = defaultdict(Counter)
        self._families: dict[tuple[str, Styles], set[str]] = defaultdict(set)
        self._first_in_table: dict[tuple[str, Styles], str] = {}
        self._first_in_family: dict[tuple[str, str, Styles], str] = {}
        for variant, form in uses:
            table, family, _, styles, is_tolerated = variant
            if not self.forbids(variant):
                self._in_family[table, family][styles] += 1
                self._first_in_family.setdefault((table, family, styles), form)
                if is_tolerated:  # it has a say only in its own family
                    self._tolerated[table, family][styles] += 1
                else:
                    self._in_table[table][styles] += 1
                    self._families[table, styles].add(family)
                    self._first_in_table.setdefault((table, styles), form)

    def forbids(self, variant: Variant) -> bool:
        return bool(self.region) and not variant.is_tolerated and variant.styles.isdisjoint(self._allowed(variant))

    def uses_of(self, variant: Variant) -> int:
        return self._in_family[variant.table, variant.family][variant.styles]

    def style_for(self, variant: Variant) -> str:
        """The most used, and in a tie the first. A region's style must come out the same for every word."""
        in_table, in_family = self._in_table[variant.table], self._in_family[variant.table, variant.family]

        def rank(style: str) -> tuple[object, ...]:
            if _is_regional(variant):
                votes = _votes(style, in_table) + _votes(style, self._tolerated[variant.table, variant.family])
                return votes, _earliness(style, in_table), _votes(style, in_family)
            return _votes(style, in_family), _votes(style, in_table), _earliness(style, in_family)

        return max(self._allowed(variant), key=rank)

    def style_for_fix(self, variant: Variant) -> str:
        """Nothing, unless the document is against the variant."""
        table, family = variant.table, variant.family
        counts = self._in_table[table] if _is_regional(variant) else self._in_family[table, family]
        ranks = {style: (_votes(style, counts), _earliness(style, counts)) for style in self._allowed(variant)}
        is_usual = any(ranks.get(style) == max(ranks.values()) for style in variant.styles)
        return "" if is_usual else self.style_for(variant)

    def mixed_with(self, variant: Variant) -> str:
        """A form that the document prefers, and that no style has together with the variant; or nothing."""
        table, family, _, own, is_tolerated = variant
        if (style := self.style_for(variant)) in own:
            return ""

        def rivals(counts: Counter[Styles]) -> list[Styles]:
            return [styles for styles in counts if style in styles and styles.isdisjoint(own)]

        if in_family := rivals(self._in_family[table, family]):
            return self._first_in_family[table, family, in_family[0]]
        in_table = rivals(self._in_table[table]) if _is_regional(variant) and not is_tolerated else []
        others = sum(len(self._families[table, styles]) for styles in in_table)
        is_clear = self.region or others >= _CLEAR_MAJORITY * len(self._families[table, own])
        return self._first_in_table[table, in_table[0]] if in_table and is_clear else ""

    def _allowed(self, variant: Variant) -> list[str]:
        return [style for style in variant.forms if not self.region or _region_of(style) in ("", self.region)]


def _is_regional(variant: Variant) -> bool:
    return any(map(_region_of, variant.styles))


def _earliness(style: str, counts: Counter[Styles]) -> list[bool]:
    return [style in styles for styles in counts]


def _votes(style: str, counts: Counter[Styles]) -> int:
    return sum(count for styles, count in counts.items() if style in styles)
