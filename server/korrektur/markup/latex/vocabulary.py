"""What each command and environment does to the text, and which arguments it takes."""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import regex

from korrektur.markup.latex_settings import NO_LATEX_SETTINGS, LatexSettings

_TABLES = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
_LANGUAGES: dict[str, str] = {name: tag for tag, names in _TABLES["languages"].items() for name in names.split()}
_ENGLISH_VARIANTS = {"british": "en-GB", "uk": "en-GB", "american": "en-US", "us": "en-US", "usmax": "en-US"}
_NAME = regex.compile(r"[^\\\s{\[*]++")
_OPTION = regex.compile(r"(?<![\w=])(?:(?P<key>\w++)\s*+=\s*+)?(?P<value>\w++)")
_LOOKS_VERBATIM = regex.compile(r"verbatim|listing|minted|code\Z", regex.IGNORECASE)


class Usage(NamedTuple):
    effect: str
    arguments: str
    language: str = ""
    environment: str = ""  # that a command "opens", "closes" or "toggles"

    @property
    def is_opaque(self) -> bool:
        """Of an environment: whether it holds no prose."""
        return self.effect in ("display", "verbatim", "comment")


UNKNOWN = Usage("unknown", "*")
PROSE_ARGUMENTS = "tqhHpPafb+"


def _usages(tables: dict[str, dict[str, str]]) -> dict[str, Usage]:
    return {
        name: Usage(effect, arguments)
        for effect, table in tables.items()
        for arguments, names in table.items()
        for name in names.split()
    }


_COMMANDS = {f"text{name}": Usage("silent", "ot", tag) for name, tag in _LANGUAGES.items()}
_COMMANDS |= _usages(_TABLES["commands"])
_ENVIRONMENTS = {name: Usage("text", "o", tag) for name, tag in _LANGUAGES.items()} | _usages(_TABLES["environments"])


class Vocabulary:
    def __init__(
        self,
        settings: LatexSettings = NO_LATEX_SETTINGS,
        commands: Mapping[str, Usage] | None = None,
        environments: Mapping[str, Usage] | None = None,
    ) -> None:
        """`commands` and `environments` are a document's own."""
        self._commands = {**_COMMANDS, **(commands or {})}
        for name in _names(settings.prose_commands):
            if set(self.command(name).arguments).isdisjoint(PROSE_ARGUMENTS):
                self._commands[name] = Usage("prose", "+")
        self._commands |= dict.fromkeys(_names(settings.skipped_commands), Usage("stand_in", "*"))
        self._environments = {**_ENVIRONMENTS, **(environments or {})}
        self._environments |= dict.fromkeys(_names(settings.skipped_environments), Usage("display", ""))

    def command(self, name: str) -> Usage:
        return self._commands.get(name, UNKNOWN)

    def environment(self, name: str) -> Usage:
        usage = self._environments.get(name) or self._environments.get(name.removesuffix("*"))
        return usage or (
            Usage("verbatim", "") if _LOOKS_VERBATIM.search(name.removesuffix("*")) else Usage("text", "*")
        )


def language_named(name: str, options: str = "") -> str:
    """A name that we lack is still that of another language."""
    name = name.strip()
    return variant_of(_LANGUAGES.get(name, name if name.replace("-", "").isalpha() else ""), options)


def variant_of(tag: str, options: str) -> str:
    """The language as polyglossia's options narrow it."""
    if "nynorsk" in options:
        return "nn"
    variants = (_ENGLISH_VARIANTS.get(it["value"]) for it in _OPTION.finditer(options) if it["key"] == "variant")
    return (tag == "en" and next(variants, "")) or tag


def main_language(options: str) -> str:
    """Of babel's or a class's options: the one given as `main`, or else the last."""
    found = [option for option in _OPTION.finditer(options) if option["value"] in _LANGUAGES]
    chosen = [option for option in found if option["key"] == "main"] or [o for o in found if not o["key"]]
    return _LANGUAGES[chosen[-1]["value"]] if chosen else ""


def _names(written: Iterable[str]) -> list[str]:
    """Settings may give a name with its backslash and braces."""
    return [match[0] for match in map(_NAME.search, written) if match]
