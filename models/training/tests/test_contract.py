"""What each release in `contract/` promised still holds: its commands, its functions and the files that it wrote."""

import argparse
import gzip
import json
import runpy
import shutil
import sys
import zipfile
from dataclasses import asdict
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from torch.testing import assert_close

from coedpilot_training import export, train
from coedpilot_training.encoding import Encoder
from coedpilot_training.moments import Commits
from coedpilot_training.pack import open_pack
from coedpilot_training.restore import restore_network
from coedpilot_training.run_folder import RunFolder

CONTRACT = Path(__file__).parent / "contract"
RELEASE = CONTRACT / "1683aa0"
ROWS = [
    [cell.split() for cell in line.split("|")]
    for file in sorted(CONTRACT.glob("*/commands.txt"))
    for line in file.read_text().splitlines()
    if line and not line.startswith("#")
]
IDS = torch.tensor([[1, 9, 100, 13, 200, 11, 300, 11]])
MASKS = torch.tensor([[5, 7]])

# The other tests have imported some of the modules that these run as programs.
pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules:RuntimeWarning")


def run(monkeypatch, module, *arguments):
    """As `python -m` does. Gives the exit code."""
    monkeypatch.setattr(sys, "argv", [module, *arguments])
    with pytest.raises(SystemExit) as end:
        runpy.run_module(f"coedpilot_training.{module}", run_name="__main__")
    return end.value.code


def parsed(monkeypatch, *words):
    """The command ends once it has read its arguments, and they stand in for its exit code."""

    def parse_and_exit(parser, arguments=None):
        options, unknown = parser.parse_known_args(arguments)
        assert not unknown
        sys.exit(options)

    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", parse_and_exit)
    options = run(monkeypatch, *words)
    assert isinstance(options, argparse.Namespace), f"{words} is refused"
    return options


@pytest.mark.parametrize(("command", "kind", "flags"), ROWS, ids=[f"{row[0][0]} {row[1][0]}" for row in ROWS])
def test_a_command_takes_its_flags_and_has_the_same_defaults(monkeypatch, command, kind, flags):
    plain = parsed(monkeypatch, *command)
    for flag in flags:
        assert (parsed(monkeypatch, *command, flag) == plain) == (kind == ["defaults"]), flag


@pytest.mark.parametrize("command", {row[0][0]: row[0] for row in ROWS}.values(), ids=lambda command: command[0])
def test_a_command_has_help_and_exits_with_2_for_missing_files(monkeypatch, tmp_path, capsys, command):
    monkeypatch.chdir(tmp_path)
    # One of the commands sets the number of threads.
    monkeypatch.setattr(torch, "set_num_threads", lambda _count: None)
    assert run(monkeypatch, command[0], "--help") == 0
    assert run(monkeypatch, *command, *(["--jar=none"] if command[0] == "mine" else [])) == 2
    assert capsys.readouterr().err.startswith(f"{command[0]}: ")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with zipfile.ZipFile(RELEASE / "pack.zip") as archive:
        archive.extractall(folder / "pack")
    shutil.unpack_archive(RELEASE / "run.tar.xz", folder / "run", filter="data")
    yield folder
    shutil.rmtree(folder)  # It has 400 MB.


def assert_computes_the_same(pack_folder, network):
    """Through every method that models/README.md gives a pack."""
    model, size = torch.jit.load(pack_folder / "model.pt"), IDS.shape[1]
    model.prepare("fp32")
    visible = torch.ones(1, size, size, dtype=torch.bool).tril()
    states = model.forward(IDS, torch.arange(size)[None], visible, model.new_cache(size), 0, True)
    last = torch.tensor([size - 1])
    with torch.no_grad():
        own = network.states(IDS)
        tokens = network.token_logits(own[0, last]).log_softmax(-1)
        lines = network.line_logits(own[:, MASKS[0]], MASKS >= 0).log_softmax(-1)
    assert_close(model.log_probs(states, last), tokens, atol=1e-3, rtol=0)
    assert_close(model.top(states, last, 2)[0], tokens.topk(2).values, atol=1e-3, rtol=0)
    assert_close(model.lines(states, MASKS), lines, atol=1e-3, rtol=0)


def test_a_stored_pack_is_restored_with_the_weights_that_it_computes_with(stored):
    pack = open_pack(folder=stored / "pack")
    network = restore_network(pack=pack)
    assert (pack.name, type(network).__name__) == ("repeating", "EditModel")
    assert len(Encoder(pack.tokenizer_file).text("isbn")) == 1
    assert_computes_the_same(stored / "pack", network)


def test_a_stored_run_is_exported_with_all_its_weights(stored, tmp_path):
    export.main([str(stored / "run"), str(tmp_path), "--name=again"])
    weights = load_file(stored / "run" / "weights.safetensors")
    expected = {
        name: each * weights.get(f"{name}.scale", 1.0) for name, each in weights.items() if ".scale" not in name
    }
    network = restore_network(open_pack(tmp_path))
    assert_close(dict(network.state_dict()), expected, atol=0, rtol=0)
    assert_computes_the_same(tmp_path, network)


def test_a_stored_checkpoint_is_resumed_with_all_its_state(stored, monkeypatch):
    saved = []
    monkeypatch.setattr(RunFolder, "save", lambda _folder, *state: saved.append(state))
    places = [str(RELEASE / "mined.jsonl.gz"), f"--from={stored / 'pack'}", f"--out={stored / 'run'}"]
    train.main([*places, "--steps=1", "--tokens=256", "--device=cpu"])

    ((learner, step, position, _tokenizer),) = saved
    state, expected = learner.state(), torch.load(stored / "run" / "checkpoint.pt", mmap=True)["learner"]
    assert (step, tuple(position)) == (1, (0, 1))
    assert_close({name: state[name] for name in expected}, expected, atol=0, rtol=0)


def test_a_stored_mined_file_is_read_with_every_value():
    record = json.loads(gzip.decompress((RELEASE / "mined.jsonl.gz").read_bytes()))
    (commit,) = Commits([RELEASE / "mined.jsonl.gz"])
    assert (commit.id, commit.message, commit.hunks) == (record["id"], "Call it load_book", 3)
    assert [moment.kind for moment in commit.moments] == ["step", "step", "hidden", "finished"]
    for moment, written in zip(commit.moments, record["moments"], strict=True):
        for edit, fields in zip(moment.edits, written["edits"], strict=True):
            assert asdict(edit).items() >= fields.items()
        for stretch, fields in zip(moment.stretches, written["stretches"], strict=True):
            focus = {"focusStart": stretch.focus.start, "focusEnd": stretch.focus.stop}
            assert (asdict(stretch) | focus | {"isShortlisted": stretch.is_shortlisted}).items() >= fields.items()
