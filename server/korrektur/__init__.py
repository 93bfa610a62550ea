"""A private, neural grammar checker for English, Bokmål and Nynorsk."""

from typing import TYPE_CHECKING, Any

from korrektur.errors import KorrekturError

if TYPE_CHECKING:
    from korrektur.edits import Finding
    from korrektur.engine.api import Checker

__all__ = ["Checker", "Finding", "KorrekturError"]


def __getattr__(name: str) -> Any:
    # Late, so that the command line starts without the machine-learning libraries, and the graphs need few others.
    if name == "Checker":
        from korrektur.engine.api import Checker

        return Checker
    if name == "Finding":
        from korrektur.edits import Finding

        return Finding
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
