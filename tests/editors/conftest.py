import shutil

import pytest


@pytest.fixture(scope="session", autouse=True)
def needs_neovim():
    if not shutil.which("nvim"):
        pytest.skip("nvim is not on PATH; conda-forge has it as `nvim`")
