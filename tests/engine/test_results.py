"""Results on disk."""

import pytest

from korrektur.edits import Candidate, Edit
from korrektur.engine import results
from korrektur.engine.engine import Engine
from korrektur.engine.pipeline import SentencePipeline
from korrektur.engine.results import StoredResults
from korrektur.markup.plain import read_lines
from korrektur.progress import silent
from korrektur.settings import Settings

CANDIDATE = Candidate(Edit(4, 8, "has", type="R:VERB:SVA"), 0.9, rule="a", systems=("en-t5",), is_taste=True, group=0)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "cache_folder", lambda: tmp_path)
    monkeypatch.delenv("KORREKTUR_NO_CACHE")
    return tmp_path / "results.sqlite"


def stored(language="en"):
    return StoredResults(language, Settings())


def test_a_text_that_is_opened_again_needs_no_model(path, stored_models, monkeypatch):
    text = "She have a red car.\nThe giraffe is tall.\n"
    first = Engine(Settings(), silent, keeps_results=True).check(text, read_lines)
    monkeypatch.setattr(SentencePipeline, "examine", None)
    assert Engine(Settings(), silent, keeps_results=True).check(text, read_lines) == first != []
    assert b"giraffe" not in path.read_bytes()


def test_a_result_holds_for_its_language_and_models_alone(path, tmp_path, monkeypatch):
    monkeypatch.setattr(results, "installed_folder", lambda: tmp_path / "installed")
    stored().keep({"one \ud800": [CANDIDATE], "two": []})
    assert stored().find(["one \ud800", "two", "three"]) == {"one \ud800": [CANDIDATE], "two": []}
    assert stored("nb").find(["two"]) == {}
    (tmp_path / "installed/new").mkdir(parents=True)
    (tmp_path / "installed/new/manifest.toml").touch()
    assert stored().find(["two"]) == {}


def test_the_oldest_results_go(path, monkeypatch):
    monkeypatch.setattr(results, "_MOST_SENTENCES", 2)
    stored().keep({"one": [], "two": [], "three": []})
    assert list(stored().find(["one", "two", "three"])) == ["two", "three"]


def test_a_damaged_file_is_started_anew(path):
    path.write_bytes(b"damaged" * 1000)
    assert stored().find(["one"]) == {}
    stored().keep({"one": []})
    assert stored().find(["one"]) == {"one": []}


def test_it_can_be_turned_off(path, monkeypatch):
    monkeypatch.setenv("KORREKTUR_NO_CACHE", "1")
    stored().keep({"one": []})
    assert not path.exists()
