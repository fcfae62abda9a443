"""The network in the form that TorchScript compiles: int8 matrices, a choice of precision and a key/value cache.

TorchScript cannot read module-level constants, so the classes copy those they need into attributes.
"""

from typing import Optional

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from coedpilot_training.network import EPSILON, HEAD_WIDTH, HEADS, KV_HEADS, LAYERS, LINE_LAYERS, rotary_rates

Weights = dict[str, Tensor]
"""EditModel's tensors by name, as stored: each large matrix is int8, with one scale a row under `<name>.scale`."""


class Matrix(nn.Module):
    packed: Optional[torch.classes.quantized.LinearPackedParamsBase]  # type: ignore[name-defined]  # noqa: UP045

    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.codes = nn.Buffer(weights[name])
        self.scales = nn.Buffer(weights[f"{name}.scale"])
        self.floats = torch.empty(0)
        self.packed = None
        self.int8 = False

    def prepare(self, precision: str, dtype: torch.dtype) -> None:
        self.floats = torch.empty(0)
        self.packed = None
        self.int8 = precision == "int8"
        if self.int8:
            scales = self.scales.flatten().double()
            rows = torch._make_per_channel_quantized_tensor(self.codes, scales, torch.zeros_like(scales).long(), 0)
            self.packed = torch.ops.quantized.linear_prepack(rows, None)
        elif precision == "packed16":
            self.packed = torch.ops.quantized.linear_prepack_fp16(self.codes * self.scales, None)
        else:
            self.floats = (self.codes * self.scales).to(dtype)

    def forward(self, x: Tensor) -> Tensor:
        packed = self.packed
        if packed is None:
            product = F.linear(x.to(self.floats.dtype), self.floats)
        elif self.int8:
            # The kernel takes one range for its whole input. Scaling each token keeps an outlier from blurring others.
            peaks = x.abs().amax(-1, keepdim=True).clamp_min_(1e-12)
            product = torch.ops.quantized.linear_dynamic(x / peaks, packed, True).mul_(peaks)
        else:
            product = torch.ops.quantized.linear_dynamic_fp16(x, packed)
        return product


class Norm(nn.Module):
    def __init__(self, gain: Tensor) -> None:
        super().__init__()
        self.gain = nn.Buffer(gain)
        self.epsilon = EPSILON

    def forward(self, x: Tensor) -> Tensor:
        return torch.rms_norm(x.float(), [x.size(-1)], None, self.epsilon).mul_(self.gain)


