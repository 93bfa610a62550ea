"""Keeps a project's own files inside it. A project may be anybody's, and its links may lead anywhere."""

import os
from pathlib import Path

from korrektur.errors import KorrekturError


def require_contained(path: Path, project: Path) -> None:
    """`path` must be a regular file, or none yet, in the project's folder or its repository.

    The home folder is no project: links in it are the user's own.
    """
    target, folder, home = (Path(os.path.realpath(it)) for it in (path, project, Path.home()))
    if os.path.lexists(target) and not os.path.isfile(target):  # noqa: PTH113 - never raises
        raise KorrekturError(f"{path}: not used, since it is not a regular file")
    below_home = (it for it in (folder, *folder.parents) if not home.is_relative_to(it))
    root = next((it for it in below_home if os.path.lexists(it / ".git")), folder)
    is_inside = target.is_relative_to(root) and ".git" not in map(str.lower, target.relative_to(root).parts)
    if not is_inside and folder != home:
        raise KorrekturError(f"{path}: not used, since it links out of the project, to {target}")
