"""Fits the network that tells a place's own prior edits from unrelated ones (Equation 4), and its threshold."""

import argparse
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from coedpilot_training.examples import best_threshold, command_line, measures, precision_and_recall, read_examples, run
from coedpilot_training.perceptron import perceptron_text

TRUTH = "truth.isRelated"
STEPS = 400


def fit(inputs: Tensor, truth: Tensor) -> nn.Sequential:
    torch.manual_seed(0)
    torch.set_num_threads(1)  # Sums would otherwise depend on the number of cores.
    network = nn.Sequential(nn.Linear(inputs.shape[1], 16), nn.ReLU(), nn.Linear(16, 8), nn.ReLU(), nn.Linear(8, 1))
    optimizer = torch.optim.AdamW(network.parameters(), lr=1e-2, weight_decay=0.1)
    for _ in range(STEPS):
        optimizer.zero_grad()
        F.binary_cross_entropy_with_logits(network(inputs)[:, 0], truth).backward()
        optimizer.step()
    return network.requires_grad_(False)


def _fit_and_write(options: argparse.Namespace) -> None:
    table, tuning = read_examples(options.fit, [TRUTH]), read_examples(options.tune, [TRUTH])
    names = measures(table)
    network = fit(torch.tensor(table[names].to_numpy()), torch.tensor(table[TRUTH].to_numpy()))
    scores = network(torch.tensor(tuning[names].to_numpy()))[:, 0].double().numpy()
    truth = tuning[TRUTH].to_numpy(bool)
    threshold = best_threshold(scores, truth)
    print(f"related edits: {precision_and_recall(scores > threshold, truth)}")
    print(f"unrelated edits let through: {(scores > threshold)[~truth].mean():.1%} of {(~truth).sum()}")
    layers = [(layer.bias.numpy(), layer.weight.numpy()) for layer in network if isinstance(layer, nn.Linear)]
    (options.out / "relevance.txt").write_text(
        perceptron_text(names, threshold, layers), encoding="utf-8", newline="\n"
    )


def main(arguments: Sequence[str] | None = None) -> None:
    run(command_line("fit_relevance", __doc__), arguments, _fit_and_write)


if __name__ == "__main__":
    main()
