"""Scores the dependency model on labelled pairs, beside a baseline that only compares the pieces' names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from coedpilot_training.command import parser_for
from coedpilot_training.dependency_data import UNKNOWN, Batch, read_batches

MODEL_THRESHOLD = 0.5

Scorer = Callable[[Batch], Tensor]
"""Gives [pairs, 2] scores."""

Question = Callable[[Scorer, Sequence[Batch]], tuple[Tensor, Tensor]]
"""Gives a score and the truth for each decision that has a known label."""


@dataclass(frozen=True)
class Scores:
    accuracy: float
    precision: float
    recall: float
    f1: float

    @staticmethod
    def of(predicted: Tensor, truth: Tensor) -> "Scores":
        hits, claims, positives = int((predicted & truth).sum()), int(predicted.sum()), int(truth.sum())
        return Scores(
            accuracy=int((predicted == truth).sum()) / max(len(truth), 1),
            precision=hits / max(claims, 1),
            recall=hits / max(positives, 1),
            f1=2 * hits / max(claims + positives, 1),
        )

    def __str__(self) -> str:
        return " / ".join(f"{100 * share:.1f}" for share in (self.accuracy, self.precision, self.recall, self.f1))


def shared_count(batch: Batch) -> Tensor:
    return batch.shared_names.float()[:, None].expand(-1, 2)


def shared_fraction(batch: Batch) -> Tensor:
    return shared_count(batch) / batch.all_names.clamp(min=1)[:, None]


def each_direction(scorer: Scorer, batches: Sequence[Batch]) -> tuple[Tensor, Tensor]:
    scores, labels = _joined(scorer, batches)
    return scores[labels != UNKNOWN], labels[labels != UNKNOWN] == 1


def each_direction_with_shared_name(scorer: Scorer, batches: Sequence[Batch]) -> tuple[Tensor, Tensor]:
    scores, truth = each_direction(scorer, batches)
    shares = each_direction(shared_count, batches)[0] > 0
    return scores[shares], truth[shares]


def either_direction(scorer: Scorer, batches: Sequence[Batch]) -> tuple[Tensor, Tensor]:
    """Fairer to the baseline, which cannot tell a direction."""
    scores, labels = _joined(scorer, batches)
    truth = (labels == 1).any(1)
    known = truth | (labels != UNKNOWN).all(1)
    return scores.amax(1)[known], truth[known]


def _joined(scorer: Scorer, batches: Sequence[Batch]) -> tuple[Tensor, Tensor]:
    return torch.cat([scorer(batch) for batch in batches]), torch.cat([batch.labels for batch in batches])


def best_baseline(question: Question, tuning: Sequence[Batch]) -> tuple[Scorer, float]:
    """The measure of overlap and the threshold that give the highest F1."""
    trials: list[tuple[float, Scorer, float]] = []
    for scorer in (shared_count, shared_fraction):
        scores, truth = question(scorer, tuning)
        trials += [(Scores.of(scores >= limit, truth).f1, scorer, float(limit)) for limit in scores.unique()]
    return max(trials, key=lambda trial: trial[0])[1:]


def table(question: Question, model: Scorer, tuning: Sequence[Batch], sets: dict[str, list[Batch]]) -> Iterator[str]:
    baseline, threshold = best_baseline(question, tuning)
    yield f"\n{question.__name__}, against {baseline.__name__} >= {threshold:.3f}\n"
    yield "| Pairs | Decisions | Positive | Model | Shared names |\n| --- | --- | --- | --- | --- |"
    for name, batches in sets.items():
        scores, truth = question(model, batches)
        of_model = Scores.of(scores >= MODEL_THRESHOLD, truth)
        of_baseline = Scores.of(question(baseline, batches)[0] >= threshold, truth)
        yield f"| {name} | {len(truth):,} | {int(truth.sum()):,} | {of_model} | {of_baseline} |"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("dependency_report", __doc__)
    parser.add_argument("model", type=Path, help="the TorchScript file")
    parser.add_argument("tuning", type=Path, help="the pairs on which the baseline chooses its threshold")
    parser.add_argument("pairs", type=Path, nargs="+", help="the pairs to score, one file for each row")
    options = parser.parse_args(arguments)
    torch.set_num_threads(1)
    try:
        network = torch.jit.load(options.model)
        tuning = read_batches(options.tuning)
        sets = {file.stem: read_batches(file) for file in options.pairs}
    except (ValueError, OSError) as error:
        parser.exit(2, f"dependency_report: {error}\n")
    sets["All"] = [batch for batches in sets.values() for batch in batches]

    def model(batch: Batch) -> Tensor:
        probabilities: Tensor = network(batch.occurrences, batch.links, len(batch.labels))
        return probabilities

    print("Accuracy / precision / recall / F1, in percent")
    for question in (each_direction, each_direction_with_shared_name, either_direction):
        print(*table(question, model, tuning, sets), sep="\n")


if __name__ == "__main__":
    main()
