"""Mines hard negatives: the correct sentences that a tagger in training wants to change."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

import torch

from korrektur.files import replacing
from korrektur.training.tagger.batches import Example, collate
from korrektur.training.tagger.network import TaggerNetwork
from korrektur.training.tagger.objective import score

logger = logging.getLogger(__name__)

_LEAST_DOUBT = 0.3
_MOST_DOUBT = 0.97  # edited text has errors too, and the surest findings are mostly those


def false_alarms(network: TaggerNetwork, groups: Sequence[list[Example]], kept: Path) -> list[Example]:
    """The network's doubts are `kept` in this file, since it will have changed if the stage is resumed."""
    examples = [example for group in groups for example in group]
    if not examples:
        return []
    if not kept.is_file():
        doubts = [doubt for group in groups if group for doubt in _doubts(network, group)]
        with replacing(kept) as draft:
            draft.write_text(json.dumps(doubts), encoding="utf-8")
    doubted = zip(examples, json.loads(kept.read_bytes()), strict=False)
    alarms = [example for example, doubt in doubted if _LEAST_DOUBT <= doubt <= _MOST_DOUBT]
    logger.info("False alarms in %d of %d sentences", len(alarms), len(examples))
    return alarms


@torch.no_grad()
def _doubts(network: TaggerNetwork, group: list[Example]) -> list[float]:
    """For each sentence, the highest chance that one of its words or gaps is changed."""
    scores = score(network, collate(group, network.word_labels.output.out_features, network.subwords.device))
    gaps = [len(example.encoding.starts) for example in group]
    words = scores.word_labels[:, 0].split([count - 1 for count in gaps])
    keeps = zip(words, scores.gap_labels[:, 0].split(gaps), strict=True)
    return [1 - float(torch.cat(pair).min().exp()) for pair in keeps]
