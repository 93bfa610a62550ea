"""Prints error-types.md from the explanations' data files: python docs/error_types.py > docs/error-types.md"""

from itertools import groupby

from korrektur.languages.language import Language
from korrektur.registry import LANGUAGES

print("""# Error types

Each finding has an ERRANT type. `R:` replaces, `M:` adds what is missing, and `U:` removes what is unnecessary.
`R:TERM` and `R:VARIANT` are our own, for [terms](usage.md#your-own-terms) and [variants](usage.md#british-or-american).
`korrektur explain TYPE` prints one, and [Usage](usage.md#explanations) says when a finding gets a reason.
`python docs/error_types.py` writes this page from the files named `explanations.toml`.""")
for code, (name, *_) in LANGUAGES.items():
    lessons = Language(code).lessons
    print(f"\n## {name}\n\n| Types | Rule | Example |\n|---|---|---|")
    for _, group in groupby(lessons.types, key=lambda error_type: error_type[2:]):
        types = list(group)
        lesson = lessons.of_type(types[0], "en")
        names = " ".join(f"`{error_type}`" for error_type in types)
        print(f"| {names} | **{lesson.title}.** {lesson.rule} | {lesson.wrong} → {lesson.right} |")
