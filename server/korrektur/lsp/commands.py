"""The commands that the server executes: the writer's choices, and their undoing."""

import hashlib
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from korrektur.errors import KorrekturError
from korrektur.languages.lessons import label
from korrektur.lsp.documents import Document, Documents
from korrektur.lsp.type_names import type_in_words
from korrektur.lsp.undoing import UndoOffers
from korrektur.lsp.workspaces import Workspaces
from korrektur.registry import Code
from korrektur.state.choices import Choice, stored_choices
from korrektur.state.places import Places
from korrektur.state.rejections import Rejection

REJECT = "korrektur.reject"
ADD_WORD = "korrektur.addToDictionary"
DISABLE_TYPE = "korrektur.disableType"
LIST_REJECTIONS = "korrektur.listRejections"
UNDO_REJECTION = "korrektur.undoRejection"
LIST_CHOICES = "korrektur.listChoices"
UNDO_CHOICE = "korrektur.undoChoice"
PAUSE = "korrektur.pause"
RESUME = "korrektur.resume"

_TEXT = TypeAdapter(str)


def stamp_of(document: Document) -> dict[str, str]:
    """Names a text. Versions would not do: they start again when a file is opened anew."""
    text = document.snapshot.text.encode(errors="surrogatepass")
    return {"uri": document.uri, "digest": hashlib.sha256(text).hexdigest()[:16]}


class _Stamped(BaseModel):
    uri: str
    digest: str
    language: Code = "en"
    explained_in: Code = "en"


class _Reject(_Stamped):
    rejection: Rejection


class _AddWord(_Stamped):
    word: str = Field(pattern=r"^\S+$")
    scope: Literal["user", "workspace"]


class _DisableType(_Stamped):
    type: str = Field(pattern=r"^[A-Z0-9:]+$")


class Commands:
    def __init__(
        self, documents: Documents, workspaces: Workspaces, offers: UndoOffers, warn: Callable[[str], None]
    ) -> None:
        self._documents = documents
        self._workspaces = workspaces
        self._offers = offers
        self._warn = warn

    def reject(self, argument: Any) -> None:
        asked = _Reject.model_validate(argument)
        if places := self._places(asked):
            choice = Choice("rejection", asked.rejection, places.for_rejections.rejections)
            self._make(choice, asked, "rejected", change=asked.rejection.change)

    def add_word(self, argument: Any) -> None:
        asked = _AddWord.model_validate(argument)
        if places := self._places(asked):
            place = places.project if places.project and asked.scope == "workspace" else places.user
            confirmation = "added_for_user" if place is places.user else "added_for_workspace"
            self._make(Choice("word", asked.word, place.words), asked, confirmation, word=asked.word)

    def disable_type(self, argument: Any) -> None:
        asked = _DisableType.model_validate(argument)
        if places := self._places(asked):
            name = type_in_words(asked.type, asked.language, asked.explained_in)
            self._make(Choice("type", asked.type, places.user.disabled_types), asked, "disabled", type=name)

    def list_choices(self, _: Any) -> list[dict[str, str]]:
        return list(map(_listed, self._choices()))

    def undo_choice(self, choice_id: Any) -> None:
        for choice in self._choices():
            if choice.id == choice_id:
                return choice.undo()
        raise KorrekturError("Nothing was undone, since that choice is no longer stored.")

    def pause(self, uri: Any) -> None:
        self._documents.set_paused(_TEXT.validate_python(uri), True)

    def resume(self, uri: Any) -> None:
        self._documents.set_paused(_TEXT.validate_python(uri), False)

    def list_rejections(self, _: Any) -> list[dict[str, str]]:
        rejections = dict.fromkeys(it for places in self._every_place() for it in places.rejections(self._warn))
        return [it._asdict() | {"id": it.id, "context": it.context} for it in rejections]

    def undo_rejection(self, rejection_id: Any) -> None:
        for places in self._every_place():
            if any(it.id == rejection_id for it in places.rejections(self._warn)):
                return places.undo(rejection_id, self._warn)
        raise KorrekturError(f"no rejection has the id {rejection_id}")

    def _make(self, choice: Choice, asked: _Stamped, confirmation: str, **names: str) -> None:
        choice.make()
        self._offers.make(choice, label(confirmation, asked.explained_in).format(**names), asked.explained_in)

    def _choices(self) -> list[Choice]:
        return stored_choices((place for places in self._every_place() for place in places.all), self._warn)

    def _places(self, asked: _Stamped) -> Places | None:
        """None if the text has changed since the action was offered."""
        document = self._documents.open.get(asked.uri)
        is_current = document and stamp_of(document)["digest"] == asked.digest
        return Places(self._workspaces.folder_of(asked.uri)) if is_current else None

    def _every_place(self) -> list[Places]:
        folders = [*self._workspaces.folders, *map(self._workspaces.folder_of, self._documents.open)]
        return list(map(Places, dict.fromkeys(folders or [None])))


def _listed(choice: Choice) -> dict[str, str]:
    entry, project = choice.entry, choice.stored_in.project
    if choice.kind == "rejection":
        name, detail = entry.change, " ".join(filter(None, ("…", entry.before, entry.original, entry.after, "…")))
    else:
        name, detail = (type_in_words(entry, "en", "en"), entry) if choice.kind == "type" else (entry, "")
    return {"id": choice.id, "kind": choice.kind, "label": name, "detail": detail} | (
        {"project": project.name} if project else {}
    )


HANDLERS: dict[str, Callable[[Commands, Any], object]] = {
    REJECT: Commands.reject,
    ADD_WORD: Commands.add_word,
    DISABLE_TYPE: Commands.disable_type,
    LIST_REJECTIONS: Commands.list_rejections,
    UNDO_REJECTION: Commands.undo_rejection,
    LIST_CHOICES: Commands.list_choices,
    UNDO_CHOICE: Commands.undo_choice,
    PAUSE: Commands.pause,
    RESUME: Commands.resume,
}
