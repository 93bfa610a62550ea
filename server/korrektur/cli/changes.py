"""The lines that are new since a revision, by Git's account of the files."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from rapidfuzz.distance import Indel

from korrektur.errors import KorrekturError
from korrektur.lines import split_lines

# A hook is given these for its own repository and folder.
_OF_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_FETCH_ALL = "this clone is shallow, so run git fetch --unshallow, or give actions/checkout fetch-depth: 0"


class Changes:
    """What a branch, and the work on top of it, has added since it parted from the revision."""

    def __init__(self, revision: str, named: Iterable[str]) -> None:
        """It raises at once if a repository of the `named` files and folders lacks the revision."""
        self._revision = revision
        self._repositories: dict[Path, _Repository] = {}
        for name in named:
            self._locate(name)

    def is_unchanged(self, name: str) -> bool:
        repository, path = self._locate(name)
        return path in repository.unchanged

    def new_lines(self, name: str, text: str) -> set[int]:
        """From 0. They are those of `text`, which need not be saved. Line ends and blank lines do not count."""
        repository, path = self._locate(name)
        old = [line for line in split_lines(repository.old_text(path)) if line.strip()]
        new = {number: line for number, line in enumerate(split_lines(text)) if line.strip()}
        numbers = list(new)
        return {numbers[it.dest_pos] for it in Indel.editops(old, list(new.values())) if it.tag == "insert"}

    def _locate(self, name: str) -> tuple["_Repository", str]:
        file = Path(os.path.realpath(name))
        root = _root_of(file)
        if not root:
            raise KorrekturError(f"--since: {name} is not in a Git repository")
        return self._repository(root), file.relative_to(root).as_posix()

    def _repository(self, root: Path) -> "_Repository":
        if root not in self._repositories:
            outer = _root_of(root.parent)
            if outer and not Path.cwd().resolve().is_relative_to(root) and _is_submodule(root):
                base = self._repository(outer).old_objects.get(root.relative_to(outer).as_posix())
            else:
                base = _fork_point(root, self._revision)
            self._repositories[root] = _Repository(root, base)
        return self._repositories[root]


class _Repository:
    def __init__(self, root: Path, base: str | None) -> None:
        """With no `base` commit, all is new."""
        self._root = root
        rows = (row.partition("\t") for row in _fields(_git(root, "ls-tree", "-rz", base))) if base else ()
        self.old_objects = {path: details.split()[2] for details, _, path in rows}
        self.unchanged = set(self.old_objects)
        comparing = "diff", "--name-status", "-z", "--find-renames", "-l0", "--ignore-submodules"
        fields = iter(_fields(_git(root, *comparing, base, "--")) if base else ())
        for status in fields:
            self.unchanged.discard(path := next(fields))
            if status.startswith("R"):
                self.old_objects[next(fields)] = self.old_objects[path]

    def old_text(self, path: str) -> str:
        """As a checkout would give it."""
        if path not in self.old_objects:
            return ""
        data = _git(self._root, "cat-file", "--filters", f"--path={path}", self.old_objects[path])
        return data.decode("utf-8-sig", "replace")


def _root_of(path: Path) -> Path | None:
    return next((it for it in (path, *path.parents) if os.path.lexists(it / ".git")), None)


def _is_submodule(root: Path) -> bool:
    return bool(_git(root, "rev-parse", "--show-superproject-working-tree").strip())


def _fork_point(root: Path, revision: str) -> str:
    """The revision itself may have gone on, and its later changes are not this branch's."""
    is_shallow = _git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
    commit = _commit(root, revision)
    if not commit:
        raise KorrekturError(f"--since: {revision} is not a commit in {root}{f'; {_FETCH_ALL}' * is_shallow}")
    base = _run(root, "merge-base", commit, "HEAD").stdout.decode().strip()
    if not base:
        raise KorrekturError(f"--since: {revision} shares no history with HEAD{f'; {_FETCH_ALL}' * is_shallow}")
    return base


def _commit(root: Path, revision: str) -> str:
    """In two steps, since a suffix would become part of a search such as :/text."""
    name = revision
    for suffix in ("", "^{commit}"):
        result = _run(root, "rev-parse", "--quiet", "--verify", "--end-of-options", name + suffix)
        name = result.stdout.decode(errors="replace").strip()
        if result.returncode or not name.isalnum():
            return ""
    return name


def _fields(output: bytes) -> list[str]:
    return [os.fsdecode(it) for it in output.split(b"\0") if it]


def _git(root: Path, *arguments: str) -> bytes:
    result = _run(root, *arguments)
    if result.returncode:
        cause = result.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise KorrekturError(f"--since: git {arguments[0]} failed in {root}: {cause}")
    return result.stdout


def _run(root: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _OF_HOOKS}
    command = ["git", "--no-optional-locks", "-C", str(root), *arguments]
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=False)
    except OSError as error:
        raise KorrekturError(f"--since needs Git, which could not be run: {error.strerror}") from error
