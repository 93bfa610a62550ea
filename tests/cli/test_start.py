"""A commit hook's check imports and loads only what its text needs."""

import json
import os
import subprocess
import sys

from korrektur.runtime.devices import cuda_obstacle

WATCHED = """
import atexit, json, logging, sys
from korrektur.cli.app import main

loaded = []
log = logging.getLogger("korrektur.engine.loading")
log.setLevel(logging.INFO)
log.addFilter(lambda record: loaded.append(record.args[0]))
atexit.register(lambda: print(json.dumps([[name for name, it in sys.modules.items() if it], loaded])))
main()
"""
FOR_EDITS = {"spacy", "errant", "thinc"}
FOR_FIRST_USE = {"huggingface_hub", "httpx2", "onnx", "torch", "transformers"}
FOR_NETWORKS = {"numpy", "onnxruntime", "tokenizers", "safetensors", "filelock"}
FOR_OTHER_OUTPUT = {"rich", "pygls", "fastapi"}


def check(text, env):
    """The modules that it imports, and the networks that it loads."""
    device = "auto" if cuda_obstacle() == "no NVIDIA driver was found" else "cpu"
    command = [sys.executable, "-c", WATCHED, "check", "--read-as", "markdown", "--device", device]
    result = subprocess.run(command, input=text, env=os.environ | env, capture_output=True, text=True, check=True)
    modules, networks = json.loads(result.stdout.splitlines()[-1])
    return set(modules), networks


def test_a_clean_line_needs_only_the_tagger_and_from_the_cache_nothing(own_cache):
    modules, networks = check("Thank you for your help.\n", own_cache)
    assert networks == ["en-tagger"] and modules >= FOR_NETWORKS
    assert not modules & (FOR_EDITS | FOR_FIRST_USE | FOR_OTHER_OUTPUT)
    modules, networks = check("Thank you for your help.\n", own_cache)
    assert networks == []
    assert not modules & (FOR_EDITS | FOR_FIRST_USE | FOR_OTHER_OUTPUT | FOR_NETWORKS)
