"""The languages that Korrektur checks. Every list of codes derives from this one."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from korrektur.errors import nearest


class Entry(NamedTuple):
    name: str
    folder: str  # in `languages`, with its `grammar.py` and its data
    identifier_label: str  # what py3langid calls it
    other_names: tuple[str, ...]  # that a document may declare it by
    regions: tuple[str, ...] = ()  # each with a spelling of its own
    builds_on: str = ""  # a sister language, which lends its parser and its explanations


LANGUAGES = {
    "en": Entry("English", "english", "en", ("english", "engelsk"), ("GB", "US")),
    "nb": Entry("Bokmål", "norwegian", "no", ("norwegian", "norsk", "bokmål", "bokma\u030al", "bokmal", "bokmaal")),
    "nn": Entry("Nynorsk", "nynorsk", "nn", ("nynorsk",), builds_on="nb"),
}
CODES = tuple(LANGUAGES)
TAGS = (*CODES, *(f"{code}-{region}" for code, entry in LANGUAGES.items() for region in entry.regions))
SISTERS = {
    one: other
    for code, entry in LANGUAGES.items()
    if entry.builds_on
    for one, other in ((code, entry.builds_on), (entry.builds_on, code))
}
"""Two written standards of one language, each under the other's code."""


def text_in(code: str, texts: Mapping[str, str]) -> str:
    """Whoever reads one standard reads its sister too."""
    return texts[code] if code in texts else texts[SISTERS[code]]


def parser_of(code: str) -> str:
    return f"{LANGUAGES[code].builds_on or code}-parser"


def region_of(tag: str) -> str:
    """The "GB" of "en-GB", "en_gb", "en-UK" or "en-GB-oxendict"; nothing for a region without a spelling here."""
    code, *others = tag.strip().upper().replace("_", "-").replace("-UK", "-GB").split("-")
    return next((it for it in others if f"{code.lower()}-{it}" in TAGS), "")


def _one_of(*allowed: str) -> AfterValidator:
    def checked(value: str) -> str:
        if value not in allowed:
            alike = (it for it in allowed if it.lower() == value.lower().replace("_", "-").replace("-uk", "-gb"))
            raise ValueError(nearest(next(alike, value.lower()), allowed))
        return value

    return AfterValidator(checked)


Code = Annotated[str, _one_of(*CODES)]
CodeOrAuto = Annotated[str, _one_of("auto", *CODES)]
TagOrAuto = Annotated[str, _one_of("auto", *TAGS)]
