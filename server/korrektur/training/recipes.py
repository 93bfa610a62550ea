"""What each model folder says about its training in `recipe.toml`."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from korrektur.errors import KorrekturError
from korrektur.files import replacing

RECIPE_FILE = "recipe.toml"


class Recipe(BaseModel):
    """File names in recipes are patterns, relative to the corpora folder."""

    model_config = ConfigDict(frozen=True, extra="forbid")


RecipeType = TypeVar("RecipeType", bound=Recipe)


def read_recipe(folder: Path, shape: type[RecipeType]) -> RecipeType:
    path = folder / RECIPE_FILE
    try:
        return shape.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        raise KorrekturError(": ".join(filter(None, (str(path), key, problem["msg"])))) from error
    except (OSError, ValueError) as error:
        raise KorrekturError(f"{path}: {error}") from error


def write_toml(path: Path, values: BaseModel) -> None:
    import tomli_w  # of the `train` extra, which building a parser does without

    with replacing(path) as draft:
        draft.write_text(tomli_w.dumps(values.model_dump(exclude={"folder"}, exclude_none=True)), encoding="utf-8")
