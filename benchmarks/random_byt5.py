"""Saves a random model of byt5-base's size in the layout of 2023, to try installing it: random_byt5.py FOLDER"""

import json
import sys
from pathlib import Path

import torch
from transformers import T5Config, T5ForConditionalGeneration

CONFIG = {
    **{"vocab_size": 384, "d_model": 1536, "d_ff": 3968, "d_kv": 64, "num_heads": 12},
    **{"num_layers": 18, "num_decoder_layers": 6, "feed_forward_proj": "gated-gelu", "tie_word_embeddings": False},
}

(folder := Path(sys.argv[1])).mkdir(parents=True)
torch.manual_seed(1)
tensors = T5ForConditionalGeneration(T5Config(**CONFIG)).state_dict()
tensors["lm_head.weight"] = 0.05 * torch.randn_like(tensors["lm_head.weight"])
torch.save(tensors, folder / "pytorch_model.bin")
(folder / "config.json").write_text(json.dumps(CONFIG | {"model_type": "t5", "tokenizer_class": "ByT5Tokenizer"}))
