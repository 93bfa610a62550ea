"""The tagger's loss, and a quick score of its labels for the learning curve."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from korrektur.training.tagger.batches import Batch
from korrektur.training.tagger.network import TaggerNetwork

CORRECTED = "corrected"

_THRESHOLD = 0.45


class Scores(NamedTuple):
    """Log probabilities. Words are scored only where the batch has a right one."""

    word_labels: Tensor
    gap_labels: Tensor
    replacements: Tensor
    insertions: Tensor


def score(network: TaggerNetwork, batch: Batch) -> Scores:
    states = network(batch.ids, batch.mask, batch.word_ends, batch.gap_sides)
    dtype = network.layers[0].get_buffer("attention.weight").dtype
    with torch.autocast(batch.ids.device.type, dtype=torch.bfloat16, enabled=dtype == torch.bfloat16):
        word_labels, gap_labels = network.word_labels(states.words), network.gap_labels(states.gaps)
    token, _, present = batch.replacements.T
    replacements = network.replacement(states.words[token, : network.width], network.vocabulary)
    is_present = torch.arange(replacements.shape[1], device=present.device) == present[:, None]
    insertions = network.insertion(states.gaps[batch.insertions[:, 0]], network.vocabulary)
    logits = (word_labels, gap_labels, replacements.masked_fill(is_present, -1e4), insertions)
    return Scores(*(tensor.float().log_softmax(-1) for tensor in logits))


def total_loss(scores: Scores, batch: Batch) -> Tensor:
    # Several labels may give the right word, so their probabilities add up.
    right_labels = scores.word_labels.masked_fill(~batch.word_labels, -1e4).logsumexp(-1)
    return (
        -right_labels.sum()
        + functional.nll_loss(scores.gap_labels, batch.gap_labels, reduction="sum")
        + functional.nll_loss(scores.replacements, batch.replacements[:, 1], reduction="sum")
        + functional.nll_loss(scores.insertions, batch.insertions[:, 1], reduction="sum")
    )


class _Counts(NamedTuple):
    loss: float
    tokens: float
    right: float
    proposed: float
    needed: float


@torch.no_grad()
def _count(network: TaggerNetwork, batches: Iterable[Batch]) -> _Counts:
    loss = tokens = right = proposed = needed = 0.0
    for batch in batches:
        scores = score(network, batch)
        loss += total_loss(scores, batch).item()
        tokens += len(batch.word_ends)
        gap_labels = functional.one_hot(batch.gap_labels, scores.gap_labels.shape[1]).bool()
        for predicted, gold in ((scores.word_labels, batch.word_labels), (scores.gap_labels, gap_labels)):
            probability, label = predicted[:, 1:].exp().max(-1)
            is_proposed = probability > _THRESHOLD
            right += (gold.gather(1, label[:, None] + 1)[:, 0] & is_proposed).sum().item()
            proposed += is_proposed.sum().item()
            needed += (~gold[:, 0]).sum().item()
    return _Counts(loss, tokens, right, proposed, needed)


def measure_kinds(network: TaggerNetwork, kinds: Mapping[str, Iterable[Batch]]) -> dict[str, float]:
    """The recall of each kind's labels, beside the alarms in 1,000 tokens of corrected sentences."""
    counts = {kind: _count(network, batches) for kind, batches in kinds.items()}
    corrected = counts.pop(CORRECTED, None)
    recalls = {f"recall:{kind}": it.right / max(it.needed, 1) for kind, it in counts.items()}
    return recalls | {"alarms_per_1000": 1000 * corrected.proposed / max(corrected.tokens, 1)} if corrected else recalls


def measure(network: TaggerNetwork, batches: Iterable[Batch]) -> dict[str, float]:
    """The loss per token, and F0.5 of one pass's labels, whatever words it would pick."""
    loss, tokens, right, proposed, needed = _count(network, batches)
    return {
        "dev_loss": loss / tokens,
        "precision": right / max(proposed, 1),
        "recall": right / max(needed, 1),
        "f0.5": 1.25 * right / max(0.25 * needed + proposed, 1),
    }
