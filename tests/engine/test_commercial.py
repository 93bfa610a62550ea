import json
import re

import pytest

from korrektur.runtime.manifests import builtin_manifests
from support.commands import run
from support.editor import Editor

ENGLISH = "She have a red car, and it is parked by the libary."


@pytest.fixture
def company(tmp_path):
    (tmp_path / "korrektur.toml").write_text("commercial = true")
    return tmp_path


def test_it_corrects_with_no_other_model(company):
    (company / "a.md").write_text(f"{ENGLISH}\n\nDet var en veldig interesant bok, og vi har kjøpt en nytt hus.\n")
    result = run("check", "--format", "json", "a.md", cwd=company)
    findings = json.loads(result.stdout)
    assert [it["replacement"] for it in findings] == ["has", "library", "interessant", "et"]
    assert all(builtin_manifests()[system].commercial for it in findings for system in it["systems"])


@pytest.mark.parametrize(
    "arguments",
    [
        ("correct", "--systems", "en-t5"),
        ("correct", "--systems", "en-speller"),
        ("score", "--source", "a.txt", "a.txt"),
    ],
)
def test_a_model_that_is_asked_for_is_refused_with_its_licence(company, arguments):
    (company / "a.txt").write_text(ENGLISH)
    result = run(*arguments, "--language", "en", stdin=ENGLISH, cwd=company)
    assert result.returncode == 2
    assert re.search("`commercial` rules out en-.*non-commercial", result.stderr)


def test_the_server_loads_no_other_model_and_takes_no_others_results_from_disk(own_cache):
    loaded = []
    for options in ({}, {"commercial": True}):
        with Editor(options=options, env=own_cache) as editor:
            editor.open("file:///a.md", ENGLISH)
            systems = {name for it in editor.finished("file:///a.md")[1] for name in it["data"]["systems"]}
            loaded = [
                it["message"].split()[0] for it in editor.sent("window/logMessage") if " runs on " in it["message"]
            ]
    assert systems == {"en-rules", "en-speller-commercial", "en-tagger-commercial"}
    assert loaded == ["en-tagger-commercial"]


def test_the_list_and_doctor_say_what_is_ruled_out_and_by_which_file(company):
    rows = {row.split()[0]: row for row in run("models", "list", cwd=company).stdout.splitlines()}
    assert "ruled out" in rows["en-tagger"] and "ruled out" not in rows["en-tagger-commercial"]
    assert str(company / "korrektur.toml") in run("doctor", cwd=company).stdout
