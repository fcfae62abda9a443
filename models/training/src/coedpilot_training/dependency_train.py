"""Fits the dependency model to labelled pairs, and writes it as TorchScript."""

import copy
import io
import random
from collections.abc import Sequence
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

from coedpilot_training.command import parser_for
from coedpilot_training.dependency_data import UNKNOWN, Batch, read_batches
from coedpilot_training.dependency_network import DependencyNetwork
from coedpilot_training.export import without_debug_records

LEARNING_RATE = 6e-3
WEIGHT_DECAY = 0.3


def loss(network: DependencyNetwork, batch: Batch) -> Tensor:
    """The paper's Equation 2, without the labels that are unknown and the pairs that no weight can change."""
    logits = network.logits(batch.occurrences, batch.links, len(batch.labels))
    counted = (batch.labels != UNKNOWN) & logits.isfinite()
    total = F.binary_cross_entropy_with_logits(logits[counted], batch.labels[counted].float(), reduction="sum")
    return total / len(batch.labels)


def fit(batches: Sequence[Batch], epochs: int) -> DependencyNetwork:
    torch.manual_seed(0)
    order = random.Random(0)
    network = DependencyNetwork()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, epochs * len(batches), pct_start=0.1)
    for _ in range(epochs):
        for batch in order.sample(batches, len(batches)):
            optimizer.zero_grad()
            loss(network, batch).backward()
            optimizer.step()
            schedule.step()
    return network.eval()


def compile_network(network: DependencyNetwork) -> bytes:
    stored = copy.deepcopy(network).eval().requires_grad_(False)
    stored.features.data = stored.features.data.half()  # The table is nearly all of the file.
    archive = io.BytesIO()
    torch.jit.save(torch.jit.script(stored), archive)
    return without_debug_records(archive.getvalue())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("dependency_train", __doc__)
    parser.add_argument("pairs", type=Path, help="the pairs to fit")
    parser.add_argument("destination", type=Path, help="the file to write")
    parser.add_argument("--epochs", type=int, default=3)
    options = parser.parse_args(arguments)
    torch.set_num_threads(1)  # Sums would otherwise depend on the number of cores.
    try:
        options.destination.write_bytes(compile_network(fit(read_batches(options.pairs), options.epochs)))
    except (ValueError, OSError) as error:
        parser.exit(2, f"dependency_train: {error}\n")


if __name__ == "__main__":
    main()
