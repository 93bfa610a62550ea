import ssl

import pytest
import trustme
from huggingface_hub.constants import HF_HUB_CACHE

from korrektur.runtime.store import store_folder
from support.service import TOKEN, RunningService


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """With the defaults, on a host whose own settings and lists would hide most findings if they were used."""
    folder = tmp_path_factory.mktemp("host")
    hiding = "strictness = 1.0\ndisabled_types = ['R:VERB:SVA']\nlanguage = 'nb'\n"
    for place in ("config/korrektur", ".korrektur"):
        (folder / place).mkdir(parents=True)
        (folder / place / "dictionary.txt").write_text("# korrektur dictionary, format 1\nrecieve\nZorblatt\n")
    (folder / "config/korrektur/korrektur.toml").write_text(hiding)
    (folder / "korrektur.toml").write_text(hiding + "commercial = true\n")
    store_folder().mkdir(parents=True, exist_ok=True)
    (folder / "cache/korrektur").mkdir(parents=True)
    (folder / "cache/korrektur/models").symlink_to(store_folder())
    env = {
        "XDG_CONFIG_HOME": str(folder / "config"),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "HF_HUB_CACHE": HF_HUB_CACHE,
        "KORREKTUR_NO_CACHE": "",
        "KORREKTUR_TOKEN": "",
    }
    with RunningService(folder, env=env) as running:
        yield running


@pytest.fixture(scope="session")
def guarded(tmp_path_factory):
    """As an office would run it: with a token, HTTPS, the commercial models and limits."""
    folder = tmp_path_factory.mktemp("office")
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "service.pem")
    with RunningService(
        folder,
        *("--commercial", "--certificate", folder / "service.pem", "--allow-origin", "https://wiki.example"),
        *("--max-characters", 20_000, "--max-requests-per-minute", 200, "--max-queue", 1),
        env={"KORREKTUR_TOKEN": TOKEN},
        verify=ssl.create_default_context(cafile=folder / "authority.pem"),
    ) as running:
        yield running
