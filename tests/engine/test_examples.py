"""Runs the examples of docs/error-types.md, which says of each whether it is fixed."""

import json
import runpy
from pathlib import Path

import pytest

from korrektur.engine.engine import Engine
from korrektur.progress import silent
from korrektur.registry import CODES
from korrektur.settings import Settings

PAGE = runpy.run_path(str(Path(__file__).parents[2] / "docs/error_types.py"))
MOST_NEAR_A_THRESHOLD = 2  # processors round a confidence differently


@pytest.fixture(scope="module")
def engine(stored_models):
    return Engine(Settings(), silent)


@pytest.mark.parametrize("code", CODES)
def test_the_page_says_which_examples_are_fixed(engine, code):
    """After a change to the models, run: python docs/error_types.py --run > docs/error-types.md"""
    wrongly_told = set(PAGE["unfixed"](engine, code)) ^ set(json.loads(PAGE["UNFIXED"].read_bytes())[code])
    assert len(wrongly_told) <= MOST_NEAR_A_THRESHOLD, wrongly_told
