"""Trains a byte-level BPE that splits names at case changes. Only a network that is trained from scratch needs one."""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, trainers

from coedpilot_training.command import parser_for, run
from coedpilot_training.encoding import TAGS
from coedpilot_training.moments import Commits
from coedpilot_training.network import VOCABULARY

PIECES = r"^\s+| ?[A-Z]?[a-z]+| ?[A-Z]+(?![a-z])| ?\d{1,3}| ?[^\sA-Za-z0-9]+|\s+(?!\S)|\s+"
MAX_COMMITS = 20_000


def train_tokenizer(commits: Commits) -> str:
    """The text of a tokenizer.json."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Split(Regex(PIECES), "isolated"), pre_tokenizers.ByteLevel(False, use_regex=False)]
    )
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=VOCABULARY, special_tokens=list(TAGS), initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(_lines(commits), trainer)
    stored = json.loads(tokenizer.to_str())
    # Tags keep their ids but are not matched in text, so that source code with "<end>" in it stays text.
    stored["added_tokens"] = []
    # A small corpus has fewer pieces than the network has outputs, each of which must have a text.
    vocabulary = stored["model"]["vocab"]
    vocabulary |= {f"<unused{token}>": token for token in range(len(vocabulary), VOCABULARY)}
    return json.dumps(stored, ensure_ascii=False)


def _lines(commits: Commits) -> Iterator[str]:
    for index in range(0, len(commits), -(-len(commits) // MAX_COMMITS)):
        commit = commits[index]
        yield commit.message
        yield from {line for moment in commit.moments for stretch in moment.stretches for line in stretch.lines}


def _write(options: argparse.Namespace) -> None:
    text = train_tokenizer(Commits(options.mined))
    options.out.parent.mkdir(parents=True, exist_ok=True)
    options.out.write_text(text, encoding="utf-8")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("train_tokenizer", __doc__)
    parser.add_argument("mined", type=Path, nargs="+", help="files or folders that `mine` wrote")
    parser.add_argument("--out", type=Path, required=True, help="the file to write")
    run(parser, arguments, _write)


if __name__ == "__main__":
    main()
