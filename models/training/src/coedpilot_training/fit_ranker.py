"""Fits the two forests that correct the screen's chance of a place, and shows how well the result is calibrated."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
import pandas as pd

from coedpilot_training.examples import MISSING, STEP, Floats, command_line, read_examples, run
from coedpilot_training.forest import COMMON, write_forest
from coedpilot_training.places import NEEDED, calibration, listed, summary

SETTINGS = {"objective": "cross_entropy", "learning_rate": 0.06, "min_data_in_leaf": 40, "lambda_l2": 10}
OF_PLACES = {"num_iterations": 200, "num_leaves": 16, "feature_fraction": 0.3}
OF_LABELS = {"num_iterations": 100, "num_leaves": 8, "feature_fraction": 0.6}

# As in Ranker.java.
SCREENED, LABEL = "prospect.mean", "label.mean"
BOUNDS = (0.002, 0.98)
LABEL_WEIGHT = 0.25

# The screen has weighed the other measures already, and reading them again made the ranking no better.
READ_OF_PLACES = ("prospect.", "place.", "rivals.", "follower.", "pattern", "group.", "file.isFamiliar")
READ_OF_LABELS = ("label.", "prospect.mean", "place.lines", "place.rewritten", "rivals.shareOfBest", "follower.exact")

# More of any of these never lowers the confidence, which keeps a forest fitted on few hits from learning noise.
RISING = ("label.mean", "label.most", "label.least", "label.agreement", "prospect.mean", "prospect.most", "follower.")
NOT_RISING = ("follower.lines", "follower.rank", "follower.places", "follower.text")

# A hit with a line too many or too few counts for this much, so that the exact range wins among overlapping ones.
INEXACT_HIT = 0.8

# A larger commit counts for less. Its hundreds of hits would teach that every pattern is followed through.
FULL_WEIGHT_HUNKS = 8


def _log_odds(chances: pd.Series) -> Floats:
    bounded = chances.clip(*BOUNDS).to_numpy(float)
    return np.asarray(np.log(bounded / (1 - bounded)))


def _prior(table: pd.DataFrame, names: Sequence[str]) -> Floats:
    return _log_odds(table[SCREENED]) if SCREENED in names else np.zeros(len(table))


def _toward_labels(table: pd.DataFrame, unread: Floats) -> Floats:
    return np.where(table[LABEL] > MISSING, unread + LABEL_WEIGHT * (_log_odds(table[LABEL]) - unread), unread)


def _fit(table: pd.DataFrame, names: list[str], start: Floats, size: Mapping[str, Any]) -> lightgbm.Booster:
    truth = np.maximum(table["truth.isSameRange"], INEXACT_HIT * table["truth.isHit"])
    weights = (FULL_WEIGHT_HUNKS / table["truth.hunks"]).clip(upper=1)
    rising = [int(name.startswith(RISING) and name not in NOT_RISING) for name in names]
    settings = {**COMMON, **SETTINGS, **size, "monotone_constraints": rising}
    return lightgbm.train(settings, lightgbm.Dataset(table[names], truth, weight=weights, init_score=start))


def _correction(forest: lightgbm.Booster, table: pd.DataFrame) -> Floats:
    return np.asarray(forest.predict(table[forest.feature_name()], raw_score=True))


def _named(table: pd.DataFrame, starts: tuple[str, ...]) -> list[str]:
    return [name for name in table.columns if name.startswith(starts)]


def fit_places(table: pd.DataFrame, names: list[str]) -> lightgbm.Booster:
    return _fit(table, names, _prior(table, names), OF_PLACES)


def unread_log_odds(forest: lightgbm.Booster, table: pd.DataFrame) -> Floats:
    return _prior(table, forest.feature_name()) + _correction(forest, table)


@dataclass(frozen=True)
class Ranker:
    of_places: lightgbm.Booster
    of_labels: lightgbm.Booster

    def log_odds(self, table: pd.DataFrame) -> Floats:
        return _toward_labels(table, unread_log_odds(self.of_places, table)) + _correction(self.of_labels, table)


def fit(table: pd.DataFrame) -> Ranker:
    """The first forest learns from all steps, and the second from those in which the transformer read something."""
    names = _named(table, READ_OF_PLACES)
    was_read = (table.groupby(STEP)[LABEL].transform("max") > MISSING).to_numpy()
    if not was_read.any():
        raise ValueError("the transformer has read none of these examples; add some made without --no-model")
    # The second must see the first as it is on commits that it has not learned.
    halves = table.groupby(STEP[:2]).ngroup().to_numpy() % 2
    unread = np.zeros(len(table))
    for half in (0, 1):
        held_out = was_read & (halves == half)
        unread[held_out] = unread_log_odds(fit_places(table[~held_out], names), table[held_out])
    read = table[was_read]
    of_labels = _fit(read, _named(read, READ_OF_LABELS), _toward_labels(read, unread[was_read]), OF_LABELS)
    return Ranker(fit_places(table, names), of_labels)


def chances(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _fit_and_write(options: argparse.Namespace) -> None:
    table, tuning = read_examples(options.fit, NEEDED), read_examples(options.tune, NEEDED)
    ranker = fit(table)
    write_forest(ranker.of_places, options.out / "rank.txt")
    write_forest(ranker.of_labels, options.out / "labels.txt")
    places = listed(tuning, chances(ranker.log_odds(tuning)))
    print(summary(places))
    print(calibration(places))


def main(arguments: Sequence[str] | None = None) -> None:
    run(command_line("fit_ranker", __doc__), arguments, _fit_and_write)


if __name__ == "__main__":
    main()
