import pytest

from korrektur.markup.sweave import read_sweave
from support.prose import fixed, texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("So\n<<a, fig=TRUE>>=\nx$a %*% {\n\ny@b\n@\nholds. Then stop.", ["So X holds. Then stop."]),
        ("One.\n  <<>>=\n  a\n<<b>>=\nc\n  @ %def c\nTwo.", ["One. X", "Two."]),
        ("One\n<<a>>\ntwo <<b>> c", ["One X two «b» c"]),
        ("It is \\Sexpr{a$b %% f({c})} here, \\emph{too}.", ["It is X here, too."]),
        ("\\def\\a#1{#1}\n<<>>=\nb\n@\n\\begin{document}\\a{One}\\end{document}", ["One"]),
        ("One\n<<>>=\nopen\n\nstill code", ["One X"]),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_prose(source, expected, line_end):
    assert texts(read_sweave, source.replace("\n", line_end)) == expected


def test_a_fix_lands_beside_the_code():
    source = "<<>>=\nhave %% 2\n@\nShe have \\Sexpr{n %% 2} cats."
    assert fixed(read_sweave, source, "have", "has") == source.replace("She have", "She has")
