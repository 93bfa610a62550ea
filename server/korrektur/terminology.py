"""The setting `terms`, a table from a wrong form to the right one, and what makes such a table unusable."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator

_LONGEST_FORM = 100


def normal_form(form: str) -> str:
    """As prose has it: composed, and with single spaces."""
    return " ".join(unicodedata.normalize("NFC", form).split())


def _problem(wrong: object, right: object) -> str:
    if isinstance(right, Mapping) and right:
        return f'a form with a full stop needs quotation marks, as in "{wrong}.{next(iter(right))}" = "…"'
    if not isinstance(wrong, str) or not any(map(str.isalnum, wrong)):
        return f"{wrong!r} is not a word or a phrase"
    if not isinstance(right, str) or not right.strip():
        return f"{wrong!r} needs one right form, in quotation marks, and not {right!r}"
    if any(len(it) > _LONGEST_FORM or not normal_form(it).isprintable() for it in (wrong, right)):
        return f"the forms for {wrong[:_LONGEST_FORM]!r} must be plain text of at most {_LONGEST_FORM} characters"
    return f"{wrong!r} is given as its own right form" if normal_form(wrong) == normal_form(right) else ""


def _checked(table: object) -> dict[str, str]:
    if not isinstance(table, Mapping):
        raise ValueError('it must be a table from a wrong form to the right one, as in terms = { Github = "GitHub" }')
    for entry in table.items():
        if problem := _problem(*entry):
            raise ValueError(problem)
    terms = {normal_form(wrong): normal_form(right) for wrong, right in table.items()}
    for wrong, right in terms.items():
        if right in terms:
            raise ValueError(f"{right!r} is the right form of {wrong!r}, but is also listed as wrong")
    return terms


TermTable = Annotated[dict[str, str], BeforeValidator(_checked)]
