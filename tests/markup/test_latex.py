from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pylatexenc.latex2text import LatexNodes2Text

from korrektur.edits import Edit, apply_edits
from korrektur.markup.latex import read_latex
from korrektur.markup.latex_settings import LatexSettings
from korrektur.markup.rewriting import to_source
from support.prose import fixed, texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A \\emph{small}\n  boat % note\n% more\nis un{\\em like}ly.", ["A small boat is unlikely."]),
        ("un%\n  likely %\n\nNext", ["unlikely", "Next"]),
        ("``It's 5\\,\\%''---pp.~4--7\\ldots\\ hy\\-phen", ["“It's 5 %”—pp. 4–7… hyphen"]),
        ("Let $a \\text{ if $b$}$, \\(c\\) and $d$$e$ be.", ["Let X, X and XX be."]),
        ("So\n\\[ a \\]\nholds, and\n\\begin{align*}b.\\end{align*}\nThen stop.", ["So X holds, and X", "Then stop."]),
        ("\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}So \\be a b \\ee holds.", ["So X holds."]),
        ("Boats~\\cite{a} float \\citep[p.~1]{b}.", ["Boats float."]),
        ("\\cite{a} agrees with \\cite{b} and \\citet{c}.", ["X agrees with X and X."]),
        ("Berg et al.~\\cite{a} pay $5 for $x y$.", ["Berg et al. pay X for X."]),
        ("\\newenvironment{a}[1]\n  {b}\n  {c}\n{\\em Some} text", ["Some text"]),
        ("Boats\\footnote{Not all.} float \\label{a}.", ["Boats float.", "Not all."]),
        ("\\LaTeX , \\mine[a]{b c}{d} and {\\tt e f} or \\texttt{g}", ["X, X and X or X"]),
        ("\\mine{This is a whole sentence.}", ["This is a whole sentence."]),
        ("\\verb|%{| or \\lstinline[a]!$! or \\mintinline{c}{a{}} or \\url{a%b} do.", ["X or X or X or X do."]),
        ("\\href{a%b}{The map} is \\textcolor{red}{\\enquote{old}}.", ["The map is “old”."]),
        ("\\section*{One}\\label{a}Text\\caption[Two]{Three}", ["One", "Text", "Two", "Three"]),
        ("\\begin{itemize}[a=b]\\item one\n\\item[Two] three\\end{itemize}", ["one", "Two", "three"]),
        ("\\begin{tabular}{|l|p{2cm}|}\\hline a & b\\\\[1ex] c & \\multicolumn{1}{c}{d}\\end{tabular}", [*"abcd"]),
        ("A line\\\\goes on\\\\\nAnother", ["A line goes on", "Another"]),
        ("Boats\n\\begin{figure}[h]\\caption{A map}\\end{figure}\nfloat.", ["Boats float.", "A map"]),
        ("\\begin{frame}<1>[t]{One}\\item<2-> \\alert<3>{two}\\pause\\end{frame}", ["One", "two"]),
        ("\\begin{verbatim}\n% $ {\n\\end{verbatim}\nText\\begin{tikzpicture}a\\end{tikzpicture}", ["TextX"]),
        ("\\lstnewenvironment{sh}{}{}\\begin{sh}a b\\end{sh}\n\nText", ["Text"]),
        ("\\newcommand\\a[1]{b #1}\\def\\c#1.{d}\\let\\e=\\f\\parskip=2pt plus 1pt\\vskip 1em Text", ["Text"]),
        ("One \\iffalse a \\ifx b \\fi c \\else two \\fi three", ["One two three"]),
        ("\\documentclass{a}\\title{Boats}\\mine b c\\begin{document}Text\\end{document}d", ["Boats", "Text"]),
    ],
)
def test_prose(source, expected):
    assert texts(read_latex, source) == expected


