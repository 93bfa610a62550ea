# ruff: noqa: E501
import ast
import unicodedata
from functools import partial

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.markup.comments import read_comments
from korrektur.markup.comments.lexers import lex
from korrektur.markup.comments.scripts import parse
from korrektur.markup.comments.tokens import Kind
from korrektur.markup.rewriting import to_source
from korrektur.words.tokens import PICTURE, STAND_IN
from support import prose as reading

SCRIPTS = ["javascript", "typescript", "tsx"]
LEADERS = dict.fromkeys([*SCRIPTS, "rust", "go", "c", "cpp", "java"], "//") | {"python": "#", "lua": "--"}

# A language, a source, and its blocks with | between them and X for a stand-in.
LITERALS = [
    ("python", 'a = "# no"; b = f"{c["#"]} no" + r"\\"# no"  # One', "One"),
    ("python", 'a = """No."""\nf(\n    """No."""\n)\nb = \\\n"""No."""\n"""No.""".strip()\nf"""No."""', ""),
    ("python", '"One."\nclass A:\n  r"""Two."""\n  x = 1\n  """Three."""\n  def f(a="") -> "B": "Four."', "One.|Two.|Three.|Four."),
    ("python", 'if x:\n    "no"\nf(1,\ndef g():\n    """One."""', "One."),
    ("python", 'class A:\n    b: "no"\n    def f(c: int) -> "D":\n        "One."', "One."),
    ("javascript", "a = /[/*]/; b = `// no ${c /* One */}`; d = e / f; // Two\ng = <p>// no</p>", "One|Two"),
    ("typescript", "const a = <T>(b); // One\nlet c: `/* no */`", "One"),
    ("tsx", "const a = <p>it's /* no */ {/* One */}</p>; // Two", "One|Two"),
    ("rust", "fn f<'a>(c: &'a u8) { g('\"', r#\"\" // no\"#, \"\n// no\"); } /* One /* two */ three */", "One /* two */ three"),
    ("go", 'a := `\n// no` + "/* no */" + string(\'"\') // One', "One"),
    ("go", '// int teh;\nimport "C"\nfunc Example() {\n\t// Output:\n\t// he have\n}', ""),
    ("c", '#define ALL "src/*"\nint teh; /* One */\n#define N 1 // Two\n#include <a//b.h>', "One|Two"),
    ("cpp", "auto a = R\"x()\" // no)x\"; int b = 1'000; // One", "One"),
    ("java", 'var a = """\n  // no " \n  """; char b = \'"\'; // One', "One"),
    ("lua", 'a = [=[ ]] -- no ]=] .. "-- no" --[==[ One\ntwo ]==] b = 1 -- Three', "One two|Three"),
]  # fmt: skip
WRAPS = [
    ("c", "/* He\n * has a\n * cat. */\n/*\n   She has\n   two.\n*/", "He has a cat.|She has two."),
    ("c", "a(); // Opens the\n     // door.\nb(); // shuts it\n// waits", "Opens the door.|shuts it|waits"),
    ("c", "/*********\n * A box *\n *********/\n// ---- Title ----", "A box|---- Title"),
    ("python", "# Load the file\n# Start the server\n# on the port.", "Load the file|Start the server on the port."),
    ("lua", "--- Opens the\n-- door.\n--\n-- - one item\n--   goes on\n-- - two", "Opens the door.|one item goes on|two"),
    ("c", "/** Being typed\n * here\nint teh;", "Being typed here"),
    ("python", 'def f():\n    """Being typed\n    teh = 1', "Being typed"),
]  # fmt: skip
MARKUP = [
    ("rust", "/// Gives a [`Vec`] of **all** [the\n/// rows](teh).\n///\n///     teh\n/// # Errors", "Gives a X of all the rows.|Errors"),
    ("rust", '#[cfg_attr(unix, doc = "```")]\n/// let teh;\n/// ```\n/// One.', "One."),
    ("java", "/** Uses {@link A#b(int,\n * int)} and <code>teh</code>.<p>It&rsquo;s <b>new</b>.\n * <pre>\n * teh\n * </pre>\n"
     " * @param <T> the type\n * @throws IOException if it\n *     fails\n * @author Teh Name\n */", "Uses X and X.|It’s new.|the type|if it fails"),
    ("javascript", "/**\n * @param {{a: string}} [opts={}] - The options.\n * @example\n * he have\n * @returns {T} It.\n */", "The options.|It."),
    ("cpp", "/// \\brief Frees \\p ptr now.\n/// @param[in] ptr The block.\n/// @code\n/// he have\n/// @endcode", "Frees X now.|The block."),
    ("c", "/**\n * @len: the size of\n *   @buf in bytes\n */", "the size of X in bytes"),
    ("lua", "---@param n integer|nil The count.\n---@param s the text\n---@return table<string, T> rows # All rows.\n---@class Teh", "The count.|the text|All rows."),
    ("go", "// Sort puts it in order:\n//\n//\tHe have a apple\n//\n// See [io.Reader].\nfunc Sort() {}", "X puts it in order:|See X."),
    ("python", '"""Use :func:`teh` or ``teh``::\n\n    He have a cat\n\n.. note:: It is\n   slow.\n\n.. math::\n\n   teh\n\n'
     ':param int n: The count.\n:rtype: teh\n"""', "Use X or X:|It is slow.|The count."),
    ("python", '"""Go.\n\nArgs:\n    n (int, optional): The\n        count.\n    type: The kind.\n\nReturns:\n    list[int]: Rows.\n"""', "Go.|The count.|The kind.|Rows."),
    ("python", '"""Go.\n\nReturns\n-------\nout : teh\n    The rows.\n\nSee Also\n--------\nteh\n\nExamples\n--------\n>>> f()\nteh\n"""', "Go.|The rows.|Examples"),
]  # fmt: skip
NOT_PROSE = [
    ("python", "#!/bin/teh\n# vim: set ts=4\n# pylint: disable=teh\n# One  # noqa\n# type: ignore  # Two", "One|Two"),
    ("python", "# for teh in rows:\n#     print(teh, 'he have a cat')\n# import teh\n# return teh", ""),
    ("typescript", "// eslint-disable-next-line teh\n// @ts-ignore\n/// <reference path='a' />\n// const teh = 1;", ""),
    ("go", "//go:build teh\n// TODO(teh): Mend it.\n// FIXME use less", "Mend it.|use less"),
    ("c", "// | teh | teh |\n// teh     teh\n// +-----+\n\n// Copyright 2020 Teh\n// Under the MIT License, You may.", ""),
    ("c", "int adr, value, a; // The adr is a value if a is teh, f(x, y) or n >= 2.", "The X is a value if X is teh, X or X."),
    ("c", "void Wait(); // Wait now. We'd call Wait once it's strdup'd.", "Wait now. We'd call X once it's X."),
    ("java", "// int x = teh;\n\n// Close it (if open);\n/** @throws If it fails */", "Close it (if open);|If it fails"),
    ("rust", "/// TODO(teh): Mend it.", "Mend it."),
    ("c", "int i; // Vi bor i et hus på landet.\n\n// Adds i to the sum.", "Vi bor i et hus på landet.|Adds X to the sum."),
]  # fmt: skip


