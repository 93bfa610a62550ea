"""`korrektur explain`: the rule behind an error type."""

from typing import Annotated

import typer

from korrektur.cli.options import LanguageCode, current_settings
from korrektur.errors import KorrekturError, nearest
from korrektur.registry import CODES, LANGUAGES


def explain(
    error_type: Annotated[
        str, typer.Argument(metavar="[TYPE]", help="Such as R:VERB:SVA. With none, all are listed.", show_default=False)
    ] = "",
    language: Annotated[LanguageCode | None, typer.Option(help="Whose errors. By default, both languages'.")] = None,
    explanations: Annotated[
        LanguageCode | None, typer.Option(help="The language to explain in. By default, that of the errors.")
    ] = None,
) -> None:
    """Explain an error type, with an example."""
    from korrektur.languages.language import Language

    settings = current_settings(explanations=explanations)
    wanted = error_type.strip().upper()
    known = {code: Language(code).lessons for code in ([language.value] if language else CODES)}
    found = [
        (code, name, lessons.of_type(name, settings.explanation_language(code)))
        for code, lessons in known.items()
        for name in lessons.types
        if wanted in ("", name, name[2:])
    ]
    if not found:
        advice = nearest(wanted, [name for lessons in known.values() for name in lessons.types])
        raise KorrekturError(
            f"{error_type} is not an error type{f' of {LANGUAGES[language].name}' if language else ''}; {advice}"
        )
    if not wanted:
        print(*(f"{code}  {name:<14}{lesson.title}" for code, name, lesson in found), sep="\n")
        return
    entries = (
        f"{name} ({LANGUAGES[code].name}): {it.title}\n{it.rule}\n  ✗ {it.wrong}\n  ✓ {it.right}"
        for code, name, it in found
    )
    print(*entries, sep="\n\n")
