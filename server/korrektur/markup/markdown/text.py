"""Reads what the CommonMark parser takes for text: HTML, JSX, template tags, and the syntax of Pandoc and MkDocs."""

from typing import NamedTuple

import regex

from korrektur.markup.html import elements
from korrektur.markup.html.attributes import add_attributes
from korrektur.markup.html.elements import BLOCKS, CONTROLS, DISPLAYS, FRAGMENTS, KNOWN, SILENT, VOID
from korrektur.markup.html.templates import TEMPLATE_TAG, add_template_tag, add_unknown
from korrektur.markup.markdown.extensions import EXTENSION, OPENER
from korrektur.markup.markdown.tags import Tag, TagFinder, attributes_in
from korrektur.markup.prose import ProseBuilder

_JS_COMMENT = regex.compile(r"\{\s*+/\*(?P<text>(?:(?!\*/|/\*).)*+)\*/\s*+\}", regex.DOTALL)
_JS_SPACE = regex.compile(r"""\{\s*+(["']) \1\s*+\}""")
_SHORT_BRACES = regex.compile(r"\{[^{}`\n]*+\}")
_HTML_COMMENT = regex.compile(r"<!--(?P<text>.*?)(?:-->|\Z)", regex.DOTALL)
_DECLARATION = regex.compile(r"<[!?][^<>]*+>|<!--")
_PUNCTUATION = regex.compile(r"[!-/:-@\[-`{-~]")
_BLANK_LINE = regex.compile(r"\n[ \t\r]*+\n")
_TAG_ON_NEXT_LINE = regex.compile(r"[ \t\r]*+\n\s*+<")
_CODE_COMPONENT = regex.compile(r"Code(?:Block)?|InlineCode|Kbd|Math|TeX|Mermaid")
_LONGEST_INLINE_CODE = 2000


class _Scope(NamedTuple):
    """A stretch that ends at a known place, where its closer is passed over."""

    end: int
    resume: int
    language: str | None = None  # to go back to
    is_aside: bool = False


