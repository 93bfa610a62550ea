"""What is learned from a document's own definitions."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.markup.latex import read_latex
from korrektur.markup.latex_settings import LatexSettings
from support.prose import fixed, texts


def read(preamble, body):
    return texts(read_latex, f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}")


@pytest.mark.parametrize(
    "definition",
    [
        r"\newenvironment{own}{\begin{equation}}{\end{equation}}",
        "\\newenvironment*{own}[1][]\n{\\small% why\n\\begin{equation}\\begin{split}}\n{\\end{split}\\end{equation}}",
        r"\newenvironment{own}{\[}{\]}",
        r"\newenvironment{own}{\begin{center}$}{$\end{center}}",
        r"\newenvironment{own}{$$}{$$}",
        r"\newenvironment{own}{\align}{\endalign}",
        r"\newenvironment{own}{\csname align*\endcsname}{\csname endalign*\endcsname}",
        r"\newenvironment{own}{\begin{inner}}{\end{inner}}\newenvironment{inner}{\begin{gather*}}{\end{gather*}}",
        r"\def\be{\begin{equation}}\def\ee{\end{equation}}\newenvironment{own}{\be}{\ee}",
        r"\NewDocumentEnvironment{own}{o}{\begin{align}}{\end{align}}",
        r"\NewDocumentEnvironment{own}{+b}{\begin{align}#1\end{align}}{}",
        r"\NewEnviron{own}{\begin{equation}\scalebox{2}{$\BODY$}\end{equation}}",
        r"\newenvironment{own}{\small\verbatim}{\endverbatim}",
        r"\newenvironment{own}{\VerbatimEnvironment\begin{minted}{c}}{\end{minted}}",
        r"\newenvironment{own}{\begin{quote}\ttfamily}{\end{quote}}",
        r"\newenvironment{own}{\begin{tikzpicture}[a]}{\end{tikzpicture}}",
        r"\lstnewenvironment{own}[1][]{\lstset{#1}}{}",
        r"\newminted[own]{python}{linenos}",
        r"\DefineVerbatimEnvironment{own}{Verbatim}{}",
        r"\newtcblisting[auto counter]{own}[1]{listing only}",
    ],
)
def test_an_environment_of_math_or_code(definition):
    assert read(definition, "So\n\\begin{own}\nm = adn + wih\n\\end{own}\nholds.") == ["So X holds."]


@pytest.mark.parametrize(
    "definitions",
    [
        r"\newcommand{\be}{\begin{equation}}\newcommand*\ee{\end{equation}}",
        r"\newcommand{\be}{\begin{equation}\begin{aligned}}\newcommand{\ee}{\end{aligned}\end{equation}\noindent}",
        r"\newcommand{\be}[1][]{\begin{eqnarray}\label{#1}}\newcommand{\ee}{\end{eqnarray}}",
        r"\def\be{\[}\def\ee{\]}",
        r"\def\be{$$}\def\ee{$$}",
        r"\def\be#1\ee{\begin{align}#1\end{align}}",
        r"\let\be\equation \let\ee=\endequation",
        r"\def\a{\begin{equation}}\def\z{\end{equation}}\let\be\a\def\ee{\z}",
    ],
)
def test_commands_around_a_formula(definitions):
    assert read(definitions, "So \\be m = adn \\ee holds, as \\be wih \\ee does.") == ["So X holds, as X does."]


@pytest.mark.parametrize(
    ("preamble", "body", "expected"),
    [
        (r"\def\be{\begin{equation}}", "So \\be adn \\end{equation} and \\be wih\n\nNext", ["So X and X", "Next"]),
        (r"\def\ee{\end{equation}}", r"So \begin{equation} adn \ee holds.", ["So X holds."]),
        (r"\def\bi{\begin{itemize}}\def\ei{\end{itemize}}", r"A \bi \item b \ei C", ["A", "b", "C"]),
        # Prose
        (r"\newcommand{\own}[1]{\textcolor{red}{#1}}", r"A \own{small} boat", ["A small boat"]),
        (r"\def\own#1{{\color{red}\bf#1}}", r"A \own{small} boat", ["A small boat"]),
        (r"\newcommand{\own}[2][red]{\textcolor{#1}{#2}}", r"A \own[blue]{small} boat", ["A small boat"]),
        (r"\newcommand{\own}[2]{\textcolor{#1}{#2}}", r"A \own{blue}{small} boat", ["A small boat"]),
        (r"\newcommand{\own}{\textcolor{red}}", r"A \own{small} boat", ["A small boat"]),
        (r"\let\own\emph", r"A \own{small} boat", ["A small boat"]),
        (r"\newcommand{\own}[1]{\emph{#1}\index{#1}}", r"A \own{small} boat", ["A small boat"]),
        (r"\NewDocumentCommand\own{s O{a} m}{\IfBooleanTF{#1}{#3}{\emph{#3}}}", r"A \own*[b]{big} one", ["A big one"]),
        (r"\newif\ifred\newcommand\own[1]{\ifred{\color{red}#1}\else#1\fi}", r"A \own{big} one", ["A big one"]),
        (r"\newcommand{\own}[1]{``#1''}", r"A \own{small} boat", ["A “small” boat"]),
        (r"\newcommand{\own}[1]{\footnote{#1}}", r"Boats\own{Not all} float.", ["Boats float.", "Not all"]),
        (r"\newcommand{\own}[1]{{\bf [Ann: #1]}}", r"Boats float \own{too few}.", ["Boats float.", "too few"]),
        (r"\newcommand{\own}[1]{\noindent\textbf{#1}}", r"\own{Boats} They float.", ["Boats", "They float."]),
        (r"\newcommand{\own}[2]{\section{#1}\label{#2}}", r"\own{Boats}{sec} They float.", ["Boats", "They float."]),
        (
            r"\newcommand{\own}[2]{\begin{figure}\includegraphics{#1}\caption{#2}\end{figure}}",
            r"Boats \own{map}{A map} float.",
            ["Boats float.", "A map"],
        ),
        (r"\newcommand{\own}[1]{\theirs{#1}}", r"A \own{key} \own{Boats do float.}", ["A X X", "Boats do float."]),
        (r"\def\own#1{\ifnum\draft=1\emph{#1}\fi}", r"A \own{small} boat", ["A small boat"]),
        (r"\def\own#1{\ifx\draft\undefined\else\emph{#1}\fi}", r"A \own{small} boat", ["A small boat"]),
        (r"\def\own#1#2{\sout{#1}\emph{#2}}", r"A \own{big}{small} boat", ["A X boat", "big", "small"]),
        # Words, names, math and code
        (r"\newcommand{\own}{BoatNet\xspace}", r"We use \own here.", ["We use X here."]),
        (r"\newcommand{\own}[1]{\textsf{#1}}", r"We use \own{numpi}.", ["We use X."]),
        (r"\newcommand{\own}[1]{#1.txt}", r"We use \own{numpi}.", ["We use X."]),
        (r"\newcommand{\own}[1]{\href{mailto:#1}{#1}}", r"We use \own{numpi}.", ["We use X."]),
        (r"\newcommand{\own}[1]{\texttt{#1}}", r"It says \own{The disk are full.}", ["It says X"]),
        (r"\newcommand{\own}[1]{\[#1\]}", r"So \own{Let it be so.} Then stop.", ["So X", "Then stop."]),
        (r"\newcommand{\own}[1]{Figure~\ref{#1}}", r"See \own{a}[b].", ["See X[b]."]),
        (r"\DeclareMathOperator*{\own}{arg\,max}", r"We use \own{Let it be so.}", ["We use X"]),
        (r"\newcommand{\own}{\lstinline[language=C]}", r"Use \own|a % b{| here.", ["Use X here."]),
        (r"\newmintinline{python}{}", r"Use \pythoninline|a % b| here.", ["Use X here."]),
        (r"\NewDocumentCommand{\own}{v}{\texttt{#1}}", r"Use \own{a % b} here.", ["Use X here."]),
        (r"\newcommand{\own}[1]{\cite{#1}}", r"Boats \own{a} float, see \own{b}.", ["Boats float, see X."]),
        (r"\newcommand{\pkg}[1]{\textbf{#1}}", r"We use \pkg{numpi}.", ["We use X."]),
        # Nothing
        (r"\newcommand{\own}[1]{}", r"Boats \own{This is not shown.} float.", ["Boats float."]),
        (r"\newcommand{\own}{\color{red}}", r"A {\own small} boat", ["A small boat"]),
        (r"\excludecomment{own}", r"Boats \begin{own}a\end{own} float.", ["Boats float."]),
        # Environments of prose
        (r"\newtheorem{own}{Claim}[section]", r"\begin{own}[Of boats] They do.\end{own}", ["Of boats", "They do."]),
        (
            r"\newenvironment{own}[2]{\begin{minipage}{#1}\textbf{#2}\par}{\end{minipage}}",
            r"\begin{own}{2cm}{Of boats} They do.\end{own}",
            ["Of boats", "They do."],
        ),
        (r"\NewEnviron{own}{\theirs{\BODY}}", r"\begin{own}They do.\end{own}", ["They do."]),
        (r"\newenvironment{own}{{\tt Hint:}}{}", r"\begin{own}They do.\end{own}", ["They do."]),
        # Which definition holds
        (r"\def\own#1{$#1$}\renewcommand\own[1]{#1}\providecommand\own[1]{}", r"A \own{b}", ["A b"]),
        ("% \\def\\own#1{#1}\n\\iffalse\\def\\own#1{#1}\\fi", r"A \own{b}", ["A X"]),
        (r"\renewcommand\section{\@startsection{section}}", r"\section{Boats}", ["Boats"]),
        (r"\newcommand{\alert}[1]{\texttt{#1}}", r"A \alert{b}", ["A X"]),
        (r"\def\a#1{\z{#1}}\def\z#1{\a{#1}}", r"A \a{b}", ["A X"]),
    ],
)
def test_a_command_is_read_as_its_definition(preamble, body, expected):
    assert read(preamble, body) == expected


@pytest.mark.parametrize(
    "text",
    ["She have cats.", "It work.", "We \\emph{use} $x_1 = 2$ here~\\cite{a_b}.", "and so it hold for all of them"],
)
def test_an_undefined_commands_sentence_is_read(text):
    assert len(read_latex(f"So \\own{{{text}}}")) == 2


@pytest.mark.parametrize(
    "text",
    ["key", "Phys. Rev. Lett.", "A. Berg and B. Dahl", "draw=red, fill=blue, very thick", "cats, dogs, pet food, fish"],
)
def test_an_undefined_commands_other_argument_is_not(text):
    assert texts(read_latex, f"So \\own{{{text}}}") == ["So X"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"A \own[a]{small} boat", ["A small boat"]),
        (r"A \own{ann}{very small} boat", ["A very small boat"]),
        (r"A \own{very small}{key} boat", ["A very small boat"]),
        ("\\own{Boats}\nThey float.", ["Boats", "They float."]),
        (r"\newcommand{\own}[1]{\textsf{#1}}A \own{small} boat", ["A small boat"]),
        (r"\newcommand{\other}[1]{\own{#1}}A \other{small} boat", ["A small boat"]),
    ],
)
def test_the_settings_name_commands_of_prose(source, expected):
    assert texts(partial(read_latex, settings=LatexSettings(prose_commands=["\\own{}"])), source) == expected


def test_the_settings_outrank_a_definition():
    read = partial(read_latex, settings=LatexSettings(skipped_commands=["own"]))
    assert texts(read, r"\newcommand{\own}[1]{#1}A \own{b}") == ["A X"]


@pytest.mark.parametrize("code", [r"\verb|%|", r"\url{a%20b}", r"\href{a%20b}{it}", r"\lstinline!%!"])
def test_a_percent_sign_in_code_leaves_the_line_its_fixes(code):
    assert fixed(read_latex, f"Use {code}. She have it.", "have", "has") == f"Use {code}. She has it."


def test_the_text_above_two_columns_is_read():
    assert texts(read_latex, "\\twocolumn[\\icmltitle{One}\n\nTwo [a]\n\n]Three") == ["One", "Two [a]", "Three"]


PIECES = r"""\newcommand \def \let \newenvironment \NewDocumentCommand \NewEnviron \newminted
\a \b {\a} {a} [1] [] #1 #2
{ } {m} {b} {#1} \BODY \begin{a} \end{a} \begin{equation} \end{equation}
\[ $$ \verb \emph \ifx \else \fi word"""


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n\n"]), max_size=25).map("".join))
def test_broken_definitions_keep_the_source_map(source):
    for block in read_latex(source + r" \a{word} \b \begin{a}word\end{a}"):
        assert list(block.starts) == sorted(set(block.starts))
