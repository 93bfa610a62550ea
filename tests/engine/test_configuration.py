import pytest

from korrektur.engine.configuration import Configurations


def test_files_are_read_again_only_when_they_have_changed(tmp_path, monkeypatch):
    for folder in ".korrektur", "one", "two":
        (tmp_path / folder).mkdir()
    (words := tmp_path / ".korrektur/dictionary.txt").write_text("one\n")
    (tmp_path / "korrektur.toml").write_text("threads = 1")
    configurations = Configurations(pytest.fail)
    first = configurations.for_folder(tmp_path / "one", {})
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.open", None)
        assert configurations.for_folder(tmp_path / "two", {}).preferences is first.preferences
    words.write_text("one\ntwo\n")
    (tmp_path / "one/korrektur.toml").write_text("threads = 2")
    settings, preferences = configurations.for_folder(tmp_path / "one", {})
    assert settings.threads == 2 and "two" in preferences.dictionary.words


@pytest.mark.parametrize("right", ["", "device = 'cpu'\nthreads = 1\n", "commercial = true\n"])
@pytest.mark.parametrize("mistake", ["strictnes = 1", "language = "])
def test_a_mistake_asks_for_no_other_models(tmp_path, right, mistake):
    problems = []
    configurations = Configurations(problems.append)
    (tmp_path / "korrektur.toml").write_text(right)
    before = configurations.for_folder(tmp_path, {}).settings
    (tmp_path / "korrektur.toml").write_text(right + mistake)
    assert configurations.for_folder(tmp_path, {}).settings.for_models == before.for_models
    assert problems
