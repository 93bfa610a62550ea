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
_TRIE_READER = "cspell-trie@9.7.0"


def read_scowl(sizes: Mapping[int, Source]) -> Iterator[tuple[str, Source]]:
    for size, source in sizes.items():
        for path in sorted(SCOWL.glob(f"*.{size}")):
            yield from ((word, source if word.islower() else Source.NAME) for word in read_lines(path))


def read_cspell(packages: Mapping[str, Source], folder: Path) -> Iterator[tuple[str, Source]]:
    """The plain word lists of npm packages, each named with its version. Their notices are written to `folder`."""
    if not packages:
        return
    notices: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as prefix:
        for (package, source), root in zip(packages.items(), _install([*packages], prefix), strict=True):
            notices.setdefault((root / "LICENSE").read_text(encoding="utf-8").strip(), []).append(package)
            for path in sorted(root.rglob("*.txt*")):
                # Stars and pluses mark where a word may be joined to another.
                yield from ((line.strip().strip("*+~"), source) for line in read_lines(path))
    with replacing(folder / NOTICES_FILE) as draft:
        sections = ("\n".join([*names, "", notice, ""]) for notice, names in notices.items())
        draft.write_text("\n---\n\n".join(sections), encoding="utf-8")


def read_cspell_tries(packages: list[str]) -> set[str]:
    """The lists that are so long that cspell packs them."""
    if not packages:
        return set()
    with tempfile.TemporaryDirectory() as prefix:
        *roots, _ = _install([*packages, _TRIE_READER], prefix)
        tries = (str(path) for root in roots for path in root.rglob("*.trie*"))
        words: set[str] = set()
        for trie in tries:
            _npm("exec", "--prefix", prefix, "--", "cspell-trie", "reader", trie, "--output", f"{prefix}/words.txt")
            words.update(read_lines(Path(prefix, "words.txt")))
        return words


def _install(packages: list[str], prefix: str) -> list[Path]:
    _npm("install", "--ignore-scripts", "--no-audit", "--prefix", prefix, *packages)
    roots = [Path(prefix, "node_modules", package.rpartition("@")[0]) for package in packages]
    for package, root in zip(packages, roots, strict=True):
        if (licence := json.loads((root / "package.json").read_bytes())["license"]) != "MIT":
            raise KorrekturError(f"{package}: its licence is {licence}, and a list of terms must be MIT")
    return roots


def _npm(*arguments: str) -> None:
    if not (npm := shutil.which("npm")):
        raise KorrekturError("npm: no such program; install Node.js, which fetches cspell's lists of terms")
    result = subprocess.run([npm, *arguments], capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        raise KorrekturError(f"npm could not read cspell's lists of terms: {result.stderr.strip()}")
