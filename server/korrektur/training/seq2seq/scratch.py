"""First weights for a byte-level T5 that is trained from nothing.

T5's decoder has no positions to find its place in the source by. From random weights it takes
long to learn to match the last few bytes instead, and until it can copy, it cannot correct. So
it starts with that match in place, roughly: the first layer of each stack sums up the same
preceding bytes in the same way, and cross-attention compares the sums.
"""

import torch
from torch import Tensor

from korrektur.correctors.seq2seq.config import T5Config
from korrektur.correctors.seq2seq.t5 import t5_buckets
from korrektur.training.seq2seq.checkpoints import Checkpoint
from korrektur.training.seq2seq.networks import new_network

_EMBEDDING_SIZE = 0.6
_FOCUS = 8.0  # the bias that makes a head look at one distance
_MATCH_SHARPNESS = 0.6


def new_checkpoint(config: T5Config) -> Checkpoint:
    tensors = {name: tensor for name, tensor in new_network(config).state_dict().items() if "embed_tokens" not in name}
    tensors["shared.weight"] = _EMBEDDING_SIZE * torch.randn(config.vocab_size, config.d_model)
    tensors["lm_head.weight"] = tensors["shared.weight"] / config.d_model**0.5
    for name, tensor in tensors.items():
        if name.endswith((".o.weight", ".wo.weight")):
            tensor.zero_()

    def projection() -> Tensor:
        return torch.nn.init.orthogonal_(torch.empty(config.num_heads * config.d_kv, config.d_model))

    looking_back = config.num_heads // 2
    values, mixing = projection(), 2**0.5 * projection().T
    mixing[:, looking_back * config.d_kv :] = 0
    # The decoder's current byte is the one before the source's that it is to copy.
    for stack, nearest in (("encoder", 1), ("decoder", 0)):
        block = f"{stack}.block.0.layer.0.SelfAttention"
        tensors[f"{block}.v.weight"], tensors[f"{block}.o.weight"] = values.clone(), mixing.contiguous().clone()
        tensors[f"{block}.relative_attention_bias.weight"] = _distance_biases(config, looking_back, nearest)
    for layer in range(config.num_decoder_layers):
        block = f"decoder.block.{layer}.layer.1.EncDecAttention"
        keys, values = _MATCH_SHARPNESS * projection(), projection()
        tensors[f"{block}.q.weight"], tensors[f"{block}.k.weight"] = keys, keys.clone()
        tensors[f"{block}.v.weight"], tensors[f"{block}.o.weight"] = values, values.T.contiguous()
    return Checkpoint(config, tensors)


def _distance_biases(config: T5Config, looking_back: int, nearest: int) -> Tensor:
    """Some heads each look at one of the nearest bytes behind. The others fade with distance, at several rates."""
    buckets = torch.from_numpy(t5_buckets(config, is_causal=nearest == 0))
    distances = torch.arange(len(buckets)) - len(buckets) // 2
    biases = torch.zeros(config.relative_attention_num_buckets, config.num_heads)
    for bucket in buckets.unique():
        size = distances[buckets == bucket].abs().min()
        biases[bucket, looking_back:] = -size * 0.5 ** torch.arange(1, config.num_heads - looking_back + 1)
    for head in range(looking_back):
        biases[buckets[distances == nearest + head], head] = _FOCUS
    return biases.clamp(min=-_FOCUS)
