import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
import torch

from coedpilot_training import dependency_network
from coedpilot_training.dependency_data import UNKNOWN, Batch, read_batches
from coedpilot_training.dependency_report import Scores, best_baseline, each_direction, either_direction, shared_count
from coedpilot_training.dependency_train import compile_network, fit, loss

USE, DECLARATION = 0, 1

# A use with its declaration, the reverse, two uses, and a pair without a shared name.
BATCH = Batch(
    occurrences=torch.tensor([[1, 2, 3, 4], [5, 6, 7, 8]], dtype=torch.int32),
    links=torch.tensor([[0, USE, DECLARATION, 0, 1], [1, DECLARATION, USE, 0, 1], [2, USE, USE, 0, 1]]),
    labels=torch.tensor([[1, 0], [0, 1], [0, 0], [0, 0]]),
    shared_names=torch.tensor([2, 2, 1, 0]),
    all_names=torch.tensor([8, 8, 2, 3]),
)


@pytest.fixture(scope="module")
def network():
    return fit([BATCH], epochs=100)


def test_the_exported_model_has_learned_the_direction(network):
    exported = torch.jit.load(io.BytesIO(compile_network(network)))
    probabilities = exported(BATCH.occurrences, BATCH.links, 4)
    assert torch.allclose(probabilities, BATCH.labels.float(), atol=0.1)
    assert probabilities[3].tolist() == [0, 0]


def test_the_exported_file_is_small_and_holds_no_paths(network):
    archive = compile_network(network)
    assert len(archive) < 1_000_000
    with zipfile.ZipFile(io.BytesIO(archive)) as records:
        assert not any(dependency_network.__file__.encode() in records.read(name) for name in records.namelist())


def test_unknown_labels_and_unlinked_pairs_add_no_loss(network):
    labels = torch.tensor([[UNKNOWN, UNKNOWN]] * 3 + [[1, 1]])
    assert loss(network, replace(BATCH, labels=labels)) == 0
    assert loss(network, replace(BATCH, labels=1 - BATCH.labels)) > 1


def test_reads_whole_batches_only(tmp_path):
    file = tmp_path / "one.pairs"
    cells = [1, 2, 70, 80, 1, 5, 0, 0, 0, 3, 1, 1, 4, 1, UNKNOWN, 1, 6]
    np.array(cells, dtype=">i4").tofile(file)
    [batch] = read_batches(file)
    assert batch.occurrences.tolist() == [[70, 80]]
    assert batch.labels.tolist() == [[1, UNKNOWN]]
    assert (batch.shared_names.item(), batch.all_names.item()) == (1, 6)

    np.array(cells[:-1], dtype=">i4").tofile(file)
    with pytest.raises(ValueError, match="cut short"):
        read_batches(file)


def test_scores():
    predicted, truth = torch.tensor([1, 1, 0, 0, 0]).bool(), torch.tensor([1, 0, 1, 1, 0]).bool()
    assert Scores.of(predicted, truth) == Scores(accuracy=2 / 5, precision=1 / 2, recall=1 / 3, f1=2 / 5)


def test_unknown_labels_are_not_scored():
    batch = replace(BATCH, labels=torch.tensor([[1, UNKNOWN], [0, UNKNOWN], [0, 0], [0, 1]]))
    assert each_direction(shared_count, [batch])[1].tolist() == [True, False, False, False, False, True]
    assert either_direction(shared_count, [batch])[1].tolist() == [True, False, True]


def test_the_baseline_gets_its_best_measure_and_threshold():
    assert best_baseline(either_direction, [BATCH]) == (shared_count, 2)