@pytest.mark.parametrize(
    "opening",
    [
        *("$a", "\\[ a", "{", "}", "\\emph{a", "\\section{A", "\\ref{a", "\\footnote{A", "\\item[a", "\\verb|a"),
        *("\\begin{equation} a", "\\begin{verbatim} a", "\\begin{itemize}", "\\iffalse", "\\newcommand{\\a}{"),
    ],
)
def test_what_is_unclosed_spares_the_next_paragraph(opening):
    assert texts(read_latex, f"So {opening}\n\nThe $x$ is \\emph{{here}}.")[-1] == "The X is here."


@pytest.mark.parametrize(
    "spelling",
    ["bl\\aa{}b", "bl{\\aa}b", "bl\\aa b", "bl\\r{a}b", "bl\\r ab", "bl{\\r a}b", "bl{\\r{a}}b", "bla\u030ab"],
)
def test_a_letter_in_any_spelling(spelling):
    assert texts(read_latex, spelling) == ["blåb"]
    assert fixed(read_latex, spelling, "blåb", "blåt") == spelling[:-1] + "t"


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("p\\aa{} og g\\aa{}", "og", "å", "p\\aa{} \\aa{} g\\aa{}"),
        ("p{\\aa} sjoen", "sjoen", "sjøen", "p{\\aa} sj{\\o}en"),
        ("p\\aa\\ og", "og", "å", "p\\aa\\ \\aa{}"),
        ('på og gå, G\\"odel', "og", "å", 'på å gå, G\\"odel'),
        ("caf\\'e ide", "ide", "idé", "caf\\'e id\\'e"),
        ('na\\"\\i ve cafe', "cafe", "café", "na\\\"\\i ve caf\\'{e}"),
        ("p\\aa{} tur", "på", "til", "til tur"),
        ("bl\\aa.", "blå", "blått", None),
        ("a \\LaTeX b", "X b", "Xb", None),
        ("the % c\nthe end", " the", "", "the % c\nend"),
        ("the\\quad the", " the", "", None),
    ],
)
def test_a_fix_is_written_in_the_writers_way_or_refused(source, old, new, expected):
    assert fixed(read_latex, source, old.replace("X", "\ufffc"), new.replace("X", "\ufffc")) == expected


@given(st.data())
def test_another_parser_reads_the_fixed_letters(data):
    letters = ["b", "r", " og ", "\\aa{}", "{\\o}", "\\ae r", "\\aa,", "\\'e", '\\"{o}', "{\\'e}", "\\c c", "ø"]
    source = "Ja" + "".join(data.draw(st.lists(st.sampled_from(letters), min_size=1, max_size=5))) + "t"
    (block,) = read_latex(source)
    start = data.draw(st.integers(1, len(block.text) - 1))
    end = data.draw(st.integers(start, min(start + 2, len(block.text) - 1)))
    edit = Edit(start, end, data.draw(st.sampled_from(["", "s", "å", "é", "æ a", ","])))
    if (start < end or edit.replacement) and (fix := to_source(edit, block, source)):
        printed = LatexNodes2Text(strict_latex_spaces=True).latex_to_text(apply_edits(source, [fix]))
        assert printed.split() == apply_edits(block.text, [edit]).split()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\\usepackage[english,norsk]{babel}\\begin{document}a\\end{document}", ["nb"]),
        ("\\usepackage[main=british,nynorsk]{babel}a", ["en"]),
        ("\\documentclass[a4paper,ngerman]{book}\\usepackage{babel}a", ["de"]),
        ("\\setmainlanguage[variant=nynorsk]{norwegian}a\\begin{english}b\\end{english}c", ["nn", "en", "nn"]),
        ("a\n\n{\\selectlanguage{norsk}b\n\n}c", ["", "nb", ""]),
        ("\\begin{otherlanguage*}{welsh}a\\footnote{b}\\end{otherlanguage*}c", ["welsh", "welsh", ""]),
        ("One. \\foreignlanguage{norsk}{To.} \\textfrench{Trois.}", ["", "nb", "fr"]),
    ],
)
def test_languages(source, expected):
    assert [block.language for block in read_latex(source)] == expected


