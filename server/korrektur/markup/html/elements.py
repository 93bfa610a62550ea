"""What HTML's elements mean for prose, in a page or within Markdown."""

from collections.abc import Mapping

import regex

from korrektur.markup.prose import ProseBuilder

Attributes = Mapping[str, str | None]


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID = _names("area base basefont br col embed frame hr img input link meta param source track wbr")
FRAGMENTS = _names("h1 h2 h3 h4 h5 h6 title li dt dd td th caption figcaption summary legend address nav")
CONTROLS = _names("button label option optgroup")
LISTINGS = _names("pre listing xmp plaintext")
DISPLAYS = LISTINGS | _names("ul ol dl table blockquote figure")
"""Blocks that a sentence may run through."""
BLOCKS = (
    FRAGMENTS
    | CONTROLS
    | DISPLAYS
    | _names("html head body p div section article aside header footer main hgroup hr center details dialog dir menu")
    | _names("form fieldset thead tbody tfoot tr colgroup noscript noframes frameset template search")
)
SILENT = _names("script style rt rp datalist")
"""Their content is neither prose nor a word in the sentence."""
_CODE = LISTINGS | _names("code kbd samp var tt svg math sub sup textarea select iframe object canvas video audio")
_PICTURES = _names("img input embed")
_INLINE = _names("a abbr acronym b bdi bdo big cite data del dfn em font i ins mark nobr picture q ruby s small span")
KNOWN = VOID | BLOCKS | SILENT | _CODE | _INLINE | _names("strike strong time u")

# What Sphinx, DocBook, Pandoc and MathJax call code, and the icons of web fonts.
_CODE_CLASS = regex.compile(
    r"""
    (?<!\S) (?: code | codeblock | sourceCode | literal | command | replaceable | filename | programlisting | monospaced
      | fragment(?=$) | math | katex | MathJax | arithmatex | mermaid | sig | citation | material-(?:icons|symbols)\S* )
    (?!\S)
    """,
    regex.VERBOSE,
)
_MARKER_CLASS = regex.compile(
    r"(?<!\S)(?:headerlink|permalink|anchor-link|footnote-?(?:back)?ref(?:erence)?|footnote-back)(?!\S)"
)
_BEFORE_NOTE_MARK = regex.compile(r"(?:[.,;:?!\"”’»]|\p{L}{4}) ?\Z")
_LOWERCASE_NEXT = regex.compile(r"(?:[\s>*_\[]|<(?!br)[^<>]{1,200}+>){0,80}+(?:\p{Ll}|&[ao](?:ring|slash|elig);)")


def is_opaque(name: str, attributes: Attributes) -> bool:
    """Whether the content is code, math or some other thing that is not prose."""
    if name in _CODE or name in SILENT or name in _PICTURES:
        return True
    classes = attributes.get("class")
    return bool(classes and name not in ("html", "body") and (_CODE_CLASS.search(classes) or _is_marker(attributes)))


def is_translated(name: str, attributes: Attributes) -> bool | None:
    """None if the element does not say. On the whole page, "no" is only meant to keep browsers from offering it."""
    if name in ("html", "body") or not attributes:
        return None
    if "notranslate" in (attributes.get("class") or "").split():
        return False
    return (attributes["translate"] or "").lower() != "no" if "translate" in attributes else None


def language_of(attributes: Attributes) -> str | None:
    tag = attributes.get("lang", attributes.get("xml:lang"))
    return "" if tag and not regex.fullmatch(r"\s*[A-Za-z]{2,3}(?:[-_]\w+)*\s*", tag) else tag


def add_opaque(builder: ProseBuilder, name: str, attributes: Attributes, start: int, end: int) -> None:
    """A note's mark leaves no stand-in, which would hide the word or the full stop before it."""
    is_note_mark = name == "sup" and _BEFORE_NOTE_MARK.search(builder.tail)
    if not (name in BLOCKS or name in SILENT or is_note_mark or _is_marker(attributes)):
        builder.add_stand_in(start, end)


def add_hard_break(builder: ProseBuilder, source: str, start: int, end: int, *, is_fragment: bool) -> None:
    """It parts the lines of an address or a greeting, but a sentence may go on after it."""
    if _LOWERCASE_NEXT.match(source, end):
        builder.add_line_break(start, end)
    else:
        builder.end_block(is_fragment=is_fragment)


def _is_marker(attributes: Attributes) -> bool:
    return bool(_MARKER_CLASS.search(attributes.get("class") or ""))
