"""Reads the labelled pairs that the benchmark's dependency-pairs command writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

UNKNOWN = -1


@dataclass(frozen=True)
class Batch:
    occurrences: Tensor
    links: Tensor
    labels: Tensor
    """[pairs, 2]: whether the first piece depends on the second, and the second on the first; 1, 0 or UNKNOWN."""
    shared_names: Tensor
    all_names: Tensor


def read_batches(file: Path) -> list[Batch]:
    tables = list(_tables(file))
    if not tables or len(tables) % 3:
        raise ValueError(f"{file} does not hold whole batches")
    return [
        Batch(occurrences, links, pairs[:, :2], pairs[:, 2], pairs[:, 3])
        for occurrences, links, pairs in zip(tables[::3], tables[1::3], tables[2::3], strict=True)
    ]


def _tables(file: Path) -> Iterator[Tensor]:
    """A table is its height, its width and its cells, all as big-endian 32-bit integers."""
    rest = np.fromfile(file, dtype=">i4")
    while len(rest):
        height, width = map(int, rest[:2])
        cells, rest = rest[2 : 2 + height * width], rest[2 + height * width :]
        if len(cells) != height * width:
            raise ValueError(f"{file} is cut short")
        yield torch.from_numpy(cells.astype(np.int32).reshape(height, width))
