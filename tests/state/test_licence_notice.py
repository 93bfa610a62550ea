from korrektur.settings import Settings
from korrektur.state.licence_notice import due_notice, remember_notice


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
