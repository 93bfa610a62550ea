"""A document in several files."""

import os

import pytest

from korrektur.engine.engine import Engine
from korrektur.markup.formats import choose_reader
from korrektur.markup.latex import latex_inputs
from korrektur.markup.latex.project import DEEPEST_INPUT, MOST_BYTES
from korrektur.progress import silent
from korrektur.settings import Settings
from support.checks import write
from support.prose import texts

DEFINITION = r"\newcommand{\own}[1]{\emph{#1}}"
TEXT = r"A \own{small} boat"


def root(preamble="", body=""):
    return f"\\documentclass{{book}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def blocks(path):
    return choose_reader(path.name, path=path)(path.read_text())


def is_learned(path):
    return "A small boat" in [block.text for block in blocks(path)]


def inputs(path):
    return [it.relative_to(path.parent.resolve()).as_posix() for it in latex_inputs(path)]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (r"\input{tex/macros}", "tex/macros.tex"),
        (r"\input macros.tex", "macros.tex"),
        (r"\input{macros.v2}", "macros.v2.tex"),
        ("\\usepackage[a]{amsmath, % why\n mine}", "mine.sty"),
        (r"\import{tex/}{macros}", "tex/macros.tex"),
        (r"\def\folder{tex}\input{\folder/macros}", "tex/macros.tex"),
        ("", "book.cls"),
    ],
)
def test_definitions_come_from_other_files(tmp_path, command, name):
    write(tmp_path, {"a.tex": root(command, TEXT), name: DEFINITION})
    assert is_learned(tmp_path / "a.tex")


@pytest.mark.parametrize(
    ("body", "chapter"),
    [
        (r"\include{parts/one/b}", TEXT),
        (r"\subimport{parts/}{all}", TEXT),
        ("", f"% !TEX root = ../../thesis.tex\n{TEXT}"),
        ("", f'{TEXT}\n%%% Local Variables:\n%%% TeX-master: "../../thesis"\n'),
        ("", f"\\documentclass[../../thesis]{{subfiles}}\\begin{{document}}{TEXT}\\end{{document}}"),
    ],
)
def test_a_chapter_finds_its_root(tmp_path, body, chapter):
    others = {"other.tex": root(r"\def\own#1{}"), "parts/all.tex": r"\subimport{one/}{b}", "macros.tex": DEFINITION}
    write(tmp_path, {"thesis.tex": root(r"\input{macros}", body), "parts/one/b.tex": chapter, **others})
    assert is_learned(tmp_path / "parts/one/b.tex")


def test_a_root_that_does_not_read_a_file_has_no_say(tmp_path):
    write(tmp_path, {"thesis.tex": root(DEFINITION, r"% \input{b}"), "b.tex": TEXT})
    assert not is_learned(tmp_path / "b.tex")


def test_no_file_is_read_without_a_path(tmp_path):
    write(tmp_path, {"macros.tex": DEFINITION})
    read = choose_reader(str(tmp_path / "a.tex"))
    assert texts(read, f"\\input{{{tmp_path}/macros}}{TEXT}") == ["A X boat"]


def test_a_saved_change_counts_and_so_does_the_editors_text(tmp_path):
    write(tmp_path, {"thesis.tex": root("", r"\input{b}"), "b.tex": TEXT})
    assert not is_learned(tmp_path / "b.tex")
    assert texts(choose_reader("b.tex", path=tmp_path / "b.tex"), DEFINITION + TEXT) == ["A small boat"]
    write(tmp_path, {"thesis.tex": root(DEFINITION, r"\input{b}")})
    assert is_learned(tmp_path / "b.tex")


@pytest.mark.parametrize(
    ("thesis", "expected"),
    [
        (root(r"\usepackage[british]{babel}", r"\input{b}"), ("en", "GB")),
        (root(r"\input{languages}", r"\input{b}"), ("en", "US")),
        (root("", r"\input{b}").replace("{book}", "[UKenglish]{book}"), ("en", "GB")),
        (root(r"\setmainlanguage[variant=british]{english}", r"\input{b}"), ("en", "GB")),
        (root(r"\input{languages}", r"\begin{otherlanguage}{norsk}\input{b}\end{otherlanguage}"), ("nb", "")),
        (root(r"\input{languages}", r"\selectlanguage{ngerman}\input{b}\selectlanguage{english}"), ("de", "")),
        (root(r"\input{languages}", r"{\selectlanguage{ngerman}Ja}\input{b}"), ("en", "US")),
        (root(r"\usepackage{either}", r"\input{b}"), ("", "")),
    ],
)
def test_a_chapter_has_the_language_of_its_place(tmp_path, thesis, expected):
    either = r"\ifa\RequirePackage[english]{babel}\else\RequirePackage[ngerman]{babel}\fi"
    languages = r"\usepackage[norsk,american]{babel}"
    write(tmp_path, {"thesis.tex": thesis, "b.tex": TEXT, "languages.tex": languages, "either.sty": either})
    assert [(block.language, block.region) for block in blocks(tmp_path / "b.tex")] == [expected]