def texts(source, language):
    return [prose.text.replace(STAND_IN, "X") for prose in read_comments(source, language)]


@pytest.mark.parametrize(("language", "source", "expected"), [*LITERALS, *WRAPS, *MARKUP, *NOT_PROSE])
def test_the_prose_of_comments(language, source, expected):
    windows = "\ufeff" + unicodedata.normalize("NFD", source).replace("\n", "\r\n")
    assert "|".join(texts(source, language)) == "|".join(texts(windows, language)) == expected


@pytest.mark.parametrize(("language", "leader"), LEADERS.items())
def test_directives(language, leader):
    lines = "One.|korrektur: off|No.|korrektur: on|korrektur: ignore-next-line|No.||korrektur: language=nb|To."
    for opening in (leader, leader + leader[0]):
        blocks = read_comments("".join(f"{opening} {line}\n" for line in lines.split("|")), language)
        assert [(prose.text, prose.language) for prose in blocks] == [("One.", ""), ("To.", "nb")]


WORDS = st.sampled_from(["the", "cat", "It", "blå", "a\u030a", "😀", " ", " ", " ", ".", ",", "\n", "\n"])
SIGNS = st.sampled_from([*"*/\\\"'`[]=-#{}<>@:!\t\r\0\ud800", "\r\n", "@param ", "```", "&amp;", "<p>", "- ", '"""'])
BODIES = st.lists(WORDS | WORDS | SIGNS, max_size=30).map("".join)


