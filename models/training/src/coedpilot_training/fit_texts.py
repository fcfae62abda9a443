"""Fits the forest that gives a text its chance of being the one that is wanted, and shows how well it is calibrated."""

import argparse
from collections.abc import Sequence

import lightgbm
import pandas as pd

from coedpilot_training.examples import STEP, command_line, measures, read_examples, run
from coedpilot_training.forest import fit_forest, probabilities, write_forest

TRUTH = "truth.isExact"
TREES = 250
SETTINGS = {"learning_rate": 0.03, "num_leaves": 8, "min_data_in_leaf": 20, "feature_fraction": 0.7, "lambda_l2": 5}
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 1)

# With a few hundred right texts to learn from, these directions are better told than learned.
RISING = ("model.share", "rule.", "change.echoes")
FALLING = ("model.rank", "change.losses", "change.novelties")


def fit(table: pd.DataFrame) -> lightgbm.Booster:
    names = measures(table)
    directions = [int(name.startswith(RISING)) - int(name.startswith(FALLING)) for name in names]
    weights = pd.Series(1, index=table.index)
    return fit_forest(table[names], table[TRUTH], weights, TREES, {**SETTINGS, "monotone_constraints": directions})


def calibration(forest: lightgbm.Booster, table: pd.DataFrame) -> pd.DataFrame:
    """For each band of confidence, how many texts fall in it, and the share of them that are exact."""
    rated = table.assign(confidence=probabilities(forest, table))
    rated["confidence"] /= rated.groupby(STEP)["confidence"].transform("sum").clip(lower=1)  # as in TextRater
    bands = rated.groupby(pd.cut(rated["confidence"], BANDS), observed=True)
    return pd.DataFrame({"texts": bands.size(), "exact": bands[TRUTH].mean().round(2)})


def _fit_and_write(options: argparse.Namespace) -> None:
    forest = fit(read_examples(options.fit, [TRUTH]))
    write_forest(forest, options.out / "texts.txt")
    print(calibration(forest, read_examples(options.tune, [TRUTH])))


def main(arguments: Sequence[str] | None = None) -> None:
    run(command_line("fit_texts", __doc__), arguments, _fit_and_write)


if __name__ == "__main__":
    main()
