"""A gate's head for one layer."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_DROPOUT = 0.1
_IMPOSSIBLE = -30.0


class ExitHead(nn.Module):
    """Gives each subword's log odds that the tagger will want a change there."""

    def __init__(self, sample: Tensor, size: int) -> None:
        """`sample` has typical rows of the layer, whose channels differ much in scale."""
        super().__init__()
        self._mean, self._spread = sample.mean(0), sample.std(0)
        self.dense = nn.Linear(sample.shape[1], size)
        self.mix = nn.Conv1d(size, size, 3, padding=1)
        self.output = nn.Linear(size, 1)
        nn.init.constant_(self.output.bias, -3)

    def forward(self, rows: Tensor, mask: Tensor) -> Tensor:
        rows = functional.dropout((rows - self._mean) / self._spread, _DROPOUT, self.training)
        hidden = functional.gelu(self.dense(rows)) * mask[..., None]
        odds: Tensor = self.output(functional.gelu(self.mix(hidden.mT)).mT)[..., 0]
        return odds.masked_fill(~mask, _IMPOSSIBLE)

    @torch.no_grad()
    def for_raw_rows(self) -> dict[str, Tensor]:
        weight = self.dense.weight / self._spread
        return {**self.state_dict(), "dense.weight": weight, "dense.bias": self.dense.bias - weight @ self._mean}
