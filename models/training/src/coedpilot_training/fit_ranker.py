"""Fits the forest that corrects the screen's chance of a place, and shows how well the result is calibrated."""

import argparse
from collections.abc import Sequence

import lightgbm
import numpy as np
import pandas as pd

from coedpilot_training.examples import Floats, command_line, read_examples, run
from coedpilot_training.forest import COMMON, write_forest
from coedpilot_training.places import NEEDED, calibration, listed, summary

SETTINGS = {
    "objective": "cross_entropy",
    "learning_rate": 0.05,
    "num_leaves": 10,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.6,
    "bagging_fraction": 0.7,
    "bagging_freq": 1,
    "lambda_l2": 5,
}
TREES = 200
SCREENED = "prospect.mean"
SCREENED_BOUNDS = (0.002, 0.98)  # as in Ranker.java

# The screen has weighed the other measures already, and reading them again made the surest places no better.
READ = ("label.", "prospect.", "place.", "step.", "pattern")

# More of any of these never lowers the confidence, which keeps a forest fitted on few hits from learning noise.
RISING = ["label.mean", "label.most", "label.least", "place.agreement"]

# A hit with a line too many or too few counts for this much, so that the exact range wins among overlapping ones.
INEXACT_HIT = 0.6


def _starting_log_odds(table: pd.DataFrame, names: list[str]) -> Floats:
    chance = table[SCREENED].clip(*SCREENED_BOUNDS).to_numpy() if SCREENED in names else np.full(len(table), 0.5)
    return np.asarray(np.log(chance / (1 - chance)))


def fit(table: pd.DataFrame, names: list[str]) -> lightgbm.Booster:
    truth = np.maximum(table["truth.isSameRange"], INEXACT_HIT * table["truth.isHit"])
    data = lightgbm.Dataset(table[names], truth, init_score=_starting_log_odds(table, names))
    settings = {**COMMON, **SETTINGS, "monotone_constraints": [int(name in RISING) for name in names]}
    return lightgbm.train(settings, data, num_boost_round=TREES)


def confidence(forest: lightgbm.Booster, table: pd.DataFrame) -> Floats:
    names = forest.feature_name()
    log_odds = np.asarray(forest.predict(table[names], raw_score=True)) + _starting_log_odds(table, names)
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def read_measures(table: pd.DataFrame) -> list[str]:
    return [name for name in table.columns if name.startswith(READ)]


def _fit_and_write(options: argparse.Namespace) -> None:
    table, tuning = read_examples(options.fit, NEEDED), read_examples(options.tune, NEEDED)
    forest = fit(table, read_measures(table))
    write_forest(forest, options.out / "rank.txt")
    places = listed(tuning, confidence(forest, tuning))
    print(summary(places))
    print(calibration(places))


def main(arguments: Sequence[str] | None = None) -> None:
    run(command_line("fit_ranker", __doc__), arguments, _fit_and_write)


if __name__ == "__main__":
    main()
