"""Prints the clones of the corpus list, each at its listed commit, as arguments for the benchmark's commands."""

import argparse
import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coedpilot_training.command import parser_for, run

PROJECT = Path(__file__).parents[4]
COLUMNS = ("repository", "split", "licence", "commits", "head")


@dataclass(frozen=True)
class Clone:
    """A repository to read from `head`, or from its own HEAD, back over at most `commits` usable commits."""

    name: str
    folder: Path
    head: str | None = None
    commits: int | None = None

    @property
    def argument(self) -> str:
        return f"{self.folder}@{self.head}" if self.head else str(self.folder)


def listed_clones(corpus: Path, root: Path, wanted: Sequence[str]) -> list[Clone]:
    """Those that `wanted` names by split, as OWNER/NAME or as NAME. Each must be in `root`/OWNER/NAME."""
    with corpus.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    if not rows or not all(row.get(column) for row in rows for column in COLUMNS):
        raise ValueError(f"{corpus} is no corpus list: each row needs {', '.join(COLUMNS)}")
    for name in wanted:
        if not any(name in _names(row) for row in rows):
            raise ValueError(f"{corpus} has no split or repository {name}")
    clones = [
        Clone(row["repository"], root / row["repository"], row["head"], int(row["commits"]))
        for row in rows
        if _names(row) & set(wanted)
    ]
    missing = [clone.name for clone in clones if not clone.folder.is_dir()]
    if missing:
        raise ValueError(f"{root} lacks {len(missing)} of the clones: {' '.join(missing)}")
    return clones


def _names(row: dict[str, str]) -> set[str]:
    return {row["split"], row["repository"], row["repository"].rpartition("/")[2]}


def add_list_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--list", type=Path, default=PROJECT / "models" / "corpus.tsv", help="the corpus list")


def _print(options: argparse.Namespace) -> None:
    for clone in listed_clones(options.list, options.clones, options.wanted):
        print(clone.argument)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("corpus", __doc__)
    parser.add_argument("wanted", nargs="+", help="splits of the list, or its repositories")
    parser.add_argument("--clones", type=Path, required=True, help="the folder that holds each as OWNER/NAME")
    add_list_option(parser)
    run(parser, arguments, _print)


if __name__ == "__main__":
    main()
