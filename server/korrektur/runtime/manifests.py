"""What each model folder says about itself in `manifest.toml`."""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from korrektur.errors import KorrekturError
from korrektur.registry import SISTERS, Code

MANIFEST_FILE = "manifest.toml"
WEIGHTS_FILE = "weights.safetensors"

_CACHED_MANIFESTS = 128
_RETIRED_KEYS = {"combiner": "type_thresholds", "tagger": "articles"}
"""Manifests of format 1 may have them. The fit now weighs the type, and gender has a corrector of its own."""


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Example(_Table):
    text: str
    corrected: str


class BaseFile(_Table):
    sha256: str
    size: int


class Excerpt(_Table):
    """A base's weights with only those rows of a table that the model keeps. Training writes it."""

    table: str
    rows: str  # a digest of their numbers: the excerpt of other rows is of no use
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    download: int  # in bytes


class Base(_Table):
    """A public model on the Hugging Face hub."""

    repository: str
    revision: str
    licence: str
    weights: BaseFile
    tokenizer: BaseFile
    excerpt: Excerpt | None = None

    @property
    def whole(self) -> "Base":
        return self.model_copy(update={"excerpt": None})

    @property
    def size(self) -> int:
        return (self.excerpt.download if self.excerpt else self.weights.size) + self.tokenizer.size

    def __str__(self) -> str:
        return f"{self.repository} ({self.size / 1e6:,.0f} MB)"


class _Manifest(_Table):
    format: Literal[1]
    folder: Path
    language: Code
    licence: str
    commercial: bool = False  # whether the licence allows commercial use

    @property
    def name(self) -> str:
        return self.folder.name

    def reads(self, language: str) -> bool:
        return language == self.language


class _EncoderManifest(_Manifest):
    reads_sister: bool = False  # it has also learnt its language's other written standard

    def reads(self, language: str) -> bool:
        return language == self.language or (self.reads_sister and language == SISTERS.get(self.language))


class TaggerManifest(_EncoderManifest):
    kind: Literal["tagger"]
    base: Base
    passes: int
    thresholds: dict[str, float]
    least_confidence: float = Field(default=0.15, validation_alias=AliasChoices("least_confidence", "doubt"))
    gate: str = ""
    speller: str = ""  # by default, the language's own
    safer_words: dict[str, str] = {}
    examples: list[Example]

    def in_standard(self, language: str) -> "TaggerManifest":
        """As it reads text in that standard. Its speller and its safer words are for its own."""
        others = {"language": language, "speller": "", "safer_words": {}}
        return self if language == self.language else self.model_copy(update=others)

    def its_speller(self) -> "SpellerManifest":
        return builtin_manifest(self.speller or f"{self.language}-speller", SpellerManifest)

    def making_nothing(self, least: float) -> "TaggerManifest":
        """With thresholds that nothing passes, each option comes as an edit of its own."""
        return self.model_copy(update={"passes": 1, "least_confidence": least, "thresholds": {"default": 2.0}})


class Seq2SeqManifest(_Manifest):
    """`docs/models.md` describes the keys."""

    kind: Literal["seq2seq"]
    base: Base | None = None
    repository: str = ""
    tokenizer_repository: str = ""
    prefix: str = ""
    tokenized: bool = False
    longest: int | None = Field(default=None, ge=16, le=512)
    threshold: float = 0.0
    vote: float = Field(default=4.0, gt=0)
    int8: bool = False
    default: bool = True
    examples: list[Example] = []
    checksums: dict[str, str] = {}


class SpellerManifest(_Manifest):
    format: Literal[2]  # type: ignore[assignment]
    kind: Literal["speller"]
    words_of: str = ""  # a speller that lends its word list, and each key that this manifest leaves out
    evidence_of: str = ""  # a speller that lends its tables of terms and its calibration; by default, `words_of`
    web_counts_of: str = ""  # a sister language's speller, whose table of terms gives only the web's frequencies
    letters: str
    compounds: bool
    genitives: list[str]
    variants: dict[str, str]
    prefixes: list[str]
    suffixes: list[str]
    endings: dict[str, list[str]] = {}
    inflections: list[dict[str, list[str]]]
    derivations: dict[str, list[str]] = {}
    borrows_from: str | None = None
    note_threshold: float = Field(ge=0, le=1)
    examples: list[Example]

    @property
    def evidence_folder(self) -> Path:
        owner = self.evidence_of or self.words_of
        return builtin_folder() / owner if owner else self.folder


class EditWeights(_Table):
    """Of the logistic regression that gives another system's edit its probability. These are `en-scorer`'s."""

    bias: float = -0.14
    votes: float = 1.07
    voters: float = -0.61
    rivals: float = -0.61
    scorer: float = 0.37


