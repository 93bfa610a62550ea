"""British and American spellings from SCOWL's lists, and compounds that edited text writes in more than one way."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import regex

from korrektur.correctors.rules.book import read_book
from korrektur.correctors.rules.labels import Labeller
from korrektur.errors import KorrekturError
from korrektur.languages.language import Language
from korrektur.languages.variants import HAS_OTHER_SENSES, IS_TOLERATED
from korrektur.runtime.manifests import builtin_folder
from korrektur.training.corpora import find_files, read_lines, read_paragraphs
from korrektur.training.lexicon.sources import SCOWL
from korrektur.training.lexicon.variants.tables import write_table
from korrektur.training.rules.compounds import count_spellings
from korrektur.training.rules.lists import EDITED_TEXT
from korrektur.words.tokens import Kind

_LARGEST_SIZE = 70
_LARGEST_SIZE_IF_UNSEEN = 60
# SCOWL says where each spelling is right, but not which two belong together. These pair them, British first.
_IZE = regex.compile(r"(?<=..i)s(?=e|ing|a[bnt])")
_DIFFERENCES = [
    (regex.compile(british), american)
    for british, american in {
        _IZE.pattern: "z",
        "(?<=ly)s(?=e|ing|ab)": "z",
        "our": "or",
        "(?<=[bghtv])re": "er",
        "(?<=[bghtv])r(?=ed|ing|ab)": "er",
        "ll": "l",
        "(?<!l)l(?=s?$|ment|ful)": "ll",
        "(?<=ship|kidnap)p": "",
        "(?<=en|practi)[cs](?=e|ing)": "s",
        "(?<=practi)s": "c",
        "(?<=og)ue?": "",
        "(?<=og)u": "",
        "(?<=gram)me(?!d)": "",
        "[ao]e(?![sdr]?$)": "e",
        "(?<=sul)ph": "f",
        "^e(?=nquir)": "i",
        "(?<=dg|ag|[kvzl])e(?=ment|ing|abl)": "",
        "(?<=m)ou(?=l|st)": "o",
        "(?<=m)ou(?=st)": "u",
        "(?<=et)te(?=s?$)": "",
        "ough": "ow",
        "aught": "aft",
        "(?<=che)que?": "ck",
        "(?<=che)qu": "ck",
        "(?<=gr)ey": "ay",
        "(?<=stor)ey$": "y",
        "(?<=stor)eys$": "ies",
        "(?<=^t)y(?=re)": "i",
        "(?<=^p)y(?=jama)": "a",
        "^ke(?=rb)": "cu",
        "(?<=^s)c(?=eptic)": "k",
        "(?<=^co)s(?=[iy])": "z",
        "(?<=art)e(?=fact)": "i",
        "(?<=alumin)i": "",
        "(?<=special)i(?=t)": "",
        "(?<=jewel)le(?=ry)": "",
        "^aero(?=plane)": "air",
        "(?<=[lnm])t$": "ed",
        "(?<=l)t$": "led",
    }.items()
]
_MOST_DIFFERENCES = 3
_DOUBLED_L = regex.compile(r"ll(?:ed|ing|er)")  # dictionaries allow "cancelled" in American text, but no editor does
_CHEMISTS_SPELLING = "sulf"  # which is theirs in Britain too
# Each is another word than the one that it is paired with, at least at times.
_NOT_REGIONAL = regex.compile(r"(?:(?:ap)?pris(?:e|ed|ing)|[bt]ell|bael|daeva|manilla|nought|shoer|spelt)s?$")
_ENDINGS = regex.compile(r"(?<=.{4})(?:s|e|ed|ing|er|ation|al|ly|ful|abl[ey]|ment|y|ies)+$")

_FEWEST_USES, _FEWEST_OPEN = 2, 4
_LEAST_SHARE = 0.02
_SHORTEST_HALF = 3
_OVER_CHANCE = 4
# With a hyphen, these mean something else.
_NOT_COMPOUNDS = regex.compile(r"re(?:creat|sign|sent|sort|form|cover|count|lease|pair|press)|coop$|onboard|unionized")


def derive(corpora: Path, folder: Path) -> None:
    write_table(folder / "regions.tsv", ("en-US", "en-GB", "en-GB-oxendict"), regional_rows(SCOWL))
    texts = map(read_paragraphs, find_files(corpora, EDITED_TEXT))
    write_table(folder / "compounds.tsv", ("closed", "apart"), compound_rows(count_spellings(texts, bool).anywhere))


def regional_rows(scowl: Path) -> Iterator[tuple[str, ...]]:
    if not scowl.is_dir():
        raise KorrekturError(f"{scowl}: no such folder; install Debian's scowl package")
    shared, american, british, oxford, also_american, also_british = (
        _listed(scowl, name, _LARGEST_SIZE)
        for name in ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
    )
    usual, lexicon = _listed(scowl, "*", _LARGEST_SIZE_IF_UNSEEN), Language("en").lexicon

    def marked(word: str, other_side: set[str], tolerated: set[str]) -> str:
        if word in shared or word in other_side:
            return word + HAS_OTHER_SENSES
        return word + IS_TOLERATED * (word in tolerated)

    also_british |= {word for word in american if _CHEMISTS_SPELLING in word}
    anywhere_american = american | shared
    tolerated_in_america = {word for word in also_american if not _DOUBLED_L.search(word)}
    for gb in british | shared:
        partners = anywhere_american if gb in british and gb not in american else american
        us = next((it for it in _americanized(gb) if it in partners and (gb in british or it not in british)), None)
        if not us or _NOT_REGIONAL.match(gb) or not (gb in usual or lexicon.zipf(gb) or lexicon.zipf(us)):
            continue
        ox = next((it for it in [_IZE.sub("z", gb)] if it in oxford or it == us), gb)
        forms = {us: marked(us, british, also_british), ox: marked(ox, american, tolerated_in_america)}
        forms |= {us: us} if us == ox else {}
        forms |= {gb: marked(gb, american, tolerated_in_america)}
        if not all(it.endswith(HAS_OTHER_SENSES) for it in forms.values()):
            yield _ENDINGS.sub("", us), forms[us], forms[gb], forms[ox]


def _listed(scowl: Path, name: str, largest: int) -> set[str]:
    paths = (it for it in scowl.glob(f"{name}-words.*") if int(it.suffix[1:]) <= largest)
    return {word for path in paths for word in read_lines(path) if word.isalpha() and word.islower()}


def _americanized(word: str) -> Iterator[str]:
    """Those with the fewest changes first."""
    changes = sorted((*it.span(), new) for pattern, new in _DIFFERENCES for it in pattern.finditer(word))
    for chosen in (it for size in range(1, _MOST_DIFFERENCES + 1) for it in combinations(changes, size)):
        changed = word
        for start, end, new in reversed(chosen):
            changed = changed[:start] + new + changed[end:]
        yield from [changed] * (changed != word)


def compound_rows(uses: Counter[str]) -> Iterator[tuple[str, ...]]:
    """Two words apart count only if they are nouns that stand together far more often than by chance."""
    lexicon = Language("en").lexicon
    labeller = Labeller(read_book(builtin_folder() / "en-rules"), lexicon)
    total = sum(count for text, count in uses.items() if " " not in text)

    def is_noun(word: str) -> bool:
        """The tables lack mass nouns, such as "data" and "health", so it is enough that it is nothing else."""
        classes = {it.word_class for it in lexicon.readings(word)} or {"noun"}
        return "noun" in classes and word in lexicon and "@function" not in labeller.labels(word, Kind.WORD)

    for apart, count in uses.items():
        if count < _FEWEST_USES or len(halves := regex.split("[ -]", apart)) != 2:
            continue
        (first, second), closed = halves, "".join(halves)
        if uses[closed] < _FEWEST_USES or _NOT_COMPOUNDS.match(closed):
            continue
        is_mixed = min(count, uses[closed]) >= _LEAST_SHARE * max(count, uses[closed])
        is_compound = "-" in apart or (
            min(count, uses[closed]) >= _FEWEST_OPEN
            and min(map(len, halves)) >= _SHORTEST_HALF
            and is_noun(first)
            and is_noun(second)
            and count > _OVER_CHANCE * uses[first] * uses[second] / total
        )
        if is_mixed and is_compound and len(second) > 1:
            if closed.endswith("s") and uses[closed[:-1]] >= _FEWEST_USES:
                closed, apart = closed[:-1], apart[:-1]
            endings = ("", "s") if uses[closed + "s"] else ("",)
            yield from ((closed, closed + ending, apart + ending) for ending in endings)
