"""The commands that the server executes: each changes what is stored, and has the documents checked again."""

import hashlib
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, Field

from korrektur.errors import KorrekturError
from korrektur.lsp.documents import Document, Documents
from korrektur.lsp.workspaces import Workspaces
from korrektur.state.places import Places
from korrektur.state.rejections import Rejection

REJECT = "korrektur.reject"
ADD_WORD = "korrektur.addToDictionary"
DISABLE_TYPE = "korrektur.disableType"
LIST_REJECTIONS = "korrektur.listRejections"
UNDO_REJECTION = "korrektur.undoRejection"


def stamp_of(document: Document) -> dict[str, str]:
    """Names a text. Versions would not do: they start again when a file is opened anew."""
    text = document.snapshot.text.encode(errors="surrogatepass")
    return {"uri": document.uri, "digest": hashlib.sha256(text).hexdigest()[:16]}


class _Stamped(BaseModel):
    uri: str
    digest: str


class _Reject(_Stamped):
    rejection: Rejection


class _AddWord(_Stamped):
    word: str = Field(pattern=r"^\S+$")
    scope: Literal["user", "workspace"]


class _DisableType(_Stamped):
    type: str = Field(pattern=r"^[A-Z0-9:]+$")


class Commands:
    def __init__(
        self, documents: Documents, workspaces: Workspaces, warn: Callable[[str], None], inform: Callable[[str], None]
    ) -> None:
        self._documents = documents
        self._workspaces = workspaces
        self._warn = warn
        self._inform = inform

    def reject(self, argument: Any) -> None:
        asked = _Reject.model_validate(argument)
        if places := self._places(asked):
            places.reject(asked.rejection)

    def add_word(self, argument: Any) -> None:
        asked = _AddWord.model_validate(argument)
        if places := self._places(asked):
            (places.project if places.project and asked.scope == "workspace" else places.user).words.add(asked.word)

    def disable_type(self, argument: Any) -> None:
        asked = _DisableType.model_validate(argument)
        if places := self._places(asked):
            places.user.disabled_types.add(asked.type)
            self._inform(f"{asked.type} is off. To turn it on, delete its line in {places.user.disabled_types.path}")

    def list_rejections(self, _: Any) -> list[dict[str, str]]:
        rejections = dict.fromkeys(it for places in self._every_place() for it in places.rejections(self._warn))
        return [it._asdict() | {"id": it.id, "context": it.context} for it in rejections]

    def undo_rejection(self, rejection_id: Any) -> None:
        for places in self._every_place():
            if any(it.id == rejection_id for it in places.rejections(self._warn)):
                return places.undo(rejection_id, self._warn)
        raise KorrekturError(f"no rejection has the id {rejection_id}")

    def _places(self, asked: _Stamped) -> Places | None:
        """None if the text has changed since the action was offered."""
        document = self._documents.open.get(asked.uri)
        is_current = document and stamp_of(document)["digest"] == asked.digest
        return Places(self._workspaces.folder_of(asked.uri)) if is_current else None

    def _every_place(self) -> list[Places]:
        folders = [*self._workspaces.folders, *map(self._workspaces.folder_of, self._documents.open)]
        return list(map(Places, dict.fromkeys(folders or [None])))


HANDLERS: dict[str, Callable[[Commands, Any], object]] = {
    REJECT: Commands.reject,
    ADD_WORD: Commands.add_word,
    DISABLE_TYPE: Commands.disable_type,
    LIST_REJECTIONS: Commands.list_rejections,
    UNDO_REJECTION: Commands.undo_rejection,
}
