import json

import pytest

from coedpilot_training.pack import PackError, open_pack, write_pack


def test_a_written_pack_opens(tmp_path):
    written = write_pack(tmp_path / "new", "tiny", b"model", b"tokenizer")
    assert open_pack(tmp_path / "new") == written
    assert (written.model_file.read_bytes(), written.tokenizer_file.read_bytes()) == (b"model", b"tokenizer")


@pytest.mark.parametrize("file", ["manifest.json", "model.pt", "tokenizer.json"])
def test_a_missing_file_is_named(pack_copy, file):
    (pack_copy / file).unlink()
    with pytest.raises(PackError, match=f"{file} is missing"):
        open_pack(pack_copy)


def test_an_unreadable_file_is_named(pack_copy):
    (pack_copy / "model.pt").unlink()
    (pack_copy / "model.pt").mkdir()
    with pytest.raises(PackError, match=r"model\.pt cannot be read"):
        open_pack(pack_copy)


@pytest.mark.parametrize("file", ["model.pt", "tokenizer.json"])
def test_one_changed_bit_fails_the_checksum(pack_copy, file):
    content = bytearray((pack_copy / file).read_bytes())
    content[len(content) // 2] ^= 1
    (pack_copy / file).write_bytes(content)
    with pytest.raises(PackError, match=f"{file} is damaged: its SHA-256"):
        open_pack(pack_copy)


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (b"", "malformed: not JSON"),
        (b'{"formatVersion": 1', "malformed: not JSON"),
        (b'{"name": "\xff"}', "malformed: not JSON"),
        (b"[]", "malformed: not a JSON object"),
        (b"{}", "malformed: formatVersion must be an integer"),
        (b'{"formatVersion": 2}', "unknown formatVersion 2; only 1 is supported"),
    ],
)
def test_a_manifest_that_cannot_be_understood_is_refused(tmp_path, manifest, message):
    (tmp_path / "manifest.json").write_bytes(manifest)
    with pytest.raises(PackError, match=message):
        open_pack(tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"formatVersion": "1"}, "formatVersion must be an integer"),
        ({"formatVersion": True}, "formatVersion must be an integer"),
        ({"name": None}, "name must be a string"),
        ({"sha256": []}, "sha256 must be an object"),
        ({"sha256": {"model.pt": "abc"}}, "hex digits for model.pt"),
        ({"sha256": {"model.pt": "0" * 64}}, "hex digits for tokenizer.json"),
    ],
)
def test_a_bad_field_is_named(pack, tmp_path, change, message):
    manifest = json.loads((pack.folder / "manifest.json").read_bytes())
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | change))
    with pytest.raises(PackError, match=message):
        open_pack(tmp_path)
