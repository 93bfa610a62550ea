"""Walks the blocks and inline elements of a Markdown document."""

from dataclasses import replace
from functools import partial

import regex

from korrektur.edits import Edit
from korrektur.markup.anchors import HeadingLinks, Linked
from korrektur.markup.front_matter import read_front_matter
from korrektur.markup.html import elements
from korrektur.markup.html.entities import EntitySpelling, add_entity
from korrektur.markup.markdown.events import Event, keeps_structure, parse
from korrektur.markup.markdown.lines import ADMONITION, as_commonmark, with_line_feeds
from korrektur.markup.markdown.tags import attributes_in
from korrektur.markup.markdown.text import TextReader
from korrektur.markup.prose import Dialect, Prose, ProseBuilder

_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_FRAGMENTS = {"Heading", "Item", "TableCell", "DefinitionListTitle", "DefinitionListDefinition"}
_DISPLAYS = {"CodeBlock", "List", "Table", "BlockQuote"}
_STAND_INS = {"Code", "InlineMath", "DisplayMath"}
# In the other kinds of link, the text is also the address or the key to it.
_LINKS_WITH_FREE_TEXT = ("Inline", "Reference")
_RESERVED = "\\`*_~[]<>{}|$&#^@"
_EXTENSION_OPENER = regex.compile(r"^[ \t>]*+(?::::|!!!|\?\?\?)|<[a-zA-Z/!?%]|\]\{|(?<!\w):[\w+-]++:", regex.MULTILINE)
_PRICES = regex.compile(r"\d[\d.,]*+ \p{L}{2,} \p{L}|\d[\d.,]*+[,.] \p{L}{2,}")
# GitHub's wikis put the page's name or an address after the bar, where the others have the text.
_ALIAS = regex.compile(r"\[\[[^|\n]++\|(?![^\s\]]*?[\p{L}\d][-/#:._]++[\p{L}\d][^\s\]]*+\]\])[^|\[\]]++\]\]")
_ALERT = regex.compile(r">[ \t]*+\[!\w")
_CAPTION = regex.compile(r"!\[[^\s\]]++\s")
_DIV_FENCE = regex.compile(r":{3,}+[ \t]*+(?P<attributes>[^\r\n]*+)")
_IMPORT = regex.compile(r"""import\s(?:[^'"\n]{0,200}\sfrom\s)?["']|import\s\{|export\s(?:const|default|function)\b""")
_MDX_MODULE = regex.compile(r"(?:import|export)\s")
_BRACE_OR_BLANK_LINE = regex.compile(r"\{|\n[ \t\r]*+\n|\Z")
LINK_TO_HEADING = regex.compile(
    r"""(?: \]\( | \]:[\ \t]*+ | href=["'] ) <?+ [^\s\#()<>"']{0,300}+ \# (?P<name> [^\s()<>"']{1,300}+ )
    | \[\[ [^\[\]\#|\n]{0,300}+ \# (?P<name> [^\[\]|\n]{1,300}+ )""",
    regex.VERBOSE,
)
_NOT_SHOWN = regex.compile(r"\]\([^()]*+\)|\]\[[^\[\]]*+\]|</?[a-z][^<>`]*+>(?!`)|&\w++;")


def read_markdown(source: str, linked: Linked = tuple) -> list[Prose]:
    return MarkdownReader(source, HeadingLinks(source, LINK_TO_HEADING, linked), is_mdx=False).read()


