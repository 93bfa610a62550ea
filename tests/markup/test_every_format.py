import os
import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.errors import KorrekturError
from korrektur.markup.rewriting import to_source
from support.documents import FORMATS, broken_documents, documents

pytestmark = pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
quick = settings(max_examples=int(os.environ.get("KORREKTUR_EXAMPLES", "30")))


@quick
@given(data=st.data())
def test_every_character_maps_in_order_to_its_source(format, data):
    source = data.draw(documents(format) | broken_documents(format))
    taken = []
    for block in format.read(source):
        spans = list(zip(block.starts, block.ends, strict=True))
        assert block.text == " ".join(block.text.split())
        assert all(first[0] < first[1] <= second[0] for first, second in pairwise([*spans, (len(source), 0)]))
        for letter, (start, end) in zip(block.text, spans, strict=True):
            if letter.isascii() and letter.isalpha():
                assert letter in source[start:end]
                taken.append(start)
    assert len(taken) == len(set(taken))


@quick
@given(data=st.data())
def test_the_way_a_file_is_saved_changes_no_prose(format, data):
    def prose(source):
        return [(block.text, block.is_fragment, block.language) for block in format.read(source)]

    source = data.draw(documents(format))
    for variant in ("\ufeff" + source, source.replace("\n", "\r\n"), unicodedata.normalize("NFD", source)):
        assert prose(variant) == prose(source)


def possible_edits(text):
    """The kinds that correctors make."""
    for word in re.finditer(r"[^\W\d]+", text):
        start, end = word.span()
        yield from (Edit(start, end, new) for new in ("går", "don't", word[0] + "s", word[0].swapcase(), "a lot"))
        yield from (Edit(end, end, ","), Edit(end, end, "."), Edit(end, end, " the"), Edit(start, start, "the "))
        if text[end : end + 1] in (",", "."):
            yield Edit(end, end + 1, "")
        if text[start - 1 : start] == " ":
            yield Edit(start - 1, end, "")
        if following := re.match(r" ([^\W\d]+)", text[end:]):
            yield Edit(start, end + following.end(), f"{following[1]} {word[0]}")
            yield Edit(start, end + following.end(), word[0] + following[1])
            yield Edit(start, end + 1, "")


@quick
@given(data=st.data())
def test_fixes_leave_the_structure_as_it_was(format, data):
    source = data.draw(documents(format))
    fixes = []
    for block in format.read(source):
        options = list(possible_edits(block.text))
        for edit in data.draw(st.lists(st.sampled_from(options), min_size=1, max_size=3)) if options else ():
            fix = to_source(edit, block, source)
            if fix and not any(map(fix.touches, fixes)):
                fixes.append(fix)
    assert format.structure(apply_edits(source, fixes)) == format.structure(source)


def test_repeated_signs_are_read_or_refused(format):
    for sign in format.signs.split():
        with suppress(KorrekturError):
            format.read(format.wrap((sign + " ") * 1200 + "word"))
