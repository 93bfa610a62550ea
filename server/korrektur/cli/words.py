"""`korrektur words`: the dictionary, from the command line."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from korrektur.cli.options import current_places
from korrektur.cli.tally import counted
from korrektur.cli.terminal import ERROR_STATUS, printable, report_error
from korrektur.errors import KorrekturError

if TYPE_CHECKING:
    from korrektur.state.lists import StoredList

app = typer.Typer(no_args_is_help=True, help="Add, remove, list or import the words of a dictionary.")

_Words = Annotated[list[str], typer.Argument(metavar="WORD...")]
_Workspace = Annotated[bool, typer.Option("--workspace", help="The project's dictionary, in place of your own.")]
_MOST_NAMED = 5


@app.command()
def add(words: _Words, workspace: _Workspace = False) -> None:
    """Accept these words. One in small letters also covers the word with capitals."""
    dictionary = _dictionary(workspace)
    if wrong := [it for it in words if not _as_stored(it, dictionary)]:
        raise KorrekturError(f"“{wrong[0]}” is not one word, so nothing was added")
    _add(words, dictionary)


@app.command()
def remove(words: _Words, workspace: _Workspace = False) -> None:
    """Take these words out."""
    dictionary, other = _dictionary(workspace), _dictionary(not workspace)
    wanted = list(dict.fromkeys(_as_stored(it, dictionary) or it for it in words))
    stored = dictionary.read(report_error)
    if present := [it for it in wanted if it in stored]:
        dictionary.remove(*present)
        print(printable(f"Removed {counted(len(present), 'word')} from {dictionary.path}"))
    for word in (it for it in wanted if it not in stored):
        alike = [f"; it has “{it}”" for it in stored if it.lower() == word.lower()]
        elsewhere = "; it is in your own" if workspace else "; it is in the project's, so give --workspace"
        advice = alike[0] if alike else elsewhere * (word in other.read(report_error))
        report_error(f"“{word}” is not in {dictionary.path}{advice}")
    raise typer.Exit(ERROR_STATUS * (present != wanted))


@app.command("list")
def list_words(
    workspace: Annotated[bool, typer.Option("--workspace", help="Only the project's.")] = False,
) -> None:
    """List your words and the project's, one a line."""
    dictionaries = [_dictionary(is_project) for is_project in {True, workspace}]
    for word in sorted({word for it in dictionaries for word in it.read(report_error)}):
        print(word)


@app.command("import")
def import_words(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Word lists, or settings that hold them.")],
    workspace: _Workspace = False,
) -> None:
    """Add the words of cspell, codespell, LTeX, Harper or Vim."""
    from korrektur.cli.word_lists.importing import words_in

    dictionary = _dictionary(workspace)
    words: list[str] = []
    for file in files:
        if not (found := words_in(file, report_error)):
            report_error(f"{file}: it has no words to import")
        words += found
    if wrong := list(dict.fromkeys(it for it in words if not _as_stored(it, dictionary))):
        named = ", ".join(wrong[:_MOST_NAMED]) + ", …" * (len(wrong) > _MOST_NAMED)
        report_error(f"skipped what is not a word: {named}")
    _add(words, dictionary)


def _add(words: Iterable[str], dictionary: "StoredList[str]") -> None:
    wanted = {_as_stored(it, dictionary) for it in words} - {""}
    if new := wanted.difference(dictionary.read(report_error)):
        dictionary.add(*new)
    known = f", which already had {len(wanted - new)}" * (new != wanted)
    print(printable(f"Added {counted(len(new), 'word')} to {dictionary.path}{known}"))


def _as_stored(word: str, dictionary: "StoredList[str]") -> str:
    """Empty if it is no word. In the file, # starts a comment."""
    if any(map(str.isalnum, word)) and not word.lstrip().startswith("#"):
        with suppress(ValueError):
            return dictionary.parse(unicodedata.normalize("NFC", word.strip()))
    return ""


def _dictionary(is_project: bool) -> "StoredList[str]":
    places = current_places()
    return (places.project if places.project and is_project else places.user).words
