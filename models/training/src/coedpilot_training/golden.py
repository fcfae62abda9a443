"""Writes the golden cases: the ids and probabilities that any other implementation must reproduce from a pack."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from coedpilot_training.command import parser_for
from coedpilot_training.encoding import MASK, Encoder
from coedpilot_training.golden_inputs import CASES, TEXTS, Case
from coedpilot_training.network import EditModel
from coedpilot_training.pack import Pack, PackError, open_pack
from coedpilot_training.restore import restore_network

DECIMALS = 6


def golden_json(pack: Pack) -> str:
    encoder, network = Encoder(pack.tokenizer_file), restore_network(pack)
    document = {
        "texts": [{"text": text, "ids": encoder.text(text)} for text in TEXTS],
        "cases": [_solve(case, encoder, network) for case in CASES],
    }
    return _format(document) + "\n"


@torch.no_grad()
def _solve(case: Case, encoder: Encoder, network: EditModel) -> dict[str, object]:
    context, window = encoder.context(case.description, case.priors), encoder.window(case.window)
    question, answer = encoder.question(case.edit), encoder.answer(case.edit)
    return asdict(case) | {
        "contextIds": context,
        "windowIds": window,
        "questionIds": question,
        "answerIds": answer,
        "lineProbabilities": [_rounded(line) for line in _line_probabilities(network, context + window)],
        "answerLogProbabilities": _rounded(_answer_log_probabilities(network, context + window + question, answer)),
    }


def _line_probabilities(network: EditModel, ids: list[int]) -> Tensor:
    tokens = torch.tensor([ids])
    mask_states = network.states(tokens)[:, tokens[0] == MASK]
    present = torch.ones(mask_states.shape[:2], dtype=torch.bool)
    return network.line_logits(mask_states, present)[0].softmax(-1)


def _answer_log_probabilities(network: EditModel, prefix: list[int], answer: list[int]) -> Tensor:
    # The state at each token predicts the next one.
    states = network.states(torch.tensor([prefix + answer]))[0, len(prefix) - 1 : -1]
    return network.token_logits(states).log_softmax(-1)[torch.arange(len(answer)), torch.tensor(answer)]


def _rounded(values: Tensor) -> list[float]:
    return [round(value, DECIMALS) for value in values.tolist()]


def _format(value: object, indent: str = "") -> str:
    """Indented JSON, in ASCII, but with each array of numbers or booleans on one line."""
    inner = indent + "  "
    if isinstance(value, dict):
        members = [f"{inner}{json.dumps(key)}: {_format(member, inner)}" for key, member in value.items()]
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    if isinstance(value, list) and not all(isinstance(element, int | float) for element in value):
        return "[\n" + ",\n".join(inner + _format(element, inner) for element in value) + f"\n{indent}]"
    return json.dumps(value)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for("golden", __doc__)
    parser.add_argument("pack", type=Path, help="the pack's folder")
    parser.add_argument("output", type=Path, help="the JSON file to write")
    options = parser.parse_args(arguments)
    try:
        options.output.write_text(golden_json(open_pack(options.pack)), encoding="ascii", newline="\n")
    except (PackError, OSError) as error:
        parser.exit(2, f"golden: {error}\n")


if __name__ == "__main__":
    main()
