from korrektur.runtime.store import store_folder
from support import tiny
from support.commands import run


def test_what_is_downloaded_ahead_is_all_that_a_check_needs(stored_models, tmp_path):
    """The rewriter has no base, so it is prepared offline."""
    env = tiny.offline_environment(tmp_path)
    result = run("models", "download", "nb", env=env)
    assert (result.returncode, result.stdout) == (2, "nb-byt5: ready\n")
    assert "nb-tagger: cannot download" in result.stderr and "nb-scorer: cannot download" in result.stderr
    for name in ("nb-tagger", "nb-scorer"):
        (tmp_path / "cache/korrektur/models" / name / "int8").rmdir()
        (tmp_path / "cache/korrektur/models" / name).rmdir()
        (tmp_path / "cache/korrektur/models" / name).symlink_to(store_folder() / name)
    result = run("models", "download", "nb", env=env)
    assert (result.returncode, result.stdout) == (0, "nb-tagger: ready\nnb-scorer: ready\nnb-byt5: ready\n")
    result = run("check", "--language", "nb", stdin="Vi har kjøpt en nytt hus i byen.", env=env)
    assert result.returncode == 1 and "Preparing" not in result.stderr


def test_the_settings_choose_the_language_and_the_models(korrektur, tmp_path, monkeypatch):
    prepared = []
    monkeypatch.setattr("korrektur.engine.loading.prepare", lambda manifest, *_: prepared.append(manifest.name))
    assert korrektur("models", "download").exit_code == 0
    assert prepared == ["en-tagger", "en-scorer", "nb-tagger", "nb-scorer", "nb-byt5"]
    prepared.clear()
    assert korrektur("models", "download", "en", "--thorough").exit_code == 0
    assert prepared == ["en-tagger", "en-scorer", "en-t5", "en-scorer-large"]
    prepared.clear()
    (tmp_path / "korrektur.toml").write_text('language = "en-GB"\ncommercial = true\n')
    assert korrektur("models", "download").exit_code == 0
    assert prepared == ["en-tagger-commercial"]
    assert korrektur("models", "download", "de").exit_code == 2
