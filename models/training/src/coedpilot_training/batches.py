"""Batches of samples of about one length. They depend only on a seed, so that a run can go on where it stopped."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from coedpilot_training.encoding import MASK, PAD, Encoder
from coedpilot_training.moments import Commits
from coedpilot_training.samples import Role, Sample, training_samples

NO_LINE = -100  # the label that cross_entropy ignores
LENGTH_STEP = 64
MIN_CHUNK_COMMITS = 64
BATCH_TOKENS_PER_CHUNK_COMMIT = 256  # which makes some twenty batches of a chunk

# A batch on its way from a worker. As tensors, each would hold a file open.
Arrays = list[NDArray[np.int64]]


class Batch(NamedTuple):
    ids: Tensor  # [samples, tokens]
    roles: Tensor  # [samples, tokens]
    masks: Tensor  # [samples, lines]: where each line's <mask> is
    labels: Tensor  # [samples, lines]

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


class Position(NamedTuple):
    chunk: int = 0
    batch: int = 0


def collate(samples: Sequence[Sample]) -> Batch:
    length, lines = max(_padded_length(sample) for sample in samples), max(len(sample.labels) for sample in samples)
    masks = [[place for place, token in enumerate(sample.ids) if token == MASK] for sample in samples]
    return Batch(
        _table([sample.ids for sample in samples], length, PAD),
        _table([sample.roles for sample in samples], length, Role.UNSCORED),
        _table(masks, lines, 0),
        _table([sample.labels for sample in samples], lines, NO_LINE),
    )


def _table(rows: Sequence[Sequence[int]], width: int, filler: int) -> Tensor:
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])


def _padded_length(sample: Sample) -> int:
    return -(-len(sample.ids) // LENGTH_STEP) * LENGTH_STEP


def grouped(samples: Sequence[Sample], tokens: int) -> list[list[Sample]]:
    """Each group has at most so many tokens with its padding, or one sample."""
    groups: list[list[Sample]] = []
    for sample in sorted(samples, key=_padded_length):
        if not groups or (len(groups[-1]) + 1) * _padded_length(sample) > tokens:
            groups.append([])
        groups[-1].append(sample)
    return groups


@dataclass
class Chunks(Dataset[list[Arrays]]):
    """An endless row of chunks, each the batches of some commits. Every epoch has its own order and samples."""

    commits: Commits
    encoder: Encoder
    tokens: int
    seed: int

    def __getitem__(self, number: int) -> list[Arrays]:
        size = max(MIN_CHUNK_COMMITS, self.tokens // BATCH_TOKENS_PER_CHUNK_COMMIT)
        epoch, part = divmod(number, -(-len(self.commits) // size))
        order = torch.randperm(len(self.commits), generator=torch.Generator().manual_seed(self.seed * 100_003 + epoch))
        rng = Random(f"{self.seed} {number}")
        indices = order[part * size : (part + 1) * size].tolist()
        samples = [sample for index in indices for sample in training_samples(self.encoder, self.commits[index], rng)]
        groups = grouped(samples, self.tokens)
        rng.shuffle(groups)
        return [[tensor.numpy() for tensor in collate(group)] for group in groups]

    def after(self, start: Position, workers: int) -> Iterator[tuple[Batch, Position]]:
        """Each batch from `start` on, with the position of the next."""
        numbers = itertools.count(start.chunk)
        loader = DataLoader(self, batch_size=None, sampler=numbers, num_workers=workers, collate_fn=list)
        for number, chunk in enumerate(loader, start.chunk):
            for index in range(start.batch if number == start.chunk else 0, len(chunk)):
                yield Batch(*map(torch.from_numpy, chunk[index])), Position(number, index + 1)
