import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.errors import KorrekturError
from korrektur.files import MOST_CHARACTERS
from korrektur.markup.formats import choose_reader
from korrektur.markup.markdown import read_markdown
from korrektur.markup.rewriting import to_source
from support import parsers
from support.documents import FORMATS, broken_documents, documents, notebook
from support.prose import fixed, texts

read = choose_reader("a.ipynb")


def code(source, output=""):
    outputs = [{"output_type": "display_data", "metadata": {}, "data": {"text/markdown": output}}]
    return {"cell_type": "code", "execution_count": 1, "outputs": outputs, "source": source}


def test_only_markdown_cells_are_read():
    picture = {"attachments": {"a.png": {"image/png": "iVBO"}}, "source": "See ![](attachment:a.png) here."}
    decoy = {"metadata": {"cell_type": "raw", "source": "No."}, "source": ["One ", "word", "y line."]}
    source = notebook(
        "# Pets\n\nTwo\ncats.", code("# No.", "No."), {"cell_type": "raw", "source": "No."}, picture, decoy, ""
    )
    assert texts(read, source) == ["Pets", "Two cats.", "See X here.", "One wordy line."]


def test_markup_and_ignore_comments_end_with_their_cell():
    source = notebook("```\nNo.", "One <!-- korrektur: off --> no", "Two.")
    first, second = read(source)
    assert (first.text, second.text, second.ignored) == ("One no", "Two.", ())
    assert [first.is_ignored(at, at + 1) for at in (source.index("One"), source.index('no"'))] == [False, True]


@pytest.mark.parametrize("kind", ["raw", "markdown"])
def test_the_first_cell_declares_the_language_of_all(kind):
    source = notebook({"cell_type": kind, "source": "---\nlang: en-GB\n---\n"}, "One.", "<p lang=nb>En.</p>")
    assert [(block.language, block.region) for block in read(source)] == [("en", "GB"), ("nb", "")]


def test_version_3():
    cells = [{"cell_type": "heading", "source": ["pets"]}, {"cell_type": "code", "input": ["no"]}]
    source = json.dumps({"worksheets": [{"cells": [*cells, {"cell_type": "markdown", "source": ["Cats."]}]}]})
    assert [(block.text, block.is_fragment) for block in read(source)] == [("pets", True), ("Cats.", False)]


@pytest.mark.parametrize(
    ("written", "old", "new", "expected"),
    [
        (r'["She have\n",  "cats."]', "have cats", "has dogs", r'["She has\n",  "dogs."]'),
        (r'["cats\n", "two"]', "cats two", "two cats", r'["two\n", "cats"]'),
        (r'["We\n", "go"]', "go", "all go", r'["We\n", "all go"]'),
        (r'["rec", "", "ieve"]', "ie", "ei", r'["rec", "", "eive"]'),
        (r'"\ud83d\uDE00 bl\u00E5t \/"', "blåt", "blått", r'"\ud83d\uDE00 bl\u00E5tt \/"'),
        (r'"p\u00e5 og se"', "og", "å", r'"p\u00e5 \u00e5 se"'),
        (r'"\\u00e5 \u003c og se"', "og", "å", r'"\\u00e5 \u003c å se"'),
        (r'"pa\u030a og se"', "og", "å", r'"pa\u030a a\u030a se"'),
        (r'"\ud800 say \"yes"', "yes", 'yes"', r'"\ud800 say \"yes\""'),
        (r'["a *big*\n", "cat"]', "big cat", "bigcat", None),
    ],
)
def test_a_fix_changes_only_its_own_bytes(written, old, new, expected):
    around = '\ufeff{"cells" :[ {"source":%s,\r\n"cell_type":"markdown"} ], "n": 1.50}'
    assert fixed(read, around % written, old, new) == (expected and around % expected)


@settings(max_examples=60)
@given(st.data())
def test_a_cell_is_read_and_fixed_as_its_markdown_is(data):
    text = data.draw(documents(FORMATS["markdown"]) | broken_documents(FORMATS["markdown"]))
    cell = data.draw(st.sampled_from([text, {"source": text}, {"source": list(text)}]))
    source = notebook(cell, ensure_ascii=data.draw(st.booleans()))
    for block, alone in zip(read(source), read_markdown(text), strict=True):
        assert block.text == alone.text
        start = data.draw(st.integers(0, len(block.text) - 1))
        end = data.draw(st.integers(start, min(start + 8, len(block.text))))
        edit = Edit(start, end, data.draw(st.sampled_from(["a", "blå båt", '"'])))
        fix, expected = to_source(edit, block, source), to_source(edit, alone, text)
        result = fix and "".join(json.loads(apply_edits(source, [fix]))["cells"][0]["source"])
        assert result == (expected and apply_edits(text, [expected]))


def test_the_limit_on_length_is_for_cells_and_not_for_outputs():
    assert texts(read, notebook(code("", "A" * MOST_CHARACTERS), "Cats.")) == ["Cats."]
    with pytest.raises(KorrekturError, match="limit of 10,000,000"):
        read(notebook(code("A" * MOST_CHARACTERS), "Cats."))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('{\n "cells": [\n<<<<<<< HEAD', "line 3, column 1 is not valid JSON: expecting value"),
        ('{"cells": "a', "line 1, column 11 is not valid JSON: unterminated string"),
        ('{"cells": []} {}', "line 1, column 15 is not valid JSON: extra data"),
        ("[" * 100_000, "the JSON is nested too deeply"),
        ('{"a": 1}', "not a Jupyter notebook, since it has no cells"),
        (" []", "line 1, column 2 should have an object"),
        ('{"cells": [{"cell_type": "markdown",\n"source": [1]}]}', "line 2, column 12 should have a string"),
    ],
    ids=range(7),
)
def test_a_broken_notebook_is_told_where(source, message):
    with pytest.raises(KorrekturError) as error:
        read(source)
    assert str(error.value) == message


def test_a_new_file_has_no_prose():
    assert read("") == read(notebook()) == []


@pytest.mark.parametrize("ensure_ascii", [False, True])
def test_the_prose_is_that_of_nbformat(ensure_ascii):
    cells = ["# Blå 😀 boats\n\nThey *sail*\nfar.", code("no", "No."), {"source": "- `c` [one](u)\n\n      no"}]
    source = notebook(*cells, ensure_ascii=ensure_ascii)
    ours = [word for text in texts(read, source) for word in parsers.words(text) if word != "X"]
    assert ours == parsers.words(parsers.notebook(source).prose) == ["Blå", "boats", "They", "sail", "far", "one"]


def test_a_check_heeds_the_cells_and_not_the_outputs(checker):
    output = "cspell:ignore recieve " + "A" * MOST_CHARACTERS
    cells = [code("", output), "<!-- cspell:ignore untill -->", "We recieve it. We wait untill then."]
    source = notebook(*cells, "<!-- cspell:disable-next-line -->\nWe beleive it.\nShe have two cats.", indent=None)
    findings = checker.check(source, filename="a.ipynb")
    assert apply_edits(source, findings) == source.replace("We recieve", "We receive").replace("have", "has")


def test_a_fix_breaks_no_link_from_another_cell():
    cells = [{"cell_type": "markdown", "source": text} for text in ("[a](#Helo-you)", "# Helo you\n\nGood dya")]
    source, read = json.dumps({"cells": cells}), choose_reader("a.ipynb")
    assert fixed(read, source, "Helo", "Hello") is None
    assert fixed(read, source, "dya", "day") == source.replace("dya", "day")
