"""The extension's manifest agrees with the server's settings."""

import json
from pathlib import Path

import pytest

from korrektur.registry import TAGS
from korrektur.settings import REMOTE_SETTINGS, Settings

MANIFEST = json.loads((Path(__file__).parents[2] / "client-vscode/package.json").read_text(encoding="utf-8"))
OFFERED = {
    name.removeprefix("korrektur."): setting
    for group in MANIFEST["contributes"]["configuration"]
    for name, setting in group["properties"].items()
    if name.count(".") == 1
}


@pytest.mark.parametrize("name", OFFERED)
def test_the_server_takes_each_value_that_is_offered(name):
    assert name in Settings.model_fields.keys() - REMOTE_SETTINGS
    setting = OFFERED[name]
    for value in (*setting.get("enum", ()), *map(setting.get, ("default", "minimum", "maximum"))):
        if value is not None:
            assert getattr(Settings().updated({name: value}, "VS Code"), name) == value


def test_no_value_to_choose_is_a_default_which_vs_code_would_unset():
    single = {name: it for name, it in OFFERED.items() if it["type"] not in ("array", "object")}
    # The defaults of these two could override nothing.
    assert {name for name, it in single.items() if it["default"] is not None} == {"commercial", "download"}
    assert set(OFFERED["language"]["enum"]) == {None, "auto", *TAGS}
