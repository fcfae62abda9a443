"""Fits the weights of the file locator (Equation 1) by least squares, and its threshold."""

import argparse
from collections.abc import Sequence

import numpy as np
import pandas as pd

from coedpilot_training.examples import (
    Floats,
    best_threshold,
    command_line,
    measures,
    precision_and_recall,
    read_examples,
    run,
)
from coedpilot_training.perceptron import perceptron_text

TRUTH = "truth.changes"
PAPER_TERMS = ["file.dependency", "file.similarity"]


def _with_constant(table: pd.DataFrame, names: list[str]) -> Floats:
    return np.column_stack([np.ones(len(table)), table[names]])


def fit(table: pd.DataFrame, tuning: pd.DataFrame, names: list[str]) -> str:
    weights = np.linalg.lstsq(_with_constant(table, names), table[TRUTH].to_numpy(np.float64))[0]
    scores, truth = _with_constant(tuning, names) @ weights, tuning[TRUTH].to_numpy(bool)
    threshold = best_threshold(scores, truth)
    print(f"{', '.join(names)}: {precision_and_recall(scores > threshold, truth)}")
    return perceptron_text(names, threshold, [(weights[:1], weights[None, 1:])])


def _fit_and_write(options: argparse.Namespace) -> None:
    table, tuning = read_examples(options.fit, [TRUTH]), read_examples(options.tune, [TRUTH])
    fit(table, tuning, PAPER_TERMS)  # Printed for comparison.
    (options.out / "files.txt").write_text(fit(table, tuning, measures(table)), encoding="utf-8", newline="\n")


def main(arguments: Sequence[str] | None = None) -> None:
    run(command_line("fit_files", __doc__), arguments, _fit_and_write)


if __name__ == "__main__":
    main()
