"""Fits the forest that rates the guesses for a review comment, and scores it by cross-validation."""

import argparse
import zlib
from collections.abc import Sequence
from pathlib import Path

import lightgbm
import pandas as pd

from coedpilot_training.command import parser_for
from coedpilot_training.examples import STEP, measures, read_examples, run
from coedpilot_training.forest import fit_forest, probabilities, write_forest

TRUTH = "truth.isExact"
FOLDS = 5
TREES = 600
SETTINGS = {
    "learning_rate": 0.03,
    "extra_trees": True,
    "num_leaves": 16,
    "min_data_in_leaf": 8,
    "feature_fraction": 0.3,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "lambda_l2": 2,
}
THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.5)

# With a few hundred right guesses to learn from, these directions are better told than learned.
RISING = (
    "rule.",
    "model.",
    "source.behindBest",
    "source.isSpecific",
    "place.isCommented",
    "change.is",
    "change.addedWanted",
    "change.removedUnwanted",
)
FALLING = ("source.isOutdone", "place.orphans", "change.wishesUnmet", "change.addedUnwanted")

# Step 1 repeats each comment without the model, which is the rare case.
WEIGHT_WITHOUT_MODEL = 0.3


def fit(table: pd.DataFrame) -> lightgbm.Booster:
    names = measures(table)
    directions = [int(name.startswith(RISING)) - int(name.startswith(FALLING)) for name in names]
    weights = table["step"].map({"0": 1, "1": WEIGHT_WITHOUT_MODEL})
    return fit_forest(table[names], table[TRUTH], weights, TREES, {**SETTINGS, "monotone_constraints": directions})


def best_guesses(table: pd.DataFrame) -> pd.DataFrame:
    """Each comment's, with its confidence from a forest that has not seen the comment."""
    fold = table["commit"].map(lambda comment: zlib.crc32(comment.encode()) % FOLDS)
    parts = [
        held_out.assign(confidence=probabilities(fit(table[fold != number]), held_out))
        for number, held_out in table.groupby(fold)
    ]
    rated = pd.concat(parts)
    rated["confidence"] /= rated.groupby(STEP)["confidence"].transform("sum").clip(lower=1)  # as in RuleInterpreter
    return rated.loc[rated.groupby(STEP)["confidence"].idxmax()]


def _fit_and_write(options: argparse.Namespace) -> None:
    table = read_examples(options.fit, [TRUTH])
    write_forest(fit(table), options.out / "review.txt")
    for (source, step), best in best_guesses(table).groupby(["repository", "step"]):
        answers = [best[TRUTH][best["confidence"] >= threshold] for threshold in THRESHOLDS]
        scores = [f"{at}: {right.sum():.0f} of {len(right)}" for at, right in zip(THRESHOLDS, answers, strict=True)]
        print(f"{source}{'' if step == '0' else ' without the model'}, right from", ", ".join(scores))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("fit_review", __doc__)
    parser.add_argument("--fit", type=Path, nargs="+", required=True, help="the examples to fit")
    parser.add_argument("--out", type=Path, required=True, help="the folder to write to, such as models/fitted")
    run(parser, arguments, _fit_and_write)


if __name__ == "__main__":
    main()
