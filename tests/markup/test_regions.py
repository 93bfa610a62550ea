import pytest

from korrektur.markup.formats import choose_reader


@pytest.mark.parametrize(
    ("filename", "source", "expected"),
    [
        ("a.tex", "\\usepackage[british]{babel}\\begin{document}a\\end{document}", ["GB"]),
        ("a.tex", "\\documentclass[UKenglish]{book}\\usepackage{babel}a", ["GB"]),
        ("a.tex", "\\usepackage[british,american]{babel}a\n\n\\selectlanguage{british}b", ["US", "GB"]),
        ("a.tex", "\\usepackage[english]{babel}a", [""]),
        (
            "a.tex",
            "\\setmainlanguage[variant=uk]{english}a\\begin{english}[variant=us]b\\end{english}c",
            ["GB", "US", "GB"],
        ),
        ("a.tex", "\\setmainlanguage{en-GB}a", ["GB"]),
        ("a.html", '<html lang="en-GB"><p>A<p lang=en_us>B<p>C<p lang=en-CA>D', ["GB", "US", "GB", ""]),
        ("a.html", '<p lang="en-GB-oxendict">A<p lang=en-UK>B', ["GB", "GB"]),
        ("a.md", "---\nlang: en-GB\n---\nA.\n\n<!-- korrektur: language=en-US -->\n\nB.", ["GB", "US"]),
        ("a.md", "+++\nlanguage = 'British'\n+++\nA.", ["GB"]),
        ("a.py", "# korrektur: language=en-GB\n\n# A word.", ["GB"]),
        ("a.typ", '#set text(lang: "en", size: 9pt, region: "gb")\na', ["GB"]),
        ("a.typ", '#set text(region: "US", lang: "en")\na', ["US"]),
    ],
)
def test_a_declared_region_reaches_the_prose(filename, source, expected):
    blocks = choose_reader(filename)(source)
    assert [(block.language, block.region) for block in blocks] == [("en", region) for region in expected]


def test_only_a_phrase_of_another_region_is_left_alone():
    source = '<p lang="en-GB">They call it <i lang="en-US">color</i> and <i lang="en">more</i> over there.'
    (block,) = choose_reader("a.html")(source)
    assert [source[start:end] for start, end in block.ignored] == ["color"]
