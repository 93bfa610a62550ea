"""What other parsers make of a document, apart from its words."""

import ast
import io
import json
import re

import html5lib
import pygments.lexers
import typst
from docutils import nodes
from docutils.core import publish_doctree
from markdown_it import MarkdownIt
from pygments.token import Comment, String
from pylatexenc import latexwalker

from support import parsers

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def plain(source):
    return re.findall(r"`[^`]*`|^[ >]*[-*#] ", source, re.MULTILINE)


def commit(source):
    return re.findall(r"`[^`]*`|^ *- |^(?:#|Signed-off-by:|    \$).*", source, re.MULTILINE)


def markdown(source):
    found = []
    for token in (child for parent in _MARKDOWN.parse(source) for child in (parent, *(parent.children or ()))):
        if token.type.startswith("html"):
            found.append(re.findall("<[^<>]*>", token.content))
        elif token.type not in ("text", "softbreak"):
            found.append((token.type, token.tag, token.attrs, token.type in ("code_inline", "fence") and token.content))
    return found


def notebook(source):
    cells = json.loads(source)["cells"]
    return [cell | {"source": (len(cell["source"]), markdown("".join(cell["source"])))} for cell in cells]


def html(source):
    tree = html5lib.parse(source, namespaceHTMLElements=False)
    return [
        (element.tag, element.attrib, len(element), element.tag in ("code", "pre", "script") and element.text)
        for element in tree.iter()
    ]


def rst(source):
    tree = publish_doctree(source, settings_overrides={"warning_stream": io.StringIO(), "_disable_config": True})
    return [
        (node.tagname, node.get("refuri"), isinstance(node, nodes.literal | nodes.literal_block) and node.astext())
        for node in tree.findall(nodes.Element)
    ]


def asciidoc(source):
    return parsers.asciidoc(source).structure


def org(source):
    return parsers.org(source).structure


def latex(source):
    def shape(node):
        children = [*getattr(getattr(node, "nodeargd", None), "argnlist", ()), *getattr(node, "nodelist", ())]
        name = getattr(node, "macroname", None) or getattr(node, "environmentname", None) or type(node).__name__
        return node.latex_verbatim() if isinstance(node, latexwalker.LatexMathNode) else (name, shapes(children))

    def shapes(children):
        words = latexwalker.LatexCharsNode | latexwalker.LatexSpecialsNode | None
        return [shape(child) for child in children if not isinstance(child, words)]

    return shapes(latexwalker.LatexWalker(source).get_latex_nodes()[0])


def sweave(source):
    code = re.compile(r"(?ms)^<<.*?^@|\\Sexpr\{.*?\}")
    return code.findall(source), latex(code.sub("c", source))


def typst_markup(source):
    query = b'#metadata(eval(sys.inputs.source, mode: "markup")) <all>'
    content = typst.query(query, "<all>", field="value", ignore_system_fonts=True, sys_inputs={"source": source})
    kinds = []
    json.loads(content, object_hook=lambda element: kinds.append(element.get("func")))
    return [kind for kind in kinds if kind not in ("text", "space", "sequence", "symbol", "smartquote")]


def python(source):
    return [(type(node), getattr(node, "id", None)) for node in ast.walk(ast.parse(source))]


def code(language):
    lexer = pygments.lexers.get_lexer_by_name(language)
    return lambda source: [
        text
        for kind, text in lexer.get_tokens(source)
        if kind not in Comment and kind not in String.Doc and text.strip()
    ]
