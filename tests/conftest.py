import os
from functools import cache, partial
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HUB_CACHE
from hypothesis import settings

from korrektur import Checker
from korrektur.engine.loading import prepare
from korrektur.errors import KorrekturError
from korrektur.languages.language import Language
from korrektur.progress import silent
from korrektur.registry import CODES
from korrektur.runtime.devices import Device
from korrektur.runtime.download import fetch_base
from korrektur.runtime.manifests import builtin_manifests
from korrektur.runtime.store import store_folder
from korrektur.settings import Settings
from korrektur.state.licence_notice import remember_notice
from support import tiny

# Two workers share the cores, and torch's threads spin while they wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_user_settings_or_models(tmp_path_factory):
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("config"))
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))
    os.environ["KORREKTUR_NO_CACHE"] = "1"
    remember_notice()


@pytest.fixture(scope="session")
def checker():
    return Checker()


@pytest.fixture(scope="session")
def stored_models(checker):
    """The default models and the thorough ones are downloaded and assembled, so that no subprocess has to."""
    assert checker.check("My sister have two cats.\n\nVi har kjøpt en nytt hus i byen.")
    prepare(builtin_manifests()["en-t5"], Device("cpu"), Settings(), silent)


@pytest.fixture(scope="session")
def large_scorer(stored_models):
    """Some mirrors of the hub lack its base."""
    manifest = builtin_manifests()["en-scorer-large"]
    try:
        fetch_base(manifest.base, download=True, progress=silent)
    except KorrekturError as error:
        pytest.skip(f"needs roberta-large: {error}")
    prepare(manifest, Device("cpu"), Settings(), silent)


@pytest.fixture
def own_cache(stored_models, tmp_path):
    """With links to the models that are ready."""
    (models := tmp_path / "korrektur/models").mkdir(parents=True)
    for folder in filter(Path.is_dir, store_folder().iterdir()):
        (models / folder.name).symlink_to(folder)
    return {"XDG_CACHE_HOME": str(tmp_path), "HF_HUB_CACHE": HF_HUB_CACHE, "KORREKTUR_NO_CACHE": ""}


@pytest.fixture(scope="session")
def languages():
    return {code: Language(code) for code in CODES}


@pytest.fixture(scope="session")
def corpora():
    if "KORREKTUR_CORPORA" not in os.environ:
        pytest.skip("KORREKTUR_CORPORA does not name the folder of corpora")
    return Path(os.environ["KORREKTUR_CORPORA"])


@pytest.fixture(scope="session")
def tiny_base():
    return tiny.base_files()


@pytest.fixture
def hub(tiny_base, tmp_path):
    with tiny.Hub(tiny_base, tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory):
    """Gives the folder of a checkpoint of each architecture: a real one by its hub id, or a small random one."""
    pytest.importorskip("transformers", reason="needs the train extra")
    from support.checkpoints import checkpoint_folder

    return cache(partial(checkpoint_folder, tmp_path_factory.mktemp("checkpoints")))


@pytest.fixture(scope="session")
def converted(checkpoints, tmp_path_factory):
    """Gives the ONNX model of one of `checkpoints`."""
    from support.checkpoints import convert

    @cache
    def converted(name, int8=False, device="cpu"):
        return convert(checkpoints(name), tmp_path_factory.mktemp("converted"), int8=int8, device=device)

    return converted
