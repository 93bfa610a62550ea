"""With `thorough`, every corrector reads every sentence."""

import json

import pytest

from korrektur.engine.health import networks
from korrektur.runtime import devices
from korrektur.settings import Settings
from support.commands import run

TEXT = "She have a red car.\n\nThe function returns a list of strings.\n"


def systems(result):
    return {name for row in json.loads(result.stdout) for name in row["systems"]}


def test_the_rewriter_joins_and_the_cache_keeps_the_two_checks_apart(large_scorer, own_cache, tmp_path):
    def check(*flags):
        return systems(run("check", "--format", "json", *flags, stdin=TEXT, cwd=tmp_path, env=own_cache))

    assert check() == {"en-rules", "en-tagger"}
    assert check("--thorough") == {"en-rules", "en-tagger", "en-t5"}
    (tmp_path / "korrektur.toml").write_text("thorough = true\n")
    assert check() == {"en-rules", "en-tagger", "en-t5"}
    assert check("--no-thorough") == {"en-rules", "en-tagger"}


@pytest.mark.parametrize(
    ("text", "flags"),
    [(TEXT, []), ("Vi har kjøpt et nytt hus i byen, og vi flytter inn i mai.\n", ["--language", "nb"])],
)
def test_no_sentence_is_left_out(large_scorer, text, flags):
    usual, thorough = (run("check", "--why", *flags, *it, stdin=text).stdout for it in ([], ["--thorough"]))
    assert "left out by the gate" in usual
    assert "left out by the gate" not in thorough


def test_the_large_scorer_judges_only_in_a_thorough_check_that_may_use_it(large_scorer):
    usual, thorough, commercial = (
        run("check", "--why", *it, stdin="I study English since 2010.").stdout
        for it in ([], ["--thorough"], ["--thorough", "--commercial"])
    )
    assert ["large scorer" in it for it in (usual, thorough, commercial)] == [False, True, False]


@pytest.mark.parametrize(
    ("obstacle", "settings", "is_thorough"),
    [
        (None, Settings(), True),
        (None, Settings(thorough=False), False),
        (None, Settings(device="cpu"), False),
        (None, Settings(commercial=True), False),
        ("no NVIDIA driver was found", Settings(), False),
    ],
)
def test_it_is_the_default_on_cuda_and_keeps_to_the_licence(monkeypatch, obstacle, settings, is_thorough):
    monkeypatch.setattr(devices, "cuda_obstacle", lambda: obstacle)
    monkeypatch.setattr(devices, "_failed_checks", [])
    names = {it.name for it in networks("en", settings)}
    assert ("en-t5" in names) == ("en-scorer-large" in names) == is_thorough
