"""A built-in scorer in torch. `greco/scorers/builtin_graphs.py` builds the same network for ONNX Runtime."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from korrektur.encoder.base_model import Weights, count_layers
from korrektur.greco.scorers.pairing import MARKS, Role
from korrektur.training.encoder import Encoder

_FEATURES = 64
_HIDDEN = 128


class SlotHead(nn.Module):
    """For each word or gap: the log odds that it is right, as a tagger would say, and features for the judge."""

    def __init__(self, tagger: Weights, name: str) -> None:
        super().__init__()
        hidden, width = tagger[f"{name}.dense.weight"].shape
        self.dense = nn.Linear(width, hidden)
        self.output = nn.Linear(hidden, len(tagger[f"{name}.output.bias"]))
        self.features = nn.Linear(width + hidden, 2 * _FEATURES)

    def forward(self, rows: Tensor) -> Tensor:
        hidden = functional.gelu(self.dense(rows))
        logits = self.output(hidden)
        odds = logits[:, :1] - logits[:, 1:].logsumexp(1, keepdim=True)
        return torch.cat([odds, self.features(torch.cat([rows, hidden], 1))], 1)


class Judge(nn.Module):
    """The log odds that a slot of the hypothesis is right, given what stood there in the source."""

    def __init__(self) -> None:
        super().__init__()
        self.dense = nn.Linear(3 * _FEATURES + 2, _HIDDEN)
        self.role_bias = nn.Parameter(torch.zeros(len(Role), _HIDDEN))
        # Over the hidden units, the two log odds and 1. At first, a change is good if it mends a doubted place.
        start = torch.zeros(len(Role), _HIDDEN + 3)
        start[: Role.DELETION, -3] = 1
        start[Role.DELETION :, -3:] = torch.tensor([0.5, -0.5, -1.0])
        self.role_output = nn.Parameter(start)

    def forward(self, own: Tensor, sources: Tensor, roles: Tensor) -> Tensor:
        # The most doubted of the source's slots counts most.
        source = ((-sources[:, :, :1]).softmax(1) * sources).sum(1)
        odds = torch.cat([own[:, :1], source[:, :1]], 1)
        new, old = own[:, 1 : 1 + _FEATURES], source[:, 1 + _FEATURES :]
        hidden = functional.gelu(self.dense(torch.cat([new, old, new * old, odds], 1)) + self.role_bias[roles])
        return (torch.cat([hidden, odds, torch.ones_like(own[:, :1])], 1) * self.role_output[roles]).sum(1)


class ScorerNetwork(Encoder):
    def __init__(self, base: Weights, tagger: Weights, dtype: torch.dtype) -> None:
        """It starts with a tagger's LoRA weights and its heads for words and gaps, or with all of a scorer's."""
        trained = [array for name, array in tagger.items() if name.endswith(".expand.lora_down")]
        super().__init__(base, len(trained[0]), count_layers(base) - len(trained), dtype)
        self.marks = nn.Parameter(torch.zeros(MARKS, self.width))
        self.word_labels = SlotHead(tagger, "word_labels")
        self.gap_labels = SlotHead(tagger, "gap_labels")
        self.judge = Judge()
        self.load_state_dict({name: torch.tensor(array) for name, array in tagger.items()}, strict=False)

    def forward(
        self,
        ids: Tensor,
        mask: Tensor,
        word_ends: Tensor,
        gap_sides: Tensor,
        marks: Tensor,
        order: Tensor,
        sources: Tensor,
        roles: Tensor,
    ) -> Tensor:
        """Log odds for each slot of each sentence. The sources are among the sentences."""
        states = self.encode(ids, mask, word_ends, gap_sides, functional.embedding(marks.flatten(), self.marks))
        slots = torch.cat([self.word_labels(states.words), self.gap_labels(states.gaps)]).index_select(0, order)
        odds: Tensor = self.judge(slots, functional.embedding(sources, slots), roles)
        return odds
