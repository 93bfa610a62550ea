"""Checkpoints for tests. The random ones are saved as transformers 4 saved them in 2023."""

import io
import json

import sentencepiece
import torch
import transformers
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers

from korrektur.correctors.seq2seq.assembly import assemble
from korrektur.correctors.seq2seq.config import NorT5Config
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.vocabulary import load_vocabulary
from korrektur.progress import silent
from korrektur.runtime.devices import Device
from korrektur.runtime.manifests import Seq2SeqManifest
from korrektur.training.seq2seq.hub import fetch_checkpoint
from korrektur.training.seq2seq.networks import Example, calibrate, new_network
from korrektur.training.seq2seq.sources import read_source
from korrektur.training.seq2seq.writing import write_description, write_weights

SENTENCES = [
    "Så gikk vi hjem.",
    "She have two cat, and they is very old now.",
    "Yes.",
    "Vi kjøpte et blått hus ved sjøen i fjor, men vi har ikke bodd der så mye ennå.",
]
_SHAPE = {"d_model": 48, "d_kv": 8, "d_ff": 80, "num_heads": 4, "num_layers": 3, "num_decoder_layers": 2}
_T5_V1_1 = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False, "decoder_start_token_id": 0}


def checkpoint_folder(parent, name):
    if "/" in name:
        return fetch_checkpoint(name, download=True)
    (folder := parent / name).mkdir()
    torch.manual_seed(1)
    {"byt5": _save_byt5, "mt5": _save_mt5, "nort5": _save_nort5}[name](folder)
    return folder


def convert(source, folder, *, int8, device):
    checkpoint, tokenizer = read_source(str(source), "", silent, download=False)
    write_description(folder, checkpoint.config, tokenizer)
    vocabulary = load_vocabulary(checkpoint.config, folder / "tokenizer.json" if tokenizer else None)
    sample = [[Example(vocabulary.source(text), vocabulary.target(text))] for text in SENTENCES]
    write_weights(folder, checkpoint.tensors | calibrate(checkpoint.network(), sample, vocabulary.start))
    (folder / "graphs").mkdir()
    manifest = Seq2SeqManifest(format=1, kind="seq2seq", language="en", licence="MIT", folder=folder)
    assemble(manifest, None, folder / "graphs", silent, int8=int8)
    return Seq2SeqModel(folder / "graphs", Device(device))


def _save_t5(folder, network, config):
    tensors = network.state_dict()
    tensors["lm_head.weight"] = 0.3 * torch.randn_like(tensors["lm_head.weight"])
    for name, tensor in tensors.items():
        if "layer_norm" in name or "relative_attention_bias" in name:
            tensor += 0.3 * torch.randn_like(tensor)
    torch.save(tensors, folder / "pytorch_model.bin")
    (folder / "config.json").write_text(json.dumps(config | {"transformers_version": "4.28.1"}))


def _save_byt5(folder):
    config = _SHAPE | _T5_V1_1 | {"vocab_size": 384, "tokenizer_class": "ByT5Tokenizer"}
    network = transformers.T5ForConditionalGeneration(transformers.T5Config(**config))
    _save_t5(folder, network, config | {"model_type": "t5"})
    (folder / "tokenizer_config.json").write_text('{"tokenizer_class": "ByT5Tokenizer", "extra_ids": 125}')


def _save_mt5(folder):
    config = _SHAPE | _T5_V1_1 | {"vocab_size": 64, "tokenizer_class": "T5Tokenizer"}
    network = transformers.MT5ForConditionalGeneration(transformers.MT5Config(**config))
    _save_t5(folder, network, config | {"model_type": "mt5"})
    ids = {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(SENTENCES), model_writer=(pieces := io.BytesIO()), vocab_size=40, minloglevel=2, **ids
    )
    (folder / "spiece.model").write_bytes(pieces.getvalue())


def _save_nort5(folder):
    special = ["[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]", "[BOS]", "[EOS]"]
    pieces = [*special, *sorted(pre_tokenizers.ByteLevel.alphabet())]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]", continuing_subword_prefix=""))
    tokenizer.normalizer, tokenizer.decoder = normalizers.NFKC(), decoders.ByteLevel()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    tokenizer.add_special_tokens(special)
    tokenizer.save(str(folder / "tokenizer.json"))

    shape = {"hidden_size": 32, "intermediate_size": 43, "num_attention_heads": 4, "num_hidden_layers": 2}
    config = NorT5Config(vocab_size=len(pieces), **shape)
    tensors = new_network(config).state_dict()
    tensors["encoder.layers.0.attention.position_indices"] = torch.zeros(512, 512, dtype=torch.long)
    torch.save(tensors, folder / "pytorch_model.bin")
    described = config.model_dump() | {"architectures": ["NorT5ForConditionalGeneration"], "tie_word_embeddings": True}
    (folder / "config.json").write_text(json.dumps(described))
