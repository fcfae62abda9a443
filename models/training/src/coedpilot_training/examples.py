"""Reads the tables of examples that the benchmark's `examples` command writes."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coedpilot_training import command

STEP = ["repository", "commit", "step"]
MISSING = -9999  # as in Features.java

Floats = NDArray[np.floating]


def read_examples(files: Sequence[Path], needed: Sequence[str]) -> pd.DataFrame:
    tables = []
    for file in files:
        names = pd.read_csv(file, sep="\t", nrows=0).columns
        lacking = [name for name in [*STEP, *needed] if name not in names]
        if lacking:
            raise ValueError(f"{file} holds other examples: it has no column {lacking[0]}")
        types = {name: "float32" if "." in name else "str" for name in names}
        tables.append(pd.read_csv(file, sep="\t", dtype=types))
    # Threads write the rows in any order, which must not change what is fitted.
    return pd.concat(tables).sort_values(STEP, kind="stable").reset_index(drop=True)


def measures(table: pd.DataFrame, without: Sequence[str] = ()) -> list[str]:
    """The columns that a model may read: not the truth, nor those that start with one of `without`."""
    return [name for name in table.columns if "." in name and not name.startswith(("truth.", *without))]


def best_threshold(scores: Floats, truth: NDArray[np.bool_]) -> float:
    """The one with the highest F1."""
    order = np.argsort(-scores, kind="stable")
    f1 = 2 * np.cumsum(truth[order]) / (np.arange(1, len(order) + 1) + truth.sum())
    last = int(f1.argmax())
    return float(scores[order[last : last + 2]].mean())


def precision_and_recall(chosen: NDArray[np.bool_], truth: NDArray[np.bool_]) -> str:
    right = (chosen & truth).sum()
    return f"precision {right / max(chosen.sum(), 1):.1%}, recall {right / truth.sum():.1%} of {truth.sum()}"


def command_line(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = command.parser_for(name, description)
    parser.add_argument("--fit", type=Path, nargs="+", required=True, help="the examples to fit")
    parser.add_argument("--tune", type=Path, nargs="+", required=True, help="examples from other repositories")
    parser.add_argument("--out", type=Path, required=True, help="the folder to write to, such as models/fitted")
    return parser


def run(
    parser: argparse.ArgumentParser, arguments: Sequence[str] | None, job: Callable[[argparse.Namespace], None]
) -> None:
    def job_with_folder(options: argparse.Namespace) -> None:
        options.out.mkdir(parents=True, exist_ok=True)
        job(options)

    command.run(parser, arguments, job_with_folder)
