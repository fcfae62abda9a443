"""Boosted trees, and the file format of Forest.java."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import pandas as pd

from coedpilot_training.examples import Floats

COMMON = {"objective": "binary", "deterministic": True, "force_col_wise": True, "seed": 0, "verbose": -1, "max_bin": 63}


def fit_forest(
    inputs: pd.DataFrame, truth: pd.Series, weights: pd.Series, trees: int, settings: Mapping[str, Any]
) -> lightgbm.Booster:
    data = lightgbm.Dataset(inputs, truth, weight=weights)
    return lightgbm.train({**COMMON, **settings}, data, num_boost_round=trees)


def probabilities(forest: lightgbm.Booster, table: pd.DataFrame) -> Floats:
    return np.asarray(forest.predict(table[forest.feature_name()]))


def write_forest(forest: lightgbm.Booster, file: Path) -> None:
    trees = [" ".join(_nodes(tree["tree_structure"])) for tree in forest.dump_model()["tree_info"]]
    file.write_text("\n".join([" ".join(forest.feature_name()), *trees]) + "\n", encoding="utf-8", newline="\n")


def _nodes(node: dict[str, Any]) -> Iterator[str]:
    if "leaf_value" in node:
        yield f"{node['leaf_value']:.4g}"
    else:
        yield f"{node['split_feature']}<={node['threshold']:.6g}"
        yield from _nodes(node["left_child"])
        yield from _nodes(node["right_child"])