class TextReader:
    """A construct may reach past the text that it begins in. What the parser finds before `position` is part of it."""

    def __init__(self, source: str, builder: ProseBuilder, *, has_expressions: bool) -> None:
        self._source = source
        self._builder = builder
        self._has_expressions = has_expressions
        self._last_comment_end = source.rfind("-->")
        self._scopes: list[_Scope] = []
        self._asides = 0
        self.tags = TagFinder(source)
        self.position = 0
        self.is_fragment = False

    def add(self, start: int, end: int, *, is_html: bool = False) -> None:
        if self.position < start and self._source[start - 1] == "\\" and _PUNCTUATION.match(self._source, start):
            start -= 1  # the parser leaves out the backslash of an escape
        self.position = max(self.position, start)
        while self.position < end:
            self.close_scopes(self.position)
            limit = min(end, self._scopes[-1].end) if self._scopes else end
            if self.position >= limit:
                continue
            sign = OPENER.search(self._source, self.position, limit)
            start = sign.start() if sign else limit
            self._builder.add_text(self.position, start)
            self.position = start
            if sign:
                self.position = self._add_construct(start, is_html) or self._add_sign(start)

    def add_inline_html(self, start: int, end: int) -> None:
        """Only the parser can tell the end of a tag from the quote mark of a line that the tag runs on to."""
        if self.position <= start:
            self.position = max(end, self._add_construct(start, is_html=False) or end)
        else:
            self.add(start, end)

    def begin_aside(self, end: int, resume: int) -> None:
        self._builder.begin_aside()
        self._asides += 1
        self._scopes.append(_Scope(end, resume, is_aside=True))

    def close_scopes(self, position: int) -> None:
        while self._scopes and self._scopes[-1].end <= position:
            self.position = max(self.position, self._scopes[-1].resume)
            self._close_scope()

    def end_block(self, *, is_fragment: bool = False) -> None:
        while self._asides:
            self._close_scope()
        self._builder.end_block(is_fragment=is_fragment or self.is_fragment)

    def _close_scope(self) -> None:
        scope = self._scopes.pop()
        if scope.is_aside:
            self._asides -= 1
            self._builder.end_aside(is_fragment=True)
        elif scope.language is not None:
            self._builder.declare_language(scope.language)

    def _open_scope(self, language: str | None, end: int, resume: int) -> None:
        self._scopes.append(_Scope(end, resume, None if language is None else self._builder.language))
        if language is not None:
            self._builder.declare_language(language)

    def _add_sign(self, start: int) -> int:
        """An escaped sign is one character with its backslash, so that no fix can part them."""
        is_escape = self._source[start] == "\\" and _PUNCTUATION.match(self._source, start + 1)
        last = start + bool(is_escape)
        self._builder.add_substitute(self._source[last], start, last + 1)
        return last + 1

    def _add_construct(self, start: int, is_html: bool) -> int | None:
        """Returns where to go on, if one begins here."""
        sign = self._source[start]
        if sign in "<{" and (template := TEMPLATE_TAG.match(self._source, start)) and not self._is_attributes(template):
            add_template_tag(self._builder, template)
            return template.end()
        if sign == "<":
            return self._add_html(start, is_html)
        if sign == "{" and (comment := _JS_COMMENT.match(self._source, start)):
            self._builder.add_comment(*comment.span(), comment["text"])
            return comment.end()
        if match := EXTENSION.match(self._source, start):
            return self._add_extension(match)
        return self._add_expression(start) if sign == "{" else None

    def _is_attributes(self, template: "regex.Match[str]") -> bool:
        return template[0].startswith("{#") and "}" in template["comment"]

    def _add_extension(self, match: "regex.Match[str]") -> int:
        start, end = match.span()
        if match["note"]:
            self.begin_aside(end - 1, end)
            return match.end("note")
        if match["span"]:
            attributes = attributes_in(match["closer"])
            if not elements.is_opaque("span", attributes) and elements.is_translated("span", attributes) is not False:
                self._open_scope(elements.language_of(attributes), *match.span("closer"))
                return match.end("span")
        if match["comment"] is not None:
            self._builder.add_comment(start, end, match["comment"])
        elif not match["silent"]:
            while match["macro"] and self._source.startswith("{", end) and end in self.tags.brace_ends:
                end = self.tags.brace_ends[end]
            self._builder.add_stand_in(start, end)
        return end

    def _add_expression(self, start: int) -> int | None:
        """Outside MDX, braces on one line hold a type or a placeholder."""
        end = self.tags.brace_ends.get(start)
        if not end or not (self._has_expressions or _SHORT_BRACES.match(self._source, start)):
            return None
        add = self._builder.add_space if _JS_SPACE.match(self._source, start) else self._builder.add_stand_in
        add(start, end)
        return end

    def _add_html(self, start: int, is_html: bool) -> int | None:
        if (is_html or start < self._last_comment_end) and (comment := _HTML_COMMENT.match(self._source, start)):
            self._builder.add_comment(*comment.span(), comment["text"])
            return comment.end()
        if tag := self.tags.tag_at(start):
            return self._add_tag(tag, start)
        if declaration := _DECLARATION.match(self._source, start):
            add_unknown(self._builder, self._source, *declaration.span())
            return declaration.end()
        return None

    def _add_tag(self, tag: Tag, start: int) -> int:
        builder = self._builder
        is_component = self._has_expressions and not tag.name.islower()
        name = "" if is_component else tag.name.lower()
        if name == "br":
            elements.add_hard_break(builder, self._source, start, tag.end, is_fragment=self.is_fragment)
        elif name in BLOCKS or (name not in KNOWN and self._stands_apart(tag, start)):
            self.end_block(is_fragment=name in FRAGMENTS or name in CONTROLS or name not in KNOWN)
            if tag.is_end and name in DISPLAYS:
                builder.resume_sentence()
        return tag.end if tag.is_end else self._add_element(tag, name, start)

    def _stands_apart(self, tag: Tag, start: int) -> bool:
        """A component is a block if it opens a line between sentences, or if lines set its end tag apart."""
        opens_line = self._source[max(0, start - 80) : start].rstrip(" \t")[-1:] in ("", "\n")
        if tag.is_end:
            return opens_line or bool(_TAG_ON_NEXT_LINE.match(self._source, tag.end))
        return opens_line and start in self.tags.end_tags and not self._builder.is_within_sentence

    def _add_element(self, tag: Tag, name: str, start: int) -> int:
        attributes = attributes_in(self._source[start : tag.end])
        add_attributes(self._builder, self._source, start, tag.end, name, attributes)
        end_tag = None if tag.is_empty or name in VOID else self.tags.end_tags.get(start)
        is_opaque = elements.is_opaque(name, attributes) or elements.is_translated(name, attributes) is False
        if is_opaque or _CODE_COMPONENT.fullmatch(tag.name):
            if end_tag and (name in BLOCKS or name in SILENT or name not in KNOWN or self._is_near(start, end_tag.end)):
                elements.add_opaque(self._builder, name, attributes, start, max(tag.end, end_tag.end))
                if name in BLOCKS:
                    self._builder.resume_sentence()
                return max(tag.end, end_tag.end)
            self._builder.add_stand_in(start, tag.end)
        elif end_tag:
            if (language := elements.language_of(attributes)) is not None:
                self._open_scope(language, end_tag.start, end_tag.start)
        elif name not in KNOWN:  # a component, or a placeholder such as <name>
            add_unknown(self._builder, self._source, start, tag.end)
        return tag.end

    def _is_near(self, start: int, end: int) -> bool:
        """The end tag of inline code is in the same paragraph. That of a picture or a formula may be anywhere."""
        if self._source.startswith(("<svg", "<math", "<textarea"), start):
            return True
        return end - start < _LONGEST_INLINE_CODE and not _BLANK_LINE.search(self._source, start, end)
