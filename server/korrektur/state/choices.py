"""What a writer has said no to, an entry at a time, so that any of it can be listed and taken back."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from korrektur.state.lists import StoredList
from korrektur.state.places import Place

Kind = Literal["rejection", "word", "type"]


class Choice(NamedTuple):
    kind: Kind
    entry: Any
    stored_in: StoredList[Any]

    @property
    def id(self) -> str:
        """One word in two dictionaries is two choices."""
        name = f"{self.stored_in.path}\n{self.stored_in.write(self.entry)}"
        return hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:16]

    def make(self) -> None:
        self.stored_in.add(self.entry)

    def undo(self) -> None:
        self.stored_in.remove(self.entry)


def stored_choices(places: Iterable[Place], report: Callable[[str], None]) -> list[Choice]:
    """Kind by kind. The types come first, since they are few and hide the most."""
    distinct = {place.paths: place for place in places}.values()
    lists: dict[Kind, list[StoredList[Any]]] = {
        "type": [it.disabled_types for it in distinct],
        "word": [it.words for it in distinct],
        "rejection": [it.rejections for it in distinct],
    }
    return [
        Choice(kind, entry, stored)
        for kind, of_kind in lists.items()
        for stored in of_kind
        for entry in dict.fromkeys(stored.read(report))
    ]
