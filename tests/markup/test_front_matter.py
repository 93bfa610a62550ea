"""The prose in front matter, and that its fixes leave the data valid."""

import tomllib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.markup.html import read_html
from korrektur.markup.markdown import read_markdown
from korrektur.markup.rewriting import to_source
from support.prose import fixed, texts


def page(data):
    fence = "+++" if " = " in data else "---"
    return f"{fence}\n{data}\n{fence}\n"


@pytest.mark.parametrize("read", [read_markdown, read_html])
@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("title: One two # c\nslug: teh\ndescription: Three\n  four", ["One two", "Three four"]),
        ("Title: 'It''s here'\nimage:\n  title: teh", ["It's here"]),
        ('title: "A \\"bl\\u00e5\\"\\tb\\\n  oat"', ['A "blå" boat']),
        ("description: >- # c\n  One\n  two.\n\n  Three\ntags: [a]", ["One two.", "Three"]),
        ("title: Use `teh` for **all** {{ x }} $a b$", ["Use X for all X X"]),
        ("title: 2020-01-01\nsubtitle: [a, b]\ndescription: &a b c\nsummary: a: b\nabstract: no", []),
        ("# korrektur: ignore-next-line\ntitle: One\ndescription: Two", ["Two"]),
        ("title = \"A \\\"b\\\"\"\ndescription = '''\nC\nd'''\n[menu]\ntitle = 'teh'", ['A "b"', "C d"]),
    ],
)
def test_prose(read, data, expected):
    assert texts(read, page(data)) == texts(read, "\ufeff" + page(data).replace("\n", "\r\n")) == expected


@pytest.mark.parametrize(
    ("data", "old", "new", "expected"),
    [
        ("title: It dont go", "dont", "don't", "title: It don't go"),
        ("title: 'It dont go'", "dont", "don't", "title: 'It don''t go'"),
        ('title: "Say go"', "go", '"go"', 'title: "Say \\"go\\""'),
        ("title: Note it goes", "Note", "Note:", None),
        ("title: noo", "noo", "no", None),
        ("title = 'It dont go'", "dont", "don't", None),
        ('title = "It dont go"', "dont", "don't", 'title = "It don\'t go"'),
    ],
)
def test_fixes(data, old, new, expected):
    assert fixed(read_markdown, page(data), old, new) == (expected and page(expected))


@given(st.data())
def test_the_parser_reads_the_fixed_text(data):
    forms = ["title: T", "title: 'T'", 'title: "T"', "title: |\n  T", "title = 'T'", 'title = "T"', 'title = """T"""']
    form = data.draw(st.sampled_from(forms))
    source = page(form.replace("T", "so we\n  go" if ":" in form else "so we go"))
    (block,) = read_markdown(source)
    start = data.draw(st.integers(0, len(block.text) - 1))
    edit = Edit(start, start + data.draw(st.integers(0, 1)), data.draw(st.text("a '\":-?,%!", min_size=1, max_size=2)))
    if fix := to_source(edit, block, source):
        loaded = (yaml.safe_load if ":" in form else tomllib.loads)(apply_edits(source, [fix])[4:-4])
        assert loaded["title"].split() == apply_edits(block.text, [edit]).split()
