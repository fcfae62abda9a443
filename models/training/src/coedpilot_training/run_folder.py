"""The folder of a training run: its checkpoint, and the weights and tokenizer that `export` reads."""

import os
import pickle
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch import Tensor

from coedpilot_training.batches import Position
from coedpilot_training.export import WEIGHTS_FILE
from coedpilot_training.learner import Learner
from coedpilot_training.pack import TOKENIZER_FILE

FORMAT_VERSION = 1
CHECKPOINT_FILE = "checkpoint.pt"


@dataclass(frozen=True)
class Plan:
    """All that decides a run's result. `start`, `tokenizer` and `commits` are checksums."""

    steps: int
    tokens: int
    rate: float
    seed: int
    start: int
    tokenizer: int
    commits: int


@dataclass(frozen=True)
class RunFolder:
    path: Path
    plan: Plan

    def resume(self, learner: Learner) -> tuple[int, Position]:
        """The steps that are done and the next batch, with the learner as it was then."""
        file = self.path / CHECKPOINT_FILE
        if not file.exists():
            if self.path.exists() and any(each.suffix != ".partial" for each in self.path.iterdir()):
                raise ValueError(f"{self.path} holds other files than a run's; name a new folder")
            self.path.mkdir(parents=True, exist_ok=True)
            return 0, Position()
        checkpoint = _read(file)
        differing = [name for name, value in asdict(self.plan).items() if checkpoint["plan"][name] != value]
        if differing:
            raise ValueError(f"the run in {self.path} differs in its {', '.join(differing)}; name a new folder")
        learner.load_state(checkpoint["learner"])
        return checkpoint["step"], Position(*checkpoint["position"])

    def save(self, learner: Learner, step: int, position: Position, tokenizer: bytes) -> None:
        weights = learner.weights()
        if not all(tensor.isfinite().all() for tensor in weights.values()):
            raise ValueError(f"the run has diverged by step {step}; start a new one with a lower --rate")
        checkpoint = {
            "version": FORMAT_VERSION,
            "plan": asdict(self.plan),
            "step": step,
            "position": tuple(position),
            "learner": learner.state(),
        }
        self._replace(CHECKPOINT_FILE, lambda file: torch.save(checkpoint, file))
        self._replace(TOKENIZER_FILE, lambda file: file.write_bytes(tokenizer))
        self._replace(WEIGHTS_FILE, lambda file: save_file(quantised(weights), file))

    def _replace(self, name: str, write: Callable[[Path], object]) -> None:
        """A run that is killed meanwhile keeps the earlier file."""
        partial = self.path / f"{name}.partial"
        write(partial)
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(self.path / name)


def quantised(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The embedding and the blocks' matrices as int8, with one scale a row.

    They are rounded at random, to the right value on average. Fine-tuning moves most weights by less than half a step
    from where a pack had them, so rounding to the nearest step would undo it.
    """
    stored, generator = {}, torch.Generator().manual_seed(0)
    for name, tensor in weights.items():
        if name == "embedding" or ("blocks" in name and tensor.ndim == 2):
            stored[f"{name}.scale"] = scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            tensor = (tensor / scale + torch.rand(tensor.shape, generator=generator)).floor().clamp(-127, 127).char()
        stored[name] = tensor
    return stored


def _read(file: Path) -> dict[str, Any]:
    try:
        checkpoint: dict[str, Any] = torch.load(file, map_location="cpu", weights_only=True)
        version = checkpoint["version"]
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError, LookupError, TypeError) as error:
        raise ValueError(f"{file} is damaged, or no checkpoint") from error
    if version != FORMAT_VERSION:
        raise ValueError(f"{file} has the unknown version {version}")
    return checkpoint
