"""The words in the tools' settings, and the files that the settings name. Any part may be missing or malformed."""

import configparser
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import json5
import yaml

from korrektur.errors import KorrekturError, first_line

_CSPELL_KEYS = {"words", "userWords", "ignoreWords", "dictionaryDefinitions", "import", "overrides", "languageSettings"}
_PROGRAMS = (".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".lua", ".vim", ".py")
_INI_SECTION = re.compile(r"^\[codespell\]", re.MULTILINE)
_PROJECT_VARIABLE = re.compile(r"^\$\{(?:workspaceFolder|workspaceRoot|root|cwd)\}")


class Reference(NamedTuple):
    """A file of further words, as the settings name it."""

    name: str
    folder: Path


def parse_settings(file: Path, text: str) -> Any:
    """None for a plain list."""
    suffix = file.suffix.lower()
    if suffix in _PROGRAMS:
        raise KorrekturError(f"{file}: a program, which Korrektur does not run; import the lists that it names")
    try:
        if suffix in (".yaml", ".yml"):
            return yaml.load(text, yaml.BaseLoader) or {}  # this loader leaves "no" and "null" as words
        if suffix == ".toml":
            return tomllib.loads(text)
        if suffix in (".json", ".jsonc", ".json5", ".code-workspace") or text.lstrip().startswith("{"):
            return (json5.loads(text) if text.strip() else None) or {}
        if suffix in (".cfg", ".ini") or file.name == ".codespellrc" or _INI_SECTION.search(text):
            parser = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=("#", ";"))
            parser.read_string(text)
            return {name: dict(section) for name, section in parser.items()}
    except (ValueError, RecursionError, yaml.YAMLError, configparser.Error) as error:
        raise KorrekturError(f"{file}: it cannot be parsed: {first_line(error)}") from error
    return None


def entries_in(settings: Any, file: Path) -> Iterator[str | Reference]:
    if isinstance(settings, list):
        yield from _strings(settings)
    top, folder = _table(settings), file.parent
    is_workspace = file.suffix == ".code-workspace"
    editor = _table(top.get("settings")) if is_workspace else top
    yield from _of_cspell(_table(top.get("cspell")), folder)  # in package.json
    if file.name != "package.json" and not _CSPELL_KEYS.isdisjoint(top):
        yield from _of_cspell(top, folder)
    yield from _of_cspell(_section(editor, "cSpell"), folder.parent if folder.name == ".vscode" else folder)
    yield from _of_ltex(_section(editor, "ltex"), folder / ".vscode" if is_workspace else folder)
    yield from _of_codespell(_table(_table(top.get("tool", top)).get("codespell")), folder)


def _of_cspell(settings: dict[str, Any], folder: Path) -> Iterator[str | Reference]:
    for key in ("words", "userWords", "ignoreWords"):
        yield from _strings(settings.get(key))
    yield from (f"!{re.split(':|->', it)[0].strip()}" for it in _strings(settings.get("flagWords")))
    yield from (_reference(it, folder) for it in _strings(settings.get("import")) + _strings(settings.get("path")))
    parts = [it for key in ("overrides", "languageSettings") for it in _items(settings.get(key))]
    turned_off = _strings(settings.get("dictionaries"))
    definitions = [*_items(settings.get("dictionaryDefinitions")), *_table(settings.get("customDictionaries")).values()]
    parts += (it for it in definitions if f"!{_table(it).get('name')}" not in turned_off)
    for part in parts:
        yield from _of_cspell(_table(part), folder)


def _of_ltex(settings: dict[str, Any], folder: Path) -> Iterator[str | Reference]:
    """It has a list for each language, and reads the files of its own names without being told."""
    for entries in _table(settings.get("dictionary")).values():
        yield from (_reference(it[1:], folder) if it.startswith(":") else it for it in _strings(entries))
    if settings:
        yield from (Reference(it.name, folder) for it in sorted(folder.glob("ltex.dictionary.*.txt")))


def _of_codespell(settings: dict[str, Any], folder: Path) -> Iterator[str | Reference]:
    for words in _strings(settings.get("ignore-words-list")):
        yield from re.split(r"[,\s]+", words)
    for names in _strings(settings.get("ignore-words")):
        yield from (Reference(it.strip(), folder) for it in re.split(r"[,\n]", names) if it.strip())


def _reference(name: str, folder: Path) -> Reference:
    project = folder.parent if folder.name in (".vscode", ".config") else folder
    return Reference(_PROJECT_VARIABLE.sub(".", name), project if _PROJECT_VARIABLE.match(name) else folder)


def _section(settings: dict[str, Any], name: str) -> dict[str, Any]:
    """VS Code joins the names with dots, and other editors nest them."""
    dotted = {key.removeprefix(f"{name}."): it for key, it in settings.items() if key.startswith(f"{name}.")}
    return _table(settings.get(name)) | dotted


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _strings(value: Any) -> list[str]:
    return [it for it in _items(value) if isinstance(it, str)]