def test_fragments():
    source = "\\section{a}\nb\n\\begin{itemize}\\item c\\end{itemize}\nd\n\ne\\footnote{f}"
    assert [block.is_fragment for block in read_latex(source)] == [True, False, True, True, False, False]


def test_comments_give_directions():
    source = "% korrektur: off\nOne\\footnote{Two}\n\n% korrektur: on\nThree\n\n% korrektur: ignore-next-line\nFour"
    assert texts(read_latex, source) == ["Three"]


def test_settings_name_more_to_skip():
    read = partial(read_latex, settings=LatexSettings(["\\emph{}", "note"], ["quote"]))
    assert texts(read, "A \\emph{b} \\note{c}\n\n\\begin{quote}d\\begin{quote}e\\end{quote}f\\end{quote}") == ["A X X"]


def test_block_quotes():
    own = "\\newenvironment{own}{\\begin{quote}\\small}{\\end{quote}}"
    source = own + "A\\begin{quote}B\\end{quote}C\\begin{own}D\\end{own}"
    assert [block.is_block_quote for block in read_latex(source)] == [False, True, False, True]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            r"\newglossaryentry{a}{name={b, title=c}, description={A \emph{small}, old boat},sort=d}",
            ["A small, old boat"],
        ),
        (r"\documentclass{a}\newacronym[sort=b]{c}{SB}{small boat}\begin{document}\end{document}", ["small boat"]),
        ("\\DeclareAcronym{a}{short = SB, % long = b\n long = small boat , tag = c}", ["small boat"]),
        (r"\begin{acronym}[SB]\acro{a}[SB]{small boat}\end{acronym}", ["small boat"]),
        (r"Its speed\nomenclature[a]{$u$}{The speed} is low.", ["Its speed is low.", "The speed"]),
        ("\\begin{lstlisting}[caption={[One]A \\emph{loop}},label=a]\n{ title=b\n\\end{lstlisting}", ["One", "A loop"]),
        ("\\begin{lstlisting}\n[caption=a]\n\\end{lstlisting}", []),
        (r"\lstinputlisting[language=C,caption=A loop]{a.c}", ["A loop"]),
        (r"\begin{tcolorbox}[colback=red,title=A box]Text\end{tcolorbox}", ["A box", "Text"]),
        (r"\begin{tcolorbox}[title={},caption=]Text\end{tcolorbox}", ["Text"]),
        (r"\subcaptionbox{Left\label{a}}[2cm]{\includegraphics{b}}\bicaption{One}{Two}", ["Left", "One", "Two"]),
    ],
)
def test_glossaries_and_captions_in_options(source, expected):
    assert texts(read_latex, source) == expected


def test_a_fix_does_not_end_an_option():
    assert fixed(read_latex, r"\lstinputlisting[caption=Yes it is]{a}", "Yes", "Yes,") is None
    assert fixed(read_latex, r"\lstinputlisting[caption={Yes it is}]{a}", "Yes", "Yes,")
    assert fixed(read_latex, r"\lstinputlisting[caption=A b]{a}Yes it is", "Yes", "Yes,")


@pytest.mark.parametrize(
    "source",
    [
        r"\epigraph{It is gray.}{Ann}",
        r"\dictum[Ann]{It is gray.}",
        r"\begin{displaycquote}[3]{a}It is gray.\end{displaycquote}",
        r"\begin{savequote}[4cm]It is gray.\end{savequote}",
        r"\newcommand{\motto}[2]{\begin{quote}\textit{#1}\end{quote}#2}\motto{It is gray.}{}",
    ],
)
def test_quotations_are_known_as_such(source):
    blocks = read_latex(source + "\n\nMine.")
    assert [(it.text, it.is_block_quote) for it in blocks] == [("It is gray.", True), ("Mine.", False)]


def test_a_cited_quotation_has_its_marks():
    assert texts(read_latex, r"She wrote \textcquote[3]{a}{it is gray}.") == ["She wrote “it is gray”."]
