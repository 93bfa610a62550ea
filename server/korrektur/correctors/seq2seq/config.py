"""The shape of a network, from its `config.json`. Keys and defaults are those of the published files."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, PositiveInt, ValidationError, model_validator

from korrektur.errors import KorrekturError
from korrektur.files import read_text

CONFIG_FILE = "config.json"


class T5Config(BaseModel):
    """T5, T5 v1.1, mT5 and ByT5 differ only in these values."""

    model_config = ConfigDict(frozen=True)

    model_type: Literal["t5", "mt5"] = "t5"
    vocab_size: PositiveInt
    d_model: PositiveInt
    d_kv: PositiveInt
    d_ff: PositiveInt
    num_heads: PositiveInt
    num_layers: PositiveInt
    num_decoder_layers: PositiveInt
    relative_attention_num_buckets: PositiveInt = 32
    relative_attention_max_distance: PositiveInt = 128
    layer_norm_epsilon: float = 1e-6
    feed_forward_proj: Literal["relu", "gated-gelu"]
    scale_decoder_outputs: bool
    decoder_start_token_id: int = 0
    eos_token_id: int = 1

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: dict[str, Any]) -> dict[str, Any]:
        is_multilingual = given.get("model_type") == "mt5"
        implied = {
            "num_decoder_layers": given.get("num_layers"),
            "feed_forward_proj": "gated-gelu" if is_multilingual else "relu",
            # Before transformers 5, tying was also the switch for scaling.
            "scale_decoder_outputs": not is_multilingual and given.get("tie_word_embeddings") is not False,
        }
        return implied | {key: value for key, value in given.items() if value is not None}

    @property
    def start_id(self) -> int:
        return self.decoder_start_token_id


class NorT5Config(BaseModel):
    model_config = ConfigDict(frozen=True)

    vocab_size: PositiveInt = 50000
    hidden_size: PositiveInt = 768
    intermediate_size: PositiveInt = 2048
    num_hidden_layers: PositiveInt = 12
    num_attention_heads: PositiveInt = 12
    position_bucket_size: PositiveInt = 32
    max_position_embeddings: PositiveInt = 512
    layer_norm_eps: float = 1e-7
    cls_token_id: int = 1
    sep_token_id: int = 2
    bos_token_id: int = 5
    eos_token_id: int = 6

    @property
    def start_id(self) -> int:
        return self.bos_token_id


Config = T5Config | NorT5Config


def read_config(path: Path) -> Config:
    try:
        table = json.loads(read_text(path))
        kind = table.get("model_type")
        names = table.get("architectures") or []
        if "NorT5ForConditionalGeneration" in names or (not names and not kind and "position_bucket_size" in table):
            return NorT5Config.model_validate(table)
        if kind in ("t5", "mt5"):
            return T5Config.model_validate(table)
    except ValidationError as error:
        problem = error.errors()[0]
        raise KorrekturError(f"{path}: {problem['loc'][0]}: {problem['msg']}") from error
    except (ValueError, AttributeError, TypeError) as error:
        raise KorrekturError(f"{path}: not a model's configuration in JSON: {error}") from error
    raise KorrekturError(
        f"{path}: unknown architecture {kind or names or 'with no name'}; Korrektur runs T5, mT5, ByT5 and NorT5"
    )
