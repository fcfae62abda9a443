"""Has a release write one mined file, pack and training run into a folder. Run it with that release on PYTHONPATH.

The network has its real size. Its weights repeat, so that the archives stay small.
"""

import itertools
import lzma
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from unittest.mock import patch

import torch
from safetensors.torch import save_file

from coedpilot_training import export, mine, train, train_tokenizer
from coedpilot_training.learner import Learner
from coedpilot_training.network import EditModel
from coedpilot_training.run_folder import quantised

STEP = 2.0**-12  # A power of two, with 127 steps in every row, survives rounding to int8 exactly.
PERIOD = 61


def repeating(like: torch.Tensor, seed: int) -> torch.Tensor:
    codes = torch.randint(-126, 127, (PERIOD,), generator=torch.Generator().manual_seed(seed))
    codes[0] = 127
    return (codes * STEP).repeat(like.numel() // PERIOD + 1)[: like.numel()].view(like.shape)


def write_history(folder: Path) -> None:
    git = ["git", "-C", str(folder), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    folder.mkdir()
    subprocess.run([*git, "init", "-q"], check=True)
    for name in ("fetch_book", "load_book"):
        (folder / "catalog.py").write_text(f"def {name}(isbn):\n    return shelves.get(isbn)\n")
        for view in ("lend", "review"):
            (folder / f"{view}.py").write_text(f"def {view}(isbn):\n    book = catalog.{name}(isbn)\n    return book\n")
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-q", "-m", f"Call it {name}"], check=True)


def write_pack(mined: Path, source: Path, pack: Path) -> None:
    train_tokenizer.main([str(mined), "--out", str(source / "tokenizer.json")])
    weights = {
        name: repeating(tensor, seed) + ("norm" in name)
        for seed, (name, tensor) in enumerate(EditModel().state_dict().items())
    }
    save_file(quantised(weights), source / "weights.safetensors")
    export.main([str(source), str(pack), "--name", "repeating"])


def write_run(mined: Path, pack: Path, run: Path) -> None:
    real_step = Learner.step

    def step_to_repeating_values(learner: Learner, *arguments: object) -> torch.Tensor:
        totals = real_step(learner, *arguments)
        state = learner.state()
        moments = [each[name] for each in state["adam"]["state"].values() for name in ("exp_avg", "exp_avg_sq")]
        for seed, tensor in enumerate(itertools.chain(state["network"].values(), moments, state["muon"]), 1000):
            tensor.copy_(repeating(tensor, seed))
        for square in moments[1::2]:
            square.abs_()
        # The embedding is the sum of these two.
        state["network"]["parametrizations.embedding.0.shared"].fill_(STEP)
        state["network"]["parametrizations.embedding.original"].sub_(STEP)
        return totals

    with patch.object(Learner, "step", step_to_repeating_values):
        train.main([str(mined), f"--from={pack}", f"--out={run}", "--steps=1", "--tokens=256", "--device=cpu"])


def main(destination: Path, work: Path) -> None:
    write_history(work / "library")
    mine.main([str(work / "library"), "--out", str(work / "mined")])
    mined = shutil.copy(next((work / "mined").iterdir()), destination / "mined.jsonl.gz")
    write_pack(mined, work / "source", work / "pack")
    write_run(mined, work / "pack", work / "run")
    # The Java tests open the pack too, and Java has no xz.
    with zipfile.ZipFile(destination / "pack.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for file in sorted((work / "pack").iterdir()):
            archive.write(file, file.name)
    with lzma.open(destination / "run.tar.xz", "w") as stream, tarfile.open(fileobj=stream, mode="w") as archive:
        for file in sorted((work / "run").iterdir()):
            archive.add(file, file.name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
