"""Draws precision against recall, for each strictness."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from korrektur.errors import KorrekturError
from korrektur.evaluation.scores import Counts
from korrektur.files import replacing

_SUFFIXES = (".svg", ".png", ".pdf")


def check_can_plot(path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise KorrekturError(f"{path}: a plot's name must end in {', '.join(_SUFFIXES)}")
    if not path.parent.is_dir():
        raise KorrekturError(f"{path}: no such folder")
    if not find_spec("matplotlib"):
        raise KorrekturError("--plot needs matplotlib: install Korrektur with its `plot` extra")


def plot(curve: Mapping[float, Counts], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    # With no findings, precision says nothing.
    points = {
        strictness: (100 * counts.recall, 100 * counts.precision)
        for strictness, counts in curve.items()
        if counts.true_positives + counts.false_positives
    }
    figure = Figure(figsize=(6, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot([x for x, _ in points.values()], [y for _, y in points.values()], marker="o", clip_on=False)
    for point, strictness in {point: strictness for strictness, point in points.items()}.items():
        axes.annotate(f"{strictness:g}", point, xytext=(4, 5), textcoords="offset points", fontsize=8)
    axes.set(xlabel="Recall (%)", ylabel="Precision (%)")
    axes.set_title(f"{title}, by strictness", parse_math=False)
    axes.grid(alpha=0.3)
    try:
        with replacing(path) as draft:
            figure.savefig(draft, format=path.suffix[1:].lower(), dpi=150)
    except OSError as error:
        raise KorrekturError(f"{path}: {error.strerror}") from error
