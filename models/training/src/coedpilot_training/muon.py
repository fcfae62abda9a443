"""The Muon optimizer for matrices: momentum, made orthogonal by Newton-Schulz steps."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
WEIGHT_DECAY = 0.1
ADAM_SIZE = 0.2  # the usual size of AdamW's updates, so that both can share a learning rate


class Muon:
    """Matrices of one shape go through together."""

    def __init__(self, matrices: Sequence[nn.Parameter]) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        self._groups = list(by_shape.values())
        self.momenta = [group[0].new_zeros((len(group), *group[0].shape)) for group in self._groups]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for group, momentum in zip(self._groups, self.momenta, strict=True):
            gradients = torch.stack([torch.zeros_like(each) if each.grad is None else each.grad for each in group])
            updates = orthogonalised(gradients.lerp(momentum.lerp_(gradients, 1 - MOMENTUM), MOMENTUM))
            for matrix, update in zip(group, updates, strict=True):
                matrix.mul_(1 - rate * WEIGHT_DECAY).add_(update, alpha=-rate * ADAM_SIZE * max(update.shape) ** 0.5)


def orthogonalised(matrices: Tensor) -> Tensor:
    """[count, rows, columns] with all singular values near 1."""
    is_tall = matrices.shape[1] > matrices.shape[2]
    x: Tensor = matrices.mT if is_tall else matrices
    x = (x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(torch.bfloat16 if x.is_cuda else x.dtype)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return (x.mT if is_tall else x).float()
