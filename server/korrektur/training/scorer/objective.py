"""GRECO's word, gap and rank losses, and a quick score for the learning curve."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.nn import functional

from korrektur.greco.scorers.pairing import Role
from korrektur.training.scorer.batches import Batch
from korrektur.training.scorer.network import ScorerNetwork

_CHANGE_WEIGHT = 2.0  # the paper's z
_RANK_MARGIN = 5.0  # its mu


def qualities(odds: Tensor, batch: Batch) -> Tensor:
    """Q for each sentence: the geometric mean over its words and gaps."""
    sizes = batch.sentences.bincount()
    return (odds.new_zeros(len(sizes)).index_add(0, batch.sentences, functional.logsigmoid(odds)) / sizes).exp()


def total_loss(odds: Tensor, batch: Batch, rank_weight: float) -> Tensor:
    weights = torch.where(batch.roles >= Role.DELETION, _CHANGE_WEIGHT, 1.0)
    losses = functional.binary_cross_entropy_with_logits(odds, batch.right, weights, reduction="none")
    is_gap = (batch.roles >= Role.KEPT_GAP) & (batch.roles <= Role.DELETION)
    better, worse = qualities(odds, batch)[batch.rankings.T]
    rank_loss = functional.softplus(-_RANK_MARGIN * torch.sigmoid(better - worse)).sum()
    return losses[~is_gap].mean() + losses[is_gap].mean() + rank_weight * rank_loss


@torch.no_grad()
def measure(network: ScorerNetwork, batches: Iterable[Batch]) -> dict[str, float]:
    """The loss on changed words and gaps, and the share of pairs that Q puts in the right order."""
    losses, ordered = [], []
    for batch in batches:
        odds = network(*batch.inputs)
        each = functional.binary_cross_entropy_with_logits(odds, batch.right, reduction="none")
        losses.append(each[batch.roles >= Role.DELETION])
        ordered.append(torch.gt(*qualities(odds, batch)[batch.rankings.T]).float())
    return {"change_loss": torch.cat(losses).mean().item(), "ordered": torch.cat(ordered).mean().item()}