def test_of_a_file_in_the_preamble_only_the_title_is_read(tmp_path):
    write(tmp_path, {"thesis.tex": root(r"\input{b}"), "b.tex": r"\own a b \title{Boats}"})
    assert [block.text for block in blocks(tmp_path / "b.tex")] == ["Boats"]


def test_inputs_are_listed_once_and_in_order(tmp_path):
    body = r"""\include{ch/b} \input{missing} \subfile{ch/d.tex} \input{a} \input{plot.pgf} % \input{no}
        \verb|\input{no}| \iffalse\input{no}\fi \begin{comment}\input{no}\end{comment}"""
    files = {"ch/b.tex": r"\input{ch/c}", "ch/c.tex": r"\input{ch/b}", "ch/d.tex": r"\input{e}", "ch/e.tex": ""}
    unread = dict.fromkeys(["no.tex", "plot.pgf", "mine.sty"], "")
    write(tmp_path, {"a.tex": root(r"\usepackage{mine}", body) + r"\input{no}", **files, **unread})
    assert inputs(tmp_path / "a.tex") == ["ch/b.tex", "ch/c.tex", "ch/d.tex", "ch/e.tex"]
    assert inputs(tmp_path / "ch/b.tex") == ["c.tex"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_only_regular_files_of_the_project_are_read(tmp_path):
    body = rf"\input{{../out}}\input{{{tmp_path}/out}}\input{{link}}\input{{pipe}}\input{{a{chr(0)}}}{TEXT}"
    write(tmp_path, {"out.tex": DEFINITION, "paper/a.tex": root("", body)})
    (tmp_path / "paper/link.tex").symlink_to(tmp_path / "out.tex")
    os.mkfifo(tmp_path / "paper/pipe.tex")
    assert not is_learned(tmp_path / "paper/a.tex")
    assert inputs(tmp_path / "paper/a.tex") == []
    (tmp_path / ".git").mkdir()
    assert is_learned(tmp_path / "paper/a.tex")


@pytest.mark.parametrize("comment", ["", "% !TEX root = ../thesis.tex\n"])
def test_no_root_is_sought_outside_a_repository(tmp_path, comment):
    write(tmp_path, {"thesis.tex": root(DEFINITION, r"\input{in/b}"), "in/b.tex": comment + TEXT, "in/.git/a": ""})
    assert not is_learned(tmp_path / "in/b.tex")


def test_size_and_depth_have_limits(tmp_path):
    write(tmp_path, {f"{number}.tex": f"\\input{{{number + 1}}}" for number in range(2 * DEEPEST_INPUT)})
    assert len(inputs(tmp_path / "0.tex")) == DEEPEST_INPUT
    write(tmp_path, {"a.tex": root(r"\input{big}", TEXT), "big.tex": DEFINITION + " " * MOST_BYTES})
    assert not is_learned(tmp_path / "a.tex")
    assert inputs(tmp_path / "a.tex") == ["big.tex"]


def test_the_engine_hands_over_the_settings_and_the_path(tmp_path):
    write(tmp_path, {"macros.tex": DEFINITION})
    read = Engine(Settings(latex_prose_commands=["mine"]), silent).reader("a.tex", path=tmp_path / "a.tex")
    assert texts(read, r"\input{macros}A \own{small} \mine{boat}") == ["A small boat"]


@pytest.mark.parametrize(
    ("definition", "call"),
    [
        (r"\newcommand{\chap}[1]{\clearpage\input{parts/#1}}", r"\chap{b}"),
        (r"\newcommand{\chap}[3][x]{\chapter[#1]{#2}\include{parts/#3}}", r"\chap{Boats}{b}"),
        (r"\def\one#1{\input{#1}\chap{#1}}\def\chap#1{\one{parts/#1}}", r"\chap{b}"),
        (r"\newcommand{\all}{\input{parts/b}}\newcommand{\unused}{\input{parts/c}}", r"\all"),
        ("", r"\loadglsentries[main]{parts/b}"),
    ],
)
def test_inputs_are_followed_through_commands(tmp_path, definition, call):
    files = {"macros.tex": definition + DEFINITION, "parts/b.tex": TEXT, "parts/c.tex": ""}
    write(tmp_path, {"a.tex": root(r"\input{macros}", f"{call}\n% \\chap{{c}}"), **files})
    assert inputs(tmp_path / "a.tex") == ["macros.tex", "parts/b.tex"]
    assert is_learned(tmp_path / "parts/b.tex")
