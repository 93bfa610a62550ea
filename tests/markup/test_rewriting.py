import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.markup.markdown import read_markdown
from korrektur.markup.rewriting import to_source


def rewrite(source, marked, new):
    """`marked` is the prose, with the part to replace in braces."""
    (block,) = read_markdown(source)
    assert block.text == marked.replace("{", "").replace("}", "")
    edit = to_source(Edit(marked.index("{"), marked.index("}") - 1, new), block, source)
    return edit and apply_edits(source, [edit])


@pytest.mark.parametrize(
    ("source", "marked", "new", "expected"),
    [
        ("a **un**necesary b", "a {unnecesary} b", "unnecessary", "a **un**necessary b"),
        ("**Yes** he said", "Yes{} he said", ",", "**Yes**, he said"),
        ("see [manual](u) now", "see{} manual now", " the", "see the [manual](u) now"),
        ("to the\n  the wall", "to the{ the} wall", "", "to the\n  wall"),
        ("a **the wall**", "a{ the} wall", "", "a **wall**"),
        ("> da vi\r\n> kom hjem", "da {vi kom} hjem", "kom vi", "> da kom\r\n> vi hjem"),
        ("en kafe&#233; her", "en {kafeé} her", "kafé", "en kaf&#233; her"),
        ("pa\u030a og ga\u030a", "på {og} gå", "å", "pa\u030a a\u030a ga\u030a"),
        ("is the\nthe # sign", "is the{ the} # sign", "", "is the # sign"),
        ("the **the** wall", "the{ the} wall", "", None),
        ("da [vi](u) kom", "da {vi kom}", "kom vi", None),
        ("en _fotball_ kamp", "en {fotball kamp}", "fotballkamp", None),
    ],
)
def test_a_fix_keeps_the_markup_or_is_refused(source, marked, new, expected):
    assert rewrite(source, marked, new) == expected


@given(st.data())
def test_a_written_fix_reads_back_as_the_edited_prose(data):
    shapes = st.sampled_from(["{}", "*{}*", "__{}__", "[{}](u)", "*{} og*", "~~så {}~~"])
    words = data.draw(st.lists(shapes.map(lambda shape: shape.format("ord")), min_size=2, max_size=5))
    source = "> Ja" + "".join(data.draw(st.sampled_from([" ", "\n> "])) + word for word in words) + " nei."
    (block,) = read_markdown(source)
    spaces = [index for index, letter in enumerate(block.text) if letter == " "]
    start, end = sorted(data.draw(st.lists(st.sampled_from(spaces), min_size=2, max_size=2)))
    new = data.draw(st.sampled_from(["", ",", " nå", " to ord"]))
    edit = Edit(start + 1, end, new[1:]) if start < end and new[:1] == " " else Edit(start, end, new)
    if written := to_source(edit, block, source):
        assert [block.text for block in read_markdown(apply_edits(source, [written]))] == [
            apply_edits(block.text, [edit])
        ]
