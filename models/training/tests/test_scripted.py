"""The pack's TorchScript methods against network.py with the restored weights."""

import pytest
import torch
from torch.testing import assert_close

from coedpilot_training.encoding import MASK
from coedpilot_training.golden_inputs import CASES
from coedpilot_training.restore import restore_network

CASE = CASES[0]
FP32 = {"atol": 2e-4, "rtol": 0}


@pytest.fixture(autouse=True)
def _inference_only():
    with torch.no_grad(), torch.jit.optimized_execution(False):
        yield


@pytest.fixture(scope="module")
def network(pack):
    return restore_network(pack)


@pytest.fixture
def model(pack):
    model = torch.jit.load(pack.model_file)
    model.prepare("fp32")
    return model


@pytest.fixture
def ids(encoder):
    return torch.tensor([encoder.context(CASE.description, CASE.priors) + encoder.window(CASE.window)])


def causal_states(model, ids, cache=None, past=0, store=False):
    end = past + ids.shape[1]
    visible = torch.ones(end, end, dtype=torch.bool).tril()[None, past:]
    cache = model.new_cache(0) if cache is None else cache
    return model(ids, torch.arange(past, end)[None], visible, cache, past, store)


def test_forward_without_a_cache(model, network, ids):
    assert_close(causal_states(model, ids), network.states(ids), **FP32)


def test_forward_in_steps_through_the_cache(model, network, ids):
    length = ids.shape[1]
    cache = model.new_cache(length)
    steps = [
        causal_states(model, ids[:, start:end], cache, start, store=True)
        for start, end in [(0, 50), (50, 51), (51, length)]
    ]
    assert_close(torch.cat(steps, 1), network.states(ids), **FP32)


def test_the_rows_of_a_batch_share_the_cache_and_leave_it_alone(model, network, ids):
    prefix, endings = ids[:, :50], ids[:, 50:90].view(2, 20)
    cache = model.new_cache(70)
    causal_states(model, prefix, cache, store=True)
    filled = cache.clone()
    expected = network.states(torch.cat([prefix.expand(2, -1), endings], 1))[:, 50:]
    assert_close(causal_states(model, endings, cache, past=50), expected, **FP32)
    assert torch.equal(cache, filled)


def test_log_probs_and_top(model, network, ids):
    rows = torch.tensor([0, 40, ids.shape[1] - 2])
    expected = network.token_logits(network.states(ids)[0, rows]).log_softmax(-1)
    states = causal_states(model, ids)
    assert_close(model.log_probs(states, rows), expected, **FP32)
    assert_close(model.top(states, rows, 5), tuple(expected.topk(5)), **FP32)


def test_lines_with_and_without_padding(model, network, ids):
    marks = (ids[0] == MASK).nonzero().flatten()
    padded = torch.stack([marks, marks])
    padded[1, 3:] = -1
    actual = model.lines(causal_states(model, ids).expand(2, -1, -1), padded)
    states = network.states(ids)
    for row, count in enumerate([len(marks), 3]):
        logits = network.line_logits(states[:, marks[:count]], torch.ones(1, count, dtype=torch.bool))
        assert_close(actual[row, :count], logits[0].log_softmax(-1), **FP32)


@pytest.mark.parametrize(
    ("precision", "mean_error"), [("fp16", 0.02), ("bf16", 0.1), ("packed16", 0.02), ("int8", 0.5)]
)
def test_lower_precisions_stay_near_fp32(model, ids, precision, mean_error):
    if precision in ("packed16", "int8") and "fbgemm" not in torch.backends.quantized.supported_engines:
        pytest.skip("needs the x86 kernels")
    ids, rows = ids[:, :40], torch.arange(40)
    expected = model.log_probs(causal_states(model, ids), rows)
    model.prepare(precision)
    assert 0 < (model.log_probs(causal_states(model, ids), rows) - expected).abs().mean() < mean_error


def test_an_unknown_precision_is_refused(model):
    with pytest.raises(torch.jit.Error, match="unknown precision: fp8"):
        model.prepare("fp8")
