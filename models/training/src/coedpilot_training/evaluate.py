"""Scores a pack on mined commits, by language: as the paper does on one hidden hunk, and on shortlisted windows."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from random import Random

import torch
from torch import Tensor

from coedpilot_training import encoding
from coedpilot_training.batches import NO_LINE, Batch, collate, grouped
from coedpilot_training.command import at_least, parser_for, run
from coedpilot_training.encoding import Encoder
from coedpilot_training.learner import choose_device, label_logits, reduced_precision
from coedpilot_training.moments import Commits, Moment, Stretch
from coedpilot_training.network import LINE_LABELS, EditModel
from coedpilot_training.pack import open_pack
from coedpilot_training.restore import restore_network
from coedpilot_training.samples import Role, Sample, showing
from coedpilot_training.windows import MAX_LINES

GENERATION_LINES = 24
BATCH_TOKENS = 4096
SAME_LANGUAGE = {".jsx": ".js", ".mjs": ".js", ".cjs": ".js", ".tsx": ".ts", ".h": ".c", ".cc": ".cpp", ".hpp": ".cpp"}


@dataclass(frozen=True)
class Case:
    description: str
    moment: Moment
    stretch: Stretch

    def sample(self, encoder: Encoder, lines: int, rng: Random) -> Sample:
        """The most relevant edits, and a window with the hunk at a random height or the shortlist's lines centred."""
        focus, size = self.stretch.focus, len(self.stretch.lines)
        lines = max(lines, len(focus))
        room = lines - len(focus)
        above = room // 2 if self.stretch.is_shortlisted else rng.randint(0, room)
        start = max(min(focus.start - above, size - lines), 0)
        order = sorted(range(len(self.moment.edits)), key=lambda index: -self.stretch.relevance[index])
        priors = encoder.fitting_priors([self.moment.edits[index] for index in order])
        return showing(encoder, self.description, priors, self.stretch, range(start, min(start + lines, size)))

    def question(self, encoder: Encoder, rng: Random) -> Sample:
        assert self.stretch.target
        sample, edit = self.sample(encoder, GENERATION_LINES, rng), self.stretch.edit(self.stretch.target)
        sample.add(encoder.question(edit))
        sample.add(encoder.answer(edit), Role.ANSWER)
        return sample


def choose_cases(commits: Commits, count: int, described: bool, shortlisted: bool) -> dict[str, list[Case]]:
    """Up to `count` for each extension. A commit hides just one hunk, so it is drawn in proportion to its hunks."""
    rng, drawn = Random(0), defaultdict(list)
    for commit in commits:
        for moment in commit.moments:
            for stretch in moment.stretches:
                if stretch.is_shortlisted if shortlisted else moment.kind == "hidden":
                    suffix = PurePosixPath(stretch.path).suffix
                    case = Case(commit.message if described else "", moment, stretch)
                    key = rng.expovariate(1 if shortlisted else commit.hunks)
                    drawn[SAME_LANGUAGE.get(suffix, suffix)].append((key, case))
    return {
        suffix: [case for _, case in sorted(own, key=lambda pair: pair[0])[:count]] for suffix, own in drawn.items()
    }


@torch.no_grad()
def confusion(network: EditModel, samples: Sequence[Sample]) -> Tensor:
    """How many lines have each true label (rows) and each likeliest one (columns)."""
    size = len(LINE_LABELS)
    counts = torch.zeros(size * size, dtype=torch.long)
    for batch, states in _states(network, samples):
        pairs = batch.labels * size + label_logits(network, states, batch).argmax(-1)
        counts += pairs[batch.labels != NO_LINE].cpu().bincount(minlength=size * size)
    return counts.view(size, size)


@torch.no_grad()
def exact_answers(network: EditModel, samples: Sequence[Sample]) -> int:
    """Greedy decoding gives the answer just if each of its tokens is the likeliest after those before it."""
    exact = 0
    for batch, states in _states(network, samples):
        answers = batch.roles[:, 1:] == Role.ANSWER
        logits = network.token_logits(states[:, :-1][answers])
        logits[:, encoding.KEEP] = -torch.inf
        wrong = torch.zeros_like(answers).masked_scatter(answers, logits.argmax(-1) != batch.ids[:, 1:][answers])
        exact += int((~wrong.any(1)).sum())
    return exact


def _states(network: EditModel, samples: Sequence[Sample]) -> Iterator[tuple[Batch, Tensor]]:
    device = network.embedding.device
    for group in grouped(samples, BATCH_TOKENS):
        batch = collate(group).to(device)
        with reduced_precision(device):
            states = network.states(batch.ids)
        yield batch, states.float()


def line_scores(counts: Tensor) -> tuple[float, float, float]:
    """Accuracy, and precision and recall as means over the labels that occur."""
    hits, occurs = counts.diag(), counts.sum(1) > 0
    precision, recall = hits / counts.sum(0).clamp(min=1), hits / counts.sum(1).clamp(min=1)
    return float(hits.sum() / counts.sum()), float(precision[occurs].mean()), float(recall[occurs].mean())


def evaluate(options: argparse.Namespace) -> None:
    pack = open_pack(options.pack)
    network, encoder = restore_network(pack).to(choose_device(options.device)), Encoder(pack.tokenizer_file)
    chosen = choose_cases(Commits(options.mined), options.cases, options.message, options.shortlisted)
    if not chosen:
        raise ValueError("there is nothing to score: that takes commits of three hunks or more")
    print("| Files | Cases | Exact match | Line accuracy | Line precision | Line recall |\n" + "| --- " * 6 + "|")
    for suffix, cases in sorted(chosen.items()):
        rng = Random(0)
        questions = [case.question(encoder, rng) for case in cases if case.stretch.target]
        exact = f"{exact_answers(network, questions) / len(questions):.1%}" if questions else "-"
        scores = line_scores(confusion(network, [case.sample(encoder, options.lines, rng) for case in cases]))
        print(f"| {suffix} | {len(cases)} | {exact} | {' | '.join(f'{score:.1%}' for score in scores)} |", flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("evaluate", __doc__)
    parser.add_argument("pack", type=Path)
    parser.add_argument("mined", type=Path, nargs="+", help="files or folders that `mine` wrote")
    parser.add_argument("--cases", type=at_least(1), default=1000, help="for each language (default: %(default)s)")
    parser.add_argument(
        "--lines", type=int, choices=range(1, MAX_LINES + 1), default=10, metavar="N", help="a window's"
    )
    parser.add_argument("--message", action="store_true", help="give the commit's message as the description")
    parser.add_argument("--shortlisted", action="store_true", help="score the shortlist's windows instead")
    parser.add_argument("--device", choices=("auto", "cpu", "gpu"), default="auto")
    run(parser, arguments, evaluate)


if __name__ == "__main__":
    main()
