"""The training loop. It saves its state as it goes, and resumes from it."""

import json
import logging
import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import torch

from korrektur.errors import KorrekturError
from korrektur.files import replacing

logger = logging.getLogger(__name__)

Batch = TypeVar("Batch")

CHECKPOINT_FILE = "checkpoint.pt"
_STEPS_BETWEEN_REPORTS = 50
_STEPS_BETWEEN_SCORES = 500
_WORK_PER_SAVING = 30  # a large model's state takes long to write, and is written less often


class Lesson(NamedTuple):
    loss: float
    sentences: int


class Schedule(NamedTuple):
    first_rate: float
    last_rate: float
    warm_up_steps: int

    def rate(self, step: int, steps: int) -> float:
        warmth = min(1, (step + 1) / max(1, self.warm_up_steps))
        return warmth * (self.first_rate + (self.last_rate - self.first_rate) * step / steps)


def choose_torch_device(setting: str) -> torch.device:
    if setting == "cuda" and not torch.cuda.is_available():
        cause = "finds no usable GPU" if torch.version.cuda else "was built without CUDA"
        raise KorrekturError(f"the setting `device` is cuda, but torch {torch.__version__} {cause}")
    return torch.device("cuda" if setting != "cpu" and torch.cuda.is_available() else "cpu")


def fastest_dtype(device: torch.device) -> torch.dtype:
    # Without hardware support, bfloat16 is many times slower than float32.
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class Trainer:
    def __init__(self, network: torch.nn.Module, optimizers: Sequence[torch.optim.Optimizer], folder: Path) -> None:
        """A group of parameters may have a `relative` learning rate."""
        self._parameters = {name: tensor for name, tensor in network.named_parameters() if tensor.requires_grad}
        self._optimizers = optimizers
        self._folder = folder
        self.stage = self._step = self._sentences = 0
        self._next_saving = 0.0
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / CHECKPOINT_FILE).exists():
            self._resume()

    def run_stage(
        self,
        batches: Sequence[Batch],
        stages: int,
        schedule: Schedule,
        learn: Callable[[Batch], Lesson],
        measure: Callable[[], dict[str, float]],
    ) -> None:
        """`learn` leaves a batch's gradients in the network."""
        logger.info("Stage %d of %d: %d steps", self.stage + 1, stages, len(batches))
        losses, started = [], time.monotonic()
        for batch in batches[self._step :]:
            torch.manual_seed(self._sentences)  # dropout then repeats itself after resuming
            lesson = learn(batch)
            if not math.isfinite(lesson.loss):
                raise KorrekturError(f"the loss is {lesson.loss} at step {self._step}: try a lower learning rate")
            self._update(schedule.rate(self._step, len(batches)))
            losses.append(lesson.loss)
            self._step, self._sentences = self._step + 1, self._sentences + lesson.sentences
            if self._step % _STEPS_BETWEEN_REPORTS == 0 and self._step < len(batches):
                pace = (time.monotonic() - started) / len(losses)
                logger.info(
                    "Step %d of %d: loss %.4f, %d sentences, %.2f s a step, %.0f min left in the stage",
                    *(self._step, len(batches), sum(losses) / len(losses), self._sentences),
                    *(pace, pace * (len(batches) - self._step) / 60),
                )
                if self._step % _STEPS_BETWEEN_SCORES == 0:
                    self.record(measure())
                if time.monotonic() >= self._next_saving:
                    self._save()
                losses, started = [], time.monotonic()
        self.stage, self._step = self.stage + 1, 0
        self._save()
        self.record(measure())

    def record(self, scores: dict[str, float]) -> None:
        if not scores:
            return
        line = json.dumps({"sentences": self._sentences} | {name: round(value, 4) for name, value in scores.items()})
        logger.info("Dev: %s", line)
        with (self._folder / "curve.jsonl").open("a", encoding="utf-8") as curve:
            print(line, file=curve)

    def _update(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self._parameters.values(), 1.0, foreach=True)
        for optimizer in self._optimizers:
            for group in optimizer.param_groups:
                group["lr"] = rate * group.get("relative", 1.0)
            optimizer.step()
            optimizer.zero_grad()

    def _save(self) -> None:
        started = time.monotonic()
        state = {
            "network": self._parameters,
            "optimizers": [optimizer.state_dict() for optimizer in self._optimizers],
            "position": (self.stage, self._step, self._sentences),
        }
        with replacing(self._folder / CHECKPOINT_FILE) as draft:
            torch.save(state, draft)
        self._next_saving = time.monotonic() + _WORK_PER_SAVING * (time.monotonic() - started)

    @torch.no_grad()
    def _resume(self) -> None:
        state = torch.load(self._folder / CHECKPOINT_FILE, map_location="cpu", weights_only=True)
        saved, own = ({name: it.shape for name, it in side.items()} for side in (state["network"], self._parameters))
        if saved != own:
            raise KorrekturError(f"{self._folder}: the checkpoint is of another network; choose another folder")
        for name, parameter in self._parameters.items():
            parameter.copy_(state["network"][name])
        for optimizer, optimizer_state in zip(self._optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(optimizer_state)
        self.stage, self._step, self._sentences = state["position"]
        logger.info("Resuming from %s", self._folder)