class MarkdownReader:
    def __init__(self, source: str, links: HeadingLinks, *, is_mdx: bool) -> None:
        self._links = links
        self._dialect = dialect = Dialect(EntitySpelling(source), _RESERVED, _EXTENSION_OPENER, keeps_structure)
        self._source = source = with_line_feeds(source)
        self._builder = ProseBuilder(source, dialect)
        self._text = TextReader(source, self._builder, has_expressions=is_mdx)
        self._text.position = read_front_matter(source, self._builder)
        self._commonmark = as_commonmark(source, self._text.position, has_indented_code=not is_mdx)
        self._module = _MDX_MODULE if is_mdx else _IMPORT
        self._within_fragment = [False]  # for each open block
        self._within_quotation = [False]  # likewise
        self._outer_languages: list[str] = []  # for each open div

    def read(self) -> list[Prose]:
        line_break = None
        for event in parse(self._commonmark):
            if line_break:
                self._add_line_break(line_break, event)
                line_break = None
            position = event.end if event.kind == "End" else event.start
            self._text.close_scopes(position)
            if event.tag and event.tag not in _INLINE:
                self._cross_block_edge(event, position)
            elif event.kind == "InlineHtml":
                self._text.add_inline_html(event.start, event.end)
            elif event.kind == "Html" or event.is_literal:
                self._text.add(event.start, event.end, is_html=event.kind == "Html")
            elif event.start < self._text.position:
                continue
            elif event.kind.endswith("Break"):
                line_break = event
            else:
                self._add_inline(event)
        self._text.end_block()
        return sorted(self._builder.blocks, key=lambda block: block.starts[0])

    def _cross_block_edge(self, event: Event, position: int) -> None:
        is_read = position >= self._text.position
        if is_read:
            self._text.end_block()
        if event.tag == "Heading":
            in_heading = replace(self._dialect, allows=partial(self._allows_in_heading, event))
            self._builder.dialect = self._dialect if event.kind == "End" else in_heading
        if event.kind == "End":
            self._within_fragment.pop()
            self._within_quotation.pop()
            if is_read and event.tag in _DISPLAYS:
                self._builder.resume_sentence()
        else:
            self._within_fragment.append(self._within_fragment[-1] or event.tag in _FRAGMENTS)
            is_quotation = event.tag == "BlockQuote" and not _ALERT.match(self._source, event.start)
            self._within_quotation.append(self._within_quotation[-1] or is_quotation)
            if event.tag == "CodeBlock":
                self._text.position = max(self._text.position, event.end)
            elif is_read:
                self._begin_block(event)
        self._text.is_fragment = self._within_fragment[-1]
        self._builder.is_block_quote = self._within_quotation[-1]

    def _allows_in_heading(self, heading: Event, edit: Edit, source: str) -> bool:
        words = _NOT_SHOWN.sub("", self._source[heading.start : heading.end])
        return not self._links.lead_to(words) and keeps_structure(edit, source)

    def _begin_block(self, event: Event) -> None:
        start = event.start
        if event.tag == "Paragraph" and self._module.match(self._source, start):
            self._skip_module(start)
        elif event.tag == "Paragraph" and self._source.startswith(": ", start):  # a table's caption
            self._text.position = start + 1
        elif event.tag == "Heading" and self._source[start] != self._commonmark[start]:
            if self._commonmark.endswith(ADMONITION, 0, start + 1) and len(self._within_fragment) > 2:
                self._within_fragment[-2] = self._within_fragment[-3]
            elif fence := _DIV_FENCE.match(self._source, start):
                self._cross_div_fence(fence["attributes"])

    def _cross_div_fence(self, attributes: str) -> None:
        if attributes:
            self._outer_languages.append(self._builder.language)
            if (language := elements.language_of(attributes_in(attributes))) is not None:
                self._builder.declare_language(language)
        elif self._outer_languages:
            self._builder.declare_language(self._outer_languages.pop())

    def _skip_module(self, position: int) -> None:
        """JavaScript goes on to the first blank line outside braces."""
        while (found := _BRACE_OR_BLANK_LINE.search(self._source, position)) and found[0] == "{":
            position = self._text.tags.brace_ends.get(found.start(), found.end())
        self._text.position = found.start() if found else position

    def _add_line_break(self, line_break: Event, following: Event) -> None:
        # The next line's indent and quote marks belong to the break, but not the backslash of an escape.
        end = line_break.end if following.kind == "End" else following.start
        end = max(line_break.end, end - (self._source[end - 1] == "\\"))
        if line_break.kind == "SoftBreak":
            self._builder.add_line_break(line_break.start, end)
        else:
            is_fragment = self._text.is_fragment
            elements.add_hard_break(self._builder, self._source, line_break.start, end, is_fragment=is_fragment)
        self._text.position = end

    def _add_inline(self, event: Event) -> None:
        builder, start, end = self._builder, event.start, event.end
        if event.kind == "Text":
            add_entity(builder, event.detail, start, end)
        elif event.kind == "InlineMath" and _PRICES.match(event.detail) and "\n" not in event.detail:
            builder.add_text(start, end)
        elif event.kind in _STAND_INS:
            builder.add_stand_in(start, end)
        elif event.kind == "Rule":
            self._text.end_block()
        elif event.kind == "Start" and event.tag in ("Link", "Image"):
            self._begin_link(event)
            return
        else:
            return
        self._text.position = end

    def _begin_link(self, event: Event) -> None:
        has_free_text = event.detail["link_type"] in _LINKS_WITH_FREE_TEXT
        if event.tag == "Link" and (has_free_text or _ALIAS.fullmatch(self._source, event.start, event.end)):
            return
        self._builder.add_stand_in(event.start, event.end)
        if has_free_text and _CAPTION.match(self._source, event.start):
            self._text.begin_aside(event.end, event.end)
        else:
            self._text.position = event.end
