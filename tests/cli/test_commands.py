import json
import shutil
from pathlib import Path

import pytest

from korrektur.files import cache_folder
from support import tiny
from support.commands import ROOT, run

pytestmark = pytest.mark.usefixtures("stored_models")


def test_check_underlines_the_source_line(tmp_path):
    (tmp_path / "a.md").write_text("# Notes\n\nThe 猫 is [red]. She have a\tcar.\n", encoding="utf-8")
    result = run("check", "a.md", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "a.md:3:21: R:VERB:SVA “She” is singular, so it is “She has”.",
        "  The 猫 is [red]. She have a car.",
        "                       ^^^^",
        "",
    ]


def test_check_gives_json_with_columns_in_code_points():
    result = run("check", "--format", "json", "-", stdin="\ufeffIt is late.\r\nGood 😀! We will recieve it.")
    (row,) = json.loads(result.stdout)
    assert 0 < row.pop("confidence") <= 1
    assert "receive" not in row.pop("alternatives")
    # The gate may spare the networks the sentence.
    assert [name for name in row.pop("systems") if name not in ("en-tagger", "en-t5")] == ["en-speller"]
    assert row == {
        **{"path": "-", "line": 2, "column": 17, "endLine": 2, "endColumn": 24},
        **{"original": "recieve", "replacement": "receive", "type": "R:SPELL", "language": "en", "fixable": True},
        "severity": "warning",
        "message": "Spelling: change “recieve” to “receive”.",
    }


def test_a_clean_file_exits_with_zero():
    result = run("check", "--format", "json", stdin="The train leaves at noon.\n")
    assert (result.returncode, json.loads(result.stdout)) == (0, [])


def test_unreadable_files_get_a_line_each_and_the_others_are_checked(tmp_path):
    (tmp_path / "photo.txt").write_bytes(b"\x89PNG\0\0")
    (tmp_path / "old.txt").write_bytes("Hei.\nBlåbær".encode("latin-1"))
    (tmp_path / "good.txt").write_text("She have a red car.")
    result = run("check", "--format", "json", "gone.md", "photo.txt", "old.txt", "good.txt", cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr.splitlines() == [
        "korrektur: gone.md: No such file or directory",
        "korrektur: photo.txt: a binary file, not text",
        "korrektur: old.txt: line 2 is not valid UTF-8; save the file as UTF-8",
    ]
    assert [row["path"] for row in json.loads(result.stdout)] == ["good.txt"]


def test_the_examples_have_errors_in_both_languages():
    rows = json.loads(run("check", "--format", "json", *ROOT.glob("examples/*")).stdout)
    assert {row["language"] for row in rows} == {"en", "nb"}


def test_correct_gives_one_line_for_each_line():
    result = run("correct", "--language", "en", stdin="She have a car. It are red.\r\n\n  It is fine.\u2028Yes.")
    assert result.stdout == "She has a car. It is red.\n\n  It is fine.\u2028Yes.\n"


def test_correct_keeps_tokenized_text_tokenized():
    text = "She have a car , but she does n't like \" it \" .\n\nIt 's late .\n"
    assert run("correct", "--language", "en", "--tokenized", stdin=text).stdout == text.replace("have", "has")


def test_a_stricter_check_keeps_only_the_surer_findings():
    lenient, strict = (
        json.loads(run("check", "--format", "json", "--strictness", it, *ROOT.glob("examples/*")).stdout)
        for it in (0, 1)
    )
    lenient, strict = ([it | {"alternatives": []} for it in rows if it["fixable"]] for rows in (lenient, strict))
    assert 0 < len(strict) < len(lenient)
    assert strict == [row for row in lenient if row["confidence"] >= min(it["confidence"] for it in strict)]


def test_a_rewriter_that_cannot_be_downloaded_is_named_and_the_others_go_on(tmp_path):
    environment = tiny.offline_environment(tmp_path)
    shutil.copytree(
        cache_folder(),
        Path(environment["XDG_CACHE_HOME"]) / "korrektur",
        ignore=shutil.ignore_patterns("en-t5*", "en-scorer-large", "nb-*"),
    )
    result = run("correct", "--language", "en", "--thorough", stdin="She have a red car.", env=environment)
    assert (result.stdout, result.returncode) == ("She has a red car.\n", 2)
    assert "the model en-t5 is missing" in result.stderr
    result = run("check", "--thorough", stdin="She have a red car.", env=environment)
    assert ("R:VERB:SVA" in result.stdout, result.returncode) == (True, 2)
    assert "the model en-t5 is missing" in result.stderr
    assert run("check", stdin="She have a red car.", env=environment).returncode == 1


def test_the_speller_alone_needs_no_download(tmp_path):
    arguments = "correct", "--language", "en", "--systems", "en-speller"
    result = run(*arguments, stdin="She have a libary.", env=tiny.offline_environment(tmp_path))
    assert result.stdout == "She have a library.\n"


def test_an_unknown_system_is_named():
    result = run("correct", "--language", "nb", "--systems", "en-tagger")
    assert (result.returncode, result.stderr) == (
        2,
        "korrektur: --systems: en-tagger is not one of "
        "nb-byt5, nb-gender, nb-rules, nb-speller, nb-speller-commercial, nb-tagger, nb-tagger-commercial\n",
    )


def test_download_false_is_an_error_that_doctor_explains(tmp_path):
    (tmp_path / "korrektur.toml").write_text("download = false")
    options = {"cwd": tmp_path, "env": tiny.offline_environment(tmp_path)}
    checked, examined = run("check", stdin="She have a red car.", **options), run("doctor", **options)
    assert (checked.returncode, examined.returncode) == (2, 2)
    assert "`download` is false" in checked.stderr
    assert "`download` is false" in examined.stdout


def test_models_list_states_the_size_of_a_download(tmp_path):
    rows = run("models", "list", env=tiny.offline_environment(tmp_path)).stdout.splitlines()
    assert "downloads FacebookAI/roberta-base (500 MB)" in next(row for row in rows if row.startswith("en-tagger"))


def test_doctor_tries_every_model():
    result = run("doctor")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "No problems found.")
