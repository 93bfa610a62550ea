"""What a written standard's file in `norms` says about the errors that are made in it."""

import tomllib
from pathlib import Path
from typing import Any

from korrektur.errors import KorrekturError
from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.commas.clauses import ClauseWords
from korrektur.training.synthesis.native import NativeRecipe
from korrektur.training.synthesis.noise import NoiseRecipe

_FOLDER = Path(__file__).parent / "norms"
_COMMON = "common"


class Norm(Recipe):
    rules: str = ""  # a model of rules, whose findings disqualify a sentence as correct text
    clauses: ClauseWords
    native: NativeRecipe
    noise: NoiseRecipe


def has_norm(language: str) -> bool:
    return (_FOLDER / f"{language}.toml").is_file()


def read_norm(language: str) -> Norm:
    files = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(_FOLDER.glob("*.toml"))}
    common = files.pop(_COMMON)
    if language not in files:
        raise KorrekturError(f"a recipe's `standards` may be {' and '.join(files)}, but not {language}")
    return Norm.model_validate(_merged(common, files[language]))


def _merged(common: Any, own: Any) -> Any:
    if isinstance(common, dict):
        return common | {key: _merged(common.get(key), value) for key, value in own.items()}
    return common + own if isinstance(common, list) else own
