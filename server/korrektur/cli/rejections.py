"""`korrektur rejections`: the suggestions that were rejected in an editor."""

from pathlib import Path
from typing import Annotated

import typer

from korrektur.cli.terminal import printable, report_error

app = typer.Typer(no_args_is_help=True, help="List rejected suggestions, or let them come back.")


@app.command("list")
def list_rejections() -> None:
    """List yours and this project's, each with its id."""
    from korrektur.state.places import Places

    for rejection in Places(Path.cwd()).rejections(report_error):
        print(rejection.id, printable(rejection.language), printable(rejection.context), sep="  ")


@app.command()
def undo(ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `list` gives them.")]) -> None:
    """Let these suggestions come back."""
    from korrektur.state.places import Places

    for rejection_id in dict.fromkeys(ids):
        Places(Path.cwd()).undo(rejection_id, report_error)
