"""Reads the dictionaries and lists of terms that are too wide to vouch for a word alone."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from korrektur.errors import KorrekturError
from korrektur.files import replacing
from korrektur.training.corpora import read_lines
from korrektur.training.lexicon.sources import SCOWL
from korrektur.words.terms import Source

NOTICES_FILE = "CSPELL-LICENSES"


def read_scowl(sizes: Mapping[int, Source]) -> Iterator[tuple[str, Source]]:
    for size, source in sizes.items():
        for path in sorted(SCOWL.glob(f"*.{size}")):
            yield from ((word, source if word.islower() else Source.NAME) for word in read_lines(path))


def read_cspell(packages: Mapping[str, Source], folder: Path) -> Iterator[tuple[str, Source]]:
    """The plain word lists of npm packages, each named with its version. Their notices are written to `folder`."""
    if not packages:
        return
    npm = shutil.which("npm")
    if not npm:
        raise KorrekturError("npm: no such program; install Node.js, which fetches cspell's lists of terms")
    notices: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as prefix:
        command = [npm, "install", "--ignore-scripts", "--no-audit", "--prefix", prefix, *packages]
        if (result := subprocess.run(command, capture_output=True, text=True, check=False)).returncode:
            raise KorrekturError(f"npm could not fetch cspell's lists of terms: {result.stderr.strip()}")
        for package, source in packages.items():
            root = Path(prefix, "node_modules", package.rpartition("@")[0])
            if (licence := json.loads((root / "package.json").read_bytes())["license"]) != "MIT":
                raise KorrekturError(f"{package}: its licence is {licence}, and a list of terms must be MIT")
            notices.setdefault((root / "LICENSE").read_text(encoding="utf-8").strip(), []).append(package)
            for path in sorted(root.rglob("*.txt*")):
                # Stars and pluses mark where a word may be joined to another.
                yield from ((line.strip().strip("*+~"), source) for line in read_lines(path))
    with replacing(folder / NOTICES_FILE) as draft:
        sections = ("\n".join([*names, "", notice, ""]) for notice, names in notices.items())
        draft.write_text("\n---\n\n".join(sections), encoding="utf-8")
