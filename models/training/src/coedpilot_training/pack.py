"""A model pack: a folder with the TorchScript model, its tokenizer and a manifest of their checksums."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
MODEL_FILE = "model.pt"
TOKENIZER_FILE = "tokenizer.json"
CHECKED_FILES = (MODEL_FILE, TOKENIZER_FILE)


class PackError(Exception):
    """A pack cannot be read or made. The message is one line that names the file and the cause."""


@dataclass(frozen=True)
class Pack:
    folder: Path
    name: str

    @property
    def model_file(self) -> Path:
        return self.folder / MODEL_FILE

    @property
    def tokenizer_file(self) -> Path:
        return self.folder / TOKENIZER_FILE


def open_pack(folder: Path) -> Pack:
    """The pack in `folder`, once its files are found to match its manifest."""
    name, checksums = _read_manifest(folder / MANIFEST_FILE)
    for file in CHECKED_FILES:
        actual = _sha256(read_file(folder / file))
        if actual != checksums[file]:
            raise PackError(f"{folder / file} is damaged: its SHA-256 is {actual}, the manifest says {checksums[file]}")
    return Pack(folder, name)


def write_pack(folder: Path, name: str, model: bytes, tokenizer: bytes) -> Pack:
    contents = {MODEL_FILE: model, TOKENIZER_FILE: tokenizer}
    manifest = {
        "formatVersion": FORMAT_VERSION,
        "name": name,
        "sha256": {file: _sha256(content) for file, content in contents.items()},
    }
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in contents.items():
        (folder / file).write_bytes(content)
    (folder / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8", newline="\n")
    return Pack(folder, name)


def read_file(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except FileNotFoundError as error:
        raise PackError(f"{file} is missing") from error
    except OSError as error:
        raise PackError(f"{file} cannot be read: {error.strerror}") from error


def _read_manifest(file: Path) -> tuple[str, dict[str, str]]:
    """The pack's name, and its checksums by file name."""
    try:
        manifest = json.loads(read_file(file))
    except ValueError as error:
        raise PackError(f"{file} is malformed: not JSON ({error})") from error
    if not isinstance(manifest, dict):
        raise PackError(f"{file} is malformed: not a JSON object")
    # The version comes first, since another version may have other fields.
    version = manifest.get("formatVersion")
    if type(version) is not int:
        raise PackError(f"{file} is malformed: formatVersion must be an integer")
    if version != FORMAT_VERSION:
        raise PackError(f"{file} has the unknown formatVersion {version}; only {FORMAT_VERSION} is supported")
    name, checksums = manifest.get("name"), manifest.get("sha256")
    if not isinstance(name, str):
        raise PackError(f"{file} is malformed: name must be a string")
    if not isinstance(checksums, dict):
        raise PackError(f"{file} is malformed: sha256 must be an object")
    for checked in CHECKED_FILES:
        if not _is_sha256(checksums.get(checked)):
            raise PackError(f"{file} is malformed: sha256 needs 64 lower-case hex digits for {checked}")
    return name, checksums


def _is_sha256(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{64}", value) is not None


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
