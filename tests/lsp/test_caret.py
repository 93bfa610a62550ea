import pytest

from korrektur.edits import Span
from korrektur.lsp.caret import being_typed, is_premature


@pytest.mark.parametrize(
    ("old", "new", "span", "is_held"),
    [
        ("We will rec\nNext", "We will reci\nNext", (8, 12), True),
        ("We will rec\nNext", "We will reci\nNext", (3, 7), False),
        ("We go", "We go ", (5, 5), True),
        ("We will reci", "We will reci ", (8, 12), False),
        ("We will rec it", "We will reci it", (8, 12), False),
        ("We will reci", "We will reci.", (8, 12), False),
    ],
)
def test_only_the_open_end_of_a_line_is_held_back(old, new, span, is_held):
    assert is_premature(Span(*span), being_typed(old, new)) is is_held
