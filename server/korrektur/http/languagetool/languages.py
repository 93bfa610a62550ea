"""Our languages under LanguageTool's codes."""

from typing import NamedTuple

from korrektur.markup.directives import primary_language
from korrektur.registry import CODES, LANGUAGES, TAGS, region_of

AUTO = "auto"
NO_LANGUAGE = "zz"

_SHARED_CODES = {"nb": "no"}
"""Most clients have one choice for Norwegian, so a writer of Nynorsk picks it too."""
_COUNTRIES = {"en": ("AU", "CA", "IE", "NZ", "ZA"), "nb": ("NO",), "nn": ("NO",)}
"""LibreOffice sends a paragraph only if its very locale is listed. These have no spelling of their own here."""
_NAMES = {
    "no": "Norwegian",
    "nb": "Norwegian (Bokmål)",
    "nn": "Norwegian (Nynorsk)",
    NO_LANGUAGE: "No supported language",
}


class Choice(NamedTuple):
    code: str = ""  # none, if it is to be identified
    region: str = ""

    @property
    def tag(self) -> str:
        return "-".join(filter(None, self))

    @property
    def is_binding(self) -> bool:
        """Otherwise it only settles the paragraphs whose own words do not."""
        return bool(self.code) and self.code not in _SHARED_CODES


def choice_of(tag: str) -> Choice | None:
    """None for a language that we do not check."""
    code = primary_language(tag)
    return Choice(code, region_of(tag)) if code in CODES else None


def name_of(tag: str) -> str:
    code, _, region = tag.partition("-")
    return (_NAMES.get(code) or LANGUAGES[code].name) + (f" ({region})" if region else "")


def listed() -> list[dict[str, str]]:
    locales = (f"{code}-{country}" for code in CODES for country in _COUNTRIES.get(code, ()))
    tags = sorted([*TAGS, *_SHARED_CODES.values(), *locales], key=name_of)
    return [{"name": name_of(tag), "code": tag.partition("-")[0], "longCode": tag} for tag in tags]