@st.composite
def programs(draw):
    language = draw(st.sampled_from(sorted(LEADERS)))
    blocks = {"python": [('"""', '"""'), ("'", "'")], "lua": [("--[[", "]]")]}.get(
        language, [("/*", "*/"), ("/**", "*/")]
    )
    leader, parts = LEADERS[language], []
    for body in draw(st.lists(BODIES, min_size=1, max_size=3)):
        opening, closing = draw(st.sampled_from([*blocks, (leader, ""), (leader + leader[0], "")]))
        parts += [opening, body if closing else body.replace("\n", f"\n{opening} "), closing, '\nrun("the cat")\n']
    return language, "".join(parts)


def code_of(source, language):
    """Comments count only by their place."""
    tokens = parse(source, language) if language in SCRIPTS else lex(source, language)
    return [source[it.start : it.end] if it.kind in (Kind.CODE, Kind.STRING) else it.kind for it in tokens]


def python_tree(source):
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.dump(tree)


@given(programs())
def test_each_character_maps_back(program):
    language, source = program
    position = 0
    for prose in read_comments(source, language):
        for character, start, end in zip(prose.text, prose.starts, prose.ends, strict=True):
            assert position <= start < end <= len(source)
            written = unicodedata.normalize("NFC", source[start:end])
            assert character in (" ", STAND_IN, PICTURE, written[0], written.removeprefix("\\"))
            position = end


@pytest.mark.filterwarnings("ignore:invalid.*escape")
@settings(max_examples=100)
@given(programs(), st.sampled_from(["", "dog", "isn't", '"', "*/", "u"]))
def test_no_fix_changes_the_code(program, replacement):
    language, source = program
    structure = python_tree if language == "python" else lambda text: code_of(text, language)
    before = structure(source)
    for prose in read_comments(source, language) if before else ():
        for word in regex.finditer(r" ?\p{L}++|[.,]|\b", prose.text):
            edit = (word[0] or replacement) and to_source(Edit(*word.span(), replacement), prose, source)
            assert not edit or structure(apply_edits(source, [edit])) == before


@pytest.mark.parametrize("language", ["python", "rust", "cpp", "lua", "tsx"])
def test_unclosed_openings_are_read(language):
    for piece in ("(", "/* ", "--[[ ", 'f"{', " "):
        read_comments(piece * 2_000, language)
    for piece in ("(", "{@a ", "`a", "a.", "*"):
        read_comments(f"{LEADERS[language]} We {piece * 2_000}", language)


@pytest.mark.parametrize("language", SCRIPTS)
def test_comments_are_found_where_the_parser_gives_up(language):
    source = f"// One\n{'/[' * 20_000}\na = /[/*]/; b = `// no`; /* Two */"
    assert [block.text for block in read_comments(source, language)] == ["One", "Two"]


@pytest.mark.parametrize(
    ("docstring", "expected"),
    [
        (r'"""Open it.\nThen\twait for\nthe bell.\n"""', ["Open it.", "Then wait for the bell."]),
        (r"'It\'s bl\u00e5 or \"caf\xe9 noir\".'", ['It\'s blå or "café noir".']),
        (r'"""Lines end with \n in C:\new, or $a\times b$."""', ["Lines end with X in X, or X."]),
        (r'r"""Split at one\ntwo here."""', ["Split at X here."]),
    ],
)
def test_escapes_in_docstrings(docstring, expected):
    assert reading.texts(partial(read_comments, language="python"), docstring) == expected


@pytest.mark.parametrize(
    ("docstring", "old", "new", "expected"),
    [
        ("'It dont go.'", "dont", "don't", r"'It don\'t go.'"),
        (r"'It\'s lid.'", "It's", "Its", "'Its lid.'"),
        (r'"We go\nteh way."', "teh", "the", r'"We go\nthe way."'),
        ("r'It dont go.'", "dont", "don't", None),
    ],
)
def test_a_fix_keeps_a_docstring_valid(docstring, old, new, expected):
    assert reading.fixed(partial(read_comments, language="python"), docstring, old, new) == expected
