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


@pytest.mark.parametrize("name", ["korrektur.toml", "pyproject.toml"])
@pytest.mark.parametrize(
    ("content", "encoding", "is_commercial", "downloads"),
    [
        ("commercial = true\nlanguage = en", "utf-8", True, True),
        ("commercial = True", "utf-8", True, True),
        ("commercial = 'true'", "utf-8", True, True),
        ("comercial = true", "utf-8", True, True),
        ("korrektur.commercial = true", "utf-8", True, True),
        ("commercial = true", "utf-16", True, True),
        ("commercial = true # blå", "latin-1", True, True),
        ("downloads = false", "utf-8", False, False),
        ("download = false\r\ncommercial = false\r\nx =", "utf-8", False, False),
        ("# commercial = true\nx =", "utf-8", False, True),
        ("strictnes = 1", "utf-8", False, True),
    ],
)
def test_a_mistake_that_may_hide_a_prohibition_forbids(tmp_path, name, content, encoding, is_commercial, downloads):
    (tmp_path / name).write_bytes(("[tool.korrektur]\n" * (name == "pyproject.toml") + content).encode(encoding))
    problems = []
    settings = load_settings(tmp_path, problems.append)
    assert len(problems) == 1 and (settings.commercial, settings.download) == (is_commercial, downloads)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "latin-1"])
def test_another_encoding_is_named_with_the_remedy(tmp_path, encoding):
    (tmp_path / "korrektur.toml").write_text("threads = 1 # blå", encoding=encoding)
    with pytest.raises(KorrekturError, match=r"korrektur.toml: .*save the file as UTF-8$"):
        load_settings(tmp_path)


@pytest.mark.parametrize("name", ["korrektur.toml", "pyproject.toml"])
def test_a_projects_settings_may_link_only_within_its_repository(tmp_path, name):
    (package := tmp_path / "clone/package").mkdir(parents=True)
    (tmp_path / "clone/.git").mkdir()
    content = "[tool.korrektur]\n" * (name == "pyproject.toml") + "threads = 3"
    for path in tmp_path / "other.toml", tmp_path / "clone/shared.toml":
        path.write_text(content)
    (package / name).symlink_to("../shared.toml")
    assert load_settings(package).threads == 3
    (package / name).unlink()
    (package / name).symlink_to("../../other.toml")
    with pytest.raises(KorrekturError, match="links out of the project"):
        load_settings(package)


def test_the_users_settings_may_link_anywhere(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "dotfile").write_text("threads = 3")
    (tmp_path / "korrektur").mkdir()
    (tmp_path / "korrektur/korrektur.toml").symlink_to("../dotfile")
    assert load_settings(tmp_path / "korrektur").threads == 3


@pytest.fixture
def users_file(tmp_path, monkeypatch):
    (tmp_path / "user").mkdir()
    monkeypatch.setattr("korrektur.settings.user_settings_file", lambda: tmp_path / "user/korrektur.toml")
    return tmp_path / "user/korrektur.toml"


@pytest.mark.parametrize("own", ["", "https://own.example"])
def test_only_the_users_own_file_says_where_text_goes(tmp_path, users_file, own, caplog):
    users_file.write_text(f"remote = '{own}'")
    (tmp_path / "korrektur.toml").write_text("remote = 'https://other.example'\nremote_unencrypted = true\nthreads = 2")
    assert load_settings(tmp_path) == Settings(remote=own, threads=2)
    assert "korrektur.toml: remote is ignored" in caplog.text

    problems = []
    edited = Settings(remote=own).updated({"remote": "https://other.example"}, str(users_file), problems.append)
    assert (edited.remote, len(problems)) == (own, 1)
    assert load_settings(users_file.parent, pytest.fail).remote == own


@pytest.mark.parametrize("address", ["'host:8081'", "'ftp://host'", "'http://a@b'", "'http://a:x'", "https://a", "1"])
def test_a_slip_in_the_services_address_downloads_no_model(users_file, address):
    users_file.write_text(f"remote = {address}")
    problems = []
    assert load_settings(None, problems.append) == Settings(download=False)
    assert len(problems) == 1
