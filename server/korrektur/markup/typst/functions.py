"""What Typst's own functions do with the content that they are given."""

from enum import Enum, auto


class Effect(Enum):
    INLINE = auto()  # it is part of the sentence
    NOTE = auto()  # it is printed elsewhere
    BLOCK = auto()  # it is set apart, and may be a fragment
    PARAGRAPHS = auto()
    FLOAT = auto()  # it is set apart, and the sentence may go on after it
    OPAQUE = auto()  # it is no prose
    CITATION = auto()
    SPACE = auto()
    LINE_BREAK = auto()
    SILENT = auto()
    UNKNOWN = auto()  # the call is a stand-in, and its content is checked apart


_NAMES = {
    Effect.INLINE: "text emph strong underline overline strike highlight smallcaps upper lower link box quote",
    Effect.NOTE: "footnote",
    Effect.BLOCK: "heading title table grid list enum terms stack align outline bibliography parbreak line divider",
    Effect.PARAGRAPHS: "block par pad rect columns page",
    Effect.FLOAT: "figure place",
    Effect.OPAQUE: "raw ref image sub super math lorem numbering eval",
    Effect.CITATION: "cite",
    Effect.SPACE: "h",
    Effect.LINE_BREAK: "linebreak v pagebreak colbreak",
    Effect.SILENT: "label metadata hide index todo",
}
_EFFECTS = {name: effect for effect, names in _NAMES.items() for name in names.split()}


def effect_of(name: str) -> Effect:
    """`table.cell` is like `table`."""
    return _EFFECTS.get(name.removeprefix("std.").partition(".")[0], Effect.UNKNOWN)
