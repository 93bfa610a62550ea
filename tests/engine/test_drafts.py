"""A draft gives what reading the whole document again would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.engine.drafts import patched
from korrektur.engine.engine import Engine
from korrektur.markup.formats import choose_reader
from korrektur.progress import silent
from korrektur.settings import Settings

SOURCES = {
    "a.md": "# A title\n\n> We **all** like `some code`\r\n> and [old links](https://example.org/a) &amp; such.\n",
    "a.tex": "We \\emph{all} like $x + y$ % a remark\nand n\\o{}tes\\footnote{Such as this.} too.\n",
    "a.py": "total = 1  # We all like it,\n# and so we keep it.\n",
}


@given(st.sampled_from(list(SOURCES)), st.integers(0, 100), st.integers(0, 2), st.text("aeø", max_size=3))
def test_a_patched_block_maps_to_the_new_source(name, start, length, typed):
    source, change = SOURCES[name], Edit(start, start + length, typed)
    new_source = apply_edits(source, [change])
    for block in choose_reader(name)(source):
        if new := patched(block, change, source):
            olds = {(letter, source[a:b]) for letter, a, b in zip(block.text, block.starts, block.ends, strict=True)}
            for letter, a, b in zip(new.text, new.starts, new.ends, strict=True):
                assert letter == new_source[a:b] or (letter, new_source[a:b]) in olds


@pytest.fixture(scope="module")
def engine(stored_models):
    return Engine(Settings(), silent)


def finished(check):
    check.step(100)
    return check


def test_a_draft_finds_the_new_error_and_moves_the_old_ones(engine):
    source, read = "He have a dog.\n\nWe will receive it soon.\n\nShe have a *red* car.\n", engine.reader("a.md")
    check, later = finished(engine.start(source, read)), source.replace("receive it", "recieve the letter")
    findings = finished(check.draft(later)).findings()
    assert findings == engine.check(later, read) and len(findings) == 3
    assert check.draft(source.replace("We will", "```\nWe will")) is None


def test_the_sentence_at_the_caret_comes_first(engine):
    source = "It have a tail. They was at home. You is very kind."
    check = engine.start(source, engine.reader("a.md"))
    check.begin_at(source.index("kind"))
    check.step(1)
    assert [finding.original for finding in check.findings()] == ["is"]
