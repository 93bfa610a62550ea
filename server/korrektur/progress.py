"""How slow work tells the user what it is doing."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of it that is finished. The last call for a task gives 1."""


def silent(task: str, share: float) -> None:
    pass
