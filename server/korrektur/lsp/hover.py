"""A finding's explanation, for the hover."""

from collections.abc import Callable

import regex

from korrektur.edits import Finding
from korrektur.languages.lessons import label

# Neovim shows the backslashes, so marks that cannot make markup or an address are left alone.
_MARKUP = regex.compile(r"[\\`*_~\[\]<>&|$#]|[.:@](?=[\w/])")


def as_markdown(finding: Finding) -> str:
    """The writer's words are escaped, so that they can make no link, image or command."""
    return _describe(finding, lambda text: _MARKUP.sub(r"\\\g<0>", text), "**")


def as_plain_text(finding: Finding) -> str:
    return _describe(finding, str, "")


def _describe(finding: Finding, escape: Callable[[str], str], bold: str) -> str:
    assert finding.context
    _, message, explained_in, lesson, _ = finding.context.explanation
    if finding.severity == "note":
        suggested = ", ".join(escape(it.context.corrected[1].strip()) for it in finding.alternatives if it.context)
        return escape(message) + (f"\n\n{label('suggestions', explained_in)}: {suggested}" if suggested else "")
    before, new, after = finding.context.corrected
    # Markdown cannot embolden a mark that touches a word, or a space.
    word = new.strip()
    lead, _, trail = new.partition(word) if word else (new, "", "")
    marked = f"{lead}{bold}{escape(word)}{bold}{trail}" if word[:1].isalnum() and word[-1:].isalnum() else escape(new)
    paragraphs = [f"{bold}{lesson.title}{bold}", lesson.rule] if lesson else [escape(message)]
    if lesson:
        paragraphs.append(f"{label('example', explained_in)}: {lesson.wrong} → {lesson.right}")
    paragraphs.append(f"{label('corrected', explained_in)}: {escape(before)}{marked}{escape(after)}")
    if not finding.is_fixable:
        paragraphs.append(label("by_hand", explained_in))
    return "\n\n".join(paragraphs)
