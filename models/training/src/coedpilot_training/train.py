"""Trains the transformer from scratch, or fine-tunes a pack. The same command goes on from the last checkpoint."""

import argparse
import itertools
import math
import sys
import time
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from coedpilot_training.batches import Chunks, Position
from coedpilot_training.command import at_least, parser_for, run
from coedpilot_training.encoding import TAGS, Encoder
from coedpilot_training.learner import Learner, choose_device
from coedpilot_training.moments import Commits
from coedpilot_training.network import VOCABULARY
from coedpilot_training.pack import open_pack, read_file
from coedpilot_training.restore import restore_network
from coedpilot_training.run_folder import Plan, RunFolder

SCRATCH_RATE, TUNING_RATE = 3e-3, 3e-4
WARMUP_STEPS, WARMUP_SHARE = 150, 0.1  # whichever is shorter
COOLING_SHARE = 0.7
REPORT_SECONDS = 30


def learning_rate(step: int, plan: Plan) -> float:
    """It rises, holds, and falls in a line. Steps count from 1."""
    warmup = min(WARMUP_STEPS, plan.steps * WARMUP_SHARE)
    return plan.rate * min(step / warmup, 1, (plan.steps - step + 1) / (plan.steps * COOLING_SHARE))


def train(options: argparse.Namespace) -> None:
    device = choose_device(options.device)
    pack = open_pack(options.start) if options.start else None
    tokenizer_file = pack.tokenizer_file if pack else options.tokenizer
    tokenizer, commits = read_file(tokenizer_file), Commits(options.mined)
    rate = (TUNING_RATE if pack else SCRATCH_RATE) if options.rate is None else options.rate
    if not 0 < rate < 1:
        raise ValueError("--rate must be between 0 and 1")
    checksums = zlib.crc32(read_file(pack.model_file)) if pack else 0, zlib.crc32(tokenizer), commits.checksum()
    folder = RunFolder(options.out, Plan(options.steps, options.tokens, rate, options.seed, *checksums))
    torch.manual_seed(options.seed)
    learner = Learner(restore_network(pack) if pack else None, _checked(tokenizer_file), device)
    done, position = folder.resume(learner)
    print(f"{len(commits)} commits, on {device.type}, from step {done} of {options.steps}", file=sys.stderr)
    chunks = Chunks(commits, Encoder(tokenizer_file), options.tokens, options.seed)
    saved = time.monotonic()
    steps = _steps(learner, chunks, folder.plan, done, position, options.workers)
    for done, position in itertools.islice(steps, options.stop_after):
        if time.monotonic() - saved > options.save_every:
            folder.save(learner, done, position, tokenizer)
            saved = time.monotonic()
    folder.save(learner, done, position, tokenizer)
    print(f"saved step {done} of {options.steps} in {options.out}", file=sys.stderr)


def _checked(file: Path) -> Tokenizer:
    try:
        tokenizer: Tokenizer = Tokenizer.from_file(str(file))
    except Exception as error:  # the library raises nothing narrower
        raise ValueError(f"{file} is no tokenizer: {error}") from error
    if tokenizer.get_vocab_size() != VOCABULARY or tuple(map(tokenizer.id_to_token, range(len(TAGS)))) != TAGS:
        raise ValueError(f"{file} does not fit the network; train_tokenizer makes one that does")
    return tokenizer


def _steps(
    learner: Learner, chunks: Chunks, plan: Plan, done: int, start: Position, workers: int
) -> Iterator[tuple[int, Position]]:
    began = reported = time.monotonic()
    totals: list[Tensor] = []
    for step, (batch, position) in zip(range(done + 1, plan.steps + 1), chunks.after(start, workers), strict=False):
        totals.append(learner.step(batch, plan.tokens, learning_rate(step, plan)))
        if time.monotonic() - reported > REPORT_SECONDS or step in (done + 1, plan.steps):
            reported = time.monotonic()
            _report(step, plan, totals, (reported - began) / (step - done))
            totals.clear()
        yield step, position


def _report(step: int, plan: Plan, totals: list[Tensor], seconds_per_step: float) -> None:
    answer_loss, answers, line_loss, lines = torch.stack(totals).sum(0).tolist()
    print(
        f"step {step} of {plan.steps}: answer loss {f'{answer_loss / answers:.3f}' if answers else '-'}, "
        f"line loss {line_loss / lines:.3f}, {plan.tokens / seconds_per_step:.0f} tokens a second, "
        f"{math.ceil((plan.steps - step) * seconds_per_step / 60)} min to go",
        file=sys.stderr,
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("train", __doc__)
    parser.add_argument("mined", type=Path, nargs="+", help="files or folders that `mine` wrote")
    parser.add_argument("--out", type=Path, required=True, help="the run's folder")
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--from", dest="start", type=Path, metavar="PACK", help="fine-tune this pack")
    start.add_argument("--tokenizer", type=Path, help="train from scratch with this tokenizer")
    parser.add_argument("--steps", type=at_least(1), required=True)
    parser.add_argument("--tokens", type=at_least(256), default=4096, help="in a step (default: %(default)s)")
    parser.add_argument("--rate", type=float, help=f"default: {TUNING_RATE}, or from scratch {SCRATCH_RATE}")
    parser.add_argument("--seed", type=at_least(0), default=0)
    parser.add_argument("--device", choices=("auto", "cpu", "gpu"), default="auto")
    parser.add_argument("--workers", type=at_least(0), default=0, help="processes that make batches, for a GPU")
    parser.add_argument("--save-every", type=at_least(0), default=300, metavar="SECONDS")
    parser.add_argument("--stop-after", type=at_least(1), metavar="STEPS", help="save and stop, to go on later")
    try:
        run(parser, arguments, train)
    except KeyboardInterrupt:
        parser.exit(130, "train: interrupted; the same command goes on from the last checkpoint\n")


if __name__ == "__main__":
    main()
