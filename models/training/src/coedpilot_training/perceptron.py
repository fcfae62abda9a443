"""The file format of Perceptron.java."""

from collections.abc import Sequence

import numpy as np

from coedpilot_training.examples import Floats


def perceptron_text(names: Sequence[str], threshold: float, layers: Sequence[tuple[Floats, Floats]]) -> str:
    """A layer is its biases and its weights, with a row of weights for each unit."""
    rows = [" ".join(f"{number:.6g}" for number in np.column_stack(layer).ravel()) for layer in layers]
    return "\n".join([" ".join(names), f"{threshold:.6g}", *rows]) + "\n"
