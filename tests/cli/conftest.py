from functools import partial

import pytest
from typer.testing import CliRunner

from korrektur.cli.app import app
from korrektur.errors import KorrekturError
from support.checks import ListEngine


@pytest.fixture
def korrektur(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder and with no model."""
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_WORKSPACE", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("korrektur.engine.engine.Engine", ListEngine)

    def korrektur(*arguments, stdin=None):
        result = CliRunner().invoke(app, arguments, stdin)
        if isinstance(result.exception, KorrekturError):  # as `main` reports it
            result.exit_code, result.stderr_bytes = 2, result.stderr_bytes + str(result.exception).encode()
        elif result.exception and not isinstance(result.exception, SystemExit):
            raise result.exception
        return result

    return korrektur


@pytest.fixture
def check(korrektur):
    return partial(korrektur, "check")
