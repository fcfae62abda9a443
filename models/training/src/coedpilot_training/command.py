"""What the training commands share: their usage line, checked numbers, and one line on stderr for bad input."""

import argparse
from collections.abc import Callable, Sequence

from coedpilot_training.pack import PackError


def parser_for(name: str, description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(prog=f"python -m coedpilot_training.{name}", description=description)


def run(
    parser: argparse.ArgumentParser, arguments: Sequence[str] | None, job: Callable[[argparse.Namespace], None]
) -> None:
    options = parser.parse_args(arguments)
    try:
        job(options)
    except (ValueError, OSError, PackError) as error:
        parser.exit(2, f"{parser.prog.rpartition('.')[2]}: {error}\n")


def at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return whole_number
