"""Writes a model pack, from a folder with weights.safetensors and tokenizer.json or from another pack."""

import io
from collections.abc import Sequence
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError

from coedpilot_training.command import parser_for
from coedpilot_training.network import EditModel
from coedpilot_training.pack import MANIFEST_FILE, TOKENIZER_FILE, Pack, PackError, open_pack, read_file, write_pack
from coedpilot_training.restore import stored_weights
from coedpilot_training.scripted import ScriptedModel, Weights

WEIGHTS_FILE = "weights.safetensors"
DEFAULT_NAME = "coedpilot-edit-28m"


def export_pack(source: Path, destination: Path, name: str | None = None) -> Pack:
    """Without a `name`, a pack keeps its own and new weights take DEFAULT_NAME."""
    if (source / WEIGHTS_FILE).exists():
        weights, source_name = _read_weights(source / WEIGHTS_FILE), DEFAULT_NAME
    elif (source / MANIFEST_FILE).exists():
        pack = open_pack(source)
        weights, source_name = stored_weights(pack), pack.name
    else:
        raise PackError(f"{source} holds neither {WEIGHTS_FILE} nor {MANIFEST_FILE}")
    tokenizer = read_file(source / TOKENIZER_FILE)
    return write_pack(destination, name or source_name, _compile(weights), tokenizer)


def _read_weights(file: Path) -> Weights:
    try:
        weights = safetensors.torch.load(read_file(file))
    except SafetensorError as error:
        raise PackError(f"{file} is not a safetensors file: {error}") from error
    # TorchScript compiles tensors of any shape, so a mismatch would otherwise show only when the model runs.
    for name, expected in EditModel().state_dict().items():
        if name not in weights or weights[name].shape != expected.shape:
            raise PackError(f"{file} does not fit the network: it needs {name} of shape {list(expected.shape)}")
    return weights


def _compile(weights: Weights) -> bytes:
    # torch saves the whole storage behind a view. Copies make the bytes depend on the values alone.
    copies = {name: tensor.clone(memory_format=torch.contiguous_format) for name, tensor in weights.items()}
    try:
        model = ScriptedModel(copies)
    except KeyError as error:
        raise PackError(f"the weights lack {error.args[0]}: each matrix must be int8 with one scale a row") from error
    archive = io.BytesIO()
    torch.jit.save(torch.jit.script(model.eval()), archive)
    return without_debug_records(archive.getvalue())


def without_debug_records(archive: bytes) -> bytes:
    """Debug records hold the absolute paths of the source files. Unlike zipfile, torch's writer aligns tensors."""
    stripped = io.BytesIO()
    reader, writer = torch._C.PyTorchFileReader(io.BytesIO(archive)), torch._C.PyTorchFileWriter(stripped)
    for name in sorted(reader.get_all_records()):  # type: ignore[attr-defined]
        # The serialization id is a hash over all records, debug records included. The writer makes a new one.
        if not name.endswith((".debug_pkl", "serialization_id")):
            record = reader.get_record(name)
            writer.write_record(name, record, len(record))
    writer.write_end_of_file()
    return stripped.getvalue()


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("export", __doc__)
    parser.add_argument("source", type=Path, help="the folder to read")
    parser.add_argument("destination", type=Path, help="the folder to write the pack to")
    parser.add_argument("--name", help=f"the name in the manifest (default: the source pack's, or {DEFAULT_NAME})")
    options = parser.parse_args(arguments)
    try:
        export_pack(options.source, options.destination, options.name)
    except (PackError, OSError) as error:
        parser.exit(2, f"export: {error}\n")


if __name__ == "__main__":
    main()
