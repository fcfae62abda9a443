"""Every step on a generated repository, from its history to a pack that the product loads."""

import gzip
import itertools
import json
import math
import os
import subprocess

import pytest
import torch
from safetensors.torch import load_file
from torch.testing import assert_close

from coedpilot_training import corpus, evaluate, export, mine, train, train_tokenizer
from coedpilot_training.batches import Chunks, Position
from coedpilot_training.encoding import MASK, Encoder
from coedpilot_training.moments import Commits
from coedpilot_training.network import VOCABULARY
from coedpilot_training.restore import stored_weights
from coedpilot_training.run_folder import quantised

NAMES = ["fetch_book", "load_book", "read_book", "find_book", "get_book"]
SMALL = ["--tokens", "512", "--device", "cpu"]


def git(folder, *arguments):
    """Commits get the same ids each time, and those seed the mining."""
    person = {"NAME": "Test", "EMAIL": "test@example.org", "DATE": "2024-01-01T00:00:00Z"}
    fixed = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in person.items()}
    environment = os.environ | fixed | {"GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.check_output(["git", *arguments], cwd=folder, env=environment, text=True)


def define(folder, name):
    (folder / "catalog.py").write_text(f"def {name}(isbn):\n    return shelves.get(isbn)\n")


def commit(folder, message):
    git(folder, "add", ".")
    git(folder, "commit", "-m", message)


def call(module, *arguments):
    module.main([str(argument) for argument in arguments])


def refusal(capsys, module, *arguments):
    with pytest.raises(SystemExit, match="2"):
        call(module, *arguments)
    return capsys.readouterr().err.splitlines()[-1]


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("pipeline")


@pytest.fixture(scope="module")
def library(work):
    """Four renames, then two commits of one hunk. The corpus list ends before the last."""
    folder = work / "clones" / "team" / "library"
    folder.mkdir(parents=True)
    git(folder, "init", "--initial-branch=main")
    (folder / "help.py").write_text("".join(f"print('A book by its isbn, page {page}')\n" for page in range(40)))
    (folder / "legacy.py").write_text("".join(f"old.{name}(isbn)\n" for name in NAMES))
    for name in NAMES:
        define(folder, name)
        for view in ("lend", "review"):
            (folder / f"{view}.py").write_text(f"def {view}(isbn):\n    book = catalog.{name}(isbn)\n    return book\n")
        commit(folder, f"Call it {name}")
    for page in (3, 4):
        head = git(folder, "rev-parse", "HEAD").strip()
        (folder / "help.py").write_text((folder / "help.py").read_text().replace(f"page {page}'", "first page'"))
        commit(folder, f"Reword page {page}")
    (work / "corpus.tsv").write_text("\t".join(corpus.COLUMNS) + f"\nteam/library\ttrain\tMIT\t100\t{head}\n")
    return folder


@pytest.fixture(scope="module")
def mined(work, library):
    if not mine.BENCH_JAR.exists():
        pytest.skip("mining needs the benchmark's jar, which ./build package makes")
    call(mine, "train", "--clones", library.parents[1], "--list", work / "corpus.tsv", "--out", work / "mined")
    return work / "mined"


@pytest.fixture(scope="module")
def tuned(work, mined, pack):
    call(train, mined, "--from", pack.folder, "--out", work / "tuned", "--steps", 3, *SMALL)
    call(export, work / "tuned", work / "tuned-pack", "--name", "library")
    return work / "tuned"


def suggestions(library, pack_folder):
    """The product's first two after one more rename."""
    define(library, "pick_book")
    command = [corpus.PROJECT / "coedpilot", "suggest", library, "--format=json", "--limit=2", "--model", pack_folder]
    return json.loads(subprocess.check_output(command))["suggestions"]


def test_mining_starts_at_the_listed_commit_and_has_every_kind_of_moment(mined):
    commits = list(Commits([mined]))
    assert [each.message for each in commits] == ["Reword page 3", *(f"Call it {name}" for name in NAMES[:0:-1])]
    assert [moment.kind for moment in commits[0].moments if moment.kind != "half_typed"] == ["opening", "finished"]
    assert {"step", "hidden", "finished"} <= {moment.kind for moment in commits[1].moments}


def test_the_mined_hunk_is_the_commits_own(mined):
    hidden = next(moment for moment in Commits([mined])[1].moments if moment.kind == "hidden")
    (stretch,) = hidden.stretches
    edit = stretch.edit(stretch.target)
    assert edit.after == [line.replace("find_book", "get_book") for line in edit.before] != edit.before
    assert stretch.lines[0] == ""
    assert len(hidden.edits) == len(stretch.relevance) == 2


def test_the_shortlist_reaches_a_file_that_the_commit_leaves_alone(mined):
    renames = list(Commits([mined]))[1:]
    assert "legacy.py" in {stretch.path for each in renames for moment in each.moments for stretch in moment.stretches}


def test_a_description_alone_is_shortlisted_too(mined):
    opening = Commits([mined])[0].moments[0]
    assert (opening.edits, {stretch.is_shortlisted for stretch in opening.stretches}) == ([], {False, True})


def test_workers_make_the_same_batches(mined, encoder):
    chunks = Chunks(Commits([mined]), encoder, 512, seed=0)
    alone, helped = (list(itertools.islice(chunks.after(Position(1, 2), workers), 60)) for workers in (0, 2))
    assert_close(helped, alone)


def test_a_network_from_scratch_learns_and_loads_in_the_product(work, library, mined, capsys):
    tokenizer = work / "tokenizer.json"
    call(train_tokenizer, mined, "--out", tokenizer)
    assert MASK not in Encoder(tokenizer).text("<mask>")
    assert len(Encoder(tokenizer).text("isbn")) == 1

    call(train, mined, "--tokenizer", tokenizer, "--out", work / "scratch", "--steps", 3, *SMALL, "--tokens", 1536)
    last_loss = capsys.readouterr().err.rpartition("answer loss ")[2].partition(",")[0]
    assert float(last_loss) < math.log(VOCABULARY) - 1

    call(export, work / "scratch", work / "scratch-pack", "--name", "from-scratch")
    # The command fails unless the pack loads and runs. So young a network need not suggest anything.
    suggestions(library, work / "scratch-pack")


def test_a_fine_tuned_pack_has_new_weights_and_still_follows_a_rename(work, library, tuned, pack):
    name = "blocks.0.qkv.weight"
    assert not torch.equal(load_file(tuned / export.WEIGHTS_FILE)[name], stored_weights(pack)[name])
    texts = [each["options"][0]["text"] for each in suggestions(library, work / "tuned-pack")]
    assert "    book = catalog.pick_book(isbn)\n" in texts


def test_a_change_of_less_than_a_step_survives_rounding_on_average():
    stored = quantised({"embedding": torch.tensor([[127.0, *[10.2] * 10_000]])})
    assert float(stored["embedding"][0, 1:].float().mean()) == pytest.approx(10.2, abs=0.02)


def test_a_run_that_is_stopped_and_resumed_ends_the_same(work, mined, pack, tuned):
    arguments = [mined, "--from", pack.folder, "--out", work / "resumed", "--steps", 3, *SMALL]
    call(train, *arguments, "--stop-after", 2)
    halfway = (work / "resumed" / export.WEIGHTS_FILE).read_bytes()
    call(train, *arguments)
    assert (work / "resumed" / export.WEIGHTS_FILE).read_bytes() != halfway
    assert_close(*(load_file(run / export.WEIGHTS_FILE) for run in (tuned, work / "resumed")), atol=0, rtol=0)


def test_a_run_is_not_resumed_with_other_settings(mined, pack, tuned, capsys):
    arguments = [mined, "--from", pack.folder, "--out", tuned, "--steps", 9, *SMALL]
    assert "differs in its steps" in refusal(capsys, train, *arguments)


def test_training_does_not_write_into_a_pack(mined, pack_copy, capsys):
    assert "holds other files" in refusal(capsys, train, mined, "--from", pack_copy, "--out", pack_copy, "--steps", 1)


def test_the_shipped_model_scores_on_renames(mined, pack, capsys):
    call(evaluate, pack.folder, mined, "--device", "cpu")
    suffix, cases, exact, *_ = capsys.readouterr().out.splitlines()[2].strip("| ").split(" | ")
    assert (suffix, cases) == (".py", "4")
    assert float(exact.rstrip("%")) >= 75


def test_mining_a_folder_that_is_no_repository_leaves_no_file(mined, tmp_path, capsys):
    assert "cannot mine" in refusal(capsys, mine, tmp_path, "--out", mined)
    assert len(list(mined.iterdir())) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"text", "is damaged"),
        (gzip.compress(b'{"version": 1}\n')[:-6], "is damaged"),
        (gzip.compress(b'{"version": 2}\n'), "unknown version 2"),
        (gzip.compress(b'{"version": 1}\n'), "is damaged"),
        (b"", "no mined commits"),
    ],
    ids=["text", "cut", "newer", "other", "empty"],
)
def test_a_bad_file_of_commits_is_named(tmp_path, capsys, content, cause):
    (tmp_path / "a.jsonl.gz").write_bytes(content)
    assert cause in refusal(capsys, train_tokenizer, tmp_path, "--out", tmp_path / "tokenizer.json")


def test_the_list_gives_the_small_models_their_clones(work, library, capsys):
    arguments = ["--clones", library.parents[1], "--list", work / "corpus.tsv"]
    call(corpus, "library", *arguments)
    assert capsys.readouterr().out == f"{library}@{git(library, 'rev-parse', 'HEAD~').strip()}\n"
    assert "no split or repository dev" in refusal(capsys, corpus, "dev", *arguments)
    assert "lacks 10 of the clones" in refusal(capsys, corpus, "dev", "--clones", work)
