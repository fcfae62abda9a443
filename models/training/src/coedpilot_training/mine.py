"""Mines local clones into moments, one file for each. The engine does the work, so that they are what it asks."""

import argparse
import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from coedpilot_training.command import at_least, parser_for, run
from coedpilot_training.corpus import PROJECT, Clone, add_list_option, listed_clones
from coedpilot_training.moments import SUFFIX

BENCH_JAR = PROJECT / "lsp-server" / "bench" / "target" / "coedpilot-bench.jar"
MAX_HUNKS = 30
DEFAULT_COMMITS = 5000


def mine(options: argparse.Namespace) -> None:
    if not options.jar.is_file():
        raise ValueError(f"{options.jar} is missing; ./build package -DskipTests makes it")
    clones = listed_clones(options.list, options.clones, options.wanted) if options.clones else _own(options.wanted)
    options.out.mkdir(parents=True, exist_ok=True)
    for number, clone in enumerate(clones, 1):
        file = options.out / (clone.name.replace("/", "+") + SUFFIX)
        if file.exists():
            print(f"{number} of {len(clones)}: keeping {file}; delete it to mine again", file=sys.stderr)
        else:
            print(f"{number} of {len(clones)}: mining {clone.name}", file=sys.stderr)
            _mine_clone(clone, file, options)


def _own(folders: Sequence[str]) -> list[Clone]:
    """Two folders can have one name, so a hash of the path tells their files apart."""
    paths = [Path(folder).resolve() for folder in folders]
    return [Clone(f"{path.name}-{hashlib.sha256(bytes(path)).hexdigest()[:8]}", path) for path in paths]


def _mine_clone(clone: Clone, file: Path, options: argparse.Namespace) -> None:
    partial = file.with_suffix(".partial")
    home = os.environ.get("JAVA_HOME")
    arguments = {
        "out": partial,
        "commits": options.commits or clone.commits or DEFAULT_COMMITS,
        "skip": options.skip,
        "hunks": MAX_HUNKS,
        "projects": options.projects,
        "jobs": options.jobs,
        "model": PROJECT / "models" / "pack",
    }
    command = [str(Path(home, "bin", "java")) if home else "java", "-jar", str(options.jar), "moments"]
    command += [*(f"--{name}={value}" for name, value in arguments.items()), "--", clone.argument]
    offline = os.environ | {"DJL_OFFLINE": "true", "OPT_OUT_TRACKING": "true"}
    try:
        if subprocess.run(command, env=offline, check=False).returncode != 0:
            raise ValueError(f"cannot mine {clone.folder}; the cause is above")
        if partial.stat().st_size == 0:
            print(f"{clone.folder} has no commit that only changes a few lines of code", file=sys.stderr)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("mine", __doc__)
    parser.add_argument("wanted", nargs="+", help="git repositories; with --clones, splits or names of the list")
    parser.add_argument("--out", type=Path, required=True, help="the folder to write to")
    parser.add_argument("--clones", type=Path, help="the folder that holds each listed repository as OWNER/NAME")
    add_list_option(parser)
    parser.add_argument("--commits", type=at_least(1), help=f"of each (default: the list's, or {DEFAULT_COMMITS})")
    parser.add_argument("--skip", type=at_least(0), default=0, help="how many of the newest to leave out")
    parser.add_argument("--projects", type=float, default=1, help="the share of commits read with the whole project")
    parser.add_argument("--jobs", type=at_least(1), default=1, help="how many commits to work on at once")
    parser.add_argument("--jar", type=Path, default=BENCH_JAR, help="the benchmark's jar")
    run(parser, arguments, mine)


if __name__ == "__main__":
    main()
