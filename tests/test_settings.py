import pytest

from korrektur import KorrekturError
from korrektur.settings import Settings, load_settings


def test_the_nearest_project_overrides_the_user(tmp_path, monkeypatch):
    monkeypatch.setattr("korrektur.settings.user_settings_file", lambda: tmp_path / "user.toml")
    (tmp_path / "user.toml").write_text("download = false\nthreads = 1")
    (tmp_path / "korrektur.toml").write_text("threads = 2")
    (tmp_path / "inner/deep").mkdir(parents=True)
    (tmp_path / "inner/pyproject.toml").write_bytes(b"\xef\xbb\xbf[tool.korrektur]\r\nthreads = 3\r\n")
    assert load_settings(tmp_path) == Settings(download=False, threads=2)
    assert load_settings(tmp_path / "inner/deep") == Settings(download=False, threads=3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("langauge = 'en'", "langauge: no such setting"),
        ("download = 'no'", "download: .*boolean"),
        ("strictnes = 1", "strictnes: .*did you mean strictness"),
        ("device = 'cpuu'", "device: .*did you mean cpu"),
        ("x =", "Invalid value"),
    ],
)
def test_a_wrong_setting_is_named_with_its_file(tmp_path, content, cause):
    (tmp_path / "korrektur.toml").write_text(content)
    with pytest.raises(KorrekturError, match=f"korrektur.toml: {cause}"):
        load_settings(tmp_path)


def test_a_project_cannot_allow_what_the_user_forbids(tmp_path, monkeypatch):
    monkeypatch.setattr("korrektur.settings.user_settings_file", lambda: tmp_path / "user.toml")
    (tmp_path / "user.toml").write_text("download = false\ncommercial = true")
    (tmp_path / "korrektur.toml").write_text("download = true\ncommercial = false")
    assert load_settings(tmp_path) == Settings(download=False, commercial=True)
