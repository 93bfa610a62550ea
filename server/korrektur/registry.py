"""The languages that Korrektur checks. Every list of codes derives from this one."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from korrektur.errors import nearest


class Entry(NamedTuple):
    name: str
    folder: str  # in `languages`, with its `grammar.py` and its data
    identifier_label: str  # what py3langid calls it
    other_names: tuple[str, ...]  # that a document may declare it by
    regions: tuple[str, ...] = ()  # each with a spelling of its own


LANGUAGES = {
    "en": Entry("English", "english", "en", ("english", "engelsk"), ("GB", "US")),
    "nb": Entry("Bokmål", "norwegian", "no", ("norwegian", "norsk", "bokmål", "bokma\u030al", "bokmal", "bokmaal")),
}
CODES = tuple(LANGUAGES)
TAGS = (*CODES, *(f"{code}-{region}" for code, entry in LANGUAGES.items() for region in entry.regions))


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
