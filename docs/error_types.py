"""Prints error-types.md from the explanations' data files: python docs/error_types.py > docs/error-types.md

With --run, it first checks the examples, and writes those that are not fixed to unfixed-examples.json.
"""

import json
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from korrektur.decision.preferences import Preferences
from korrektur.edits import VARIANT_TYPE, Lesson, apply_edits
from korrektur.engine.engine import Engine
from korrektur.languages.language import Language
from korrektur.progress import silent
from korrektur.registry import LANGUAGES
from korrektur.settings import Settings

UNFIXED = Path(__file__).with_name("unfixed-examples.json")
INTRODUCTION = """# Error types

Each finding has an ERRANT type. `R:` replaces, `M:` adds what is missing, and `U:` removes what is unnecessary.
`R:TERM` and `R:VARIANT` are our own, for [terms](usage.md#your-own-terms) and [variants](usage.md#british-or-american),
and so is `R:STANDARD`, for [Bokmål in Nynorsk](usage.md#bokmål-or-nynorsk).
`korrektur explain TYPE` prints one, and [Usage](usage.md#explanations) says when a finding gets a reason.

An example teaches its rule, and Korrektur does not fix them all. The last column says which it does,
given the language and the term *GitHub*. A variant counts if its note suggests the right form.
`python docs/error_types.py --run` checks them, and writes this page from the files named `explanations.toml`."""


def lessons_of(code: str) -> Iterator[tuple[list[str], Lesson]]:
    lessons = Language(code).lessons
    for _, group in groupby(lessons.types, key=lambda error_type: error_type[2:]):
        types = list(group)
        yield types, lessons.of_type(types[0], "en")


def unfixed(engine: Engine, code: str) -> list[str]:
    """The first type of each row whose example does not come out right."""
    engine = engine.configured(Settings(language=code, terms={"Github": "GitHub"}), Preferences())

    def corrected(text: str) -> str:
        findings = engine.check(text, engine.reader("example.txt"))
        return apply_edits(text, [it.alternatives[0] if is_mix(it.type, it.severity) else it for it in findings])

    def is_mix(error_type: str, severity: str) -> bool:
        return (error_type, severity) == (VARIANT_TYPE, "note")

    return [types[0] for types, lesson in lessons_of(code) if corrected(lesson.wrong) != lesson.right]


def page() -> str:
    missed, lines = json.loads(UNFIXED.read_bytes()), [INTRODUCTION]
    for code, entry in LANGUAGES.items():
        lines.append(f"\n## {entry.name}\n\n| Types | Rule | Example | Fixed |\n|---|---|---|---|")
        for types, it in lessons_of(code):
            names, verdict = " ".join(f"`{name}`" for name in types), "No" if types[0] in missed[code] else "Yes"
            lines.append(f"| {names} | **{it.title}.** {it.rule} | {it.wrong} → {it.right} | {verdict} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    if "--run" in sys.argv:
        shared = Engine(Settings(), silent)
        table = {code: unfixed(shared, code) for code in LANGUAGES}
        UNFIXED.write_text(json.dumps(table, indent=2) + "\n", encoding="utf-8")
    print(page(), end="")
