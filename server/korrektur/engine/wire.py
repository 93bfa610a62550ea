"""What Korrektur and a Korrektur service say to each other. Neither trusts the other, so every field is bounded."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from korrektur.edits import Candidate, Edit
from korrektur.errors import KorrekturError

DESCRIPTION_PATH = "/korrektur/v1/service"
SENTENCES_PATH = "/korrektur/v1/sentences"
MOST_SENTENCES = 512  # in a request

_Name = Annotated[str, StringConstraints(pattern=r"^[\w .+:'-]{0,100}$")]
_Names = Annotated[tuple[_Name, ...], Field(max_length=64)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Offset = Annotated[int, Field(ge=0)]
_Words = Annotated[str, StringConstraints(pattern=r"^[^\p{Cc}\p{Cf}\p{Zl}\p{Zp}]*$", max_length=4000)]


class ServiceError(KorrekturError):
    """The service gave no answer that can be used. It may do so later."""


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class LanguageModels(_Message):
    correctors: _Names
    missing: _Names
    threshold: _Share
    note_threshold: _Share


class Description(_Message):
    """While it stays the same, so do the service's results."""

    version: _Name
    commercial: bool
    most_characters: int = Field(ge=1)
    languages: dict[_Name, LanguageModels]


class Question(_Message):
    language: _Name
    sentences: list[str] = Field(max_length=MOST_SENTENCES)
    commercial: bool = False  # whether the service must refuse, if its models are not for commercial use


class SentCandidate(_Message):
    start: _Offset
    end: _Offset
    replacement: _Words
    type: Annotated[str, StringConstraints(pattern=r"^[A-Z0-9:]{0,30}$")]
    confidence: _Share
    rule: _Name = ""
    systems: _Names = ()
    is_suspect: bool = False
    is_taste: bool = False
    group: _Offset | None = None

    @classmethod
    def of(cls, candidate: Candidate) -> "SentCandidate":
        edit = candidate.edit
        return cls.model_construct(
            start=edit.start,
            end=edit.end,
            replacement=edit.replacement,
            type=edit.type,
            confidence=float(candidate.confidence),
            rule=candidate.rule,
            systems=candidate.systems,
            is_suspect=bool(candidate.is_suspect),
            is_taste=bool(candidate.is_taste),
            group=candidate.group,
        )

    def as_candidate(self) -> Candidate:
        return Candidate(
            Edit(self.start, self.end, self.replacement, type=self.type),
            self.confidence,
            rule=self.rule,
            systems=self.systems,
            is_suspect=self.is_suspect,
            is_taste=self.is_taste,
            group=self.group,
        )


class Answer(_Message):
    service: Description
    candidates: list[list[SentCandidate]]  # for each sentence

    def fits(self, question: Question) -> bool:
        return len(self.candidates) == len(question.sentences) and all(
            it.start <= it.end <= len(sentence)
            for sentence, own in zip(question.sentences, self.candidates, strict=True)
            for it in own
        )
