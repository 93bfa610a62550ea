"""The languages that Korrektur checks. Every list of codes derives from this one."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from korrektur.errors import nearest


class Entry(NamedTuple):
    name: str
    folder: str  # in `languages`, with its `grammar.py` and its data
    identifier_label: str  # what py3langid calls it
    other_names: tuple[str, ...]  # that a document may declare it by


LANGUAGES = {
    "en": Entry("English", "english", "en", ("english", "engelsk")),
    "nb": Entry("Bokmål", "norwegian", "no", ("norwegian", "norsk", "bokmål", "bokma\u030al", "bokmal", "bokmaal")),
}
CODES = tuple(LANGUAGES)


def _one_of(*allowed: str) -> AfterValidator:
    def checked(value: str) -> str:
        if value not in allowed:
            raise ValueError(nearest(value.lower(), allowed))
        return value

    return AfterValidator(checked)


Code = Annotated[str, _one_of(*CODES)]
CodeOrAuto = Annotated[str, _one_of("auto", *CODES)]
