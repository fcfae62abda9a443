"""Reads mined commits. `Miner` and `Stretch` in the benchmark write them, and say what each field holds."""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coedpilot_training.encoding import MAX_LINES_ABOVE, MAX_LINES_BELOW, Edit, Window

FORMAT_VERSION = 1
SUFFIX = ".jsonl.gz"
KEEP, INSERT, REPLACE = range(3)  # as in network.LINE_LABELS


@dataclass(frozen=True)
class Hunk:
    """`lines` go in place of those from `start` up to `end`."""

    start: int
    end: int
    lines: Sequence[str]

    @property
    def labelled(self) -> range:
        """An insertion's label is on the line that it follows."""
        return range(self.start - (self.start == self.end), self.end)


@dataclass(frozen=True)
class Stretch:
    path: str
    is_shortlisted: bool
    lines: Sequence[str]
    edited: Sequence[int]
    focus: range
    hunks: Sequence[Hunk]
    relevance: Sequence[float]

    def window(self, lines: range) -> Window:
        return Window(self.path, self.lines[lines.start : lines.stop], [line in self.edited for line in lines])

    def labels(self, lines: range) -> list[int]:
        own = {line: REPLACE if hunk.end > hunk.start else INSERT for hunk in self.hunks for line in hunk.labelled}
        return [own.get(line, KEEP) for line in lines]

    def edit(self, hunk: Hunk) -> Edit:
        above = self.lines[max(hunk.start - MAX_LINES_ABOVE, 0) : hunk.start]
        below = self.lines[hunk.end : hunk.end + MAX_LINES_BELOW]
        return Edit(self.path, above, self.lines[hunk.start : hunk.end], below, hunk.lines)

    @property
    def target(self) -> Hunk | None:
        """The hunk that it was cut out for."""
        return None if self.is_shortlisted else next(hunk for hunk in self.hunks if hunk.labelled == self.focus)


@dataclass(frozen=True)
class Moment:
    kind: str
    edits: Sequence[Edit]
    stretches: Sequence[Stretch]


@dataclass(frozen=True)
class Commit:
    id: str
    message: str
    hunks: int
    moments: Sequence[Moment]


class Commits:
    """All commits of some files, or of the files in some folders. Each stays compressed until it is asked for."""

    def __init__(self, paths: Sequence[Path]) -> None:
        files = [file for path in paths for file in (sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [path])]
        self._records = [zlib.compress(line, 1) for file in files for line in _lines(file)]
        if not self._records:
            raise ValueError(f"there are no mined commits in {', '.join(map(str, paths))}")

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, index: int) -> Commit:
        return _commit(zlib.decompress(self._records[index]))

    def __iter__(self) -> Iterator[Commit]:
        return (self[index] for index in range(len(self)))

    def checksum(self) -> int:
        return zlib.crc32(b"".join(record[-4:] for record in self._records))  # each ends in a checksum of its text


def _lines(file: Path) -> list[bytes]:
    try:
        with gzip.open(file) as stream:
            lines = list(stream)
        version = json.loads(lines[0])["version"] if lines else FORMAT_VERSION
        if lines and version == FORMAT_VERSION:
            _commit(lines[0])
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{file} is damaged, or holds no mined commits") from error
    if version != FORMAT_VERSION:
        raise ValueError(f"{file} has the unknown version {version}; mine it again")
    return lines


def _commit(line: bytes) -> Commit:
    record = json.loads(line)
    return Commit(record["id"], record["message"], record["hunks"], [_moment(each) for each in record["moments"]])


def _moment(record: dict[str, Any]) -> Moment:
    stretches = [
        Stretch(
            each["path"],
            each["isShortlisted"],
            each["lines"],
            each["edited"],
            range(each["focusStart"], each["focusEnd"]),
            [Hunk(**hunk) for hunk in each["hunks"]],
            each["relevance"],
        )
        for each in record["stretches"]
    ]
    return Moment(record["kind"], [Edit(**edit) for edit in record["edits"]], stretches)
