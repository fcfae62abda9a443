"""The network: a causal transformer that writes edits, and a two-way head over its <mask> states that labels lines.

The blocks follow Qwen3's design: RMS norms, grouped-query attention with normalised queries and keys, rotary
positions and a gated MLP.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

VOCABULARY = 16384
WIDTH = 384
MLP_WIDTH = 1024
LAYERS = 12
LINE_LAYERS = 2
HEADS = 6
KV_HEADS = 2
HEAD_WIDTH = 64
ROPE_BASE = 10_000.0
EPSILON = 1e-6
LINE_LABELS = ("keep", "insert", "replace")  # "insert" means after the line


def rotary_rates() -> Tensor:
    """The angle by which each pair of a head's channels turns from one position to the next."""
    return ROPE_BASE ** -(torch.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH)


def _rotary_angles(length: int, device: torch.device) -> Tensor:
    return torch.arange(length, device=device)[:, None, None] * rotary_rates().to(device)


def _rotate(x: Tensor, angles: Tensor) -> Tensor:
    low, high = x.chunk(2, dim=-1)
    cos, sin = angles.cos(), angles.sin()
    return torch.cat([low * cos - high * sin, high * cos + low * sin], dim=-1)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention_norm = nn.RMSNorm(WIDTH, EPSILON)
        self.qkv = nn.Linear(WIDTH, (HEADS + 2 * KV_HEADS) * HEAD_WIDTH, bias=False)
        self.q_norm = nn.RMSNorm(HEAD_WIDTH, EPSILON)
        self.k_norm = nn.RMSNorm(HEAD_WIDTH, EPSILON)
        self.out = nn.Linear(HEADS * HEAD_WIDTH, WIDTH, bias=False)
        self.mlp_norm = nn.RMSNorm(WIDTH, EPSILON)
        self.gate_up = nn.Linear(WIDTH, 2 * MLP_WIDTH, bias=False)
        self.down = nn.Linear(MLP_WIDTH, WIDTH, bias=False)
        # An untrained block passes its input on unchanged.
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.down.weight)

    def forward(self, x: Tensor, angles: Tensor, visible: Tensor | None = None) -> Tensor:
        """Attention is causal unless `visible` is given."""
        qkv = self.qkv(self.attention_norm(x)).unflatten(-1, (-1, HEAD_WIDTH))
        q, k, v = qkv.split([HEADS, KV_HEADS, KV_HEADS], dim=2)
        q = _rotate(self.q_norm(q.float()), angles).to(v.dtype)
        k = _rotate(self.k_norm(k.float()), angles).to(v.dtype)
        attended = F.scaled_dot_product_attention(
            q.transpose(1, 2), k.transpose(1, 2), v.transpose(1, 2), visible, is_causal=visible is None, enable_gqa=True
        )
        x = x + self.out(attended.transpose(1, 2).flatten(2))
        gate, up = self.gate_up(self.mlp_norm(x)).chunk(2, dim=-1)
        return x + self.down(F.silu(gate) * up)


class EditModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(VOCABULARY, WIDTH) * 0.02)  # also the output layer
        self.blocks = nn.ModuleList(Block() for _ in range(LAYERS))
        self.norm = nn.RMSNorm(WIDTH, EPSILON)
        self.line_blocks = nn.ModuleList(Block() for _ in range(LINE_LAYERS))
        self.line_norm = nn.RMSNorm(WIDTH, EPSILON)
        self.line_labels = nn.Linear(WIDTH, len(LINE_LABELS))

    def states(self, ids: Tensor) -> Tensor:
        """ids [batch, tokens] -> states [batch, tokens, width]."""
        x = F.embedding(ids, self.embedding)
        angles = _rotary_angles(ids.shape[1], ids.device)
        for block in self.blocks:
            x = block(x, angles)
        return self.norm(x)

    def token_logits(self, states: Tensor) -> Tensor:
        """states [..., width] -> next-token logits [..., vocabulary]."""
        return states @ self.embedding.T

    def line_logits(self, mask_states: Tensor, present: Tensor) -> Tensor:
        """The states at <mask> [batch, lines, width] -> logits of LINE_LABELS; `present` is false at padding."""
        x = mask_states
        angles = _rotary_angles(x.shape[1], x.device)
        for block in self.line_blocks:
            x = block(x, angles, present[:, None, None, :])
        return self.line_labels(self.line_norm(x))
