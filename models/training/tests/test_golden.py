import json

import pytest
import torch
from torch.testing import assert_close

from coedpilot_training import encoding, golden
from coedpilot_training.golden_inputs import CASES

FLOAT_FIELDS = ("lineProbabilities", "answerLogProbabilities")
ID_FIELDS = ("contextIds", "windowIds", "questionIds", "answerIds")
CUTTING_LIMITS = [name for name in vars(encoding) if name.startswith("MAX_") and name != "MAX_TOKENS"]


@pytest.fixture(scope="module")
def committed(golden_file):
    return json.loads(golden_file.read_bytes())


def test_the_committed_file_is_what_the_command_writes(pack, committed, tmp_path):
    golden.main([str(pack.folder), str(tmp_path / "cases.json")])
    written = json.loads((tmp_path / "cases.json").read_bytes())
    assert written["texts"] == committed["texts"]
    for now, then in zip(written["cases"], committed["cases"], strict=True):
        assert now | dict.fromkeys(FLOAT_FIELDS) == then | dict.fromkeys(FLOAT_FIELDS)
        for field in FLOAT_FIELDS:
            assert_close(torch.tensor(now[field]), torch.tensor(then[field]), atol=1e-4, rtol=0)


@pytest.mark.parametrize("limit", CUTTING_LIMITS)
def test_an_encoder_that_ignores_a_limit_fails_some_case(encoder, monkeypatch, limit):
    def encode_cases():
        return [
            (encoder.context(case.description, case.priors), encoder.window(case.window), encoder.question(case.edit))
            for case in CASES
        ]

    correct = encode_cases()
    monkeypatch.setattr(encoding, limit, 10_000)
    assert encode_cases() != correct


def test_every_case_is_within_the_length_seen_in_training(committed):
    assert max(sum(len(case[field]) for field in ID_FIELDS) for case in committed["cases"]) <= encoding.MAX_TOKENS


def test_one_text_is_long_enough_to_reveal_default_truncation(committed):
    assert max(len(text["ids"]) for text in committed["texts"]) > 512


def test_the_command_reports_a_bad_pack_in_one_line(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        golden.main([str(tmp_path), str(tmp_path / "cases.json")])
    assert capsys.readouterr().err == f"golden: {tmp_path / 'manifest.json'} is missing\n"
