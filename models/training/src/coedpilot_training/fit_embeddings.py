"""Learns word vectors such that an edit lies close to the other segments that its commit changes."""

import argparse
import csv
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from coedpilot_training.examples import command_line, run

BUCKETS, DIMENSIONS = 1 << 14, 64  # as in Embeddings.java
BATCH = 192
SHARPNESS = 10.0


@dataclass(frozen=True)
class Hunk:
    file: str
    line: int
    edit: list[int]
    segment: list[int]


Commit = list[Hunk]
Batch = list[tuple[Hunk, Hunk]]


class WordVectors(nn.Module):
    """Starts as a random projection weighted by rarity, which already matches shared words."""

    def __init__(self, rarity: Tensor) -> None:
        super().__init__()
        self.directions = nn.Parameter(torch.randn(BUCKETS, DIMENSIONS) / DIMENSIONS**0.5)
        self.log_weights = nn.Parameter(rarity.log())

    def table(self) -> Tensor:
        return F.normalize(self.directions) * self.log_weights.exp()[:, None]

    def cosines(self, batch: Batch) -> Tensor:
        """Of every edit with every segment. Those of one commit are on the diagonal."""
        table = self.table()
        edits, segments = [edit.edit for edit, _ in batch], [other.segment for _, other in batch]
        return _pooled(table, edits) @ _pooled(table, segments).T


def _pooled(table: Tensor, texts: list[list[int]]) -> Tensor:
    words = torch.tensor([word for text in texts for word in text], dtype=torch.long)
    offsets = torch.tensor([0, *accumulate(len(text) for text in texts[:-1])])
    return F.normalize(F.embedding_bag(words, table, offsets, mode="sum"))


def read_commits(files: Sequence[Path]) -> list[list[Commit]]:
    """By repository."""
    repositories: dict[str, dict[str, Commit]] = defaultdict(lambda: defaultdict(list))
    for file in files:
        with file.open(encoding="utf-8") as lines:
            rows = csv.DictReader(lines, delimiter="\t")
            if "segment" not in (rows.fieldnames or []):
                raise ValueError(f"{file} holds other examples: it has no column segment")
            for row in rows:
                edit, segment = ([int(word) for word in row[side].split()] for side in ("edit", "segment"))
                repositories[row["repository"]][row["commit"]].append(
                    Hunk(row["file"], int(row["line"]), edit, segment)
                )
    return [list(commits.values()) for commits in repositories.values()]


def batches(repositories: list[list[Commit]], rng: random.Random) -> list[Batch]:
    """One pair for each commit. A batch is from one repository, so its other segments are hard negatives."""
    result = []
    for commits in repositories:
        pairs = []
        for commit in commits:
            edit = rng.choice(commit)
            # Neighbouring hunks share their context lines, which would give the answer away.
            apart = [other for other in commit if other.file != edit.file or abs(other.line - edit.line) > 20]
            if apart:
                pairs.append((edit, rng.choice(apart)))
        rng.shuffle(pairs)
        result += [pairs[first : first + BATCH] for first in range(0, len(pairs), BATCH)]
    rng.shuffle(result)
    return result


def rarity(repositories: list[list[Commit]]) -> Tensor:
    segments = [hunk.segment for commits in repositories for commit in commits for hunk in commit]
    counts = Counter(word for segment in segments for word in segment)
    return torch.tensor([len(segments) / (counts[word] + 50) + 1 for word in range(BUCKETS)]).log()


@torch.no_grad()
def found_share(model: WordVectors, tests: list[Batch]) -> float:
    """How often an edit's own segment is among the five closest of its batch."""
    ranks = torch.cat([(cosines >= cosines.diag()[:, None]).sum(1) for cosines in map(model.cosines, tests)])
    return (ranks <= 5).float().mean().item()


def fit(model: WordVectors, repositories: list[list[Commit]], epochs: int) -> None:
    rng = random.Random(0)
    optimizer = torch.optim.Adam(
        [{"params": [model.directions], "lr": 2e-3}, {"params": [model.log_weights], "lr": 2e-3}]
    )
    for _ in range(epochs):
        for batch in batches(repositories, rng):
            optimizer.zero_grad()
            F.cross_entropy(SHARPNESS * model.cosines(batch), torch.arange(len(batch))).backward()
            optimizer.step()


def as_bytes(table: Tensor) -> bytes:
    vectors = table.detach().numpy()
    rows = np.zeros(BUCKETS, dtype=[("scale", ">f4"), ("vector", "i1", DIMENSIONS)])
    rows["scale"] = np.abs(vectors).max(1) / 127
    rows["vector"] = np.round(vectors / rows["scale"][:, None])
    return rows.tobytes()


def _fit_and_write(options: argparse.Namespace) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)  # Sums would otherwise depend on the number of cores.
    repositories = read_commits(options.fit)
    tests = batches(read_commits(options.tune), random.Random(0))
    model = WordVectors(rarity(repositories))
    print(f"among the closest five, by shared rare words: {found_share(model, tests):.1%}")
    fit(model, repositories, options.epochs)
    print(f"among the closest five, fitted: {found_share(model, tests):.1%}")
    (options.out / "embeddings.bin").write_bytes(as_bytes(model.table()))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = command_line("fit_embeddings", __doc__)
    parser.add_argument("--epochs", type=int, default=8)
    run(parser, arguments, _fit_and_write)


if __name__ == "__main__":
    main()