class Block(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.heads = HEADS
        self.kv_heads = KV_HEADS
        self.head_width = HEAD_WIDTH
        self.attention_norm = Norm(weights[f"{name}.attention_norm.weight"])
        self.qkv = Matrix(weights, f"{name}.qkv.weight")
        # One row of gains a head, so that queries and keys are normalised in one call.
        q_gain, k_gain = weights[f"{name}.q_norm.weight"], weights[f"{name}.k_norm.weight"]
        self.qk_norm = Norm(torch.stack([q_gain] * HEADS + [k_gain] * KV_HEADS))
        self.out = Matrix(weights, f"{name}.out.weight")
        self.mlp_norm = Norm(weights[f"{name}.mlp_norm.weight"])
        self.gate_up = Matrix(weights, f"{name}.gate_up.weight")
        self.down = Matrix(weights, f"{name}.down.weight")

    def prepare(self, precision: str, dtype: torch.dtype) -> None:
        self.qkv.prepare(precision, dtype)
        self.out.prepare(precision, dtype)
        self.gate_up.prepare(precision, dtype)
        self.down.prepare(precision, dtype)

    def forward(
        self, x: Tensor, cos: Tensor, sin: Tensor, bias: Tensor, cache: Tensor | None, past: int, store: bool
    ) -> Tensor:
        batch, tokens = x.size(0), x.size(1)
        qkv = self.qkv(self.attention_norm(x)).view(batch, tokens, -1, self.head_width)
        qk = self.qk_norm(qkv[:, :, : -self.kv_heads])
        qk = torch.addcmul(qk * cos, qk.roll(self.head_width // 2, -1), sin).to(qkv.dtype)
        kv = torch.cat([qk[:, :, self.heads :], qkv[:, :, -self.kv_heads :]], 2).transpose(1, 2)
        if cache is not None:
            if store:
                cache[:, :, past : past + tokens] = kv
                kv = cache[:, :, : past + tokens]
            else:
                kv = torch.cat([cache[:, :, :past].expand(batch, -1, -1, -1), kv], 2)
        # Query heads that share a key head are folded into the token axis, which every fused attention kernel accepts.
        q = qk[:, :, : self.heads].transpose(1, 2).reshape(batch, self.kv_heads, -1, self.head_width)
        attended = F.scaled_dot_product_attention(q, kv[:, : self.kv_heads], kv[:, self.kv_heads :], bias)
        x = x + self.out(attended.reshape(batch, self.heads, tokens, -1).transpose(1, 2).flatten(2))
        gate, up = self.gate_up(self.mlp_norm(x)).chunk(2, -1)
        return x + self.down(F.silu(gate).mul_(up))


class ScriptedModel(nn.Module):
    """The public methods are part of the pack format. The caller runs `prepare` once, before any other."""

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.embedding = Matrix(weights, "embedding")
        self.blocks = nn.ModuleList(Block(weights, f"blocks.{i}") for i in range(LAYERS))
        self.norm = Norm(weights["norm.weight"])
        self.line_blocks = nn.ModuleList(Block(weights, f"line_blocks.{i}") for i in range(LINE_LAYERS))
        self.line_norm = Norm(weights["line_norm.weight"])
        self.label_weight = nn.Buffer(weights["line_labels.weight"])
        self.label_bias = nn.Buffer(weights["line_labels.bias"])
        self.rates = nn.Buffer(torch.cat([-rotary_rates(), rotary_rates()]))  # the sign negates the low half's sine
        self.kv_heads = KV_HEADS
        self.head_width = HEAD_WIDTH
        self.heads_per_kv_head = HEADS // KV_HEADS
        self.dtype = torch.float32

    @torch.jit.export
    def prepare(self, precision: str) -> None:
        """fp32, bf16 or fp16; on a CPU also int8, or packed16 (fp16 weights with fp32 arithmetic)."""
        if precision not in ["fp32", "bf16", "fp16", "int8", "packed16"]:
            raise ValueError("unknown precision: " + precision)
        self.dtype = {"bf16": torch.bfloat16, "fp16": torch.float16}.get(precision, torch.float32)
        self.embedding.prepare(precision, self.dtype)
        for block in self.blocks:
            block.prepare(precision, self.dtype)
        for block in self.line_blocks:
            block.prepare(precision, self.dtype)

    @torch.jit.export
    def new_cache(self, slots: int) -> Tensor:
        shape = [len(self.blocks), 1, 2 * self.kv_heads, slots, self.head_width]
        return torch.zeros(shape, dtype=self.dtype, device=self.rates.device)

    def forward(self, ids: Tensor, positions: Tensor, visible: Tensor, cache: Tensor, past: int, store: bool) -> Tensor:
        """ids, positions [batch, tokens] and visible [batch, tokens, past + tokens] -> states [batch, tokens, width].

        All rows share the first `past` slots. With `store` (batch 1 only) the new tokens fill the slots after them.
        """
        x = self.embedding.codes[ids] * self.embedding.scales[ids]
        angles = positions[:, :, None, None] * self.rates
        cos, sin = angles.cos(), angles.sin()
        bias = self._attention_bias(visible.repeat(1, self.heads_per_kv_head, 1))
        for layer, block in enumerate(self.blocks):
            x = block(x, cos, sin, bias, cache[layer], past, store)
        return self.norm(x)

    @torch.jit.export
    def log_probs(self, states: Tensor, rows: Tensor) -> Tensor:
        """rows [n] index the tokens of `states`, batch by batch -> next-token log-probabilities [n, vocabulary]."""
        return self.embedding(states.flatten(0, 1)[rows]).float().log_softmax(-1)

    @torch.jit.export
    def top(self, states: Tensor, rows: Tensor, k: int) -> tuple[Tensor, Tensor]:
        """The k best log-probabilities [n, k] and their token ids."""
        log_probs, ids = self.log_probs(states, rows).topk(k)
        return log_probs, ids

    @torch.jit.export
    def lines(self, states: Tensor, marks: Tensor) -> Tensor:
        """marks [batch, lines] index each row's <mask> tokens, -1 pads -> keep/insert/replace log-probabilities."""
        x = states.take_along_dim(marks.clamp(min=0)[:, :, None], 1)
        angles = torch.arange(marks.size(1), device=x.device)[:, None, None] * self.rates
        cos, sin = angles.cos(), angles.sin()
        bias = self._attention_bias((marks >= 0)[:, None])
        for block in self.line_blocks:
            x = block(x, cos, sin, bias, None, 0, False)
        return F.linear(self.line_norm(x), self.label_weight, self.label_bias).log_softmax(-1)

    def _attention_bias(self, visible: Tensor) -> Tensor:
        return torch.zeros_like(visible, dtype=self.dtype).masked_fill_(~visible, float("-inf"))[:, None]
