"""Fits the two forests that screen lines for being replaced, and for an insertion after them."""

import argparse
from collections.abc import Sequence

import numpy as np
import pandas as pd

from coedpilot_training.examples import STEP, command_line, measures, read_examples, run
from coedpilot_training.forest import fit_forest, probabilities, write_forest

SETTINGS = {
    "learning_rate": 0.06,
    "num_leaves": 40,
    "min_data_in_leaf": 100,
    "min_sum_hessian_in_leaf": 5,
    "feature_fraction": 0.3,
    "lambda_l2": 50,
    "max_delta_step": 3,
}
TREES = {"replace": 360, "insert": 240}
NEEDED = ["truth.replacedLines", "truth.inserts", "truth.weight"]


def truth_of(table: pd.DataFrame, kind: str) -> pd.Series:
    return table["truth.replacedLines" if kind == "replace" else "truth.inserts"] > 0


def weights_of(table: pd.DataFrame, kind: str) -> pd.Series:
    """A long hunk is still one place, so its lines count for less."""
    size = table["truth.replacedLines"].clip(lower=1) if kind == "replace" else 1
    return table["truth.weight"] / np.sqrt(size)


def best_line_share(table: pd.DataFrame) -> float:
    """How often a step's most probable line or gap is in a pending hunk. It needs tables with every seed kept."""
    table = table[table["truth.pending"] > 0]
    best = table.loc[table[list(TREES)].max(axis=1).groupby([table[key] for key in STEP]).idxmax()]
    return float(
        np.where(best["replace"] >= best["insert"], truth_of(best, "replace"), truth_of(best, "insert")).mean()
    )


def _fit_and_write(options: argparse.Namespace) -> None:
    table, tuning = read_examples(options.fit, NEEDED), read_examples(options.tune, NEEDED)
    inputs = table[measures(table)]
    scores = {}
    for kind, trees in TREES.items():
        forest = fit_forest(inputs, truth_of(table, kind), weights_of(table, kind), trees, SETTINGS)
        write_forest(forest, options.out / f"{kind}.txt")
        scores[kind] = probabilities(forest, tuning)
    scored = pd.concat([tuning, pd.DataFrame(scores)], axis=1)
    print(f"best line is in a hunk, whole project: {best_line_share(scored):.1%}")
    print(f"best line is in a hunk, changed files: {best_line_share(scored[scored['truth.inChangedFile'] > 0]):.1%}")


def main(arguments: Sequence[str] | None = None) -> None:
    run(command_line("fit_screen", __doc__), arguments, _fit_and_write)


if __name__ == "__main__":
    main()
