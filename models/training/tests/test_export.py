import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import torch
from safetensors.torch import save_file
from torch.testing import assert_close

from coedpilot_training import export
from coedpilot_training.pack import PackError, open_pack
from coedpilot_training.restore import stored_weights

ABSOLUTE_SOURCE_PATH = re.compile(rb"(?<![\w.])(?:/|[A-Za-z]:\\)[\w./\\-]+\.py")


@pytest.fixture(scope="module")
def weights(pack):
    return stored_weights(pack)


@pytest.fixture(scope="module")
def exported(pack, weights, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    return export_in_a_new_process(weights_folder(folder, weights, pack), folder / "pack")


def weights_folder(folder, weights, pack):
    save_file(weights, folder / "weights.safetensors")
    shutil.copy(pack.tokenizer_file, folder)
    return folder


def export_in_a_new_process(source, destination):
    """TorchScript numbers the types that a process compiles, and those numbers end up in the file."""
    sources = Path(export.__file__).parents[1]
    subprocess.run([sys.executable, "-m", export.__name__, source, destination], cwd=sources, check=True)
    return open_pack(destination)


def test_a_round_trip_keeps_every_tensor_and_the_tokenizer(pack, exported):
    before, after = (torch.jit.load(each.model_file).state_dict() for each in (pack, exported))
    assert_close(after, before, atol=0, rtol=0)
    assert exported.tokenizer_file.read_bytes() == pack.tokenizer_file.read_bytes()


def test_the_same_weights_give_the_same_bytes(pack, exported, tmp_path):
    from_pack = export_in_a_new_process(pack.folder, tmp_path)
    assert (from_pack.folder / "manifest.json").read_text() == (exported.folder / "manifest.json").read_text()


@pytest.mark.parametrize("fixture", ["pack", "exported"])
def test_the_model_file_holds_no_absolute_path(request, fixture):
    with zipfile.ZipFile(request.getfixturevalue(fixture).model_file) as archive:
        names = archive.namelist()
        assert [name for name in names if name.endswith(".debug_pkl")] == []
        assert [path for name in names for path in ABSOLUTE_SOURCE_PATH.findall(archive.read(name))] == []


def test_a_new_name_goes_into_the_manifest(pack, tmp_path):
    export.main([str(pack.folder), str(tmp_path), "--name", "renamed"])
    assert open_pack(tmp_path).name == "renamed"


@pytest.mark.parametrize(
    ("missing", "message"),
    [("norm.weight", r"needs norm\.weight of shape \[384\]"), ("embedding.scale", r"lack embedding\.scale")],
)
def test_a_missing_tensor_is_named(pack, weights, tmp_path, missing, message):
    weights_folder(tmp_path, {name: tensor for name, tensor in weights.items() if name != missing}, pack)
    with pytest.raises(PackError, match=message):
        export.export_pack(tmp_path, tmp_path / "pack")


def test_a_tensor_of_another_shape_is_named(pack, weights, tmp_path):
    weights_folder(tmp_path, weights | {"norm.weight": torch.ones(7)}, pack)
    with pytest.raises(PackError, match=r"needs norm\.weight of shape \[384\]"):
        export.export_pack(tmp_path, tmp_path / "pack")


def test_a_file_that_is_not_safetensors_is_refused(tmp_path):
    (tmp_path / "weights.safetensors").write_text("something else")
    with pytest.raises(PackError, match="is not a safetensors file"):
        export.export_pack(tmp_path, tmp_path / "pack")


def test_the_command_reports_bad_input_in_one_line(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        export.main([str(tmp_path), str(tmp_path / "pack")])
    assert capsys.readouterr().err == f"export: {tmp_path} holds neither weights.safetensors nor manifest.json\n"
