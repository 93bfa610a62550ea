"""`combine`, `rerank` and `score`, with the built-in scorers."""

import unicodedata

import pytest

from support import tiny
from support.commands import run

pytestmark = pytest.mark.usefixtures("stored_models")

FILES = {
    "source": "My sister have two cat (both black).\n\nIt's late.\n",
    "a": "My sister has two cat (both black).\n\nIt's late.\n",
    "b": "My sister have two cats (both black).\n\nIt's a late.\n",
    "c": "My sister have two cat (both the black).\n\nIt's late.\n",
    "source.tok": "She have two cat .\nIt is late .\n",
    "a.m2": "S She have two cat .\nA 1 2|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0\n\nS It is late .\n",
    "b.tok": "She have two cats .\nIt is late .\n",
}
COMBINED = "My sister has two cats (both black).\n\nIt's late.\n"
M2 = """S She have two cat .
A 1 2|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0
A 3 4|||R:NOUN:NUM|||cats|||REQUIRED|||-NONE-|||0

S It is late .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

"""


@pytest.fixture
def korrektur(tmp_path):
    def korrektur(command, *arguments, files=None, saved=lambda text: text, language="en", scorer="en-scorer"):
        for name, text in (FILES | (files or {})).items():
            (tmp_path / name).write_bytes(saved(text).encode())
        named = ["--scorer", scorer] if scorer and language == "en" else []
        return run(command, "--language", language, *named, "--source", *arguments, cwd=tmp_path)

    return korrektur


def test_good_edits_of_different_systems_are_combined_and_bad_ones_left_out(korrektur):
    assert korrektur("combine", "source", "a", "b", "c").stdout == COMBINED


def test_the_large_scorer_combines_and_reranks_them_too(large_scorer, korrektur):
    assert korrektur("combine", "source", "a", "b", "c", scorer="").stdout == COMBINED
    assert korrektur("rerank", "source", "c", "a", scorer="").stdout == FILES["a"]


@pytest.mark.parametrize("command", ["combine", "rerank", "score"])
def test_the_large_scorer_is_the_default_and_is_named_if_it_cannot_be_had(command, tmp_path):
    (tmp_path / "a").write_text(FILES["a"])
    (tmp_path / "b").write_text(FILES["b"])
    result = run(
        command, "--language", "en", "--source", "a", "b", cwd=tmp_path, env=tiny.offline_environment(tmp_path)
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "roberta-large" in result.stderr


def test_norwegian_as_people_save_it(korrektur):
    files = {"source": "Vi liker og gå på ski men ikke nå.", "a": "Vi liker å gå på ski men ikke nå."}
    files["b"] = "Vi liker og gå på ski, men ikke nå."
    result = korrektur(
        "combine", "source", "a", "b", files=files, language="nb", saved=lambda it: unicodedata.normalize("NFD", it)
    )
    assert result.stdout == "Vi liker å gå på ski, men ikke nå.\n"


def test_nynorsk_has_bokmaals_scorer(korrektur):
    files = {"source": "Dei prøver og finne vegen men det er mørkt.", "a": "Dei prøver å finne vegen men det er mørk."}
    files["b"] = "Dei prøver og finne vegen, men det er mørkt."
    result = korrektur("combine", "source", "a", "b", files=files, language="nn")
    assert result.stdout == "Dei prøver å finne vegen, men det er mørkt.\n"


def test_m2_and_lines_mix_and_the_plain_vote_is_scored_beside_the_result(korrektur):
    arguments = "source.tok", "a.m2", "b.tok", "--m2", "--reference", "reference"
    result = korrektur(
        "combine", *arguments, files={"reference": M2}, saved=lambda it: "\ufeff" + it.replace("\n", "\r\n")
    )
    assert result.stdout == M2
    assert result.stderr.splitlines()[-3:] == [
        "100.00\t50.00\t83.33\tb.tok",
        "100.00\t100.00\t100.00\tplain vote, at least 1 of 2",
        "100.00\t100.00\t100.00\tcombined",
    ]


def test_edit_scores_overrule_the_scorer_when_beta_is_one(korrektur):
    files = {"scores": '[[1, 2, "has", 0.1], [3, 4, "cats", 0.9]]\n[]\n'}
    result = korrektur("combine", "source.tok", "a.m2", "b.tok", "--edit-scores", "scores", "--beta", 1, files=files)
    assert result.stdout == FILES["b.tok"]


def test_the_scorer_overrules_a_majority_for_a_plain_error(korrektur):
    files = {"source": "It is late.\n", "a": "It is late.\n", "b": "It is a late.\n"}
    assert korrektur("combine", "source", "a", "b", "b", files=files).stdout == files["a"]


@pytest.mark.parametrize(("options", "expected"), [((), "b"), (("--alpha", 0), "a")], ids=["votes", "no votes"])
def test_the_votes_carry_a_needless_change_unless_they_have_no_weight(korrektur, options, expected):
    files = {"source": "We bought a big house.\n", "a": "We bought a big house.\n", "b": "We bought a large house.\n"}
    result = korrektur("combine", "source", "a", *5 * "b", *options, files=files)
    assert result.stdout == files[expected]


def test_rerank_takes_the_hypothesis_with_the_highest_score(korrektur):
    rows = [list(map(float, row.split("\t"))) for row in korrektur("score", "source", "c", "a").stdout.splitlines()]
    assert 0 < rows[0][0] < rows[0][1] < rows[2][0] == rows[2][1] < 1
    assert korrektur("rerank", "source", "c", "a").stdout == FILES["a"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("b.tok", "She has two cats .\n", "b.tok: line 2 is missing: it has 1 sentences, and source.tok has 2"),
        ("b.tok", "a\nb\nc\n", "b.tok: line 3 has no source"),
        ("b.tok", "a\n" + 501 * "b ", "b.tok: line 2 has more than 500 tokens"),
        ("a.m2", M2.replace("late", "early"), "a.m2: line 5 has another source than line 2 of source.tok"),
        ("a.m2", M2 + "S More .\n", "a.m2: line 8 has no source"),
        ("a.m2", M2.replace("3 4", "3 9"), "a.m2: line 3 has an edit outside its sentence"),
        ("scores", '[]\n[[1, 2, "is", 7]]\n', "scores: line 2 is not a JSON list"),
        ("scores", '[]\n[[4, 5, "is", 0.5]]\n', "scores: line 2 has an edit outside its sentence"),
        ("scores", "[]\n", "scores: line 2 is missing"),
    ],
)
def test_files_that_do_not_belong_together_are_named_with_the_line(korrektur, name, text, message):
    files = {"scores": "[]\n[]\n", name: text}
    result = korrektur("combine", "source.tok", "a.m2", "b.tok", "--edit-scores", "scores", files=files)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True), result.stderr