class ScorerManifest(_EncoderManifest):
    """With a base it is one of ours. Without, it is a DeBERTa checkpoint like the published one."""

    kind: Literal["scorer"]
    base: Base | None = None
    sharpness: float = Field(default=1.0, gt=0)
    caution: float = 0.0
    tolerance: float = Field(default=0.0, ge=0, lt=1)
    guidance: float = Field(default=0.0, ge=0)
    edit_weights: EditWeights = EditWeights()
    int8: bool = True
    default: bool = True
    examples: list[Example] = []
    checksums: dict[str, str] = {}


class CombinerManifest(_Manifest):
    kind: Literal["combiner"]
    alpha: float = Field(ge=0)
    beta: float = Field(ge=0, le=1)
    beam: int = Field(ge=1)
    threshold: float = Field(ge=0, le=1)
    note_threshold: float = Field(default=1.0, ge=0, le=1)
    correctors: list[str] = []  # the built-in ones that it is fitted to
    only_thorough: list[str] = []  # those of them that cost too much for what they add by default
    scorer: bool = True
    second_opinion: str = ""  # the built-in scorer that judges its doubtful edits again in a thorough check

    def chosen(self, *, thorough: bool) -> list[str]:
        return [name for name in self.correctors if thorough or name not in self.only_thorough]


class RulesManifest(_Manifest):
    kind: Literal["rules"]
    examples: list[Example]


class GenderManifest(_Manifest):
    kind: Literal["gender"]
    articles: dict[str, str]  # each goes with the nouns whose definite singular has this ending
    sister_articles: list[str] = []  # the other standard's, which fit no noun
    pronouns: list[str] = []  # articles that are also a subject
    subjects: list[str] = []  # after one of these and its verb, such a word is the article
    examples: list[Example]


class SisterManifest(_Manifest):
    kind: Literal["sister"]
    before_infinitive: frozenset[str]
    passive_auxiliary: str
    examples: list[Example]


class GateManifest(_Manifest):
    """Which sentences are worth the dearer models' time on a CPU."""

    kind: Literal["gate"]
    exits: dict[
        int, float
    ]  # for a layer of the tagger, the least chance of an error with which a sentence goes on past it
    rewritten: tuple[float, float]  # a rewriter reads a sentence that has an edit with a confidence between these
    always_read: int = 0  # a sentence of at most this many subwords passes every exit


class ParserManifest(_Manifest):
    kind: Literal["parser"]


NeuralManifest = TaggerManifest | Seq2SeqManifest | ScorerManifest
CorrectorManifest = TaggerManifest | Seq2SeqManifest | SpellerManifest | RulesManifest | GenderManifest | SisterManifest
InstalledManifest = Seq2SeqManifest | ScorerManifest
Manifest = CorrectorManifest | ScorerManifest | CombinerManifest | GateManifest | ParserManifest
ManifestType = TypeVar("ManifestType", bound=_Manifest)
_MANIFEST: TypeAdapter[Manifest] = TypeAdapter(Annotated[Manifest, Field(discriminator="kind")])


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST_FILE
    try:
        return _parsed(folder, path.read_text(encoding="utf-8-sig"))
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"][1:]))
        raise KorrekturError(f"{path}: {key}: {problem['msg']}") from error
    except (OSError, ValueError) as error:
        raise KorrekturError(f"{path}: {error}") from error


@lru_cache(_CACHED_MANIFESTS)
def _parsed(folder: Path, text: str) -> Manifest:
    table = tomllib.loads(text)
    if (table.get("kind"), table.get("format")) == ("speller", 1):
        table = _migrated_speller(table)
    table.pop(_RETIRED_KEYS.get(str(table.get("kind")), ""), None)
    if owner := table.get("words_of"):
        table = builtin_manifest(str(owner), SpellerManifest).model_dump() | table
    return _MANIFEST.validate_python({**table, "folder": folder})


def _migrated_speller(table: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had constants where format 2 has tables and a calibration, so it takes those of the built-in speller."""
    retired = {"sounds", "unlisted_zipf", "unlisted_letter_cost", "trust", "threshold", "doubt"}
    builtin = builtin_manifest(f"{table.get('language')}-speller", SpellerManifest)
    added = builtin.model_dump(include={"format", "inflections", "note_threshold"}) | {"evidence_of": builtin.name}
    return {key: value for key, value in table.items() if key not in retired} | added


def builtin_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    # A wheel has the models inside the package; an editable install reads the checkout's.
    return package / "models" if (package / "models").is_dir() else package.parents[1] / "models"


def builtin_manifests() -> dict[str, Manifest]:
    return {folder.name: read_manifest(folder) for folder in model_folders(builtin_folder())}


def model_folders(parent: Path) -> list[Path]:
    return sorted(path.parent for path in parent.glob(f"[!.]*/{MANIFEST_FILE}"))


def builtin_manifest(name: str, kind: type[ManifestType]) -> ManifestType:
    manifest = read_manifest(builtin_folder() / name)
    assert isinstance(manifest, kind)
    return manifest
