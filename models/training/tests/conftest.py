import shutil
from pathlib import Path

import pytest

from coedpilot_training.encoding import Encoder
from coedpilot_training.pack import open_pack

MODELS = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def pack():
    return open_pack(MODELS / "pack")


@pytest.fixture(scope="session")
def golden_file():
    return MODELS / "golden" / "cases.json"


@pytest.fixture(scope="session")
def encoder(pack):
    return Encoder(pack.tokenizer_file)


@pytest.fixture
def pack_copy(pack, tmp_path):
    """The folder of a copy that the test may damage."""
    return shutil.copytree(pack.folder, tmp_path / "copy")
