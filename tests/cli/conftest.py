import pytest
from typer.testing import CliRunner

from korrektur.cli.app import app
from support.checks import ListEngine


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_WORKSPACE", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("korrektur.engine.engine.Engine", ListEngine)
    return lambda *arguments, stdin=None: CliRunner().invoke(app, ["check", *arguments], stdin, catch_exceptions=False)
