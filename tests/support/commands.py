import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

KORREKTUR = [sys.executable, "-m", "korrektur"]
ROOT = Path(__file__).parents[2]
DOCUMENTS = [
    pytest.param(case, id=case["id"])
    for case in map(json.loads, (ROOT / "tests/fixtures/documents.jsonl").read_bytes().splitlines())
]


def run(*arguments, stdin=b"", cwd=None, env=None):
    result = subprocess.run(
        [*KORREKTUR, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env=os.environ | (env or {}),
        timeout=600,
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert "Traceback" not in result.stderr, result.stderr
    return result
