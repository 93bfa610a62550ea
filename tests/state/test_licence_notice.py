import pytest

from korrektur import KorrekturError
from korrektur.settings import Settings
from korrektur.state.licence_notice import choose_commercial, due_notice, remember_notice


def test_it_is_due_for_the_default_models_until_it_is_remembered(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "new"))
    assert due_notice(Settings(commercial=True)) is None
    assert "commercial = true" in due_notice(Settings())
    remember_notice()
    assert due_notice(Settings()) is None


def test_it_stays_due_where_nothing_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "file"))
    remember_notice()
    assert due_notice(Settings())


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "korrektur").mkdir()
    return tmp_path / "korrektur/korrektur.toml"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Mine\nthreads = 2 # few", "# Mine\nthreads = 2 # few\ncommercial = true\n"),
        (
            "\ufeffcommercial = false # so far\r\ntaste = true\r\n",
            "\ufeffcommercial = true # so far\r\ntaste = true\r\n",
        ),
        ("[terms]\na = 'b'\n", "commercial = true\n\n[terms]\na = 'b'\n"),
    ],
)
def test_choosing_commercial_use_loses_nothing(path, tmp_path, old, new):
    (tmp_path / "dotfile").write_bytes(old.encode())
    path.symlink_to("../dotfile")
    choose_commercial()
    assert (tmp_path / "dotfile").read_bytes() == new.encode()


def test_a_file_with_a_mistake_is_left_as_it_is(path):
    path.write_text("threads =")
    with pytest.raises(KorrekturError, match="by hand"):
        choose_commercial()
    assert path.read_text() == "threads ="
