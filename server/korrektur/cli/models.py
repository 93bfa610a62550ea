"""`korrektur models`: shows the models."""

from typing import TYPE_CHECKING

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from korrektur.runtime.manifests import Manifest

app = typer.Typer(help="Show the models.", no_args_is_help=True)


@app.command("list")
def list_models() -> None:
    """List each model with its language, its state and its licence."""
    from korrektur.runtime.manifests import builtin_manifests

    table = Table("Name", "Language", "State", "Licence", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for name, manifest in builtin_manifests().items():
        table.add_row(*map(Text, (name, manifest.language, state(manifest), manifest.licence)))
    console = Console()
    console.width = console.width if console.is_terminal else 200
    console.print(table)


def is_ready(manifest: "Manifest") -> bool:
    from korrektur.correctors.tagger.assembly import assembly_digest
    from korrektur.runtime.store import entry_folder

    return manifest.kind != "tagger" or entry_folder(manifest.name, assembly_digest(manifest)).is_dir()


def state(manifest: "Manifest") -> str:
    from korrektur.runtime.download import is_downloaded

    if manifest.kind != "tagger" or is_ready(manifest):
        return "ready"
    return "first use prepares it" if is_downloaded(manifest.base) else f"first use downloads {manifest.base}"
