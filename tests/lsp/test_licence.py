import pytest

from korrektur.lsp.licence import KEEP, SWITCH
from support.editor import Editor


@pytest.mark.parametrize("choice", [None, KEEP, SWITCH])
def test_the_first_use_offers_the_models_for_commercial_use(tmp_path, choice):
    env = {"XDG_CONFIG_HOME": str(tmp_path / "config"), "XDG_DATA_HOME": str(tmp_path / "data")}
    offers, checks = [], []
    for _ in range(2):
        with Editor(env=env) as editor:
            editor.choice = choice
            for uri in "untitled:1", "untitled:2":
                editor.open(uri, "")
                editor.finished(uri)
            offers += editor.sent("window/showMessageRequest")
            checks += (it for it in editor.sent("korrektur/status") if it["state"] == "checking")
    (offer,) = offers
    assert "not for commercial use" in offer["message"]
    assert [it.read_text() for it in tmp_path.rglob("*.toml")] == ["commercial = true\n"] * (choice == SWITCH)
    assert len(checks) == 4 + (choice == SWITCH)  # a switch applies at once
