"""Runs the `korrektur` command with float32 taggers, to measure what quantization costs."""

import tempfile
from functools import partial
from pathlib import Path

from korrektur.cli.app import main
from korrektur.correctors.tagger import assembly
from korrektur.runtime import store

with tempfile.TemporaryDirectory() as folder:
    store.store_folder = partial(Path, folder)
    assembly.assemble = partial(assembly.assemble, int8=False)
    main()
